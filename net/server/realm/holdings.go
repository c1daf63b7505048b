package realm

import (
	"slices"

	"acdream/net/message"
)

// The room that a player has, as in the retail game.
const playerItemRoom, playerPackRoom = 102, 7

// holdings is what a player, a pack, a chest or a vendor has in it, in order.
type holdings struct {
	itemRoom, packRoom int
	items, packs, worn []*object
}

func (o *object) takesPackSlot() bool { return o.item.kind.takesPackSlot() }

// held lists what is directly in an object, or on it.
func (o *object) held() []*object {
	if o.holdings == nil {
		return nil
	}
	return slices.Concat(o.holdings.items, o.holdings.packs, o.holdings.worn)
}

// withPacks lists a holder, and the packs in it.
func (o *object) withPacks() []*object {
	return slices.DeleteFunc(slices.Concat([]*object{o}, o.holdings.packs), func(pack *object) bool { return pack.holdings == nil })
}

// list returns the list that an item belongs in, and how long that may be.
func (h *holdings) list(o *object) (list *[]*object, room int) {
	if o.takesPackSlot() {
		return &h.packs, h.packRoom
	}
	return &h.items, h.itemRoom
}

func (h *holdings) hasRoomFor(o *object) bool {
	list, room := h.list(o)
	return len(*list) < room || slices.Contains(*list, o)
}

// all yields what an object holds and wears, each pack before what is in it.
func (o *object) all(yield func(*object) bool) {
	for _, inside := range o.held() {
		if !yield(inside) {
			return
		}
		for deeper := range inside.all {
			if !yield(deeper) {
				return
			}
		}
	}
}

// burden is that of an object and all that it holds.
func (o *object) burden() (total int) {
	if o.item != nil {
		total = int(o.item.facts().Burden)
	}
	for inside := range o.all {
		total += int(inside.item.facts().Burden)
	}
	return total
}

// count returns how many items of a class an object holds.
func (o *object) count(class uint32) (total int) {
	for inside := range o.all {
		if inside.item.kind.Class == class {
			total += inside.item.Count
		}
	}
	return total
}

// packWithRoom returns the holder itself or one of its packs, or nil.
func (o *object) packWithRoom(thing *object) *object {
	for _, pack := range o.withPacks() {
		if pack.holdings.hasRoomFor(thing) {
			return pack
		}
	}
	return nil
}

// freeSlots counts the places for stacks of a kind.
func (o *object) freeSlots(kind *Kind) (free int) {
	if kind.takesPackSlot() {
		return o.holdings.packRoom - len(o.holdings.packs)
	}
	for _, pack := range o.withPacks() {
		free += pack.holdings.itemRoom - len(pack.holdings.items)
	}
	return free
}

// insert puts an item that is nowhere into a container, and returns the slot that it got.
func (o *object) insert(thing *object, slot int) int {
	list, _ := o.holdings.list(thing)
	slot = min(slot, len(*list))
	*list, thing.item.holder = slices.Insert(*list, slot, thing), o
	return slot
}

// release takes an item out of what holds it.
func (o *object) release() {
	if holder := o.item.holder; holder != nil {
		h := holder.holdings
		h.items, h.packs, h.worn = without(h.items, o), without(h.packs, o), without(h.worn, o)
	}
	o.item.holder, o.item.wornAt = nil, 0
}

func (o *object) slotKind() message.SlotKind {
	switch {
	case o.holdings != nil:
		return message.SidePack
	case o.item.kind.Focus:
		return message.Focus
	}
	return message.AmongItems
}

func (o *object) contents() (contents []message.Content) {
	for _, inside := range slices.Concat(o.holdings.items, o.holdings.packs) {
		contents = append(contents, message.Content{Object: inside.ID, Kind: inside.slotKind()})
	}
	return contents
}
