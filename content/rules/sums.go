package rules

import (
	"slices"

	"acdream/content/record"
)

// Sum is a number as the character has earned it, and as spells and vitae have changed it.
type Sum struct{ Base, Current int }

// share gives the attributes' part of a vital or a skill. As on ACE, a factor counts only as zero or not.
func (s *Stats) share(f record.Formula) Sum {
	if f.FirstTimes == 0 || f.Divisor == 0 {
		return Sum{}
	}
	first, second, divisor := s.Attribute(AttributeID(f.First)), s.Attribute(AttributeID(f.Second)), int(f.Divisor)
	return Sum{(first.Base + second.Base + divisor/2) / divisor, (first.Current + second.Current + divisor/2) / divisor}
}

// Attribute returns zero for one that does not exist.
func (s *Stats) Attribute(which AttributeID) Sum {
	if which < Strength || which > Self {
		return Sum{}
	}
	a := s.Attributes[which-Strength]
	base := int(a.Start) + int(a.Ranks)
	return Sum{base, max(min(base, 10), s.enchanted(base, OnAttribute, uint32(which)))}
}

// Vital returns a vital's level and its maximum.
func (t *Tables) Vital(s *Stats, which VitalID) (level int, most Sum) {
	i, ok := which.index()
	if !ok {
		return 0, Sum{}
	}
	v, share := s.Vitals[i], s.share(t.Vitals[i])
	own := int(v.Start) + int(v.Ranks)
	if which == Health {
		own += s.Int(IntGearHealth) + 2*s.Int(IntEnlightenment)
	}
	return int(v.Current), Sum{own + share.Base, max(0, min(own+share.Current, 5), s.enchanted(own+share.Current, OnVital, uint32(which)))}
}

// Skill returns a skill with the share of the attributes and of augmentations.
func (t *Tables) Skill(s *Stats, which SkillID) Sum {
	k := s.Skill(which)
	own := int(k.Start) + int(k.Ranks) + s.Int(IntAllSkills)
	for _, group := range augmentedSkills {
		if slices.Contains(group.skills, which) {
			own += 10 * s.Int(group.key)
		}
	}
	if k.Training >= Trained {
		own += s.Int(IntEnlightenment)
	}
	var share Sum
	if row := t.SkillRow(which); row != nil && k.Training >= Training(row.LeastTraining) {
		share = s.share(row.Formula)
	}
	bonus := 5 * s.Int(IntJackOfAllTrades)
	if k.Training == Specialised {
		bonus += 2 * s.Int(IntSpecialisedSkills)
	}
	return Sum{own + share.Base, s.enchanted(own+share.Current, OnSkill, uint32(which)) + bonus}
}

// augmentedSkills lists the augmentations for melee, missiles and magic.
var augmentedSkills = [...]struct {
	key    IntKey
	skills []SkillID
}{
	{300, []SkillID{41, 44, 45, 46, 49}},
	{301, []SkillID{47}},
	{302, []SkillID{31, 32, 33, 34, 43}},
}

// Capacity returns the burden that a character carries with no penalty.
func (s *Stats) Capacity() int {
	return s.Attribute(Strength).Current * (150 + 30*s.Int(IntExtraCapacity))
}

// Load returns what a character carries, as a share of its Capacity.
func (s *Stats) Load() float32 { return float32(s.Int(IntBurden)) / float32(max(s.Capacity(), 1)) }

// MostLoad is the Load past which nothing more can be picked up.
const MostLoad = 3
