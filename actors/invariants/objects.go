package invariants

import (
	"maps"
	"slices"
	"time"

	"acdream/actors/msg"
	"acdream/actors/practice"
	"acdream/actors/runtime/kernel"
	"acdream/actors/world/feature"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/place"
	"acdream/net/message"
)

// surelyKept is how long after it was last in view an object must still be known. It is well short of a server's 25 s.
const surelyKept = 15 * time.Second

// objects is the account of what a server has said of the objects that stand by themselves. It needs
// no server to ask, so it holds in a player's journal too. What it cannot be sure of, it leaves out.
type objects struct {
	told    map[id.Object]*told
	deleted map[id.Object]*deletion
	viewer  id.Cell // where the server last had the player
}

type told struct {
	sequences  message.Sequences
	position   place.Position
	appearance uint64
	at         time.Duration // when it was last surely in view
}

type deletion struct {
	instance message.Sequence
	at       time.Duration
	// described means that a create has come since. It may be that of a life which has ended, or of one that has not.
	described bool
}

func (o *objects) toWorld(f *facts, m kernel.Message) {
	if f.endsStay(m) {
		clear(o.told)
		clear(o.deleted)
		o.viewer = 0
	}
	heard, ok := m.(msg.FromServer)
	if !ok {
		return
	}
	switch m := heard.Message.(type) {
	case *message.CreateObject:
		o.created(f, m)
	case *message.UpdatePosition:
		o.moved(f, m)
	case *message.UpdatePositionAndMotion:
		position, _ := m.Split()
		o.moved(f, position)
	case *message.SetAppearance:
		if t := o.current(m.Object, m.Instance); t != nil && m.Sequence.After(t.sequences.Appearance) {
			t.sequences.Appearance, t.appearance = m.Sequence, m.Appearance.Hash()
		}
	case *message.DeleteObject:
		o.delete(f, m)
	case *message.UpdateObject:
		o.forget(m.Object)
	case *message.InventoryRemove, *message.InventoryContain, *message.SetParent, *message.Pickup:
		delete(o.told, msg.ObjectOf(heard.About()))
	}
}

func (o *objects) current(guid id.Object, instance message.Sequence) *told {
	if t := o.told[guid]; t != nil && !t.sequences.Instance.After(instance) {
		return t
	}
	return nil
}

func (o *objects) delete(f *facts, m *message.DeleteObject) {
	gone := o.deleted[m.Object]
	if gone == nil || !gone.instance.After(m.Instance) {
		o.deleted[m.Object] = &deletion{instance: m.Instance, at: f.now, described: m.Object == f.player}
	}
	if o.current(m.Object, m.Instance) != nil {
		delete(o.told, m.Object)
	}
}

// forget is for an object that has been described anew.
func (o *objects) forget(guid id.Object) {
	delete(o.told, guid)
	if gone := o.deleted[guid]; gone != nil {
		gone.described = true
	}
}

func (o *objects) created(f *facts, m *message.CreateObject) {
	p, old, gone := &m.Physics, o.told[m.Object], o.deleted[m.Object]
	for _, child := range p.Children {
		delete(o.told, child.Object)
	}
	// A create may follow its own delete, and a second one may be older in some of its parts.
	unclear := gone != nil && !p.Sequences.Instance.After(gone.instance) ||
		old == nil && f.knows(m.Object) || old != nil && !p.Sequences.Instance.After(old.sequences.Instance) &&
		(old.sequences.Instance != p.Sequences.Instance ||
			old.sequences.Position.After(p.Sequences.Position) || old.sequences.Appearance.After(p.Sequences.Appearance))
	o.forget(m.Object)
	switch {
	case m.Object == f.player:
		o.viewer = p.Position.Cell
	case !unclear && p.Position.Cell != 0 && p.Parent.Object == 0 && m.Weenie.Container == 0:
		o.told[m.Object] = &told{sequences: p.Sequences, position: p.Position, appearance: m.Appearance.Hash(), at: f.now}
	}
}

func (f *facts) knows(guid id.Object) bool {
	world := f.world()
	return world != nil && world.Objects.Get(guid) != nil
}

func (o *objects) moved(f *facts, m *message.UpdatePosition) {
	if m.Object == f.player {
		o.viewer = m.Position.Cell
	} else if t := o.current(m.Object, m.Instance); t != nil && m.Sequence.After(t.sequences.Position) {
		t.sequences.Position, t.position = m.Sequence, m.Position
	}
}

