package rules

import (
	"math"
	"math/bits"
)

// ItemType is a set of the classes that an object belongs to.
type ItemType uint32

// Some bits of ItemType.
const (
	ItemMeleeWeapon   ItemType = 0x00000001
	ItemArmour        ItemType = 0x00000002
	ItemClothing      ItemType = 0x00000004
	ItemJewellery     ItemType = 0x00000008
	ItemCreature      ItemType = 0x00000010
	ItemFood          ItemType = 0x00000020
	ItemMoney         ItemType = 0x00000040
	ItemMisc          ItemType = 0x00000080
	ItemMissileWeapon ItemType = 0x00000100
	ItemContainer     ItemType = 0x00000200
	ItemGem           ItemType = 0x00000800
	ItemComponent     ItemType = 0x00001000
	ItemWritable      ItemType = 0x00002000
	ItemKey           ItemType = 0x00004000
	ItemCaster        ItemType = 0x00008000
	ItemPortal        ItemType = 0x00010000
	ItemTradeNote     ItemType = 0x00040000
	ItemLifestone     ItemType = 0x10000000
	ItemTinkeringTool ItemType = 0x20000000
	ItemSalvage       ItemType = 0x40000000
)

// Item is what every client is told of an object's use and worth.
type Item struct {
	Class uint32 // the server's number for objects of its kind
	Type  ItemType
	// Value and Burden are of the whole stack, and of a pack with its contents.
	Value, Burden      uint32
	Stack, MaxStack    uint16 // zero for what does not stack
	Uses, MaxUses      uint16
	ItemRoom, PackRoom uint8
	// Usable says where it can be used from, in its low half, and where its target can be, in the high one. 1 is nowhere.
	Usable  uint32
	Targets ItemType // what it can be used on

	Fits        Slots
	Layers      uint32 // of clothing and armour: two that share a bit cannot both be worn
	Ammunition  uint16 // the kind that it is, or shoots
	Effects     uint32 // the magic that its icon shows
	Material    uint32
	Workmanship float32
	Spell       SpellID // that it casts
	Cooldown    uint32  // the group of items that using it puts out of use for a while
}

// Count returns how many there are.
func (i Item) Count() int { return max(1, int(i.Stack)) }

// NeedsTarget reports whether it is used on something else.
func (i Item) NeedsTarget() bool { return i.Usable>>16 != 0 && i.Targets != 0 }

// WithCount returns the stack at another size.
func (i Item) WithCount(n int) Item {
	share := func(total uint32) uint32 {
		return uint32(min(uint64(total)*uint64(n)/uint64(i.Count()), math.MaxInt32))
	}
	i.Value, i.Burden, i.Stack = share(i.Value), share(i.Burden), uint16(min(n, math.MaxUint16))
	return i
}

// Slots is a set of places on the body.
type Slots uint32

// The places.
const (
	SlotHead Slots = 1 << iota
	SlotShirt
	SlotWaist
	SlotUpperSleeves
	SlotLowerSleeves
	SlotHands
	SlotThighs
	SlotShins
	SlotFeet
	SlotChestArmour
	SlotAbdomenArmour
	SlotUpperArmArmour
	SlotLowerArmArmour
	SlotUpperLegArmour
	SlotLowerLegArmour
	SlotNeck
	SlotLeftWrist
	SlotRightWrist
	SlotLeftFinger
	SlotRightFinger
	SlotMelee
	SlotShield
	SlotMissile
	SlotAmmunition
	SlotHeld
	SlotTwoHanded
	SlotTrinket
	SlotCloak
	SlotFirstSigil
	SlotSecondSigil
	SlotThirdSigil

	// SlotsCovered is those of clothes and armour. A piece covers all that it fits.
	SlotsCovered = SlotNeck - 1
	// SlotsMainHand is those of which only one can be filled.
	SlotsMainHand = SlotMelee | SlotMissile | SlotHeld | SlotTwoHanded
)

// Gear is an item on the body.
type Gear struct {
	Item
	At Slots
}

// Place returns where an item is worn: within wanted if it fits there, and in a free place if it has a choice.
// It is zero for what cannot be worn. A one-handed weapon also goes into the shield's hand, if that is wanted.
func (i Item) Place(wanted, filled Slots) Slots {
	choices := i.Fits
	switch {
	case i.Fits&SlotsCovered != 0:
		return i.Fits
	case i.Fits&SlotMelee != 0 && wanted == SlotShield:
		return SlotShield
	case choices&wanted != 0:
		choices &= wanted
	}
	if choices&^filled != 0 {
		choices &^= filled
	}
	return choices & (1 << bits.TrailingZeros32(uint32(choices)))
}

// Clashes reports whether two things cannot be worn at once.
func (g Gear) Clashes(o Gear) bool {
	if g.At&SlotsCovered != 0 && g.Layers != 0 && o.Layers != 0 {
		return g.Layers&o.Layers != 0
	}
	return g.At&o.At != 0 || g.At&SlotsMainHand != 0 && o.At&SlotsMainHand != 0 || g.hinders(o) || o.hinders(g)
}

// hinders is for a weapon: it takes both hands, or shoots other ammunition.
func (g Gear) hinders(o Gear) bool {
	launcher := g.At == SlotMissile && g.Ammunition != 0
	if o.At == SlotShield {
		return launcher || g.At == SlotTwoHanded || g.At == SlotHeld && g.Type&ItemCaster != 0
	}
	return launcher && o.At == SlotAmmunition && o.Ammunition != g.Ammunition
}
