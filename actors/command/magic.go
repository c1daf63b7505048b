package command

import (
	"fmt"

	"acdream/content/id"
	"acdream/content/rules"
)

var magicRows = []Row{
	{
		Command: Cast{}, Example: "cast Flame Bolt I on Field Rat", Help: "cast a spell: on that, on the selection, or on yourself; again if it fizzles",
		parse: withText(func(name string) Command { return Cast{Spell: Spell{Name: SpellName(name)}} }),
	},
	{Command: PinSpell{}, Example: "spellbar 1 Heal Self I", Help: "put a spell at the end of one of the eight spell bars", parse: withBar(func(p PinSpell) Command { return p })},
	{Command: UnpinSpell{}, Example: "unspellbar 1 Heal Self I", Help: "take it off", parse: withBar(func(p PinSpell) Command { return UnpinSpell{p.Spell, p.Bar} })},
	{Command: ForgetSpell{}, Example: "forget Heal Self I", Help: "take a spell out of your book, for good", parse: withText(func(name string) Command { return ForgetSpell{Spell{Name: SpellName(name)}} })},
}

// Spell is the one with that ID, or else with that Name.
type Spell struct {
	ID   rules.SpellID
	Name SpellName
}

// SpellName says nothing of the player.
type SpellName string

// Bars and their places count from 1.
type (
	// Cast casts a spell of the book, or that of the wielded caster. The Name may be two, with "on" between them.
	// ByHand, as from a key, it is not tried again after a fizzle.
	Cast struct {
		Spell
		On     id.Object
		ByHand bool
	}
	// PinSpell puts a spell on a bar: at the end, if Place is zero.
	PinSpell struct {
		Spell
		Bar, Place int
	}
	// UnpinSpell takes it off.
	UnpinSpell struct {
		Spell
		Bar int
	}
	// ForgetSpell unlearns a spell.
	ForgetSpell struct{ Spell }
)

func (Cast) Verb() Verb        { return "cast" }
func (PinSpell) Verb() Verb    { return "spellbar" }
func (UnpinSpell) Verb() Verb  { return "unspellbar" }
func (ForgetSpell) Verb() Verb { return "forget" }

func withBar(build func(PinSpell) Command) func(string) (Command, error) {
	return func(text string) (Command, error) {
		bar, name, err := cutNumber(text)
		if err != nil || bar > len(rules.SpellBars{}) {
			return nil, fmt.Errorf("a bar from 1 to %d must come first", len(rules.SpellBars{}))
		}
		return build(PinSpell{Spell: Spell{Name: SpellName(name)}, Bar: bar}), needed(name)
	}
}
