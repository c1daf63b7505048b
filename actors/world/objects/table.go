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

// Object is one live object. Only its Table changes it. Once it is forgotten, a later
// create takes over its memory, and Life tells the two apart. It holds no pointer,
// so the collector never reads it: see KindOf, MotionOf and ExtrasOf.
type Object struct {
	// What each tick reads comes first.
	GUID         id.Object
	State        message.State
	Placement    uint32
	kind, motion slot
	Moves        uint32 // counts the changes to Position, and to the Velocity and Omega of its Extras
	Life         uint8
	hasExtras    bool
	Sequences    message.Sequences
	handle       handle
	// Position has no cell while the object is held or carried.
	Position place.Position
}

// Placed reports whether the object has a place of its own.
func (o *Object) Placed() bool { return o.Position.Cell != 0 }

// Table holds the objects. Adding, moving or removing one costs the same
// however many there are.
type Table struct {
	all      store
	blocks   grid
	loaded   landblockSet
	held     map[id.Object]list // by parent, which may not be known yet
	contents map[id.Object]list // by container, likewise
	kinds    kinds
	motions  shelf[message.Motion]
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

// Clear forgets every object.
func (t *Table) Clear() {
	t.all, t.blocks, t.parked = newStore(), grid{objects: &t.all}, 0
	t.held, t.contents = map[id.Object]list{}, map[id.Object]list{}
	t.kinds, t.motions = kinds{}, shelf[message.Motion]{}
}

// SetLimit lowers the limit on objects. With zero it is Limit again.
func (t *Table) SetLimit(limit int) {
	if t.limit = Limit; limit > 0 {
		t.limit = min(limit, Limit)
	}
}

// Len returns the number of objects.
func (t *Table) Len() int { return t.all.len() }

// Parked returns the number of objects whose own landblock is not loaded.
func (t *Table) Parked() int { return t.parked }

// Refused returns the number of creates that came past the limit.
func (t *Table) Refused() int { return t.refused }

// Get returns an object, or nil.
func (t *Table) Get(guid id.Object) *Object { return t.all.get(guid) }

// KindOf returns what an object of the table is and looks like, or nil once it is gone.
func (t *Table) KindOf(o *Object) *Kind { return t.kinds.at(o.kind) }

// MotionOf returns the last motion that the server gave an object of the table, or nil.
func (t *Table) MotionOf(o *Object) *message.Motion { return t.motions.at(o.motion) }

// GUIDs returns the guids of all objects, in order.
func (t *Table) GUIDs() []id.Object { return t.all.guids() }

// Landblocks returns those in which anything stands, in order.
func (t *Table) Landblocks() []id.Landblock { return slices.Collect(t.blocks.occupied) }

// In yields the objects that stand in a landblock. The table must not change meanwhile.
func (t *Table) In(block id.Landblock) iter.Seq[*Object] { return t.all.each(t.blocks.at(block).list) }

// HeldBy yields what an object holds. The table must not change meanwhile.
func (t *Table) HeldBy(guid id.Object) iter.Seq[*Object] { return t.all.each(t.held[guid]) }

// Shown reports whether an object, or the one that holds it, stands in a loaded landblock.
func (t *Table) Shown(o *Object) bool {
	if !o.Placed() {
		o = cmp.Or(t.all.get(t.ExtrasOf(o).Parent.Object), o)
	}
	return o.Placed() && t.loaded.has(o.Position.Cell.Landblock())
}

// SetLoaded shows a landblock's objects, or parks them.
func (t *Table) SetLoaded(block id.Landblock, loaded bool) {
	if loaded == t.loaded.has(block) {
		return
	}
	if t.loaded.flip(block); loaded {
		t.parked -= int(t.blocks.at(block).len)
	} else {
		t.parked += int(t.blocks.at(block).len)
	}
}

// Move puts an object in the world, out of any hand or container.
func (t *Table) Move(o *Object, to place.Position) {
	o.Moves++
	t.bringIntoView(o)
	block := to.Cell.Landblock()
	if o.Placed() && to.Cell != 0 && o.Position.Cell.Landblock() == block {
		o.Position = to
		return
	}
	t.detach(o)
	if o.Position = to; !o.Placed() {
		return
	}
	if t.blocks.add(o.handle, block); !t.loaded.has(block) {
		t.parked++
	}
}

func (t *Table) hold(o *Object, by message.Attachment) {
	t.detach(o)
	t.all.extrasOf(o).Parent = by
	t.give(t.held, by.Object, o)
}

func (t *Table) contain(o *Object, container id.Object) {
	t.detach(o)
	t.all.extrasOf(o).Container = container
	t.give(t.contents, container, o)
}

func (t *Table) give(lists map[id.Object]list, owner id.Object, o *Object) {
	t.blocks.catchUp() // or the link might still be a landblock's
	l := lists[owner]
	t.all.enlist(&l, o.handle)
	lists[owner] = l
}

func (t *Table) take(lists map[id.Object]list, owner id.Object, o *Object) {
	l := lists[owner]
	if t.all.unlist(&l, o.handle); l.first == 0 {
		delete(lists, owner)
	} else {
		lists[owner] = l
	}
}

// detach takes an object out of wherever it is.
func (t *Table) detach(o *Object) {
	if o.Placed() {
		block := o.Position.Cell.Landblock()
		if t.blocks.remove(o.handle, block); !t.loaded.has(block) {
			t.parked--
		}
	} else if o.hasExtras {
		extras := t.all.extrasOf(o)
		if extras.Parent.Object != 0 {
			t.take(t.held, extras.Parent.Object, o)
		} else if extras.Container != 0 {
			t.take(t.contents, extras.Container, o)
		}
		extras.Parent, extras.Container = message.Attachment{}, 0
	}
	o.Position = place.Position{}
}

// forget removes an object with all that it holds and contains, which a server
// sends again along with it.
func (t *Table) forget(o *Object) {
	for doomed := []*Object{o}; len(doomed) > 0; doomed = doomed[1:] {
		o := doomed[0]
		t.detach(o)
		t.all.remove(o.GUID)
		t.kinds.release(&o.kind)
		t.motions.release(&o.motion)
		doomed = slices.AppendSeq(slices.AppendSeq(doomed, t.HeldBy(o.GUID)), t.all.each(t.contents[o.GUID]))
	}
}
