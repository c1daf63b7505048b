package rules

import (
	"cmp"
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
)

// SpellID names a row of the SpellTable.
type SpellID uint16

// Spell names one casting of a spell on a character.
type Spell struct {
	ID    SpellID
	Layer uint16
}

// Enchantment is a spell at work on a character.
type Enchantment struct {
	Spell           Spell
	Category        uint16 // within one, only the most powerful counts
	Power           uint32
	Start, Duration float64 // seconds; a server gives Start relative to now, and a negative Duration for what does not run out
	Caster          id.Object
	Type            EnchantmentType
	Key             uint32 // which attribute, vital or skill
	Value           float32
}

// EnchantmentType is flags that say what an Enchantment changes, and how.
type EnchantmentType uint32

// The flags.
const (
	OnAttribute EnchantmentType = 0x1
	OnVital     EnchantmentType = 0x2
	OnSkill     EnchantmentType = 0x10
	OnArmour    EnchantmentType = 0x80
	OnAllKeys   EnchantmentType = 0x2000
	Multiplies  EnchantmentType = 0x4000
	Adds        EnchantmentType = 0x8000
	Cooldown    EnchantmentType = 0x1000000
	Vitae       EnchantmentType = 0x800000 // the penalty for dying
	Beneficial  EnchantmentType = 0x2000000
)

// Enchant adds or renews enchantments.
func (s *Stats) Enchant(all ...Enchantment) {
	for _, e := range all {
		s.Enchantments = put(s.Enchantments, e, func(o Enchantment) bool { return o.Spell == e.Spell })
	}
}

// Dispel ends the enchantments of some spells.
func (s *Stats) Dispel(spells ...Spell) {
	s.Enchantments = without(s.Enchantments, func(e Enchantment) bool { return slices.Contains(spells, e.Spell) })
}

// Purge ends the enchantments that have a duration, except Vitae, cooldowns and those with a flag of spared.
func (s *Stats) Purge(spared EnchantmentType) {
	s.Enchantments = without(s.Enchantments, func(e Enchantment) bool { return e.Duration >= 0 && e.Type&(spared|Vitae|Cooldown) == 0 })
}

// Vitae returns the factor that dying has put on skills and vitals. With no penalty it is 1.
func (s *Stats) Vitae() float32 {
	if i := slices.IndexFunc(s.Enchantments, func(e Enchantment) bool { return e.Type&Vitae != 0 }); i >= 0 {
		return s.Enchantments[i].Value
	}
	return 1
}

// strongest returns the enchantments that count for one value: in each category the most powerful, and then the newest.
func (s *Stats) strongest(on EnchantmentType, key uint32) (found []Enchantment) {
	for _, e := range s.Enchantments {
		if e.Type&on == 0 || e.Key != key && (e.Key != 0 || e.Type&OnAllKeys == 0) {
			continue
		}
		i := slices.IndexFunc(found, func(o Enchantment) bool { return o.Category == e.Category })
		if i < 0 {
			found = append(found, e)
		} else if !found[i].outranks(e) {
			found[i] = e
		}
	}
	return found
}

// outranks is ACE's order within a category. Of the two strongest auras of a weapon, that on oneself wins.
func (e Enchantment) outranks(o Enchantment) bool {
	aura := func(e Enchantment) int {
		return min(1, 1+slices.Index([]SpellID{4395, 4400, 4405, 4414, 4417, 4418}, e.Spell.ID))
	}
	return cmp.Or(cmp.Compare(e.Power, o.Power), cmp.Compare(aura(e), aura(o)), cmp.Compare(e.Start, o.Start)) > 0
}

// Surpassed reports whether an enchantment has no effect for now, because of another in its category.
func (s *Stats) Surpassed(e Enchantment) bool {
	return e.Type&Cooldown == 0 && slices.ContainsFunc(s.Enchantments, func(o Enchantment) bool { return o.Category == e.Category && o.outranks(e) })
}

// Armour returns a level of armour as spells have changed it.
func (s *Stats) Armour(base int) int { return s.enchanted(base, OnArmour, 0) }

// enchanted returns base times the multipliers, plus the additions, rounded.
func (s *Stats) enchanted(base int, on EnchantmentType, key uint32) int {
	product, sum := float32(base), float32(0)
	for _, e := range s.strongest(on, key) {
		if e.Type&Multiplies != 0 {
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
