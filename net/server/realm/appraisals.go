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
		f.appraiseItem(a, o)
	case o.chest != nil:
		a.Bools = []message.Property[bool]{{Key: locked, Value: o.chest.locked}}
	case o.player != nil:
		f.appraiseCreature(a, &o.player.character.Stats)
	case o.creature != nil:
		f.appraiseCreature(a, new(startingStats(f.rules, nil)))
		if m := o.monster; m != nil {
			a.Creature.Health, a.Creature.MaxHealth, a.Ints[0].Value = uint32(max(0, m.health)), uint32(o.Life.Foe.Health), int32(o.Life.Foe.Level)
		}
	}
}

func (f appraisals) appraiseItem(a *message.Appraisal, o *object) {
	const armour, amount, mostUses, workmanship, material, tinkers = 28, 90, 91, 105, 131, 171
	i, facts := o.item, o.item.facts()
	damage, protection := int32(i.strength(f.now())), int32(0)
	if i.kind.Type&(rules.ItemMeleeWeapon|rules.ItemMissileWeapon) == 0 {
		damage, protection = 0, damage
	}
	for _, p := range [...]rules.Int{
		{Key: rules.IntBurden, Value: int32(o.burden())}, {Key: rules.IntValue, Value: int32(facts.Value)}, {Key: armour, Value: protection},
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
	if damage > 0 {
		a.Weapon = &message.WeaponProfile{DamageTypes: i.kind.Harms, Speed: 30, Skill: i.kind.Skill, Damage: damage, Variance: 0.5, DamageFactor: 1, AttackFactor: 1}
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
