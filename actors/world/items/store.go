// Package items keeps where the player's things are: the order of each pack, what is worn, and what is in
// the open container. It changes only on the server's word. What each thing is, it takes from the table of objects.
package items

import (
	"slices"

	"acdream/actors/runtime/digest"
	"acdream/actors/view"
	"acdream/actors/world/objects"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/content/text"
)

// maxLoosePacks bounds the lists of contents whose container has yet to be placed.
const maxLoosePacks = 256

// Store is a view.Inventory that is kept up to date. It replaces a list and never writes to one.
type Store struct {
	inventory view.Inventory
	shown     *view.Inventory // nil when it is out of date
	// holder is the container of each item that is listed, or one of the two values below.
	holder      map[id.Object]id.Object
	undescribed int // of those
}

// The player's guid is not known when the first lists come.
const (
	mainPack id.Object = 0
	body     id.Object = 1
)

// New returns an empty Store.
func New() *Store {
	return &Store{inventory: view.Inventory{Packs: []view.Pack{{}}}, holder: map[id.Object]id.Object{}}
}

// Inventory returns things as they stand. It is the same pointer until they change.
func (s *Store) Inventory() *view.Inventory {
	if s.shown == nil {
		s.shown = new(s.inventory)
	}
	return s.shown
}

// Has reports whether an item is carried, worn or in the open container.
func (s *Store) Has(guid id.Object) bool {
	_, listed := s.holder[guid]
	return listed
}

// Owns reports whether an item is carried or worn.
func (s *Store) Owns(guid id.Object) bool {
	holder, listed := s.holder[guid]
	if listed && holder > body {
		holder, listed = s.holder[holder]
	}
	return listed && holder <= body
}

// Holder returns the container that an item is in, or zero.
func (s *Store) Holder(guid id.Object) id.Object {
	switch holder, listed := s.holder[guid]; {
	case !listed, holder == body:
		return 0
	case holder == mainPack:
		return s.player()
	default:
		return holder
	}
}

// Described reports whether the server has said what each listed item is.
func (s *Store) Described() bool { return s.undescribed == 0 }

func (s *Store) player() id.Object { return s.inventory.Packs[0].GUID }

// changed folds a change into the hash, at a cost that does not grow with the packs.
func (s *Store) changed(what ...uint64) {
	s.shown, s.inventory.Hash = nil, digest.Of(append(what, s.inventory.Hash))
}

// edit returns a container's lists, to be replaced. It adds them if they are new.
func (s *Store) edit(container id.Object) *view.Pack {
	v := &s.inventory
	v.Packs = slices.Clone(v.Packs)
	if container == mainPack {
		return &v.Packs[0]
	}
	if v.Pack(container) == nil {
		v.Packs = append(v.Packs, view.Pack{GUID: container})
	}
	return v.Pack(container)
}

// put lists an item in a container. Those from that slot on move up.
func (s *Store) put(guid, container id.Object, slot int, amongPacks bool) {
	s.enlist(guid, container)
	pack := s.edit(container)
	list := &pack.Items
	if amongPacks {
		list = &pack.Packs
	}
	*list = slices.Insert(slices.Clip(*list), min(slot, len(*list)), guid)
	s.changed(uint64(guid), uint64(container), uint64(slot))
}

func (s *Store) wear(guid id.Object, at rules.Slots) {
	s.enlist(guid, body)
	s.inventory.Worn = append(slices.Clip(s.inventory.Worn), view.Worn{GUID: guid, At: at})
	s.changed(uint64(guid), uint64(at))
}

func (s *Store) enlist(guid, holder id.Object) {
	s.unlist(guid)
	s.holder[guid] = holder
	if s.inventory.Items.Get(guid) == nil {
		s.undescribed++
	}
}

func (s *Store) unlist(guid id.Object) {
	holder, listed := s.holder[guid]
	if !listed {
		return
	}
	delete(s.holder, guid)
	if s.inventory.Items.Get(guid) == nil {
		s.undescribed--
	}
	if holder == body {
		s.inventory.Worn = slices.DeleteFunc(slices.Clone(s.inventory.Worn), func(w view.Worn) bool { return w.GUID == guid })
		return
	}
	pack := s.edit(holder)
	for _, list := range [...]*[]id.Object{&pack.Items, &pack.Packs} {
		if i := slices.Index(*list, guid); i >= 0 {
			*list = slices.Concat((*list)[:i], (*list)[i+1:])
		}
	}
}

// release takes an item or the open container out of the store, and returns all that was in it.
func (s *Store) release(guid id.Object) (contents []id.Object) {
	s.unlist(guid)
	s.inventory.Items.Set(guid, nil)
	s.changed(uint64(guid))
	pack := s.inventory.Pack(guid)
	if pack == nil || guid == s.player() {
		return nil
	}
	for _, inside := range slices.Concat(pack.Items, pack.Packs) {
		contents = append(append(contents, inside), s.release(inside)...)
	}
	s.inventory.Packs = slices.DeleteFunc(slices.Clone(s.inventory.Packs), func(p view.Pack) bool { return p.GUID == guid })
	return contents
}

func (s *Store) describe(o *objects.Object) {
	item, old := Describe(o), s.inventory.Items.Get(o.GUID)
	if old != nil && *old == item {
		return
	}
	if old == nil && s.Has(o.GUID) {
		s.undescribed--
	}
	s.inventory.Items.Set(o.GUID, &item)
	s.changed(digest.Of(item))
}

// Describe returns an object as the view shows an item.
func Describe(o *objects.Object) view.Item {
	return view.Item{GUID: o.GUID, Name: text.Plain(o.Kind.Name), Icon: o.Kind.Icon, Item: o.Kind.Item, Behaviour: o.Kind.Behaviour}
}

// SetShortcut fills a place of the bar, from 0. It passes over one that the bar does not have.
func (s *Store) SetShortcut(index uint32, guid id.Object) {
	if index < view.ShortcutCount {
		s.inventory.Shortcuts[index] = guid
		s.changed(uint64(index), uint64(guid))
	}
}

// Close closes the open container, and returns what was in it.
func (s *Store) Close() (contents []id.Object) {
	open := s.inventory.Open
	if open == 0 {
		return nil
	}
	s.inventory.Open = 0
	return s.release(open)
}
