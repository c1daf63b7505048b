package goods

import "acdream/content/worldgen/art"

const (
	steel, iron, gold     = 0xCCD4E0, 0x7C8490, 0xE8BC48
	wood, leather, canvas = 0x8C6034, 0x6C4428, 0xC4A878
	paper, red, blue      = 0xF0E8D0, 0xD43C2C, 0x4878D0
	green, purple, yellow = 0x58A048, 0x8858C0, 0xE8D048
)

var line, disc, hoop, patch = art.Line, art.Disc, art.Hoop, art.Patch

func bottle(liquid uint32) []art.Mark {
	return []art.Mark{line(0xC8E0E8, 5, 16, 7, 16, 14), disc(liquid, 16, 20, 8), line(wood, 3, 14, 5, 18, 5), disc(0xFFFFFF, 13, 18, 1)}
}

// blade runs up to the right, for some pixels from its guard.
func blade(length, width float32) []art.Mark {
	x, y := 16-float32(length/3), 16+float32(length/3)
	return []art.Mark{
		line(steel, width, x, y, x+length, y-length), line(leather, 2.5, x, y, x-5, y+5), line(gold, 2.2, x-3.5, y-3.5, x+3.5, y+3.5), disc(gold, x-6, y+6, 1.8),
	}
}

func tunic(cloth uint32, hem float32) art.Mark {
	return patch(cloth, 11, 5, 16, 8, 21, 5, 29, 12, 25, 16, 22, 13, 23, hem, 9, hem, 10, 13, 7, 16, 3, 12)
}

func bag(cloth uint32) []art.Mark {
	return []art.Mark{patch(cloth, 11, 4, 21, 4, 18, 11, 14, 11), line(cloth, 17, 15, 20, 17, 20), line(leather, 2, 12, 10, 20, 10)}
}

func roundel(ground uint32, emblem ...art.Mark) []art.Mark {
	return append([]art.Mark{disc(ground, 16, 16, 14)}, emblem...)
}

