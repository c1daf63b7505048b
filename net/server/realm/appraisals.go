package realm

import (
	"slices"

	"acdream/content/rules"
	"acdream/net/message"
)

// appraisals is the feature that tells a player about a thing. Nobody here has anything to hide.
type appraisals struct{ *world }

func (f appraisals) handle(p *player, m message.Message) {
	ask, ok := m.(*message.Appraise)
	if !ok {
		return
	}
	a := &message.Appraisal{Object: ask.Object}
	if o := f.byID[ask.Object]; o != nil && (o.wielder != nil || findable(p, o.owner())) {
		a.Success = true
		f.fill(a, o)
	}
	f.send(p, a)
}

func (f appraisals) fill(a *message.Appraisal, o *object) {
	const locked = 3
	switch {
	case o.item != nil:
		appraiseItem(a, o)
	case o.chest != nil:
		a.Bools = []message.Property[bool]{{Key: locked, Value: o.chest.locked}}
	case o.player != nil:
		f.appraiseCreature(a, &o.player.character.Stats)
	case o.creature != nil:
		f.appraiseCreature(a, new(startingStats(f.rules)))
	}
}

func appraiseItem(a *message.Appraisal, o *object) {
	const armour, amount, mostUses, workmanship, material, tinkers = 28, 90, 91, 105, 131, 171
	i, facts := o.item, o.item.facts()
	for _, p := range [...]rules.Int{
		{Key: rules.IntBurden, Value: int32(o.burden())}, {Key: rules.IntValue, Value: int32(facts.Value)}, {Key: armour, Value: i.kind.Armour + min(i.kind.Armour, 10)*int32(i.Tinkers)},
		{Key: amount, Value: int32(i.kind.Amount)}, {Key: mostUses, Value: int32(facts.MaxUses)}, {Key: rules.IntUses, Value: int32(facts.Uses)},
		{Key: workmanship, Value: int32(facts.Workmanship)}, {Key: material, Value: int32(facts.Material)}, {Key: tinkers, Value: int32(i.Tinkers)},
	} {
		if p.Value != 0 {
			a.Ints = append(a.Ints, message.Property[int32]{Key: message.PropertyKey(p.Key), Value: p.Value})
		}
	}
	a.Texts = slices.DeleteFunc([]message.Property[string]{
		{Key: message.TextLong, Value: i.kind.About}, {Key: message.TextInscription, Value: i.Inscription}, {Key: message.TextScribe, Value: i.Scribe},
	}, func(p message.Property[string]) bool { return p.Value == "" })
	if i.kind.Damage > 0 {
		const slashing, piercing = 1, 2
		a.Weapon = &message.WeaponProfile{DamageTypes: slashing | piercing, Speed: 30, Skill: i.kind.Skill, Damage: i.kind.Damage + int32(i.Tinkers), Variance: 0.5, DamageFactor: 1, AttackFactor: 1}
	}
}

func (f appraisals) appraiseCreature(a *message.Appraisal, stats *rules.Stats) {
	c := &message.CreatureProfile{}
	for i, vital := range [...][2]*uint32{{&c.Health, &c.MaxHealth}, {&c.Stamina, &c.MaxStamina}, {&c.Mana, &c.MaxMana}} {
		level, most := f.rules.Vital(stats, rules.AllVitals[i])
		*vital[0], *vital[1] = uint32(level), uint32(most.Current)
	}
	for i := range c.Attributes {
		c.Attributes[i] = uint32(stats.Attribute(rules.Strength + rules.AttributeID(i)).Current)
	}
	a.Creature, a.Ints = c, []message.Property[int32]{{Key: message.PropertyKey(rules.IntLevel), Value: int32(stats.Int(rules.IntLevel))}}
}
