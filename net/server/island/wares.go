package island

import (
	"time"

	"acdream/content/id"
	"acdream/content/rules"
	people "acdream/content/worldgen/creature"
	"acdream/content/worldgen/goods"
	"acdream/net/server/realm"
)

// The items of the built-in world. Where the retail game has a like one, the class is its.
var (
	coins  = stacking(realm.CoinClass, "Pyreal", goods.Coins, rules.ItemMoney, 1, 0, 25000, "The island's coin.")
	apple  = restoring(rules.Stamina, 4, stacking(258, "Apple", goods.Apple, rules.ItemFood, 7, 50, 100, "The Baker would be glad of it."))
	bread  = restoring(rules.Stamina, 15, stacking(259, "Bread", goods.Bread, rules.ItemFood, 5, 35, 100, "The Guard is fond of a loaf."))
	tonic  = restoring(rules.Stamina, 25, stacking(378, "Stamina Potion", goods.YellowPotion, rules.ItemFood, 50, 15, 100, "It tastes of straw."))
	elixir = restoring(rules.Health, 25, stacking(377, "Healing Potion", goods.RedPotion, rules.ItemFood, 170, 15, 100, "It tastes of iron."))
	ichor  = restoring(rules.Mana, 25, stacking(379, "Mana Potion", goods.BluePotion, rules.ItemFood, 170, 15, 100, "It tastes of rain."))
	kit    = restoring(rules.Health, 15, tool(628, "Healing Kit", goods.Bandages, rules.ItemMisc, 40, rules.ItemCreature, 20, "Use it on yourself."))
	note   = stacking(2621, "Trade Note", goods.Note, rules.ItemTradeNote, 100, 1, 250, "Any vendor gives its whole value for it.")

	dagger     = weapon(314, "Dagger", goods.Dagger, rules.ItemMeleeWeapon, 40, 135, rules.SlotMelee, finesseWeapons, 5)
	sword      = weapon(350, "Broad Sword", goods.Sword, rules.ItemMeleeWeapon, 340, 550, rules.SlotMelee, heavyWeapons, 10)
	greatsword = weapon(40618, "Greatsword", goods.Greatsword, rules.ItemMeleeWeapon, 600, 800, rules.SlotTwoHanded, twoHanded, 14)
	staff      = weapon(2547, "Crystal Staff", goods.Staff, rules.ItemCaster, 200, 50, rules.SlotHeld, 34, 0)
	bow        = with(weapon(306, "Longbow", goods.Bow, rules.ItemMissileWeapon, 350, 980, rules.SlotMissile, missileWeapons, 0), func(k *realm.Kind) { k.Ammunition = 1 })
	arrow      = with(stacking(300, "Arrow", goods.Arrow, rules.ItemMissileWeapon, 1, 5, 250, ""), func(k *realm.Kind) {
		k.Fits, k.Ammunition, k.Damage, k.Harms = rules.SlotAmmunition, 1, 9, rules.Piercing
	})
	mace = with(weapon(331, "Mace", goods.Mace, rules.ItemMeleeWeapon, 200, 500, rules.SlotMelee, lightWeapons, 8), func(k *realm.Kind) { k.Harms = rules.Bludgeoning })
	axe  = weapon(301, "Battle Axe", goods.Axe, rules.ItemMeleeWeapon, 620, 700, rules.SlotMelee, lightWeapons, 12)
	dart = with(stacking(316, "Throwing Dart", goods.Dart, rules.ItemMissileWeapon, 3, 8, 100, "It leaves a hand free for a shield."), func(k *realm.Kind) {
		k.Fits, k.Skill, k.Damage, k.Harms = rules.SlotMissile, missileWeapons, 9, rules.Piercing
	})
	emberWand    = charged(flameBolt, weapon(2472, "Ember Wand", goods.Wand, rules.ItemCaster, 900, 50, rules.SlotHeld, rules.War.Skill(), 0))
	wardensStaff = charged(lightningBolt, weapon(7010, "Warden's Staff", goods.Staff, rules.ItemCaster, 3000, 50, rules.SlotHeld, rules.War.Skill(), 0))
	lantern      = with(plain(7001, "Old Lantern", goods.Lantern, rules.ItemMisc, 60, 120, "Hold it to light your way."), func(k *realm.Kind) { k.Fits = rules.SlotHeld })
	shield       = armour(20, worn(44, "Round Shield", goods.Shield, 80, 420, rules.SlotShield, 0, 0))

	strawHat   = worn(people.StrawHatClass, "Straw Hat", goods.StrawHat, 5, 23, rules.SlotHead, layerHead, people.StrawHatWorn.Table())
	pointedHat = worn(people.PointedHatClass, "Pointed Hat", goods.PointedHat, 30, 23, rules.SlotHead, layerHead, people.PointedHatWorn.Table())
	helmet     = armour(60, worn(75, "Helmet", goods.Helmet, 300, 600, rules.SlotHead, layerHead, people.HelmetWorn.Table()))
	shirt      = worn(people.LacedShirtClass, "Shirt", goods.Shirt, 15, 75, slotsShirt, layerShirt, people.LacedShirt.Table())
	striped    = worn(people.StripedClass, "Striped Shirt", goods.Shirt, 15, 75, slotsShirt, layerShirt, people.StripedShirt.Table())
	smock      = worn(people.SmockClass, "Smock", goods.Shirt, 15, 75, slotsShirt, layerShirt, people.Smock.Table())
	mail       = armour(100, worn(96, "Mail Shirt", goods.Mail, 700, 1500, rules.SlotChestArmour|rules.SlotUpperArmArmour, layerMail, people.MailShirt.Table()))
	robe       = worn(5851, "Robe", goods.Robe, 50, 200, rules.SlotChestArmour|rules.SlotAbdomenArmour|rules.SlotUpperLegArmour|rules.SlotLowerLegArmour, layerRobe, people.Robe.Table())
	trousers   = worn(people.TrousersClass, "Trousers", goods.Trousers, 30, 135, rules.SlotWaist|rules.SlotThighs|rules.SlotShins, layerTrousers, people.Trousers.Table())
	boots      = worn(people.BootsClass, "Boots", goods.Boots, 70, 420, rules.SlotFeet, layerFeet, people.Boots.Table())
	ring       = with(plain(297, "Ring", goods.Ring, rules.ItemJewellery, 250, 15, ""), func(k *realm.Kind) { k.Fits = rules.SlotLeftFinger | rules.SlotRightFinger })
	necklace   = with(plain(622, "Necklace", goods.Necklace, rules.ItemJewellery, 300, 45, ""), func(k *realm.Kind) { k.Fits = rules.SlotNeck })

	sack    = with(plain(166, "Sack", goods.Sack, rules.ItemContainer, 65, 15, ""), func(k *realm.Kind) { k.ItemRoom = 24 })
	key     = tool(7002, "Brass Key", goods.Key, rules.ItemKey, 100, rules.ItemContainer, 3, "It opens the strongbox on the slope.")
	ust     = plain(20646, "Ust", goods.Ust, rules.ItemTinkeringTool, 10, 10, "With it you can salvage weapons and armour.")
	scrap   = with(tool(realm.SalvageClass, "Scrap Iron", goods.Salvage, rules.ItemSalvage, 10, improvable, 0, "Use it on a weapon or on armour."), func(k *realm.Kind) { k.Material = iron })
	ruby    = with(tool(7003, "Fire Ruby", goods.Ruby, rules.ItemGem, 500, rules.ItemMeleeWeapon|rules.ItemMissileWeapon|rules.ItemCaster, 0, "Use it on a weapon."), func(k *realm.Kind) { k.Imbues = goods.FireGlow.Icon() })
	journal = with(plain(364, "Journal", goods.Book, rules.ItemWritable, 30, 60, "Its pages are blank."), func(k *realm.Kind) { k.MaxPages = 20 })
	guide   = with(plain(7004, "Guide to the Island", goods.Book, rules.ItemWritable, 5, 10, ""), func(k *realm.Kind) { k.Pages, k.MaxPages = guidePages, len(guidePages) })

	ratPelt     = stacking(7020, "Rat Pelt", goods.Hide, rules.ItemMisc, 25, 20, 100, trophy)
	boarHide    = stacking(7021, "Boar Hide", goods.Hide, rules.ItemMisc, 70, 90, 100, trophy)
	wolfPelt    = stacking(7022, "Wolf Pelt", goods.Hide, rules.ItemMisc, 130, 70, 100, trophy)
	tusk        = stacking(7023, "Tusk", goods.Fang, rules.ItemMisc, 40, 20, 100, trophy)
	stinger     = stacking(7024, "Stinger", goods.Fang, rules.ItemMisc, 55, 5, 100, trophy)
	silk        = stacking(7025, "Spider Silk", goods.Powder, rules.ItemMisc, 60, 5, 100, trophy)
	boneKey     = tool(7026, "Bone Key", goods.Key, rules.ItemKey, 10, rules.ItemContainer, 1, "It opens the Warden's coffer.")
	crown       = armour(90, worn(7027, "Crown of the Vault", goods.Crown, 4000, 200, rules.SlotHead, layerHead, people.CrownWorn.Table()))
	homingStone = with(plain(7028, "Homing Stone", goods.Stone, rules.ItemGem, 50, 20, "It takes you to your lifestone, and then needs two minutes."), func(k *realm.Kind) {
		k.Spell, k.Cooldown, k.Rest = lifestoneRecall, 1, 2*time.Minute
	})

	kinds = append(arcana(),
		mace, axe, dart, emberWand, wardensStaff, ratPelt, boarHide, wolfPelt, tusk, stinger, silk, boneKey, crown, homingStone,
		coins, apple, bread, tonic, elixir, ichor, kit, note, dagger, sword, greatsword, staff, bow, arrow, lantern, shield, strawHat, pointedHat,
		helmet, shirt, striped, smock, mail, robe, trousers, boots, ring, necklace, sack, key, ust, scrap, ruby, journal, guide,
	)
	startingKit = []realm.Stock{some(coins, 2000), some(bread, 3), some(dagger, 1), some(kit, 1), some(guide, 1), some(sack, 1)}
)