var icons = [count][]art.Mark{
	Coins:          {disc(gold, 11, 20, 7), disc(gold, 21, 21, 7), disc(gold, 16, 12, 7), hoop(0xC89830, 16, 12, 3, 1)},
	Apple:          {line(wood, 1.5, 16, 11, 17, 5), line(red, 17, 14, 19, 18, 19), line(green, 3, 19, 7, 23, 6)},
	Bread:          {line(0xD09850, 13, 9, 20, 23, 13), line(paper, 1, 10, 15, 13, 20), line(paper, 1, 15, 13, 18, 18), line(paper, 1, 20, 10, 23, 15)},
	RedPotion:      bottle(red),
	YellowPotion:   bottle(yellow),
	BluePotion:     bottle(blue),
	Bandages:       {patch(paper, 4, 9, 28, 9, 28, 26, 4, 26), line(leather, 2, 12, 9, 12, 6, 20, 6, 20, 9), line(green, 5, 12, 20, 20, 15)},
	Sword:          blade(16, 3.5),
	Dagger:         blade(10, 3),
	Greatsword:     blade(19, 5),
	Shield:         {disc(iron, 16, 16, 13), disc(blue, 16, 16, 10.5), disc(steel, 16, 16, 3.5)},
	Bow:            {line(paper, 0.8, 6, 27, 27, 6), line(wood, 2.6, 6, 27, 6, 18, 10, 10, 18, 6, 27, 6)},
	Arrow:          {line(canvas, 1.6, 6, 26, 24, 8), patch(steel, 28, 4, 26, 12, 20, 6), patch(red, 3, 25, 8, 20, 8, 24, 12, 24, 7, 29, 7, 25)},
	Staff:          {line(wood, 2.6, 5, 28, 22, 10), disc(0x80E0FF, 24, 8, 4.5)},
	Lantern:        {hoop(gold, 16, 7, 3, 1.2), patch(0xFFD880, 10, 13, 22, 13, 21, 26, 11, 26), patch(gold, 16, 8, 24, 14, 8, 14), line(gold, 2.4, 10, 27, 22, 27)},
	Sack:           bag(canvas),
	Chest:          {patch(wood, 3, 14, 7, 8, 25, 8, 29, 14, 29, 26, 3, 26), line(iron, 1.5, 3, 15, 29, 15), line(gold, 3.5, 16, 15, 16, 18)},
	StrawHat:       {line(0xE0C880, 5, 4, 21, 28, 21), patch(0xE0C880, 10, 19, 12, 10, 20, 10, 22, 19), line(red, 1.5, 10, 18, 22, 18)},
	PointedHat:     {line(purple, 4, 4, 25, 28, 25), patch(purple, 9, 23, 18, 3, 23, 23), disc(yellow, 17, 17, 1.5)},
	Helmet:         {line(steel, 15, 16, 14, 16, 17), line(iron, 3.5, 5, 23, 27, 23), line(iron, 1.5, 16, 7, 16, 21)},
	Shirt:          {tunic(0x3C90A8, 27), line(paper, 1, 16, 10, 16, 16)},
	Mail:           {tunic(0xA0A8B4, 27), line(leather, 2, 10, 21, 22, 21)},
	Robe:           {tunic(purple, 30), line(gold, 1.2, 16, 9, 16, 29)},
	Trousers:       {patch(0x8C785C, 9, 4, 23, 4, 25, 29, 18, 29, 16, 13, 14, 29, 7, 29), line(leather, 2, 10, 6, 22, 6)},
	Boots:          {patch(leather, 15, 4, 23, 4, 23, 18, 30, 22, 30, 25, 15, 25), patch(wood, 5, 7, 14, 7, 14, 21, 22, 25, 22, 28, 5, 28)},
	Ring:           {hoop(gold, 16, 19, 7, 3), disc(green, 16, 10, 3.5)},
	Necklace:       {line(steel, 1.4, 7, 4, 7, 13, 16, 22, 25, 13, 25, 4), disc(blue, 16, 24, 4)},
	Key:            {line(gold, 2.4, 13, 13, 26, 26), hoop(gold, 10, 10, 4.5, 2.4), line(gold, 2.2, 21, 22, 18, 25), line(gold, 2.2, 25, 26, 22, 29)},
	Book:           {patch(paper, 8, 7, 27, 7, 27, 29, 8, 29), patch(0x9C3030, 5, 4, 24, 4, 24, 26, 5, 26), line(gold, 1.4, 10, 11, 20, 11)},
	Note:           {patch(paper, 3, 9, 29, 9, 29, 23, 3, 23), line(iron, 0.8, 7, 14, 17, 14), line(iron, 0.8, 7, 18, 15, 18), disc(red, 23, 16, 3)},
	Ust:            {line(wood, 3, 6, 27, 20, 12), line(iron, 6, 16, 6, 26, 16)},
	Salvage:        append(bag(0x888070), disc(steel, 16, 21, 3.5)),
	Ruby:           {patch(red, 10, 8, 22, 8, 28, 14, 16, 28, 4, 14), patch(0xF88070, 12, 10, 20, 10, 22, 14, 10, 14)},
	Scarab:         {line(iron, 1.2, 6, 12, 26, 26), line(iron, 1.2, 26, 12, 6, 26), disc(iron, 16, 8, 3.5), line(0x9098A8, 13, 16, 17, 16, 21)},
	Taper:          {line(0xE8C8F0, 5, 16, 14, 16, 27), line(yellow, 3, 16, 5, 16, 8)},
	Herb:           {line(green, 1.4, 10, 28, 18, 8), line(green, 4, 8, 14, 12, 18), line(green, 4, 24, 15, 18, 19), line(green, 4, 20, 5, 18, 9)},
	Powder:         {patch(0xD8A860, 4, 25, 16, 10, 28, 25)},
	Talisman:       {line(leather, 1.2, 9, 3, 16, 12, 23, 3), patch(wood, 16, 10, 24, 19, 16, 29, 8, 19), disc(paper, 16, 19, 2)},
	Person:         {line(0x3C90A8, 11, 11, 26, 21, 26), disc(0xE8B890, 16, 12, 7)},
	FireGlow:       {disc(0xC84010, 16, 16, 15), disc(0xF09020, 16, 16, 11)},
	CombatSkill:    roundel(0x983830, line(steel, 2.4, 9, 9, 23, 23), line(steel, 2.4, 23, 9, 9, 23)),
	OtherSkill:     roundel(0x487840, hoop(gold, 16, 16, 6, 3)),
	IronScarab:     {line(wood, 1.2, 6, 12, 26, 26), line(wood, 1.2, 26, 12, 6, 26), disc(0x784830, 16, 8, 3.5), line(0xA06040, 13, 16, 17, 16, 21)},
	Axe:            {line(wood, 2.6, 6, 28, 22, 7), patch(steel, 17, 8, 23, 13, 29, 15, 30, 7, 24, 2)},
	Mace:           {line(wood, 2.6, 6, 27, 21, 11), line(iron, 2, 16, 4, 28, 16), line(iron, 2, 28, 4, 16, 16), disc(steel, 22, 10, 5)},
	Dart:           {line(iron, 2.4, 9, 23, 22, 10), patch(steel, 27, 5, 24, 13, 19, 8), patch(green, 4, 22, 11, 21, 10, 28)},
	Wand:           {line(wood, 2.2, 8, 26, 22, 11), disc(0xFF8030, 23, 9, 3.6), disc(yellow, 23, 9, 1.6)},
	Focus:          {hoop(gold, 16, 16, 10, 2.6), disc(purple, 16, 16, 6.5), disc(0xFFFFFF, 14, 14, 1.4)},
	Scroll:         {patch(paper, 8, 6, 24, 6, 24, 26, 8, 26), line(canvas, 4, 7, 6, 25, 6), line(canvas, 4, 7, 26, 25, 26), hoop(purple, 16, 16, 3.6, 1.4)},
	Hide:           {patch(0x9C7850, 5, 5, 12, 9, 16, 4, 20, 9, 27, 5, 24, 16, 28, 27, 19, 23, 16, 29, 13, 23, 4, 27, 8, 16)},
	Fang:           {patch(paper, 9, 5, 19, 5, 22, 16, 20, 28, 15, 16)},
	Stone:          {line(0x7890A8, 16, 14, 17, 18, 16), hoop(0x80D0FF, 16, 16, 3.6, 1.6)},
	Crown:          {patch(gold, 4, 9, 10, 16, 16, 6, 22, 16, 28, 9, 26, 25, 6, 25), disc(red, 16, 20, 2.4)},
	StrengthSpell:  roundel(0x983830, patch(paper, 16, 6, 24, 16, 19, 16, 19, 25, 13, 25, 13, 16, 8, 16)),
	SprintSpell:    roundel(0x907820, line(paper, 2.6, 9, 9, 15, 16, 9, 23), line(paper, 2.6, 17, 9, 23, 16, 17, 23)),
	HealSpell:      roundel(0x307848, disc(paper, 12.5, 13, 4.2), disc(paper, 19.5, 13, 4.2), patch(paper, 8.6, 15, 23.4, 15, 16, 24)),
	StaminaSpell:   roundel(0x307848, line(yellow, 2.2, 8, 12, 13, 10, 19, 14, 24, 12), line(yellow, 2.2, 8, 20, 13, 18, 19, 22, 24, 20)),
	ArmourSpell:    roundel(0x405878, patch(steel, 9, 8, 23, 8, 23, 17, 16, 26, 9, 17)),
	ImperilSpell:   roundel(0x583070, patch(steel, 9, 8, 23, 8, 23, 17, 16, 26, 9, 17), line(0x301840, 1.8, 17, 8, 14, 14, 18, 18, 16, 25)),
	FlameSpell:     roundel(0x702818, patch(0xFF8020, 17, 4, 23, 18, 20, 25, 12, 25, 9, 18, 12, 11, 14, 14), disc(yellow, 16, 20, 3.4)),
	FrostSpell:     roundel(0x285078, line(0xC8ECFF, 2, 16, 6, 16, 26), line(0xC8ECFF, 2, 7.5, 11, 24.5, 21), line(0xC8ECFF, 2, 7.5, 21, 24.5, 11)),
	LightningSpell: roundel(0x483080, patch(yellow, 19, 4, 10, 18, 15, 18, 13, 28, 22, 14, 17, 14)),
	BladeSpell:     roundel(0x783848, line(steel, 3, 11, 21, 23, 9), line(gold, 2, 9, 18, 14, 23)),
	LifestoneSpell: roundel(0x283860, patch(0x60B0FF, 16, 5, 22, 15, 16, 27, 10, 15)),
	PortalSpell:    roundel(0x402068, hoop(0xC890FF, 16, 16, 8, 2.2), hoop(0xE8D0FF, 16, 16, 3, 1.8)),
	VitaeSpell:     roundel(0x403038, disc(paper, 16, 14, 7), line(paper, 6, 15, 21, 17, 21), disc(0x201820, 13, 14, 2), disc(0x201820, 19, 14, 2)),
	MagicSkill:     roundel(0x504098, patch(yellow, 16, 5, 19, 13, 27, 16, 19, 19, 16, 27, 13, 19, 5, 16, 13, 13)),
}
