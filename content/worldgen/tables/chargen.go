package tables

import (
	"slices"

	"acdream/content/record"
	"acdream/content/worldgen/creature"
	"acdream/content/worldgen/goods"
)

var templates = []record.Template{
	{Name: "Your own", Strength: 10, Endurance: 10, Coordination: 10, Quickness: 10, Focus: 10, Self: 10},
	{Name: "Warden", Strength: 90, Endurance: 70, Coordination: 80, Quickness: 60, Focus: 15, Self: 15, Trained: []uint32{7, 21, 48}, Specialised: []uint32{6, 44}},
	{Name: "Ranger", Strength: 50, Endurance: 50, Coordination: 100, Quickness: 90, Focus: 30, Self: 10, Trained: []uint32{6, 21, 23, 37, 46}, Specialised: []uint32{47, 24}},
	{Name: "Scholar", Strength: 30, Endurance: 40, Coordination: 20, Quickness: 40, Focus: 100, Self: 100, Trained: []uint32{16, 31, 33, 34, 38}},
}

func charGen(towns []record.Town) *record.CharGen {
	g := &record.CharGen{ID: record.CharGenID, Towns: towns}
	people := slices.Clone(templates)
	for i := range people {
		people[i].Icon = goods.Person.Icon()
	}
	// Each has a skill for less, and a town of its own.
	for i, h := range [...]struct {
		name  string
		cheap record.SkillCost
	}{{"Lakefolk", record.SkillCost{Skill: 39, Specialise: 4}}, {"Saltborn", record.SkillCost{Skill: 20, Specialise: 2}}, {"Oaklander", record.SkillCost{Skill: 37, Specialise: 4}}} {
		heritage := record.Heritage{
			ID: uint32(i + 1), Name: h.name, Icon: goods.Person.Icon(), Setup: creature.Human, AttributeCredits: 330, SkillCredits: 52,
			HomeTowns: []int32{int32(i % len(towns))}, SkillCosts: []record.SkillCost{h.cheap}, Templates: people, Sexes: creature.Sexes(goods.Person.Icon()),
		}
		for town := range int32(len(towns)) {
			if town != heritage.HomeTowns[0] {
				heritage.OtherTowns = append(heritage.OtherTowns, town)
			}
		}
		g.Heritages = append(g.Heritages, heritage)
	}
	return g
}
