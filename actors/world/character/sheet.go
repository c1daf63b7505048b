package character

import (
	"time"

	"acdream/actors/runtime/digest"
	"acdream/actors/view"
	"acdream/content/rules"
	"acdream/content/text"
)

func newSheet(t *rules.Tables, s *rules.Stats) *view.Sheet {
	sheet := view.Sheet{
		Level: s.Int(rules.IntLevel), SkillCredits: s.Int(rules.IntSkillCredits), TotalXP: s.TotalXP, UnspentXP: s.UnspentXP,
		Coins: s.Int(rules.IntCoins), Burden: s.Int(rules.IntBurden), Capacity: s.Capacity(), Vitae: s.Vitae(), Spellbook: s.Spellbook,
	}
	_, next := t.Level(uint64(max(0, s.TotalXP)))
	sheet.NextXP = int64(next)
	trait := func(which rules.Trait, sum rules.Sum) view.Trait {
		return view.Trait{ID: which, Name: text.Plain(t.Name(which)), Sum: sum, Cost: int(t.Ladder(s, which).Cost(1))}
	}
	for which := rules.Strength; which <= rules.Self; which++ {
		sheet.Attributes = append(sheet.Attributes, trait(rules.Trait{Attribute: which}, s.Attribute(which)))
	}
	for _, which := range rules.AllVitals {
		_, most := t.Vital(s, which)
		sheet.Vitals = append(sheet.Vitals, trait(rules.Trait{Vital: which}, most))
	}
	for _, row := range t.Skills {
		which := rules.SkillID(row.ID)
		skill := trait(rules.Trait{Skill: which}, t.Skill(s, which))
		skill.Icon, skill.Training = row.Icon, s.Skill(which).Training
		if skill.Training == rules.Untrained {
			skill.Cost = int(row.TrainedCost)
		}
		sheet.Skills = append(sheet.Skills, skill)
	}
	for _, e := range s.Enchantments {
		shown := view.Enchantment{Spell: e.Spell, Harmful: e.Type&rules.Beneficial == 0, Surpassed: s.Surpassed(e), Cooldown: e.Type&rules.Cooldown != 0}
		if e.Duration >= 0 {
			shown.Ends = time.Duration(max(0.001, min(e.Start+e.Duration, 1e9)) * float64(time.Second))
		}
		if row := t.SpellRow(e.Spell.ID); row != nil {
			shown.Name, shown.Icon = text.Plain(row.Name), row.Icon
		}
		sheet.Enchantments = append(sheet.Enchantments, shown)
	}
	sheet.Hash = digest.Of(sheet)
	return &sheet
}
