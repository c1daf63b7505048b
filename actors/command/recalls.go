package command

var recallRows = []Row{
	{Command: Lifestone{}, Example: "lifestone", Help: "recall to your lifestone; ls for short", Aliases: []string{"ls"}},
	{Command: Marketplace{}, Example: "marketplace", Help: "recall to the marketplace; mp for short", Aliases: []string{"mp"}},
	{Command: FindCorpse{}, Example: "corpse", Help: "say where you last died", Aliases: []string{"cor"}},
	{Command: Die{}, Example: "die", Help: "die, with the usual losses, and wake at your lifestone"},
}

// Lifestone recalls to the player's lifestone.
type Lifestone struct{}

// Marketplace recalls to the marketplace.
type Marketplace struct{}

// FindCorpse says where the player last died.
type FindCorpse struct{}

// Die kills the player.
type Die struct{}

func (Lifestone) Verb() Verb   { return "lifestone" }
func (Marketplace) Verb() Verb { return "marketplace" }
func (FindCorpse) Verb() Verb  { return "corpse" }
func (Die) Verb() Verb         { return "die" }
