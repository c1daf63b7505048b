package island

import (
	"time"

	"acdream/content/rules"
	"acdream/content/worldgen"
	"acdream/content/worldgen/creature"
	"acdream/content/worldgen/goods"
	"acdream/net/server/realm"
)

// monster is one kind.
type monster struct {
	look   realm.Look
	wields []realm.Wielded
	realm.Foe
}

func beast(b creature.Beast) realm.Look {
	return realm.Look{Setup: b.Setup(), MotionTable: b.Motions()}
}

func skeleton(scale float32) realm.Look {
	return realm.Look{Setup: creature.Skeleton, MotionTable: creature.HumanMotions, Scale: scale}
}

func holding(name string, good goods.Good, hand uint32) []realm.Wielded {
	return []realm.Wielded{{Name: name, Look: realm.Look{Setup: good.Setup()}, Location: hand, Placement: heldPose}}
}

func drop(percent int, kind *realm.Kind, most int) realm.Drop {
	return realm.Drop{Stock: some(kind, most), Percent: percent}
}

const brisk, steady, slow = 700 * time.Millisecond, 1300 * time.Millisecond, 2200 * time.Millisecond

var bandit = realm.Look{
	Setup: creature.Human, MotionTable: creature.HumanMotions,
	Appearance: creature.Look{Head: creature.Hooded, Skin: creature.Tan, Coat: creature.Green, Trousers: creature.Black}.Desc(),
}

// bestiary holds the monsters, by the names that the atlas gives their dens.
var bestiary = map[string]monster{
	"Field Rat": {look: beast(creature.Rat), Foe: realm.Foe{
		Level: 1, Health: 16, XP: 120, Skill: 25, Defence: 5, Damage: 2.5, Harms: rules.Piercing, Rest: steady, Speed: 4, Notices: 4,
		Loot: []realm.Drop{drop(100, ratPelt, 1), drop(70, coins, 16), drop(15, apple, 1)},
	}},
	"Shroomling": {look: beast(creature.Toadstool), Foe: realm.Foe{
		Level: 2, Health: 28, XP: 220, Skill: 35, Defence: 5, Damage: 5, Harms: rules.Acid, Rest: slow, Speed: 2.5, Notices: 6,
		Loot: []realm.Drop{drop(100, taper, 6), drop(50, coins, 30), drop(20, ichor, 1)},
	}},
	"Giant Wasp": {look: beast(creature.Wasp), Foe: realm.Foe{
		Level: 3, Health: 18, XP: 260, Skill: 50, Defence: 40, Damage: 3.5, Harms: rules.Piercing, Rest: brisk, Speed: 7, Notices: 8,
		Loot: []realm.Drop{drop(100, stinger, 1), drop(25, tonic, 1)},
	}},
	"Wild Boar": {look: beast(creature.Boar), Foe: realm.Foe{
		Level: 4, Health: 42, XP: 380, Skill: 45, Defence: 15, Armour: 12, Damage: 6, Harms: rules.Slashing, Rest: slow, Speed: 5.5, Notices: 6,
		Loot: []realm.Drop{drop(100, boarHide, 1), drop(50, tusk, 2)},
	}},
	"Grey Wolf": {look: beast(creature.Wolf), Foe: realm.Foe{
		Level: 6, Health: 44, XP: 560, Skill: 65, Defence: 40, Armour: 6, Damage: 6.5, Harms: rules.Piercing, Rest: steady, Speed: 7, Notices: 10,
		Loot: []realm.Drop{drop(100, wolfPelt, 1), drop(20, ring, 1)},
	}},
	"Bandit": {look: bandit, wields: holding("Longbow", goods.Bow, creature.LeftHand), Foe: realm.Foe{
		Level: 7, Health: 40, XP: 640, Skill: 50, Defence: 40, Armour: 15, Damage: 7, Harms: rules.Piercing, Stance: realm.StanceBow, Rest: slow, Speed: 5, Notices: 13, Shoots: arrow,
		Loot: []realm.Drop{drop(100, coins, 160), drop(70, arrow, 24), drop(30, dart, 12), drop(25, elixir, 1), drop(15, axe, 1)},
	}},
	"Cave Spider": {look: beast(creature.Spider), Foe: realm.Foe{
		Level: 5, Health: 32, XP: 450, Skill: 55, Defence: 30, Armour: 10, Damage: 5, Harms: rules.Acid, Rest: steady, Speed: 5, Notices: 7,
		Loot: []realm.Drop{drop(100, silk, 2), drop(30, elixir, 1)},
	}},
	"Skeleton": {look: skeleton(1), wields: holding("Rusty Sword", goods.Sword, worldgen.RightHand), Foe: realm.Foe{
		Level: 6, Health: 38, XP: 600, Skill: 60, Defence: 30, Armour: 20, Damage: 7, Harms: rules.Slashing, Stance: realm.StanceSword, Rest: steady, Speed: 4, Notices: 10,
		Loot: []realm.Drop{drop(100, coins, 120), drop(30, elixir, 1), drop(20, helmet, 1), drop(20, sword, 1)},
	}},
	"Crypt Keeper": {look: skeleton(1.12), wields: holding("Axe", goods.Axe, worldgen.RightHand), Foe: realm.Foe{
		Level: 8, Health: 60, XP: 1100, Skill: 70, Defence: 35, Armour: 25, Damage: 9, Harms: rules.Slashing, Stance: realm.StanceSword, Rest: slow, Speed: 4, Notices: 8,
		Loot: []realm.Drop{drop(100, boneKey, 1), drop(100, coins, 200), drop(60, elixir, 2)},
	}},
	"Vault Warden": {look: skeleton(1.4), wields: holding("Staff", goods.Staff, worldgen.RightHand), Foe: realm.Foe{
		Level: 12, Health: 110, XP: 3000, Defence: 40, Armour: 25, Stance: realm.StanceMagic, Rest: 2 * slow, Speed: 3.5, Notices: 12, Casts: frostBolt,
		Loot: []realm.Drop{drop(100, coins, 600), drop(100, ironScarab, 10), drop(100, scrolls[flameBolt2], 1)},
	}},
}

// Monster returns one of the island's, by its name, with no place yet.
func Monster(name string) (o realm.Object, known bool) {
	m, known := bestiary[name]
	m.look.ScriptTable = creature.HumanScripts
	return realm.Object{Name: name, Look: m.look, Life: &realm.Life{Foe: &m.Foe, Wields: m.wields}}, known
}
