package message

import (
	"fmt"

	"acdream/content/id"
	"acdream/content/place"
)

// A portal storm scatters a crowd. Its strength is from 0 to 1.

type (
	// StormBrews is the first warning of a portal storm.
	StormBrews struct{ Strength float32 }
	// StormNears is the last warning of a portal storm.
	StormNears struct{ StormBrews }
	// StormHits says that a portal storm has taken the player.
	StormHits struct{ Bare }
	// StormEnds says that a portal storm has passed.
	StormEnds struct{ Bare }
)

func (m *StormBrews) layout(c *coder) { f32(c, &m.Strength) }

func (*StormBrews) Line() string { return "It is crowded here, and a portal storm is gathering." }
func (*StormNears) Line() string { return "A portal storm is about to break. Leave this crowd." }
func (*StormHits) Line() string  { return "A portal storm sweeps you away." }
func (*StormEnds) Line() string  { return "The portal storm has passed." }

// AskMana is answered with ItemMana.
type AskMana struct{ About }

// ItemMana is the share of its mana that an item has left.
type ItemMana struct {
	Object id.Object
	Share  float32
	Known  bool
}

func (m *ItemMana) layout(c *coder) {
	u32(c, &m.Object)
	f32(c, &m.Share)
	flag(c, &m.Known)
}

func (m *ItemMana) Line() string {
	if !m.Known {
		return "That holds no mana."
	}
	return fmt.Sprintf("It has %.0f%% of its mana.", 100*m.Share)
}

// Inscription is what is written on an item. An Appraisal has it too.
type Inscription struct {
	Object       id.Object
	Text, Scribe string
}

func (m *Inscription) layout(c *coder) {
	u32(c, &m.Object)
	text(c, &m.Text)
	c.filler(0)
	text(c, &m.Scribe)
	text(c, new(string)) // the scribe's account
}

// BarberOffered gives the records of the player's face, for a barber's screen.
type BarberOffered struct{ Records [16]id.Record }

func (m *BarberOffered) layout(c *coder) {
	for i := range m.Records {
		u32(c, &m.Records[i])
	}
}

func (*BarberOffered) Line() string {
	return "A barber offers to change your looks, which acdream cannot do."
}

// UpdateObjectPlace is a place that another object keeps, such as where a portal leads.
type UpdateObjectPlace struct {
	Stamp    uint8
	Object   id.Object
	Key      uint32
	Position place.Position
}

func (m *UpdateObjectPlace) layout(c *coder) {
	u8(c, &m.Stamp)
	u32(c, &m.Object)
	u32(c, &m.Key)
	position(c, &m.Position)
}

// UpdateObjectVital is a vital of another object.
type UpdateObjectVital struct {
	Stamp  uint8
	Object id.Object
	// Values is the vital's id, its ranks, its first value, the experience spent on it, and its level.
	Values [5]uint32
}

func (m *UpdateObjectVital) layout(c *coder) {
	u8(c, &m.Stamp)
	u32(c, &m.Object)
	for i := range m.Values {
		u32(c, &m.Values[i])
	}
}
