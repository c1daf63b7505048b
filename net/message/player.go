package message

import (
	"slices"

	"acdream/content/place"

	"acdream/content/rules"
)

// PlayerDescription comes first on entering the world.
type PlayerDescription struct {
	Name  string
	Stats rules.Stats
	// Corpse is where the player last died outdoors, or zero.
	Corpse place.Position
	Preferences
	Carried
}

func attribute(c *coder, m *rules.Attribute) {
	u32(c, &m.Ranks)
	u32(c, &m.Start)
	u32(c, &m.Experience)
}

func vital(c *coder, m *rules.Vital) {
	attribute(c, &m.Attribute)
	u32(c, &m.Current)
}

func skill(c *coder, m *rules.Skill) {
	u32(c, &m.ID)
	u16(c, &m.Ranks)
	c.number(2, 1) // the record's version
	u32(c, &m.Training)
	u32(c, &m.Experience)
	u32(c, &m.Start)
	c.span(12) // how hard its last use was, and when
}

func intProperty(c *coder, m *rules.Int) {
	u32(c, &m.Key)
	u32(c, &m.Value)
}

func spell(c *coder, m *rules.Spell) {
	u16(c, &m.ID)
	u16(c, &m.Layer)
}

func enchantment(c *coder, m *rules.Enchantment) {
	spell(c, &m.Spell)
	u16(c, &m.Category)
	inSet := c.number(2, 1) != 0
	u32(c, &m.Power)
	f64(c, &m.Start)
	f64(c, &m.Duration)
	u32(c, &m.Caster)
	c.span(16) // how it degrades, which no spell does
	u32(c, &m.Type)
	u32(c, &m.Key)
	f32(c, &m.Value)
	if inSet {
		c.filler(0)
	}
}

const enchantmentSize = 60

func (m *PlayerDescription) layout(c *coder) {
	m.properties(c)
	s := &m.Stats
	f := c.mask(new(uint32))
	c.filler(1) // it has health
	if f.has(0x1, true) {
		present := c.mask(new(uint32(0x1FF)))
		for i := range s.Attributes {
			optional(&present, 0x1<<i, &s.Attributes[i], attribute)
		}
		for i := range s.Vitals {
			optional(&present, 0x40<<i, &s.Vitals[i], vital)
		}
	}
	if f.has(0x2, true) {
		table(c, &s.Skills, 32, 32, skill)
	}
	optionalTable(&f, 0x100, &s.Spellbook, 16, 8, func(c *coder, spell *rules.SpellID) {
		wideSpellID(c, spell)
		c.float(2) // how likely it is to be cast, which means nothing for a player
	})
	if c.reading {
		slices.Sort(s.Spellbook)
	}
	if f.has(0x200, len(s.Enchantments) > 0) {
		enchantmentRegistry(c, &s.Enchantments)
	}
	if opaque := m.Preferences.layout(c); opaque {
		m.find(c)
	} else {
		m.Carried.layout(c)
	}
}

func wideSpellID(c *coder, v *rules.SpellID) { set(c, v, rules.SpellID(c.number(4, uint64(*v)))) }

func (m *PlayerDescription) properties(c *coder) {
	const creature, nameKey = 10, 1
	f := c.mask(new(uint32))
	c.filler(creature)
	if f.has(0x1, len(m.Stats.Ints) > 0) {
		table(c, &m.Stats.Ints, 64, 8, intProperty)
	}
	longs := []Property[int64]{{LongTotalXP, m.Stats.TotalXP}, {LongUnspentXP, m.Stats.UnspentXP}}
	optionalTable(&f, 0x80, &longs, 16, 12, propertyOf(i64))
	set(c, &m.Stats.TotalXP, Lookup(longs, LongTotalXP))
	set(c, &m.Stats.UnspentXP, Lookup(longs, LongUnspentXP))
	skipTable(&f, 0x2, 8)  // booleans
	skipTable(&f, 0x4, 12) // floats
	if f.has(0x10, true) {
		texts := []string{m.Name}
		if c.reading {
			texts = nil
		}
		table(c, &texts, 32, 8, func(c *coder, s *string) {
			key := c.number(4, nameKey)
			text(c, s)
			if key == nameKey {
				set(c, &m.Name, *s)
			}
		})
	}
	skipTable(&f, 0x8, 8)  // records
	skipTable(&f, 0x40, 8) // objects
	var places []Property[place.Position]
	if m.Corpse.Cell != 0 {
		places = append(places, Property[place.Position]{PlaceOfDeath, m.Corpse})
	}
	optionalTable(&f, 0x20, &places, 16, 36, propertyOf(position))
	set(c, &m.Corpse, Lookup(places, PlaceOfDeath))
}

