package island

import (
	"acdream/content/rules"
	"acdream/net/server/realm"
)

const welcome = "Welcome ashore. Open your packs and double-click a weapon to wield it. And touch the blue lifestone by the well, so that you wake there if you fall."

func schooled(school rules.School, spells ...rules.SpellID) realm.Outfit {
	return realm.Outfit{Skill: school.Skill(), Spells: spells, Items: []realm.Stock{some(staff, 1), some(foci[school], 1), some(leadScarab, 30), some(taper, 60)}}
}

var outfits = []realm.Outfit{
	{Skill: lightWeapons, Items: []realm.Stock{some(mace, 1)}},
	{Skill: heavyWeapons, Items: []realm.Stock{some(sword, 1), some(shield, 1)}},
	{Skill: finesseWeapons, Items: []realm.Stock{some(dagger, 1)}},
	{Skill: twoHanded, Items: []realm.Stock{some(greatsword, 1)}},
	{Skill: missileWeapons, Items: []realm.Stock{some(bow, 1), some(arrow, 150)}},
	schooled(rules.War, flameBolt, frostBolt),
	schooled(rules.Life, healSelf, armor, revitalize),
	schooled(rules.CreatureMagic, strength, sprint),
	schooled(rules.ItemMagic, bloodDrinker, lifestoneRecall),
}

var errands = []realm.Errand{
	{
		Quarry: "Field Rat", Count: 4, XP: 700, Reward: []realm.Stock{some(coins, 200), some(elixir, 2)},
		Brief:  "Rats are at the barley. Follow the east street out of town, and kill four. Double-click one to attack it, and its corpse to loot it.",
		Thanks: "Well done. Any smith buys the pelts, and your character sheet is where you spend what you have learnt.",
	},
	{
		Quarry: "Wild Boar", Count: 3, XP: 2000, Reward: []realm.Stock{some(helmet, 1), some(homingStone, 1)},
		Brief:  "Now for boars. They root about south of Lakemeet. Kill three, and take them one at a time.",
		Thanks: "That stone will bring you back to your lifestone. You may need it where you are going.",
	},
	{
		Quarry: "Vault Warden", Count: 1, XP: 8000, Reward: []realm.Stock{some(coins, 2000), some(note, 10)},
		Brief:  "Something walks in the Vault, under the western portal of Lakemeet's square. Put its Warden to rest. The key to his coffer is in the crypt. Wear armour, and take potions.",
		Thanks: "The island is in your debt.",
	},
}
