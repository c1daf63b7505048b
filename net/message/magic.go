package message

import (
	"acdream/content/id"
	"acdream/content/rules"
)

// Cast casts a spell of the player's book on a target, which for a spell on oneself is the player. UseDone answers it.
type Cast struct {
	Target id.Object
	Spell  rules.SpellID
}

func (m *Cast) layout(c *coder) {
	u32(c, &m.Target)
	wideSpellID(c, &m.Spell)
}

// CastUntargeted is Cast for a spell that takes no target.
type CastUntargeted struct{ Spell rules.SpellID }

func (m *CastUntargeted) layout(c *coder) { wideSpellID(c, &m.Spell) }

// ForgetSpell takes a spell from the book for good. SpellForgotten answers it.
type ForgetSpell struct{ Spell rules.SpellID }

func (m *ForgetSpell) layout(c *coder) { wideSpellID(c, &m.Spell) }

// AddToSpellBar gets no answer. Place and Bar count from 0.
type AddToSpellBar struct {
	Spell      rules.SpellID
	Place, Bar uint32
}

func (m *AddToSpellBar) layout(c *coder) {
	wideSpellID(c, &m.Spell)
	u32(c, &m.Place)
	u32(c, &m.Bar)
}

// RemoveFromSpellBar gets none either.
type RemoveFromSpellBar struct {
	Spell rules.SpellID
	Bar   uint32
}

func (m *RemoveFromSpellBar) layout(c *coder) {
	wideSpellID(c, &m.Spell)
	u32(c, &m.Bar)
}
