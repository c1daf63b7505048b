package character

import (
	"time"

	"acdream/content/rules"
	"acdream/net/message"
)

// Apply brings s up to date with m, and reports whether m was about the player's stats.
// It dates each enchantment's Start from time zero, so that all can be compared.
func Apply(s *rules.Stats, m message.Message, now time.Duration) bool {
	enchant := func(all ...rules.Enchantment) {
		for _, e := range all {
			e.Start += now.Seconds()
			s.Enchant(e)
		}
	}
	switch m := m.(type) {
	case *message.PlayerDescription:
		*s = m.Stats
		s.Enchantments = nil
		enchant(m.Stats.Enchantments...)
	case *message.UpdateInt:
		s.SetInt(m.Int)
	case *message.UpdateLong:
		switch m.Key {
		case message.LongTotalXP:
			s.TotalXP = m.Value
		case message.LongUnspentXP:
			s.UnspentXP = m.Value
		}
	case *message.SpellLearned:
		s.Learn(m.Spell.ID)
	case *message.SpellForgotten:
		s.Forget(m.Spell.ID)
	case *message.UpdateSkill:
		s.SetSkill(m.Skill)
	case *message.UpdateAttribute:
		s.SetAttribute(m.ID, m.Attribute)
	case *message.UpdateVital:
		s.SetVital(m.ID, m.Vital)
	case *message.UpdateVitalLevel:
		s.SetVitalLevel(m.ID, m.Current)
	case *message.Enchant:
		enchant(m.Enchantment)
	case *message.EnchantMany:
		enchant(m.Enchantments...)
	case *message.Expire:
		s.Dispel(m.Spell)
	case *message.ExpireMany:
		s.Dispel(m.Spells...)
	case *message.Dispel:
		s.Dispel(m.Spell)
	case *message.DispelMany:
		s.Dispel(m.Spells...)
	case *message.Purge:
		s.Purge(0)
	case *message.PurgeHarmful:
		s.Purge(rules.Beneficial)
	default:
		return false
	}
	return true
}