var guidePages = []string{
	"Double-click a thing to pick it up, wear it or use it. Drag it to move it, or out into the world to drop it or give it to someone.",
	"The Smith, the Baker, the Scholar, the Weaver and the Grocer keep shops. The Baker likes apples, and the Guard likes bread: both teach you something for them.",
	"Talk to the Greeter for a weapon and for work. Double-click a monster to attack it. The Scholar sells scrolls, components and foci.",
	"On the slope by the bridge stand a chest and a strongbox. The Scholar sells the key.",
}

// trades holds what the vendors deal in, by their roles.
var trades = map[string]*realm.Trade{
	"Smith":   trade(improvable|rules.ItemSalvage|rules.ItemTinkeringTool|rules.ItemMisc, dagger, sword, greatsword, bow, arrow, shield, helmet, mail, ust, mace, axe, dart),
	"Baker":   trade(rules.ItemFood, bread, tonic),
	"Scholar": trade(rules.ItemCaster|rules.ItemGem|rules.ItemJewellery|rules.ItemWritable|rules.ItemComponent, append([]*realm.Kind{staff, elixir, ichor, journal, key, ring, note, emberWand}, arcana()...)...),
	"Weaver":  trade(rules.ItemClothing|rules.ItemContainer, shirt, striped, smock, robe, trousers, boots, strawHat, pointedHat, sack),
	"Grocer":  trade(^rules.ItemMoney, apple, bread, kit, lantern, sack),
}

