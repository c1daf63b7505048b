package items

import (
	"math"
	"slices"

	"acdream/actors/world/objects"
	"acdream/content/id"
	"acdream/net/message"
)

// Apply takes in a message that the table has had already. It returns the
// objects that the server will say no more of, and will send no delete for.
func (s *Store) Apply(m message.Message, table *objects.Table) (forgotten []id.Object) {
	switch m := m.(type) {
	case *message.PlayerDescription:
		s.begin(m)
	case *message.PlayerCreate:
		s.edit(mainPack).GUID = m.Object
		s.changed(uint64(m.Object))
	case *message.CreateObject:
		return s.created(m, table)
	case *message.UpdateObject:
		s.refresh(m.Object, table)
	case *message.ViewContents:
		return s.view(m, table)
	case *message.ContainerClosed:
		if m.Object == s.inventory.Open {
			return s.Close()
		}
	case *message.InventoryContain:
		return s.contained(m, table)
	case *message.InventoryWield:
		s.wear(m.Object, m.Slots)
		s.refresh(m.Object, table)
	case *message.InventoryDrop:
		return s.leave(m.Object)
	case *message.InventoryRemove:
		return s.leave(m.Object)
	case *message.DeleteObject:
		if table.Get(m.Object) == nil {
			return s.leave(m.Object)
		}
	case *message.SetStackSize, *message.UpdateObjectInt, *message.UpdateObjectText, *message.UpdateObjectRecord:
		s.refresh(message.SubjectOf(m), table)
	}
	return nil
}

func (s *Store) begin(m *message.PlayerDescription) {
	s.fill(mainPack, m.Contents)
	for _, worn := range m.Worn {
		s.wear(worn.Object, worn.Slots)
	}
	for _, shortcut := range m.Shortcuts {
		s.SetShortcut(shortcut.Index, shortcut.Object)
	}
}

func (s *Store) fill(container id.Object, contents []message.Content) {
	s.edit(container)
	for _, c := range contents {
		if c.Object > body && c.Object != container {
			s.put(c.Object, container, math.MaxInt, c.Kind != message.AmongItems)
		}
	}
	s.changed(uint64(container))
}

// view opens a container that stands in the world. Any other is a pack within one, or within the player's.
func (s *Store) view(m *message.ViewContents, table *objects.Table) (forgotten []id.Object) {
	if m.Object <= body || m.Object == s.player() || len(s.inventory.Packs) >= maxLoosePacks {
		return nil
	}
	if o := table.Get(m.Object); o != nil && o.Placed() && !s.Has(m.Object) {
		forgotten = s.Close()
		s.inventory.Open = m.Object
		s.describe(o)
	}
	s.fill(m.Object, m.Contents)
	for _, c := range m.Contents {
		s.refresh(c.Object, table)
	}
	return slices.DeleteFunc(forgotten, s.Has)
}

// holderOf returns how a container is named in the store, if its contents are kept there.
func (s *Store) holderOf(container id.Object) (holder id.Object, kept bool) {
	switch {
	case container <= body:
		return 0, false
	case container == s.player():
		return mainPack, true
	}
	return container, s.Has(container) || container == s.inventory.Open
}

func (s *Store) contained(m *message.InventoryContain, table *objects.Table) (forgotten []id.Object) {
	holder, kept := s.holderOf(m.Container)
	switch {
	case kept && m.Object > body && m.Object != m.Container:
		if m.Object == s.inventory.Open { // a pack that lay open on the ground
			s.inventory.Open = 0
		}
		s.put(m.Object, holder, int(m.Slot), m.SlotKind != message.AmongItems)
		s.refresh(m.Object, table)
	case s.Has(m.Object): // it has been sold or given
		return append(s.release(m.Object), m.Object)
	}
	return nil
}

// created believes the news that has overtaken a create, and else the create.
func (s *Store) created(m *message.CreateObject, table *objects.Table) (forgotten []id.Object) {
	w, known := &m.Weenie, s.inventory.Items.Get(m.Object) != nil
	switch holder, kept := s.holderOf(w.Container); {
	case m.Object <= body:
	case s.Has(m.Object):
		if known && w.Container == 0 && w.Wielder == 0 {
			return s.leave(m.Object)
		}
	case (kept || w.Wielder != 0) && table.Get(m.Object) == nil: // it has been used up meanwhile
	case w.Wielder != 0 && w.Wielder == s.player():
		s.wear(m.Object, w.WieldedSlots)
	case kept && m.Object != w.Container:
		s.put(m.Object, holder, math.MaxInt, new(Describe(table.Get(m.Object))).TakesPackSlot())
	}
	s.refresh(m.Object, table)
	return nil
}

func (s *Store) leave(guid id.Object) (forgotten []id.Object) {
	switch {
	case guid == s.inventory.Open:
		return s.Close()
	case s.Has(guid):
		return s.release(guid)
	}
	return nil
}

func (s *Store) refresh(guid id.Object, table *objects.Table) {
	if guid != s.player() && guid != s.inventory.Open && !s.Has(guid) {
		return
	}
	if o := table.Get(guid); o != nil {
		s.describe(o)
	}
}
