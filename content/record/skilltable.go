package record

import "acdream/content/id"

// Formula is the share of two attributes in a vital or a skill:
// (Constant + FirstTimes × First + SecondTimes × Second) / Divisor.
type Formula struct {
	Constant, FirstTimes, SecondTimes, Divisor uint32
	First, Second                              uint32 // attributes; zero is none
}

// VitalTable has the formulas of the three vitals.
type VitalTable struct {
	ID                    id.Record
	Health, Stamina, Mana Formula
}

// ReadVitalTable reads and decodes the VitalTable.
func ReadVitalTable(src Source) (*VitalTable, error) {
	return loadAsset[VitalTable](src, KindVitalTable, VitalTableID)
}

func (t *VitalTable) key() *uint32 { return (*uint32)(&t.ID) }

func (t *VitalTable) layout(c *codec) {
	c.echo(t)
	fields(c, &t.Health, &t.Stamina, &t.Mana)
}

// SkillTable lists the skills, in no order. Their ids have gaps.
type SkillTable struct {
	ID     id.Record
	Skills []Skill
}

// Skill is one row of the SkillTable.
type Skill struct {
	ID                uint32
	Description, Name string
	Icon              id.RenderSurface
	// In skill credits. The cost of specialising includes that of training.
	TrainedCost, SpecialisedCost int32
	Category                     uint32 // 1 combat, 2 other, 3 magic
	InCreation                   uint32 // not zero if a new character may choose it
	LeastTraining                uint32 // at which the Formula counts: 1 untrained, 2 trained
	Formula                      Formula

	UpperBound, LowerBound, LearnRate float64
}

// ReadSkillTable reads and decodes the SkillTable.
func ReadSkillTable(src Source) (*SkillTable, error) {
	return loadAsset[SkillTable](src, KindSkillTable, SkillTableID)
}

func (t *SkillTable) key() *uint32 { return (*uint32)(&t.ID) }

func (t *SkillTable) layout(c *codec) {
	c.echo(t)
	for s := range eachHashed(c, &t.Skills, 84) {
		field(c, &s.ID)
		c.text(&s.Description)
		c.text(&s.Name)
		field(c, &s.Icon)
		fields(c, &s.TrainedCost, &s.SpecialisedCost)
		fields(c, &s.Category, &s.InCreation, &s.LeastTraining)
		field(c, &s.Formula)
		fields(c, &s.UpperBound, &s.LowerBound, &s.LearnRate)
	}
}
