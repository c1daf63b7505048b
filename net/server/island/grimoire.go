package island

import (
	"maps"
	"slices"

	"acdream/content/id"
	"acdream/content/rules"
	"acdream/content/worldgen"
	"acdream/content/worldgen/creature"
	"acdream/content/worldgen/goods"
	"acdream/content/worldgen/tables"
	"acdream/net/server/realm"
)

// The retail game's ids of the island's spells.
const (
	strength, strength2, sprint                       rules.SpellID = 2, 1328, 982
	healSelf, healOther, revitalize, armor, imperil   rules.SpellID = 6, 5, 1177, 24, 25
	flameBolt, flameBolt2, frostBolt, lightningBolt   rules.SpellID = 27, 81, 28, 75
	bloodDrinker, impenetrability                     rules.SpellID = 5990, 51
	lifestoneRecall, portalTie, portalRecall, summons rules.SpellID = 1635, 47, 48, 157
)

// grimoire says what each spell of the built-in world's SpellTable does.
var grimoire = map[rules.SpellID]*realm.Spell{
	strength:        {Changes: rules.OnAttribute, Key: uint32(rules.Strength), Amount: 10},
	strength2:       {Changes: rules.OnAttribute, Key: uint32(rules.Strength), Amount: 20},
	sprint:          {Changes: rules.OnSkill, Key: uint32(rules.SkillRun), Amount: 40},
	healSelf:        {Vital: rules.Health, Amount: 22},
	healOther:       {Vital: rules.Health, Amount: 22},
	revitalize:      {Vital: rules.Stamina, Amount: 35},
	armor:           {Changes: rules.OnArmour, Amount: 20},
	imperil:         {Amount: -25},
	flameBolt:       {Amount: 15, Harms: rules.Fire, Look: bolt(creature.FlameBolt)},
	flameBolt2:      {Amount: 28, Harms: rules.Fire, Look: bolt(creature.FlameBolt)},
	frostBolt:       {Amount: 13, Harms: rules.Cold, Look: bolt(creature.FrostBolt)},
	lightningBolt:   {Amount: 17, Harms: rules.Lightning, Look: bolt(creature.LightningBolt)},
	bloodDrinker:    {Amount: 3},
	impenetrability: {Amount: 30},
	lifestoneRecall: {ToLifestone: true},
	portalTie:       {},
	portalRecall:    {},
	summons:         {Look: realm.Look{Setup: worldgen.PortalSetup}},
}

func bolt(setup id.Setup) realm.Look {
	return realm.Look{Setup: setup, ScriptTable: creature.HumanScripts}
}

// scrolls holds the one that teaches each spell.
var scrolls = func() map[rules.SpellID]*realm.Kind {
	const firstClass = 100_000
	all := map[rules.SpellID]*realm.Kind{}
	for spell, name := range tables.SpellNames() {
		all[spell] = plain(firstClass+uint32(spell), "Scroll of "+name, goods.Scroll, rules.ItemWritable, 120, 10, "Use it to learn the spell.")
		all[spell].Spell = spell
	}
	return all
}()

// components holds an item for each row of the table, and foci one for each school that the island has spells of.
var (
	components = func() (all []*realm.Kind) {
		for _, c := range tables.Components {
			all = append(all, stacking(c.Class, c.Name, c.Good, rules.ItemComponent, 5, 2, 1000, "Spells are cast with it, and now and then burn it."))
		}
		return all
	}()
	leadScarab, ironScarab, taper = components[0], components[1], components[len(components)-1]

	foci = map[rules.School]*realm.Kind{rules.War: focus(rules.War), rules.Life: focus(rules.Life), rules.ItemMagic: focus(rules.ItemMagic), rules.CreatureMagic: focus(rules.CreatureMagic)}
)

func focus(school rules.School) *realm.Kind {
	k := plain(school.Focus(), "Focus of "+school.String()+" Magic", goods.Focus, rules.ItemMisc, 100, 50, "While you carry it, that school's spells take only a scarab and a prismatic taper.")
	k.Focus = true
	return k
}

// arcana is all that a mage buys, in a fixed order.
func arcana() []*realm.Kind {
	byClass := func(a, b *realm.Kind) int { return int(a.Class) - int(b.Class) }
	return slices.Concat(components, slices.SortedFunc(maps.Values(foci), byClass), slices.SortedFunc(maps.Values(scrolls), byClass))
}
