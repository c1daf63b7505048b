// Package goods makes the icons and the models of the built-in world's items.
package goods

import (
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/creature"
	"acdream/content/worldgen/model"
	"acdream/content/worldgen/stock"
)

// Good is one sort of item.
type Good uint32

// The goods. Their records' ids follow from their numbers, so add at the end.
const (
	Coins Good = iota
	Apple
	Bread
	RedPotion
	YellowPotion
	BluePotion
	Bandages
	Sword
	Dagger
	Greatsword
	Shield
	Bow
	Arrow
	Staff
	Lantern
	Sack
	Chest
	StrawHat
	PointedHat
	Helmet
	Shirt
	Mail
	Robe
	Trousers
	Boots
	Ring
	Necklace
	Key
	Book
	Note
	Ust
	Salvage
	Ruby
	Scarab
	Taper
	Herb
	Powder
	Talisman
	Person
	// FireGlow is the underlay of an imbued item.
	FireGlow
	CombatSkill
	OtherSkill
	MagicSkill
	IronScarab
	Axe
	Mace
	Dart
	Wand
	Focus
	Scroll
	Hide
	Fang
	Stone
	Crown
	StrengthSpell
	SprintSpell
	HealSpell
	StaminaSpell
	ArmourSpell
	ImperilSpell
	FlameSpell
	FrostSpell
	LightningSpell
	BladeSpell
	LifestoneSpell
	PortalSpell
	VitaeSpell
	count
)

// Icon returns the id of a good's icon.
func (g Good) Icon() id.RenderSurface { return 0x06000200 + id.RenderSurface(g) }

// Setup returns the id of a good's model. What has no shape of its own lies in a bundle.
func (g Good) Setup() id.Setup {
	if made := madeElsewhere[g]; made != 0 {
		return made
	}
	if shapes[g] == nil {
		g = Sack
	}
	return 0x02000200 + id.Setup(g)
}

var madeElsewhere = [count]id.Setup{Apple: model.Apple, Chest: model.Chest, Sword: creature.Sword, Staff: creature.Staff, Lantern: creature.Lantern}

// Make puts every good in stock.
func Make(s *stock.Stock) {
	for g := range count {
		picture := art.Icon(icons[g]...).Image()
		s.Put(&record.RenderSurface{ID: g.Icon(), Width: art.IconSide, Height: art.IconSide, Format: record.A8R8G8B8, Data: stock.Pixels(picture, record.A8R8G8B8)})
		if shapes[g] != nil {
			putModel(s, g)
		}
	}
}
