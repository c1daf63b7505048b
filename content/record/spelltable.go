package record

import "acdream/content/id"

// SpellTable lists the spells, and the sets of them that matching equipment gives. Neither is in order.
type SpellTable struct {
	ID     id.Record
	Spells []Spell
	Sets   []SpellSet
}

// Spell is one row of the SpellTable.
type Spell struct {
	ID                uint32
	Name, Description string
	School            uint32 // 1 war, 2 life, 3 item, 4 creature, 5 void
	Icon              id.RenderSurface
	Category, Flags   uint32
	Mana              uint32

	Range, RangePerSkill float32
	Power                uint32
	Economy              float32
	FormulaVersion       uint32
	ComponentLoss        float32

	Type, EffectID uint32
	// Duration is in seconds. Only an enchantment and a summoned portal have one.
	Duration                  float64
	DegradeRate, DegradeLimit float32

	// Components is the formula, with zero for an empty slot.
	Components [8]uint32

	CasterEffect, TargetEffect, FizzleEffect uint32
	RecoveryInterval                         float64
	RecoveryAmount                           float32
	DisplayOrder, TargetType, ManaPerTarget  uint32
}

// Some values of Spell.Type.
const (
	SpellProjectile        = 2
	SpellBoost             = 3
	SpellPortalLink        = 5
	SpellPortalRecall      = 6
	SpellEnchantment       = 1
	SpellPortalSummon      = 7
	SpellFellowEnchantment = 12
)

// SpellSet is the spells that a number of matching pieces give.
type SpellSet struct {
	ID    uint32
	Tiers []SpellTier
}

// SpellTier is one step of a SpellSet.
type SpellTier struct {
	Pieces uint32
	Spells []uint32
}

// ReadSpellTable reads and decodes the SpellTable.
func ReadSpellTable(src Source) (*SpellTable, error) {
	return loadAsset[SpellTable](src, KindSpellTable, SpellTableID)
}

func (t *SpellTable) key() *uint32 { return (*uint32)(&t.ID) }

func (t *SpellTable) layout(c *codec) {
	c.echo(t)
	for s := range eachHashed(c, &t.Spells, 132) {
		s.layout(c)
	}
	for s := range eachHashed(c, &t.Sets, 8) {
		field(c, &s.ID)
		for tier := range eachHashed(c, &s.Tiers, 8) {
			field(c, &tier.Pieces)
			counted(c, &tier.Spells)
		}
	}
}

func (s *Spell) layout(c *codec) {
	field(c, &s.ID)
	name := c.maskedText(&s.Name)
	description := c.maskedText(&s.Description)
	field(c, &s.School)
	field(c, &s.Icon)
	fields(c, &s.Category, &s.Flags, &s.Mana)
	fields(c, &s.Range, &s.RangePerSkill)
	field(c, &s.Power)
	field(c, &s.Economy)
	field(c, &s.FormulaVersion)
	field(c, &s.ComponentLoss)
	fields(c, &s.Type, &s.EffectID)
	switch s.Type {
	case SpellEnchantment, SpellFellowEnchantment:
		field(c, &s.Duration)
		fields(c, &s.DegradeRate, &s.DegradeLimit)
	case SpellPortalSummon:
		field(c, &s.Duration)
	}
	offset := TextHash(name)%0x12107680 + TextHash(description)%0xBEADCF45
	for i, component := range s.Components {
		if component != 0 {
			component += offset
		}
		if stored := value(c, component); stored != 0 {
			set(c, &s.Components[i], stored-offset)
		}
	}
	fields(c, &s.CasterEffect, &s.TargetEffect, &s.FizzleEffect)
	field(c, &s.RecoveryInterval)
	field(c, &s.RecoveryAmount)
	fields(c, &s.DisplayOrder, &s.TargetType, &s.ManaPerTarget)
}

// TextHash is the game's hash of Windows-1252 text, whose bytes it takes as signed.
func TextHash(text []byte) (hash uint32) {
	for _, b := range text {
		hash = hash<<4 + uint32(int8(b))
		if top := hash & 0xF0000000; top != 0 {
			hash = (hash ^ top>>24) &^ 0xF0000000
		}
	}
	return hash
}

// ComponentTable lists what spells are cast with, in no order.
type ComponentTable struct {
	ID         id.Record
	Components []Component
}

// Component is one row of the ComponentTable.
type Component struct {
	ID       uint32
	Name     string
	Category uint32
	Icon     id.RenderSurface
	Type     uint32 // 1 scarab, 2 herb, 3 powder, 4 potion, 5 talisman, 6 taper
	Gesture  uint32
	Time     float32
	Word     string  // its part of the incantation
	BurnRate float32 // a factor on Spell.ComponentLoss
}

// ReadComponentTable reads and decodes the ComponentTable.
func ReadComponentTable(src Source) (*ComponentTable, error) {
	return loadAsset[ComponentTable](src, KindComponentTable, ComponentTableID)
}

func (t *ComponentTable) key() *uint32 { return (*uint32)(&t.ID) }

func (t *ComponentTable) layout(c *codec) {
	c.echo(t)
	for m := range eachHashed(c, &t.Components, 36) {
		field(c, &m.ID)
		c.maskedText(&m.Name)
		field(c, &m.Category)
		field(c, &m.Icon)
		fields(c, &m.Type, &m.Gesture)
		field(c, &m.Time)
		c.maskedText(&m.Word)
		field(c, &m.BurnRate)
	}
}