func skipTable(f *mask, bit uint32, entrySize int) {
	if f.has(bit, false) {
		f.c.span(2 + entrySize*f.c.count(2, 0))
	}
}

// enchantmentRegistry moves lists of multiplying, adding and cooldown spells, then
// the penalty for dying. Each states its own type, so all are written in one list.
func enchantmentRegistry(c *coder, all *[]rules.Enchantment) {
	const adding, vitae = 0x2, 0x4
	f := c.mask(new(uint32(adding)))
	if !c.reading {
		list(c, all, enchantmentSize, enchantment)
		return
	}
	for _, bit := range [...]uint32{0x1, adding, 0x8, vitae} {
		if !f.has(bit, false) {
			continue
		}
		n := 1
		if bit != vitae {
			n = c.count(4, 0)
		}
		var some []rules.Enchantment
		items(c, &some, n, enchantmentSize, enchantment)
		*all = append(*all, some...)
	}
}

// UpdateInt sets one of the player's whole-number properties. In this and the
// updates below, Stamp counts the updates of that one value.
type UpdateInt struct {
	Stamp uint8
	Int   rules.Int
}

func (m *UpdateInt) layout(c *coder) {
	u8(c, &m.Stamp)
	intProperty(c, &m.Int)
}

// UpdateSkill replaces one of the player's skills.
type UpdateSkill struct {
	Stamp uint8
	Skill rules.Skill
}

func (m *UpdateSkill) layout(c *coder) {
	u8(c, &m.Stamp)
	skill(c, &m.Skill)
}

// UpdateAttribute replaces one of the player's attributes.
type UpdateAttribute struct {
	Stamp     uint8
	ID        rules.AttributeID
	Attribute rules.Attribute
}

func (m *UpdateAttribute) layout(c *coder) {
	u8(c, &m.Stamp)
	u32(c, &m.ID)
	attribute(c, &m.Attribute)
}

// UpdateVital replaces one of the player's vitals.
type UpdateVital struct {
	Stamp uint8
	ID    rules.VitalID
	Vital rules.Vital
}

func (m *UpdateVital) layout(c *coder) {
	u8(c, &m.Stamp)
	u32(c, &m.ID)
	vital(c, &m.Vital)
}

// UpdateVitalLevel sets the current level of one of the player's vitals.
type UpdateVitalLevel struct {
	Stamp   uint8
	ID      rules.VitalID
	Current uint32
}

func (m *UpdateVitalLevel) layout(c *coder) {
	u8(c, &m.Stamp)
	key := rules.VitalID(c.number(4, uint64(m.ID+1)))
	set(c, &m.ID, (key-1)|1)
	u32(c, &m.Current)
}

type (
	// Enchant adds an enchantment, or renews one.
	Enchant struct{ Enchantment rules.Enchantment }
	// EnchantMany adds or renews several.
	EnchantMany struct{ Enchantments []rules.Enchantment }
	// Expire ends an enchantment whose time is up.
	Expire struct{ Spell rules.Spell }
	// ExpireMany ends several.
	ExpireMany struct{ Spells []rules.Spell }
	// Dispel ends an enchantment early.
	Dispel struct{ Spell rules.Spell }
	// DispelMany ends several early.
	DispelMany struct{ Spells []rules.Spell }
	// Purge ends the enchantments that have a duration, as at death.
	Purge struct{}
	// PurgeHarmful ends only the harmful ones among those.
	PurgeHarmful struct{}
	// SpellLearned adds a spell to the book.
	SpellLearned struct{ Spell rules.Spell }
	// SpellForgotten takes one from it.
	SpellForgotten struct{ Spell rules.Spell }
)

func (m *Enchant) layout(c *coder)        { enchantment(c, &m.Enchantment) }
func (m *EnchantMany) layout(c *coder)    { list(c, &m.Enchantments, enchantmentSize, enchantment) }
func (m *Expire) layout(c *coder)         { spell(c, &m.Spell) }
func (m *ExpireMany) layout(c *coder)     { list(c, &m.Spells, 4, spell) }
func (m *Dispel) layout(c *coder)         { spell(c, &m.Spell) }
func (m *DispelMany) layout(c *coder)     { list(c, &m.Spells, 4, spell) }
func (*Purge) layout(*coder)              {}
func (*PurgeHarmful) layout(*coder)       {}
func (m *SpellLearned) layout(c *coder)   { spell(c, &m.Spell) }
func (m *SpellForgotten) layout(c *coder) { spell(c, &m.Spell) }
