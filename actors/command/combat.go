package command

import (
	"fmt"
	"strings"

	"acdream/content/rules"
)

var combatRows = []Row{
	{
		Command: Combat{}, Label: "Fight, or make peace", Keys: []KeyName{"Grave", "B"},
		Example: "combat melee", Help: "take a stance: melee, missile, magic or peace", parse: parseCombat,
	},
	{
		Command: Attack{ByHand: true}, Label: "Attack", Keys: []KeyName{"T"},
		Example: "attack Field Rat", Help: "fight with what you hold, until one of you is dead; with no name, the selection",
		parse: func(name string) (Command, error) { return Attack{Target: TargetOf(name)}, nil },
	},
	{Command: Strike{rules.High}, Label: "Attack high", Keys: []KeyName{"PageDown"}},
	{Command: Strike{rules.Middle}, Label: "Attack the middle", Keys: []KeyName{"End"}},
	{Command: Strike{rules.Low}, Label: "Attack low", Keys: []KeyName{"Delete"}},
	{Command: SetHeight{}, Example: "height low", Help: "aim your attacks high, middle or low", parse: parseHeight},
	{Command: SetPower{}, Example: "power 0.5", Help: "set the power of blows and the accuracy of shots, from 0 to 1; more is slower", parse: parsePower},
	{Command: NudgePower{}, Label: "Less power", Keys: []KeyName{"Insert"}},
	{Command: NudgePower{Up: true}, Label: "More power", Keys: []KeyName{"PageUp"}},
	{Command: SelectMonster{}, Label: "Nearest monster", Keys: []KeyName{"N", "Apostrophe"}, Example: "nearest_monster", Help: "select the nearest creature that can be attacked"},
	{Command: SelectMonster{Next: true}, Label: "Next monster", Keys: []KeyName{"Semicolon"}, Example: "next_monster", Help: "select the next one out"},
}

type (
	// Combat changes the mode. With none it changes between peace and the mode of the weapon.
	Combat struct{ Mode rules.CombatMode }
	// Attack fights until one of the two is dead. ByHand, as from a key, it strikes once unless the option to repeat is on.
	Attack struct {
		Target
		ByHand bool
	}
	// Strike sets the height, and attacks the selection by hand.
	Strike struct{ Height rules.Height }
	// SetHeight says where attacks are aimed.
	SetHeight struct{ Height rules.Height }
	// SetPower sets the power bar, from 0 to 1.
	SetPower struct{ Power float32 }
	// NudgePower moves it by a quarter.
	NudgePower struct{ Up bool }
	// SelectMonster selects the nearest living monster, or the one beyond the selection.
	SelectMonster struct{ Next bool }
)

func (Combat) Verb() Verb    { return "combat" }
func (Attack) Verb() Verb    { return "attack" }
func (s Strike) Verb() Verb  { return Verb("attack_" + s.Height.String()) }
func (SetHeight) Verb() Verb { return "height" }
func (SetPower) Verb() Verb  { return "power" }

func (n NudgePower) Verb() Verb {
	if n.Up {
		return "more_power"
	}
	return "less_power"
}

func (s SelectMonster) Verb() Verb {
	if s.Next {
		return "next_monster"
	}
	return "nearest_monster"
}

// named is oneOf for values that have names.
func named[T fmt.Stringer](word string, choices ...T) (none T, err error) {
	for _, choice := range choices {
		if strings.EqualFold(word, choice.String()) {
			return choice, nil
		}
	}
	return none, fmt.Errorf("%.40q is not one of %v", word, choices)
}

func parseCombat(text string) (Command, error) {
	if text == "" {
		return Combat{}, nil
	}
	mode, err := named(text, rules.Melee, rules.Missile, rules.Magic, rules.Peace)
	return Combat{mode}, err
}

func parseHeight(text string) (Command, error) {
	height, err := named(text, rules.High, rules.Middle, rules.Low)
	return SetHeight{height}, err
}

func parsePower(text string) (Command, error) {
	power, err := parseShare(text)
	return SetPower{power}, err
}

func parseShare(text string) (float32, error) {
	share, err := parseNumber(text)
	if err != nil || !(share >= 0 && share <= 1) {
		return 0, fmt.Errorf("%.40q is not a power from 0 to 1", text)
	}
	return float32(share), nil
}
