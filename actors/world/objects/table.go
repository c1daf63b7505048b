// Package objects keeps the live objects that the server has told of.
//
// The server decides what exists, and streaming decides what is drawn. So an
// object is never moved between lists when a landblock comes or goes: it is
// shown while its landblock is loaded, and parked while it is not.
package objects

import (
	"cmp"
	"iter"
	"maps"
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
	all      map[id.Object]*Object
	standing lists[id.Landblock]
	held     lists[id.Object] // by holder, which may not be known yet
	contents lists[id.Object] // by container, likewise
	loaded   map[id.Landblock]bool

	lastKind *Kind
	serial   uint32
	parked   int
	refused  int
	limit    int
}

// NewTable returns a Table with no objects and no landblock loaded.
func NewTable() *Table {
	t := &Table{limit: Limit, loaded: map[id.Landblock]bool{}}
	t.Clear()
	return t
}

// Clear removes every object.
func (t *Table) Clear() {
	t.all, t.parked = map[id.Object]*Object{}, 0
	t.standing, t.held, t.contents = lists[id.Landblock]{}, lists[id.Object]{}, lists[id.Object]{}
}

// SetLimit lowers the limit on objects. With zero it is Limit again.
func (t *Table) SetLimit(limit int) {
	t.limit = Limit
	if limit > 0 {
		t.limit = min(limit, Limit)
	}
}

// Len returns the number of objects.
func (t *Table) Len() int { return len(t.all) }

// Parked returns the number of objects whose own landblock is not loaded.
func (t *Table) Parked() int { return t.parked }

// Refused returns the number of objects that came past the limit.
func (t *Table) Refused() int { return t.refused }

// Get returns an object, or nil.
func (t *Table) Get(guid id.Object) *Object { return t.all[guid] }

// GUIDs returns the guids of all objects, in order.
func (t *Table) GUIDs() []id.Object { return slices.Sorted(maps.Keys(t.all)) }

// Landblocks returns those in which anything stands, in order.
func (t *Table) Landblocks() []id.Landblock { return slices.Sorted(maps.Keys(t.standing)) }

// In yields the objects that stand in a landblock. The table must not change meanwhile.
func (t *Table) In(block id.Landblock) iter.Seq[*Object] { return slices.Values(t.standing[block]) }

// ListIn is In for a caller that takes only some. The list is the table's own, and good until that changes.
func (t *Table) ListIn(block id.Landblock) []*Object { return t.standing[block] }

// HeldBy yields what an object holds. The table must not change meanwhile.
func (t *Table) HeldBy(guid id.Object) iter.Seq[*Object] { return slices.Values(t.held[guid]) }

// Shown reports whether an object, or the one that holds it, stands in a loaded landblock.
func (t *Table) Shown(o *Object) bool {
	if !o.Placed() {
		o = cmp.Or(t.all[o.Parent.Object], o)
	}
	return o.Placed() && t.loaded[o.Position.Cell.Landblock()]
}

// SetLoaded shows a landblock's objects, or parks them.
func (t *Table) SetLoaded(block id.Landblock, loaded bool) {
	switch {
	case loaded == t.loaded[block]:
	case loaded:
		t.loaded[block] = true
		t.parked -= len(t.standing[block])
	default:
		delete(t.loaded, block)
		t.parked += len(t.standing[block])
	}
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
		delete(t.all, guid)
		delete(t.held, guid)
		delete(t.contents, guid)
	}
	return family
}

// Insert takes in what Remove gave, of this table or another. An object whose guid is in use is left out.
func (t *Table) Insert(family []*Object) {
	for _, o := range family {
		if t.all[o.GUID] == nil && t.hasRoom() {
			t.all[o.GUID] = o
			t.list(o)
		}
	}
}

// hasRoom reports whether one more object fits, and counts a refusal if not.
func (t *Table) hasRoom() bool {
	if len(t.all) >= t.limit {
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
	switch block := o.Position.Cell.Landblock(); {
	case o.Placed():
		t.standing.add(block, o)
		if !t.loaded[block] {
			t.parked++
		}
	case o.Parent.Object != 0:
		t.held.add(o.Parent.Object, o)
	case o.Container != 0:
		t.contents.add(o.Container, o)
	}
}

func (t *Table) unlist(o *Object) {
	switch block := o.Position.Cell.Landblock(); {
	case o.Placed():
		t.standing.remove(block, o)
		if !t.loaded[block] {
			t.parked--
		}
	case o.Parent.Object != 0:
		t.held.remove(o.Parent.Object, o)
	case o.Container != 0:
		t.contents.remove(o.Container, o)
	}
}
