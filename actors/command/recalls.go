package command

var recallRows = []Row{
	{Command: Lifestone{}, Example: "lifestone", Help: "recall to your lifestone; ls for short", Aliases: []string{"ls"}, At: true},
	{Command: Marketplace{}, Example: "marketplace", Help: "recall to the marketplace; mp for short", Aliases: []string{"mp"}, At: true},
	{Command: Die{}, Example: "die", Help: "die, with the usual losses, and wake at your lifestone", At: true},
}

// Lifestone recalls to the player's lifestone.
type Lifestone struct{}

// Marketplace recalls to the marketplace.
type Marketplace struct{}

// Die kills the player.
type Die struct{}

func (Lifestone) Verb() Verb   { return "lifestone" }
func (Marketplace) Verb() Verb { return "marketplace" }
func (Die) Verb() Verb         { return "die" }
