package realm

import (
	"fmt"
	"math"

	"acdream/content/rules"
	"acdream/net/message"
)

// advancement is the feature by which experience is earned and spent. As ACE does, it gives no answer to a wrong amount.
type advancement struct{ *world }

func (f advancement) handle(p *player, m message.Message) {
	switch m := m.(type) {
	case *message.RaiseAttribute:
		f.raise(p, rules.Trait{Attribute: m.Attribute}, m.XP)
	case *message.RaiseVital:
		f.raise(p, rules.Trait{Vital: m.Vital}, m.XP)
	case *message.RaiseSkill:
		f.raise(p, rules.Trait{Skill: m.Skill}, m.XP)
	case *message.TrainSkill:
		f.train(p, m.Skill, int(m.Credits))
	}
}

func (f advancement) earn(p *player, amount int64) {
	const most = 1 << 50
	stats := &p.character.Stats
	amount = min(amount, most-stats.TotalXP)
	stats.TotalXP += amount
	f.send(p, longUpdate(message.LongTotalXP, stats.TotalXP))
	f.addUnspent(p, amount)
	f.inform(p, fmt.Sprintf("You earn %d experience.", amount))
	deaths(f).mend(p, amount)
	was := stats.Int(rules.IntLevel)
	if level, _ := f.rules.Level(uint64(stats.TotalXP)); level > was {
		credits := stats.Int(rules.IntSkillCredits)
		for _, more := range f.rules.XP.Credits[was+1 : level+1] {
			credits += int(more)
		}
		f.setInt(p, rules.IntLevel, level)
		f.setInt(p, rules.IntSkillCredits, credits)
		f.inform(p, fmt.Sprintf("You are now level %d.", level))
		f.play(p.object, effectLevelUp)
		for _, which := range rules.AllVitals {
			if !p.dead {
				vitals(f).change(p, which, math.MaxInt32)
			}
		}
	}
}

func longUpdate(key message.PropertyKey, value int64) *message.UpdateLong {
	m := &message.UpdateLong{}
	m.Key, m.Value = key, value
	return m
}

func (f advancement) addUnspent(p *player, amount int64) {
	p.character.Stats.UnspentXP += amount
	f.send(p, longUpdate(message.LongUnspentXP, p.character.Stats.UnspentXP))
	f.touch(p.character)
}

func (f advancement) raise(p *player, which rules.Trait, amount uint32) {
	stats := &p.character.Stats
	ladder := f.rules.Ladder(stats, which)
	if amount == 0 || amount > ladder.Cost(math.MaxInt32) || int64(amount) > stats.UnspentXP {
		return
	}
	f.addUnspent(p, -int64(amount))
	ladder.Spent += amount
	switch ranks := uint32(ladder.Rank()); {
	case which.Attribute != 0:
		a := &stats.Attributes[which.Attribute-rules.Strength]
		a.Ranks, a.Experience = ranks, ladder.Spent
		f.send(p, &message.UpdateAttribute{ID: which.Attribute, Attribute: *a})
	case which.Vital != 0:
		v := &stats.Vitals[(which.Vital-1)/2]
		v.Ranks, v.Experience = ranks, ladder.Spent
		f.send(p, &message.UpdateVital{ID: which.Vital, Vital: *v})
	default:
		k := stats.Skill(which.Skill)
		k.Ranks, k.Experience = uint16(ranks), ladder.Spent
		stats.SetSkill(k)
		f.send(p, &message.UpdateSkill{Skill: k})
	}
}

func (f advancement) train(p *player, which rules.SkillID, credits int) {
	stats, row := &p.character.Stats, f.rules.SkillRow(which)
	left := stats.Int(rules.IntSkillCredits) - credits
	if row == nil || credits != int(row.TrainedCost) || left < 0 || stats.Skill(which).Training >= rules.Trained {
		return
	}
	k := rules.Skill{ID: which, Training: rules.Trained}
	stats.SetSkill(k)
	f.send(p, &message.UpdateSkill{Skill: k})
	f.setInt(p, rules.IntSkillCredits, left)
	f.touch(p.character)
}
