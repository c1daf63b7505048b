// Package objects keeps the live objects that the server has told of.
//
// The server decides what exists, and streaming decides what is drawn. So an
// object is never moved between lists when a landblock comes or goes: it is
// shown while its landblock is loaded, and parked while it is not.
package objects

import (
	"maps"
	"slices"
	"time"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/model"
	"acdream/content/place"
	"acdream/net/message"
)

// Limit is the most objects that a Table holds. Creates past it are refused and counted.
const Limit = 4_000_000

// Object is one live object. Only its Table changes it.
type Object struct {
	GUID      id.Object
	Name      string
	Type      message.ItemType
	Behaviour message.Behaviour
	State     message.State

	Model        model.Spec
	ModelKey     uint64 // of Model
	ScriptTable  id.PhysicsScriptTable
	Scale        float32
	Translucency float32
	Placement    uint32

	// Position has no cell while the object is held or carried.
	Position        place.Position
	Velocity, Omega geom.Vec3
	Moves           uint32 // counts the changes to the three above
	Motion          *message.Motion
	Parent          message.Attachment
	Container       id.Object
	Sequences       message.Sequences

	slot        int32 // in its landblock's list
	outOfView   bool
	outOfViewAt time.Duration
}

// Placed reports whether the object has a place of its own.
func (o *Object) Placed() bool { return o.Position.Cell != 0 }

// Table holds the objects. Adding, moving or removing one costs the same
// however many there are.
type Table struct {
	all      map[id.Object]*Object
	blocks   map[id.Landblock][]*Object
	held     map[id.Object][]*Object // by parent, which may not be known yet
	contents map[id.Object][]*Object // by container, likewise
	loaded   map[id.Landblock]bool
	parked   int
	refused  int
	limit    int
}

// NewTable returns a Table with no objects and no landblock loaded.
func NewTable() *Table {
	t := &Table{loaded: map[id.Landblock]bool{}, limit: Limit}
	t.Clear()
	return t
}

// Clear forgets every object.
func (t *Table) Clear() {
	t.all, t.blocks, t.parked = map[id.Object]*Object{}, map[id.Landblock][]*Object{}, 0
	t.held, t.contents = map[id.Object][]*Object{}, map[id.Object][]*Object{}
}

// SetLimit lowers the limit on objects. With zero it is Limit again.
func (t *Table) SetLimit(limit int) {
	if t.limit = Limit; limit > 0 {
		t.limit = min(limit, Limit)
	}
}

// Len returns the number of objects.
func (t *Table) Len() int { return len(t.all) }

// Parked returns the number of objects whose own landblock is not loaded.
func (t *Table) Parked() int { return t.parked }

// Refused returns the number of creates that came past the limit.
func (t *Table) Refused() int { return t.refused }

// Get returns an object, or nil.
func (t *Table) Get(guid id.Object) *Object { return t.all[guid] }

// GUIDs returns the guids of all objects, in order.
func (t *Table) GUIDs() []id.Object { return slices.Sorted(maps.Keys(t.all)) }

// Landblocks returns those in which anything stands, in order.
func (t *Table) Landblocks() []id.Landblock { return slices.Sorted(maps.Keys(t.blocks)) }

// In returns the objects that stand in a landblock. The slice is good until the next change.
func (t *Table) In(block id.Landblock) []*Object { return t.blocks[block] }

// HeldBy returns what an object holds. The slice is good until the next change.
func (t *Table) HeldBy(guid id.Object) []*Object { return t.held[guid] }

// Shown reports whether an object, or the one that holds it, stands in a loaded landblock.
func (t *Table) Shown(o *Object) bool {
	if parent := t.all[o.Parent.Object]; parent != nil && !o.Placed() {
		o = parent
	}
	return o.Placed() && t.loaded[o.Position.Cell.Landblock()]
}

// SetLoaded shows a landblock's objects, or parks them.
func (t *Table) SetLoaded(block id.Landblock, loaded bool) {
	switch {
	case loaded == t.loaded[block]:
	case loaded:
		t.loaded[block] = true
		t.parked -= len(t.blocks[block])
	default:
		delete(t.loaded, block)
		t.parked += len(t.blocks[block])
	}
}

// Move puts an object in the world, out of any hand or container.
func (t *Table) Move(o *Object, to place.Position) {
	o.Moves++
	o.outOfView = false
	block := to.Cell.Landblock()
	if o.Placed() && to.Cell != 0 && o.Position.Cell.Landblock() == block {
		o.Position = to
		return
	}
	t.detach(o)
	if o.Position = to; !o.Placed() {
		return
	}
	o.slot = int32(len(t.blocks[block]))
	t.blocks[block] = append(t.blocks[block], o)
	if !t.loaded[block] {
		t.parked++
	}
}

func (t *Table) hold(o *Object, by message.Attachment) {
	t.detach(o)
	o.Parent = by
	t.held[by.Object] = append(t.held[by.Object], o)
}

func (t *Table) contain(o *Object, container id.Object) {
	t.detach(o)
	o.Container = container
	t.contents[container] = append(t.contents[container], o)
}

// detach takes an object out of wherever it is.
func (t *Table) detach(o *Object) {
	unlist(t.held, o.Parent.Object, o)
	unlist(t.contents, o.Container, o)
	if o.Placed() {
		block := o.Position.Cell.Landblock()
		list := t.blocks[block]
		last := len(list) - 1
		list[last].slot = o.slot
		list[o.slot], list[last] = list[last], nil
		if t.blocks[block] = list[:last]; last == 0 {
			delete(t.blocks, block)
		}
		if !t.loaded[block] {
			t.parked--
		}
	}
	o.Position, o.Parent, o.Container = place.Position{}, message.Attachment{}, 0
}

func unlist(lists map[id.Object][]*Object, owner id.Object, o *Object) {
	if owner == 0 {
		return
	}
	if lists[owner] = slices.DeleteFunc(lists[owner], func(other *Object) bool { return other == o }); len(lists[owner]) == 0 {
		delete(lists, owner)
	}
}

// forget removes an object with all that it holds and contains, which a server
// sends again along with it.
func (t *Table) forget(o *Object) {
	for doomed := []*Object{o}; len(doomed) > 0; doomed = doomed[1:] {
		o := doomed[0]
		t.detach(o)
		delete(t.all, o.GUID)
		doomed = append(append(doomed, t.held[o.GUID]...), t.contents[o.GUID]...)
	}
}
