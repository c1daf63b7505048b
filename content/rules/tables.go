package rules

import "slices"

// Formula is the share of the attributes in a vital or a skill: the sum of one
// or two, divided and rounded. The zero Formula gives nothing.
type Formula struct {
	First, Second AttributeID
	Divisor       uint32
}

func (f Formula) of(s *Stats) int {
	if f.Divisor == 0 {
		return 0
	}
	divisor := int64(f.Divisor)
	return int((int64(s.Attribute(f.First)) + int64(s.Attribute(f.Second)) + divisor/2) / divisor)
}

// SkillRule is how one skill is worked out.
type SkillRule struct {
	Formula Formula
	// Needs is the least training at which the Formula counts.
	Needs Training
}

// Tables is the formulas of one server's game. They are never changed once made.
type Tables struct {
	Vitals [3]Formula // health, stamina, mana
	Skills map[SkillID]SkillRule
}

// Retail returns the retail game's formulas for the vitals, and for the skills that movement depends on.
func Retail() Tables {
	return Tables{
		Vitals: [3]Formula{{First: Endurance, Divisor: 2}, {First: Endurance, Divisor: 1}, {First: Self, Divisor: 1}},
		Skills: map[SkillID]SkillRule{
			SkillJump: {Formula{Strength, Coordination, 2}, Untrained},
			SkillRun:  {Formula{First: Quickness, Divisor: 1}, Untrained},
		},
	}
}

// Vital returns a vital's level and its maximum.
func (t *Tables) Vital(s *Stats, which VitalID) (current, most int) {
	i, ok := which.index()
	if !ok {
		return 0, 0
	}
	v := s.Vitals[i]
	base := int(v.Start+v.Ranks) + t.Vitals[i].of(s)
	if which == Health {
		base += s.Int(IntGearHealth) + 2*s.Int(IntEnlightenment)
	}
	return int(v.Current), max(min(base, 5), s.enchanted(base, OnVital, uint32(which)))
}

// Skill returns a skill as attributes, augmentations and spells have changed it.
func (t *Tables) Skill(s *Stats, which SkillID) int {
	var k Skill
	if i := slices.IndexFunc(s.Skills, func(k Skill) bool { return k.ID == which }); i >= 0 {
		k = s.Skills[i]
	}
	base := int(k.Start) + int(k.Ranks) + s.Int(IntAllSkills)
	if rule := t.Skills[which]; max(k.Training, Untrained) >= rule.Needs {
		base += rule.Formula.of(s)
	}
	if k.Training >= Trained {
		base += s.Int(IntEnlightenment)
	}
	return s.enchanted(base, OnSkill, uint32(which)) + 5*s.Int(IntJackOfAllTrades)
}
