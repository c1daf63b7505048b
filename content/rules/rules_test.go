package rules

import (
	"testing"

	"acdream/content/geom"
	"acdream/content/record"
)

func someone() *Stats {
	return &Stats{
		Attributes: [6]Attribute{{Start: 40}, {Start: 50, Ranks: 5}, {Start: 100}, {Start: 31}, {Start: 10}, {Start: 20}},
		Vitals:     [3]Vital{{Attribute{Ranks: 2}, 30}, {Current: 9}},
		Skills:     []Skill{{ID: SkillRun, Ranks: 7, Start: 10}},
	}
}

func TestTheTablesDecideTheSums(t *testing.T) {
	const healing, unlisted SkillID = 21, 99
	of := func(first, second AttributeID, divisor uint32) record.Formula {
		return record.Formula{FirstTimes: 1, First: uint32(first), Second: uint32(second), Divisor: divisor}
	}
	changed := &Tables{
		Vitals: [3]record.Formula{of(Strength, Endurance, 3), {}, of(77, 0, 1)},
		Skills: []record.Skill{{ID: uint32(healing), Formula: of(Focus, Coordination, 3), LeastTraining: 2}, {ID: uint32(SkillRun), Formula: of(Quickness, Quickness, 3)}},
	}
	sums := func(tables *Tables, s *Stats) (got [7]int) {
		for i, which := range []VitalID{Health, Stamina, Mana} {
			_, most := tables.Vital(s, which)
			got[i] = most.Current
		}
		for i, which := range []SkillID{SkillRun, SkillJump, healing, unlisted} {
			got[3+i] = tables.Skill(s, which).Current
		}
		return got
	}
	healer := someone()
	healer.SetSkill(Skill{ID: healing, Training: Trained, Ranks: 1})
	for name, c := range map[string]struct{ got, want [7]int }{
		"retail":            {sums(Least(), someone()), [7]int{30, 55, 20, 117, 36, 0, 0}},
		"changed":           {sums(changed, someone()), [7]int{34, 0, 0, 84, 0, 0, 0}},
		"changed, a healer": {sums(changed, healer), [7]int{34, 0, 0, 84, 0, 15, 0}},
	} {
		if c.got != c.want {
			t.Errorf("%s: %v, want %v", name, c.got, c.want)
		}
	}
}

func TestEnchantmentsStackByCategory(t *testing.T) {
	spell := func(id SpellID, category uint16, power uint32, value float32, how EnchantmentType) Enchantment {
		return Enchantment{Spell: Spell{ID: id}, Category: category, Power: power, Type: OnAttribute | how, Key: uint32(Strength), Value: value}
	}
	s := someone()
	for _, step := range []struct {
		what string
		add  Enchantment
		want int
	}{
		{"a first", spell(1, 1, 100, 20, 0), 60},
		{"a weaker one", spell(2, 1, 50, 30, 0), 60},
		{"a newer one of the same power", spell(3, 1, 100, 25, 0), 65},
		{"another category", spell(4, 2, 1, 1, 0), 66},
		{"a multiplier, which comes before the additions", spell(5, 3, 1, 0.5, Multiplies), 46},
		{"a curse, which leaves 10", spell(6, 4, 1, -500, 0), 10},
	} {
		s.Enchant(step.add)
		if got := s.Attribute(Strength).Current; got != step.want || s.Attribute(Focus).Current != 10 {
			t.Errorf("after %s: strength %d, want %d, and focus %d", step.what, got, step.want, s.Attribute(Focus).Current)
		}
	}
}

func TestNoListGrowsWithoutEnd(t *testing.T) {
	s := Stats{Ints: make([]Int, maxEntries)}
	s.SetInt(Int{IntLevel, 3})
	if len(s.Ints) != maxEntries || s.Int(IntLevel) != 3 {
		t.Errorf("%d properties, and level %d", len(s.Ints), s.Int(IntLevel))
	}
}

func TestMobility(t *testing.T) {
	tables, s := Least(), someone()
	s.SetInt(Int{IntBurden, 3000})
	if got := tables.Mobility(s); got != (Mobility{117, 36, 0.5}) {
		t.Errorf("rested: %+v", got)
	}
	s.SetVitalLevel(Stamina, 0)
	if got := tables.Mobility(s); got != (Mobility{Load: 0.5}) {
		t.Errorf("exhausted: %+v", got)
	}
	for m, want := range map[Mobility][2]float32{
		{}:               {1, 0.35},
		{200, 1300, 1}:   {2.375, 11.15},
		{200, 1300, 1.5}: {1.6875, 5.575},
		{200, 1300, 3}:   {1, 0.35},
		{Run: 800}:       {4.5, 0.35},
	} {
		if geom.Abs(m.RunRate()-want[0]) > 1e-4 || geom.Abs(m.JumpHeight(1)-want[1]) > 1e-4 {
			t.Errorf("%+v: run rate %v and jump %v, want %v", m, m.RunRate(), m.JumpHeight(1), want)
		}
	}
}
