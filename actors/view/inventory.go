package view

import (
	"iter"
	"slices"

	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

// ShortcutCount is how many places the shortcut bar has.
const ShortcutCount = 9

// Inventory is what the player carries and wears, and what is in the container that is open.
// A list may name an item that the server has yet to describe.
type Inventory struct {
	// Packs has the main pack first. It also has the open container, and the packs in that.
	Packs []Pack
	Worn  []Worn
	// Open is the chest or corpse that the player looks into, or zero.
	Open      id.Object
	Shortcuts [ShortcutCount]id.Object
	Items     Items
	Hash      uint64
}

// Pack is what one container holds, in order.
type Pack struct {
	GUID         id.Object // the player's for the main pack
	Items, Packs []id.Object
}

// Worn is an item on the body.
type Worn struct {
	GUID id.Object
	At   rules.Slots
}

// Item is something that can be carried, or that holds such things.
type Item struct {
	GUID id.Object
	Name string // with no control characters
	Icon Icon
	rules.Item
	Behaviour message.Behaviour
}

// TakesPackSlot reports whether it goes among a container's Packs.
func (i *Item) TakesPackSlot() bool {
	return i.Behaviour&message.BehaviourPackSlot != 0 || i.ItemRoom > 0
}

// Items finds items by guid. A change copies one short list, and shares the rest.
type Items [64][]*Item

// Get returns nil for an item that is not there.
func (t *Items) Get(guid id.Object) *Item {
	for _, item := range t[int(guid)%len(t)] {
		if item.GUID == guid {
			return item
		}
	}
	return nil
}

// Set replaces an item, or with nil takes it out.
func (t *Items) Set(guid id.Object, item *Item) {
	list := &t[int(guid)%len(t)]
	*list = slices.DeleteFunc(slices.Clone(*list), func(old *Item) bool { return old.GUID == guid })
	if item != nil {
		*list = append(*list, item)
	}
}

// Pack returns what a container holds, or nil if that is not known.
func (v *Inventory) Pack(guid id.Object) *Pack {
	if i := slices.IndexFunc(v.Packs, func(p Pack) bool { return p.GUID == guid }); i >= 0 {
		return &v.Packs[i]
	}
	return nil
}

// Held yields what is in a container and in its packs, each with the guid of what holds it.
func (v *Inventory) Held(container id.Object) iter.Seq2[*Item, id.Object] {
	return func(yield func(*Item, id.Object) bool) {
		each := func(guids []id.Object, holder id.Object) bool {
			return !slices.ContainsFunc(guids, func(guid id.Object) bool {
				item := v.Items.Get(guid)
				return item != nil && !yield(item, holder)
			})
		}
		top := v.Pack(container)
		if top == nil || !each(top.Items, container) || !each(top.Packs, container) {
			return
		}
		for _, guid := range top.Packs {
			if side := v.Pack(guid); side != nil && !each(side.Items, guid) {
				return
			}
		}
	}
}

// InPacks yields what the player carries.
func (v *Inventory) InPacks(yield func(*Item) bool) {
	v.Held(v.Packs[0].GUID)(func(item *Item, _ id.Object) bool { return yield(item) })
}

// InOpen yields what is in the open container.
func (v *Inventory) InOpen(yield func(*Item) bool) {
	if v.Open != 0 {
		v.Held(v.Open)(func(item *Item, _ id.Object) bool { return yield(item) })
	}
}

// OnBody yields what the player wears and holds.
func (v *Inventory) OnBody(yield func(*Item) bool) {
	for _, worn := range v.Worn {
		if item := v.Items.Get(worn.GUID); item != nil && !yield(item) {
			return
		}
	}
}

// WornAt returns where an item is worn, or zero.
func (v *Inventory) WornAt(guid id.Object) rules.Slots {
	if i := slices.IndexFunc(v.Worn, func(w Worn) bool { return w.GUID == guid }); i >= 0 {
		return v.Worn[i].At
	}
	return 0
}