func (o *objects) surelyInView(cell id.Cell) bool {
	outdoors := o.viewer != 0 && !o.viewer.Interior() && !cell.Interior()
	return cell == o.viewer || outdoors && o.viewer.Landblock().Distance(cell.Landblock()) <= 1
}

func (o *objects) audit(f *facts, world *feature.State, r *renderer) {
	checkShown(f, world, r)
	o.checkDeleted(f, world)
	if world.Objects.Refused() == 0 {
		o.checkTold(f, world)
	}
	if server := f.server(); server != nil && server.Idle() && f.strict && f.phase == msg.InWorld && world.Stay.Player != 0 {
		checkKnown(f, world, server)
		checkPossessions(f, world, server)
	}
}

// checkShown holds each object to the renderer's landblocks.
func checkShown(f *facts, world *feature.State, r *renderer) {
	table, parked, listed := world.Objects, 0, 0
	for _, guid := range table.GUIDs() {
		o := table.Get(guid)
		if !o.Placed() {
			continue
		}
		loaded := r.detail(o.Position.Cell.Landblock()) == landblock.Near
		if table.Shown(o) != loaded {
			f.fail(ObjectsKept, "object %v in %v: shown is %t, and its landblock's being loaded is %t", guid, o.Position.Cell, !loaded, loaded)
		}
		listed++
		if !loaded {
			parked++
		}
	}
	for _, block := range table.Landblocks() {
		listed -= len(table.ListIn(block))
	}
	if parked != table.Parked() || listed != 0 {
		f.fail(ObjectsKept, "%d objects count as parked, %d stand in landblocks that are not loaded, and the landblocks list %d too few", table.Parked(), parked, listed)
	}
	if f.phase != msg.InWorld && f.phase != msg.LoggingOff && world.Online() && !f.overheard && table.Len() > 0 {
		f.fail(ObjectsKept, "%d objects outlast the player's stay in the world", table.Len())
	}
}

func (o *objects) checkDeleted(f *facts, world *feature.State) {
	for _, guid := range slices.Sorted(maps.Keys(o.deleted)) {
		gone, has := o.deleted[guid], world.Objects.Get(guid)
		if has != nil && !gone.described && !has.Sequences.Instance.After(gone.instance) {
			f.fail(ObjectsKept, "object %v was deleted %v ago, and is still there", guid, f.now-gone.at)
		}
		if f.now-gone.at >= surelyKept {
			delete(o.deleted, guid)
		}
	}
}

func (o *objects) checkTold(f *facts, world *feature.State) {
	for _, guid := range slices.Sorted(maps.Keys(o.told)) {
		t, has := o.told[guid], world.Objects.Get(guid)
		switch {
		case f.now-t.at >= surelyKept:
			delete(o.told, guid)
		case has == nil:
			f.fail(ObjectsKept, "object %v was in view %v ago and never deleted, and is neither shown nor parked", guid, f.now-t.at)
		case has.Position != t.position:
			f.fail(NewsInOrder, "object %v is at %s, and the server's newest word is %s", guid, has.Position.Loc(), t.position.Loc())
		case has.Kind.Model.Appearance.Hash() != t.appearance:
			f.fail(NewsInOrder, "object %v has another appearance than the server's newest, number %d", guid, t.sequences.Appearance)
		case o.surelyInView(t.position.Cell):
			t.at = f.now
		}
	}
}

// checkKnown holds World to the server's own list.
func checkKnown(f *facts, world *feature.State, server *practice.Server) {
	for _, known := range server.Known(f.who) {
		switch o := world.Objects.Get(known.ID); {
		case o == nil:
			f.fail(ObjectsKept, "the server believes that the client knows object %v, which is neither shown nor parked", known.ID)
		case o.Position.Cell != known.Position.Cell || o.Position.Origin != known.Position.Origin:
			f.fail(ObjectsKept, "object %v is at %s, and the server has it at %s", o.GUID, o.Position.Loc(), known.Position.Loc())
		}
	}
	player := world.Avatar.Body.Cell
	for _, gone := range server.Deleted() {
		o := world.Objects.Get(gone.Object)
		if o == nil {
			continue
		}
		// What was deleted without a word may stay only where the player cannot see it.
		inSight := world.Trip == nil && !player.Interior() && player.Landblock().Distance(o.Position.Cell.Landblock()) <= 1
		if gone.Told[f.who] || inSight {
			f.fail(ObjectsKept, "the server has deleted object %v, which is still there", o.GUID)
		}
	}
}
