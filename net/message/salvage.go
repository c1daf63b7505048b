package message

import (
	"acdream/content/id"
	"acdream/content/rules"
)

// Salvage breaks items down to their materials, with an Ust.
type Salvage struct {
	Tool  id.Object
	Items []id.Object
}

func (m *Salvage) layout(c *coder) {
	u32(c, &m.Tool)
	list(c, &m.Items, 4, u32)
}

// Salvaged answers Salvage, once for each skill that was used.
type Salvaged struct {
	Skill   rules.SkillID
	Refused []id.Object
	Yields  []Yield
	Bonus   uint32 // per cent
}

// Yield is what came of one material.
type Yield struct {
	Material    uint32
	Workmanship float64
	Units       uint32
}

func (m *Salvaged) layout(c *coder) {
	u32(c, &m.Skill)
	list(c, &m.Refused, 4, u32)
	list(c, &m.Yields, 16, func(c *coder, y *Yield) {
		u32(c, &y.Material)
		f64(c, &y.Workmanship)
		u32(c, &y.Units)
	})
	u32(c, &m.Bonus)
}
