package message

import (
	"slices"

	"acdream/content/geom"
)

// Stats is what the server has said of the player's body. Servers send the parts
// of a maximum or a skill and never the sum, so the sums are worked out here.
type Stats struct {
	Attributes   [6]Attribute // from Strength to Self
	Vitals       [3]Vital     // health, stamina, mana
	Skills       []Skill
	Ints         []Int
	Enchantments []Enchantment
}

// The bits of Enchantment.Type.
const (
	onAttribute = 0x1
	onVital     = 0x2
	onSkill     = 0x10
	onAllKeys   = 0x2000
	multiplies  = 0x4000
	isVitae     = 0x800000
	beneficial  = 0x2000000
)

// The keys of Ints that the sums use.
const (
	intBurden          = 5
	intExtraCapacity   = 230
	intJackOfAllTrades = 326
	intAllSkills       = 365
	intGearHealth      = 379
	intEnlightenment   = 390
)

// maxEntries bounds each list of Stats against a server that never stops adding.
const maxEntries = 4096

// Apply brings s up to date with m, and reports whether m was about the player's
// stats. Lists are replaced and never written to, so copies of s stay as they were.
func (s *Stats) Apply(m Message) bool {
	switch m := m.(type) {
	case *PlayerDescription:
		*s = m.Stats
	case *UpdateInt:
		s.Ints = put(s.Ints, m.Int, func(o Int) bool { return o.Key == m.Int.Key })
	case *UpdateSkill:
		s.Skills = put(s.Skills, m.Skill, func(o Skill) bool { return o.ID == m.Skill.ID })
	case *UpdateAttribute:
		if m.ID >= Strength && m.ID <= Self {
			s.Attributes[m.ID-Strength] = m.Attribute
		}
	case *UpdateVital:
		*s.vital(m.ID) = m.Vital
	case *UpdateVitalLevel:
		s.vital(m.ID).Current = m.Current
	case *Enchant:
		s.enchant(m.Enchantment)
	case *EnchantMany:
		s.enchant(m.Enchantments...)
	case *Expire:
		s.end(m.Spell)
	case *ExpireMany:
		s.end(m.Spells...)
	case *Dispel:
		s.end(m.Spell)
	case *DispelMany:
		s.end(m.Spells...)
	case *Purge:
		s.purge(isVitae)
	case *PurgeHarmful:
		s.purge(isVitae | beneficial)
	default:
		return false
	}
	return true
}

func without[T any](list []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), drop)
}

func put[T any](list []T, v T, replaces func(T) bool) []T {
	list = append(without(list, replaces), v)
	return list[max(0, len(list)-maxEntries):]
}

// vital returns the vital with either of its keys, or a spare one for a key that none has.
func (s *Stats) vital(key VitalID) *Vital {
	if i := (key - 1) / 2; i < VitalID(len(s.Vitals)) {
		return &s.Vitals[i]
	}
	return new(Vital)
}

func (s *Stats) enchant(all ...Enchantment) {
	for _, e := range all {
		s.Enchantments = put(s.Enchantments, e, func(o Enchantment) bool { return o.Spell == e.Spell })
	}
}

func (s *Stats) end(spells ...Spell) {
	s.Enchantments = without(s.Enchantments, func(e Enchantment) bool { return slices.Contains(spells, e.Spell) })
}

func (s *Stats) purge(spared uint32) {
	s.Enchantments = without(s.Enchantments, func(e Enchantment) bool { return e.Duration >= 0 && e.Type&spared == 0 })
}

func (s *Stats) property(key uint32) int {
	if i := slices.IndexFunc(s.Ints, func(p Int) bool { return p.Key == key }); i >= 0 {
		return int(s.Ints[i].Value)
	}
	return 0
}

// enchanted applies the strongest spell of each category to base, and rounds.
func (s *Stats) enchanted(base int, on, key uint32) int {
	var strongest []Enchantment
	for _, e := range s.Enchantments {
		if e.Type&on == 0 || e.Key != key && (e.Key != 0 || e.Type&onAllKeys == 0) {
			continue
		}
		i := slices.IndexFunc(strongest, func(o Enchantment) bool { return o.Category == e.Category })
		if i < 0 {
			strongest = append(strongest, e)
		} else if e.Power >= strongest[i].Power {
			strongest[i] = e
		}
	}
	product, sum := float32(base), float32(0)
	for _, e := range strongest {
		if e.Type&multiplies != 0 {
			product = float32(product * e.Value)
		} else {
			sum += e.Value
		}
	}
	const most = 1 << 24
	if total := geom.Floor(product + sum + 0.5); total > 0 {
		return int(min(total, most))
	}
	return 0
}

// Attribute returns an attribute as spells have changed it.
func (s *Stats) Attribute(which AttributeID) int {
	a := s.Attributes[which-Strength]
	base := int(a.Start + a.Ranks)
	return max(min(base, 10), s.enchanted(base, onAttribute, uint32(which)))
}

// Vital returns a vital's level and its maximum.
func (s *Stats) Vital(which VitalID) (current, most int) {
	v := s.vital(which)
	base := int(v.Start + v.Ranks)
	switch which {
	case Health:
		base += (s.Attribute(Endurance)+1)/2 + s.property(intGearHealth) + 2*s.property(intEnlightenment)
	case Stamina:
		base += s.Attribute(Endurance)
	case Mana:
		base += s.Attribute(Self)
	}
	return int(v.Current), max(min(base, 5), s.enchanted(base, onVital, uint32(which)))
}

// Run returns the skill that decides how fast the player runs.
func (s *Stats) Run() int { return s.skill(SkillRun, s.Attribute(Quickness)) }

// Jump returns the skill that decides how high the player jumps.
func (s *Stats) Jump() int {
	return s.skill(SkillJump, (s.Attribute(Strength)+s.Attribute(Coordination)+1)/2)
}

func (s *Stats) skill(which SkillID, base int) int {
	const trained = 2
	base += s.property(intAllSkills)
	for _, k := range s.Skills {
		if k.ID == which {
			base += int(k.Start) + int(k.Ranks)
			if k.Training >= trained {
				base += s.property(intEnlightenment)
			}
		}
	}
	return s.enchanted(base, onSkill, uint32(which)) + 5*s.property(intJackOfAllTrades)
}

// Load returns what the player carries, as a share of what can be carried with no penalty.
func (s *Stats) Load() float32 {
	capacity := s.Attribute(Strength) * (150 + 30*s.property(intExtraCapacity))
	return float32(s.property(intBurden)) / float32(max(capacity, 1))
}
