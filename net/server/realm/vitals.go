package realm

import (
	"slices"

	"acdream/content/rules"
	"acdream/net/message"
)

// vitals is the feature of what time does to a player: health, stamina and mana come back, and enchantments run out.
type vitals struct{ *world }

// change adds to a vital, within its bounds, and returns by how much it moved.
func (f vitals) change(p *player, which rules.VitalID, by int) int {
	stats := &p.character.Stats
	was, most := f.rules.Vital(stats, which)
	level := max(0, min(was+by, most.Current))
	if level != was {
		stats.SetVitalLevel(which, uint32(level))
		f.send(p, &message.UpdateVitalLevel{ID: which, Current: uint32(level)})
		fellowships(f).showVitals(p)
	}
	return level - was
}

// beat comes with each heartbeat. As on ACE, an enchantment's Start counts down by them.
func (f vitals) beat(p *player) {
	stats := &p.character.Stats
	stats.Enchantments = slices.Clone(stats.Enchantments)
	var over []rules.Spell
	for i := range stats.Enchantments {
		e := &stats.Enchantments[i]
		e.Start -= heartbeat.Seconds()
		if e.Duration >= 0 && e.Start+e.Duration <= 0 {
			over = append(over, e.Spell)
			f.send(p, &message.Expire{Spell: e.Spell})
		}
	}
	stats.Dispel(over...)

	// At peace, all of a vital comes back in so many beats.
	beats := 8
	if p.mode() != rules.Peace {
		beats *= 2
	}
	for _, which := range rules.AllVitals {
		if _, most := f.rules.Vital(stats, which); !p.dead {
			f.change(p, which, most.Current/beats+1)
		}
	}
}

// enchant renews a spell that is there already, as ACE does for the same caster.
func (f vitals) enchant(p *player, e rules.Enchantment) {
	p.character.Stats.Enchant(e)
	f.send(p, &message.Enchant{Enchantment: e})
	f.touch(p.character)
}