// The retail game's layers of clothing, and its number for iron.
const (
	layerTrousers, layerShirt, layerRobe, layerMail, layerHead, layerFeet = 0x16, 0x68, 0xF00, 0x1400, 0x4000, 0x10000

	iron       = 0x3D
	slotsShirt = rules.SlotShirt | rules.SlotUpperSleeves | rules.SlotLowerSleeves
	improvable = rules.ItemMeleeWeapon | rules.ItemMissileWeapon | rules.ItemArmour
)

// The retail game's skills of weapons.
const twoHanded, heavyWeapons, lightWeapons, finesseWeapons, missileWeapons rules.SkillID = 41, 44, 45, 46, 47

// Values of rules.Item.Usable.
const (
	usableCarried  = 0x08
	usableOnOthers = 0x002A0008 // carried, on oneself, on what is carried, or on what is near
	usableWielded  = 0x00600004 // wielded, on what is far
)

const trophy = "A smith will buy it."

func some(kind *realm.Kind, count int) realm.Stock { return realm.Stock{Kind: kind, Count: count} }

// charged gives a caster a spell of its own.
func charged(spell rules.SpellID, k *realm.Kind) *realm.Kind {
	k.Spell, k.Usable, k.Targets, k.Effects, k.About = spell, usableWielded, rules.ItemCreature, 1, "It casts a spell of its own, for no mana."
	return k
}

