// Package rules is the game's arithmetic, which the client and the practice server share:
// attributes, skills, enchantments, experience, new characters, gear, prices, speed and reach. A server sends the parts
// of a maximum or a skill and never the sum, so both ends must add them up alike.
//
// Stats is one character's parts. Tables is the formulas, which differ between servers.
// The package knows no message or clock.
package rules

import "slices"

// AttributeID names one of the six attributes.
type AttributeID uint32

// The attributes.
const (
	Strength AttributeID = iota + 1
	Endurance
	Quickness
	Coordination
	Focus
	Self
)

// VitalID names a vital by the key of its maximum. Its current level has the next key.
type VitalID uint32

// The vitals.
const (
	Health  VitalID = 1
	Stamina VitalID = 3
	Mana    VitalID = 5
)

// AllVitals lists them.
var AllVitals = [...]VitalID{Health, Stamina, Mana}

// index returns a vital's place among the three.
func (v VitalID) index() (i int, ok bool) { return int(v-1) / 2, v >= Health && v <= Mana+1 }

// SkillID names a skill.
type SkillID uint32

// The skills that movement and defence depend on.
const (
	SkillMeleeDefence   SkillID = 6
	SkillMissileDefence SkillID = 7
	SkillJump           SkillID = 22
	SkillRun            SkillID = 24
)

// Training is how far a skill has been taken up.
type Training uint32

// The degrees of Training. A skill that a character does not list counts as Untrained.
const (
	Untrained Training = iota + 1
	Trained
	Specialised
)

// IntKey names a whole-number property.
type IntKey uint32

// The keys.
const (
	IntBurden            IntKey = 5
	IntStack             IntKey = 12
	IntEffects           IntKey = 18
	IntValue             IntKey = 19
	IntCoins             IntKey = 20
	IntSkillCredits      IntKey = 24
	IntLevel             IntKey = 25
	IntCombatMode        IntKey = 40
	IntUses              IntKey = 92
	IntSex               IntKey = 113
	IntHeritage          IntKey = 188
	IntKillerStatus      IntKey = 134 // whom a player may fight
	IntExtraCapacity     IntKey = 230
	IntJackOfAllTrades   IntKey = 326
	IntSpecialisedSkills IntKey = 344
	IntAllSkills         IntKey = 365
	IntGearHealth        IntKey = 379
	IntEnlightenment     IntKey = 390
)

// Attribute is worth Start plus Ranks.
type Attribute struct{ Ranks, Start, Experience uint32 }

// Vital is health, stamina or mana. Tables.Vital gives its maximum.
type Vital struct {
	Attribute
	Current uint32
}

// Skill is worth Start plus Ranks, plus a share of the attributes.
type Skill struct {
	ID         SkillID
	Ranks      uint16
	Training   Training
	Experience uint32
	Start      uint32
}

// Int is a whole-number property.
type Int struct {
	Key   IntKey
	Value int32
}

// Stats is a character's numbers, as a server stores and sends them. Its methods replace
// a list and never write to one, so a copy of a Stats stays as it was. They pass over
// an attribute or a vital that does not exist.
type Stats struct {
	Attributes   [6]Attribute // from Strength to Self
	Vitals       [3]Vital     // health, stamina, mana
	Skills       []Skill
	Ints         []Int
	Enchantments []Enchantment
	Spellbook    []SpellID // in order

	TotalXP, UnspentXP int64
}

// maxEntries bounds each list of Stats against a server that never stops adding.
const maxEntries = 4096

func without[T any](list []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), drop)
}

func put[T any](list []T, v T, replaces func(T) bool) []T {
	list = append(without(list, replaces), v)
	return list[max(0, len(list)-maxEntries):]
}

// SetAttribute replaces an attribute.
func (s *Stats) SetAttribute(which AttributeID, a Attribute) {
	if which >= Strength && which <= Self {
		s.Attributes[which-Strength] = a
	}
}

// SetVital replaces a vital.
func (s *Stats) SetVital(which VitalID, v Vital) {
	if i, ok := which.index(); ok {
		s.Vitals[i] = v
	}
}

// SetVitalLevel sets a vital's current level.
func (s *Stats) SetVitalLevel(which VitalID, current uint32) {
	if i, ok := which.index(); ok {
		s.Vitals[i].Current = current
	}
}

// SetSkill adds or replaces a skill.
func (s *Stats) SetSkill(k Skill) {
	s.Skills = put(s.Skills, k, func(o Skill) bool { return o.ID == k.ID })
}

// SetInt adds or replaces a property.
func (s *Stats) SetInt(p Int) {
	s.Ints = put(s.Ints, p, func(o Int) bool { return o.Key == p.Key })
}

// Int returns a property, or zero.
func (s *Stats) Int(key IntKey) int {
	if i := slices.IndexFunc(s.Ints, func(p Int) bool { return p.Key == key }); i >= 0 {
		return int(s.Ints[i].Value)
	}
	return 0
}

// Skill returns a skill, which is Untrained if the character does not list it.
func (s *Stats) Skill(which SkillID) Skill {
	k := Skill{ID: which}
	if i := slices.IndexFunc(s.Skills, func(k Skill) bool { return k.ID == which }); i >= 0 {
		k = s.Skills[i]
	}
	k.Training = max(k.Training, Untrained)
	return k
}

// Learn adds a spell to the book.
func (s *Stats) Learn(spell SpellID) {
	if i, known := slices.BinarySearch(s.Spellbook, spell); !known {
		s.Spellbook = slices.Insert(slices.Clone(s.Spellbook), i, spell)
	}
}

// Forget takes a spell from the book.
func (s *Stats) Forget(spell SpellID) {
	s.Spellbook = without(s.Spellbook, func(known SpellID) bool { return known == spell })
}
