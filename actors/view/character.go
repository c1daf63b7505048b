package view

import (
	"time"

	"acdream/content/id"
	"acdream/content/rules"
)

// Character is who the player is on a server. It is zero until the server has said.
type Character struct {
	Name                  string
	Health, Stamina, Mana Vital
	Options               rules.Options
	Sheet                 *Sheet
}

// Vital is health, stamina or mana.
type Vital struct {
	Current uint32 `json:"current"`
	Max     uint32 `json:"max"`
}

// Sheet is the character's numbers, but for the levels of the vitals.
type Sheet struct {
	Level, SkillCredits        int
	TotalXP, UnspentXP, NextXP int64 // NextXP is the total for the next level, or zero
	Coins, Burden, Capacity    int
	Vitae                      float32

	Attributes, Vitals, Skills []Trait
	Spellbook                  []rules.SpellID
	Enchantments               []Enchantment
	Hash                       uint64
}

// Trait is an attribute, the maximum of a vital, or a skill.
type Trait struct {
	ID   rules.Trait
	Name string
	Icon id.RenderSurface
	rules.Sum
	Training rules.Training // of a skill
	// Cost is the experience for its next rank, which is zero at the top. For an untrained skill it is the credits that training takes.
	Cost int
}

// Enchantment is a spell at work on the player, which may be surpassed by another.
type Enchantment struct {
	Spell rules.Spell
	Name  string
	Icon  id.RenderSurface
	// Ends is the logical time at which it runs out, or zero if it does not. Only the server's word ends it.
	Ends                         time.Duration
	Harmful, Surpassed, Cooldown bool
}

// Cooling returns how long an item cannot be used for.
func (s *Sheet) Cooling(item rules.Item, now time.Duration) time.Duration {
	for _, e := range s.Enchantments {
		if item.Cooldown != 0 && e.Spell.ID == rules.CooldownOf(item.Cooldown) {
			return max(0, e.Ends-now)
		}
	}
	return 0
}
