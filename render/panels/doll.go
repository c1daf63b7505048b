package panels

import (
	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/rules"
	"acdream/render/ui"
)

const dollColumns, dollRows = 5, 6

// dollPlaces lies as a body does, row by row.
var dollPlaces = [dollColumns * dollRows]struct {
	name  string
	slots rules.Slots
}{
	{"Sigil", rules.SlotFirstSigil}, {"Neck", rules.SlotNeck}, {"Head", rules.SlotHead}, {"Cloak", rules.SlotCloak}, {"Trinket", rules.SlotTrinket},
	{"Sigil", rules.SlotSecondSigil}, {"Arms", rules.SlotUpperArmArmour}, {"Chest", rules.SlotChestArmour}, {"Shirt", rules.SlotShirt}, {},
	{"Sigil", rules.SlotThirdSigil}, {"Cuffs", rules.SlotLowerArmArmour}, {"Belly", rules.SlotAbdomenArmour}, {"Pants", rules.SlotThighs}, {},
	{"Wrist", rules.SlotRightWrist}, {"Hands", rules.SlotHands}, {"Thighs", rules.SlotUpperLegArmour}, {}, {"Wrist", rules.SlotLeftWrist},
	{"Ring", rules.SlotRightFinger}, {}, {"Shins", rules.SlotLowerLegArmour}, {}, {"Ring", rules.SlotLeftFinger},
	{"Wield", rules.SlotsMainHand}, {"Ammo", rules.SlotAmmunition}, {"Feet", rules.SlotFeet}, {}, {"Shield", rules.SlotShield},
}

// doll lays out what is worn. Whatever is dropped on it is put on.
func (s *slots) doll(c *Context, area ui.Rect) {
	u, inventory := c.UI, c.Game.Inventory
	held, dragging := ui.Dragged[dragged](u)
	for i, place := range dollPlaces {
		if place.slots == 0 {
			continue
		}
		var item *view.Item
		for _, worn := range inventory.Worn {
			if worn.At&place.slots != 0 {
				item = inventory.Items.Get(worn.GUID)
			}
		}
		box := slotAt(area, dollColumns, i)
		s.item(c, box, item)
		if item == nil {
			u.Text(box.Inset(-2, 0), ui.Small, ui.Centre, ui.Muted.Fade(0.55), place.name)
			u.Spot(box, place.name)
		}
		if dragging && held.item.Fits&place.slots != 0 {
			u.Outline(box, 4, ui.Green)
		}
		switch d, dropped := ui.Drop[dragged](u, box); {
		case !dropped:
		case item != nil && d.worksOn(item.Type):
			c.Give(command.Use{Target: d.target(), On: item.GUID})
		default:
			c.Give(command.Wield{Target: d.target(), Slots: place.slots})
		}
	}
	if d, dropped := ui.Drop[dragged](u, area); dropped {
		c.Give(command.Wield{Target: d.target()})
	}
}
