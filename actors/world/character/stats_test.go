package character

import (
	"fmt"
	"testing"

	"acdream/content/rules"
	"acdream/net/message"
)

func TestStatsFollowUpdates(t *testing.T) {
	tables := rules.Least()
	var s rules.Stats
	Apply(&s, &message.PlayerDescription{Stats: rules.Stats{
		Attributes: [6]rules.Attribute{{Start: 40}, {Start: 50, Ranks: 5}, {Start: 100}, {Start: 31}, {Start: 10}, {Start: 20}},
		Vitals:     [3]rules.Vital{{Attribute: rules.Attribute{Ranks: 2}, Current: 30}},
		Skills:     []rules.Skill{{ID: rules.SkillRun, Ranks: 7, Start: 10}},
	}}, 0)
	spell := func(id rules.SpellID, power uint32, value float32) rules.Enchantment {
		return rules.Enchantment{Spell: rules.Spell{ID: id}, Category: 1, Power: power, Type: rules.OnAttribute | rules.Beneficial, Key: uint32(rules.Endurance), Value: value}
	}
	vitae := rules.Enchantment{Spell: rules.Spell{ID: 666}, Category: 2, Type: rules.Vitae | rules.Multiplies | rules.OnAllKeys | rules.OnVital | rules.OnSkill, Value: 0.9}
	type sums struct{ health, most, stamina, run, jump int }
	for _, step := range []struct {
		m    message.Message
		want sums
	}{
		{&message.UpdateVitalLevel{ID: 99, Current: 1}, sums{30, 30, 55, 117, 36}},
		{&message.UpdateVitalLevel{ID: rules.Health, Current: 12}, sums{12, 30, 55, 117, 36}},
		{&message.EnchantMany{Enchantments: []rules.Enchantment{spell(1, 200, 25), spell(2, 50, 5)}}, sums{12, 42, 80, 117, 36}},
		{&message.Expire{Spell: rules.Spell{ID: 1}}, sums{12, 32, 60, 117, 36}},
		{&message.Enchant{Enchantment: vitae}, sums{12, 29, 54, 105, 32}},
		{&message.PurgeHarmful{}, sums{12, 29, 54, 105, 32}},
		{&message.Purge{}, sums{12, 27, 50, 105, 32}},
		{&message.Dispel{Spell: vitae.Spell}, sums{12, 30, 55, 117, 36}},
		{&message.UpdateInt{Int: rules.Int{Key: rules.IntGearHealth, Value: 4}}, sums{12, 34, 55, 117, 36}},
		{&message.UpdateSkill{Skill: rules.Skill{ID: rules.SkillRun, Ranks: 8}}, sums{12, 34, 55, 108, 36}},
		{&message.UpdateAttribute{ID: rules.Strength, Attribute: rules.Attribute{Start: 60}}, sums{12, 34, 55, 108, 46}},
	} {
		copied, before := s, fmt.Sprint(s)
		applied := Apply(&s, step.m, 0)
		got := sums{run: tables.Skill(&s, rules.SkillRun).Current, jump: tables.Skill(&s, rules.SkillJump).Current}
		health, most := tables.Vital(&s, rules.Health)
		_, stamina := tables.Vital(&s, rules.Stamina)
		got.health, got.most, got.stamina = health, most.Current, stamina.Current
		if !applied || got != step.want {
			t.Errorf("after %s: %+v, want %+v", message.Name(step.m), got, step.want)
		}
		if fmt.Sprint(copied) != before {
			t.Errorf("%s changed a copy", message.Name(step.m))
		}
	}
	if Apply(&s, &message.Talk{}, 0) {
		t.Error("talk was taken for news of the stats")
	}
}

func FuzzApply(f *testing.F) {
	for _, m := range []message.Message{
		&message.PlayerDescription{Stats: rules.Stats{Enchantments: []rules.Enchantment{{Type: rules.OnVital, Key: 1, Value: -9}}}},
		&message.UpdateAttribute{ID: rules.Endurance}, &message.UpdateVital{ID: rules.Health}, &message.UpdateSkill{},
	} {
		_, data, err := new(message.Encoder).Encode(m)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	tables := rules.Least()
	f.Fuzz(func(t *testing.T, data []byte) {
		var s rules.Stats
		if m, err := message.DecodeFromServer(data); err != nil || !Apply(&s, m, 0) {
			return
		}
		if _, most := tables.Vital(&s, rules.Health); most.Current < 0 {
			t.Fatalf("a maximum of %d", most)
		}
	})
}
