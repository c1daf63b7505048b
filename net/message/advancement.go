package message

import "acdream/content/rules"

// Spending experience and skill credits. Each is answered by an update of the trait, or not at all.

// RaiseVital spends experience on a vital.
type RaiseVital struct {
	Vital rules.VitalID
	XP    uint32
}

func (m *RaiseVital) layout(c *coder) {
	u32(c, &m.Vital)
	u32(c, &m.XP)
}

// RaiseAttribute spends experience on an attribute.
type RaiseAttribute struct {
	Attribute rules.AttributeID
	XP        uint32
}

func (m *RaiseAttribute) layout(c *coder) {
	u32(c, &m.Attribute)
	u32(c, &m.XP)
}

// RaiseSkill spends experience on a trained skill.
type RaiseSkill struct {
	Skill rules.SkillID
	XP    uint32
}

func (m *RaiseSkill) layout(c *coder) {
	u32(c, &m.Skill)
	u32(c, &m.XP)
}

// TrainSkill must quote the cost that the SkillTable has.
type TrainSkill struct {
	Skill   rules.SkillID
	Credits int32
}

func (m *TrainSkill) layout(c *coder) {
	u32(c, &m.Skill)
	u32(c, &m.Credits)
}