func trade(takes rules.ItemType, sells ...*realm.Kind) *realm.Trade {
	return &realm.Trade{Rates: rules.Rates{Buys: 0.8, Sells: 1.25}, Takes: takes | rules.ItemTradeNote, Sells: sells}
}

func with(k *realm.Kind, change func(*realm.Kind)) *realm.Kind {
	change(k)
	return k
}

func plain(class uint32, name string, good goods.Good, of rules.ItemType, value, burden uint32, about string) *realm.Kind {
	return &realm.Kind{Name: name, About: about, Setup: good.Setup(), Icon: good.Icon(), Item: rules.Item{Class: class, Type: of, Value: value, Burden: burden, Usable: usableCarried}}
}

func stacking(class uint32, name string, good goods.Good, of rules.ItemType, value, burden uint32, most uint16, about string) *realm.Kind {
	return with(plain(class, name, good, of, value, burden, about), func(k *realm.Kind) { k.Stack, k.MaxStack = 1, most })
}

func restoring(vital rules.VitalID, amount int, k *realm.Kind) *realm.Kind {
	k.Restores, k.Amount = vital, amount
	return k
}

func tool(class uint32, name string, good goods.Good, of rules.ItemType, value uint32, targets rules.ItemType, uses uint16, about string) *realm.Kind {
	return with(plain(class, name, good, of, value, 50, about), func(k *realm.Kind) { k.Usable, k.Targets, k.MaxUses = usableOnOthers, targets, uses })
}

func weapon(class uint32, name string, good goods.Good, of rules.ItemType, value, burden uint32, fits rules.Slots, skill rules.SkillID, damage int32) *realm.Kind {
	return with(plain(class, name, good, of, value, burden, ""), func(k *realm.Kind) {
		k.Fits, k.Skill, k.Damage, k.Harms, k.Material, k.Workmanship = fits, skill, damage, rules.Slashing, iron, 4
	})
}

func worn(class uint32, name string, good goods.Good, value, burden uint32, fits rules.Slots, layers uint32, garment id.ClothingTable) *realm.Kind {
	return with(plain(class, name, good, rules.ItemClothing, value, burden, ""), func(k *realm.Kind) { k.Fits, k.Layers, k.Garment = fits, layers, garment })
}

func armour(level int32, k *realm.Kind) *realm.Kind {
	k.Type, k.Armour, k.Material, k.Workmanship = rules.ItemArmour, level, iron, 4
	return k
}
