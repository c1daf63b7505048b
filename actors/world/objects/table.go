// Package objects keeps the live objects that the server has told of.
//
// The server decides what exists, and streaming decides what is drawn. So an
// object is never moved between lists when a landblock comes or goes: it is
// shown while its landblock is loaded, and parked while it is not.
package objects

import (
	"cmp"
	"iter"
	"slices"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

// Limit is the most objects that a Table holds. Creates past it are refused and counted.
const Limit = 4_000_000

// Table holds the objects. Adding, moving or removing one costs the same
// however many there are.
type Table struct {
	all      index
	blocks   grid
	held     lists // by holder, which may not be known yet
	contents lists // by container, likewise

	lastKind *Kind
	serial   uint32
	parked   int
	refused  int
	limit    int
}

// NewTable returns a Table with no objects and no landblock loaded.
func NewTable() *Table {
	t := &Table{limit: Limit}
	t.Clear()
	return t
}

// Clear removes every object.
func (t *Table) Clear() {
	t.all, t.parked = newIndex(), 0
	t.held, t.contents = lists{}, lists{}
	for _, block := range t.blocks.all {
		block.standing = nil
	}
}

// SetLimit lowers the limit on objects. With zero it is Limit again.
func (t *Table) SetLimit(limit int) {
	t.limit = Limit
	if limit > 0 {
		t.limit = min(limit, Limit)
	}
}

// Len returns the number of objects.
func (t *Table) Len() int { return t.all.count }

// Parked returns the number of objects whose own landblock is not loaded.
func (t *Table) Parked() int { return t.parked }

// Refused returns the number of objects that came past the limit.
func (t *Table) Refused() int { return t.refused }

// Get returns an object, or nil.
func (t *Table) Get(guid id.Object) *Object { return t.all.get(guid) }

// GUIDs returns the guids of all objects, in order.
func (t *Table) GUIDs() []id.Object { return t.all.guids() }

// Landblocks returns those in which anything stands, in order.
func (t *Table) Landblocks() (found []id.Landblock) {
	for which, block := range t.blocks.all {
		if len(block.standing) > 0 {
			found = append(found, which)
		}
	}
	return found
}

// In yields the objects that stand in a landblock. The table must not change meanwhile.
func (t *Table) In(block id.Landblock) iter.Seq[*Object] {
	return slices.Values(t.blocks.get(block).standing)
}

// ListIn is In for a caller that takes only some. The list is the table's own, and good until that changes.
func (t *Table) ListIn(block id.Landblock) []*Object { return t.blocks.get(block).standing }

// HeldBy yields what an object holds. The table must not change meanwhile.
func (t *Table) HeldBy(guid id.Object) iter.Seq[*Object] { return slices.Values(t.held[guid]) }

// Shown reports whether an object, or the one that holds it, stands in a loaded landblock.
func (t *Table) Shown(o *Object) bool {
	if !o.Placed() {
		o = cmp.Or(t.all.get(o.Parent.Object), o)
	}
	return o.Placed() && t.blocks.get(o.Position.Cell.Landblock()).loaded
}

// SetLoaded shows a landblock's objects, or parks them.
func (t *Table) SetLoaded(block id.Landblock, loaded bool) {
	b := t.blocks.at(block)
	switch {
	case loaded == b.loaded:
	case loaded:
		t.parked -= len(b.standing)
	default:
		t.parked += len(b.standing)
	}
	b.loaded = loaded
}

// Move puts an object in the world, out of any hand or container.
func (t *Table) Move(o *Object, to place.Position) {
	o.Moves++
	if o.Placed() && to.Cell != 0 && o.Position.Cell.Landblock() == to.Cell.Landblock() {
		o.Position = to
		return
	}
	t.detach(o)
	o.Position = to
	t.list(o)
}

// Remove takes out an object with all that it holds and contains, which a server
// sends again along with it. It returns them all.
func (t *Table) Remove(o *Object) []*Object {
	family := []*Object{o}
	t.unlist(o)
	for i := 0; i < len(family); i++ {
		guid := family[i].GUID
		family = append(append(family, t.held[guid]...), t.contents[guid]...)
		t.all.remove(guid)
		delete(t.held, guid)
		delete(t.contents, guid)
	}
	return family
}

// Insert takes in what Remove gave, of this table or another. An object whose guid is in use is left out.
func (t *Table) Insert(family []*Object) {
	for _, o := range family {
		if t.all.get(o.GUID) == nil && t.hasRoom() {
			t.all.add(o)
			t.list(o)
		}
	}
}

// hasRoom reports whether one more object fits, and counts a refusal if not.
func (t *Table) hasRoom() bool {
	if t.all.count >= t.limit {
		t.refused++
		return false
	}
	return true
}

func (t *Table) hold(o *Object, by message.Attachment) {
	t.detach(o)
	o.Parent = by
	t.list(o)
}

func (t *Table) contain(o *Object, container id.Object) {
	t.detach(o)
	o.Container = container
	t.list(o)
}

// detach takes an object out of wherever it is.
func (t *Table) detach(o *Object) {
	t.unlist(o)
	o.Position, o.Parent, o.Container = place.Position{}, message.Attachment{}, 0
}

func (t *Table) list(o *Object) {
	switch {
	case o.Placed():
		block := t.blocks.at(o.Position.Cell.Landblock())
		block.standing = block.standing.with(o)
		if !block.loaded {
			t.parked++
		}
	case o.Parent.Object != 0:
		t.held.add(o.Parent.Object, o)
	case o.Container != 0:
		t.contents.add(o.Container, o)
	}
}

func (t *Table) unlist(o *Object) {
	switch {
	case o.Placed():
		block := t.blocks.at(o.Position.Cell.Landblock())
		block.standing = block.standing.without(o)
		if !block.loaded {
			t.parked--
		}
	case o.Parent.Object != 0:
		t.held.remove(o.Parent.Object, o)
	case o.Container != 0:
		t.contents.remove(o.Container, o)
	}
}
