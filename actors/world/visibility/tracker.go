// Package visibility keeps the live objects in step with what the server
// believes that the client knows.
//
// ACE forgets an object 25 s after it leaves the player's view, with no message.
// If the player comes back sooner, it sends nothing. If later, it creates the
// object again, unless that has gone meanwhile. So the client keeps the same
// timers, by the same rules, from the positions that the server echoes. Where
// the two clocks are too close to call, it asks: see doubt.go.
//
// A forgotten object is kept aside while the player is near, since a server
// sends no second description of what it has not forgotten.
package visibility

import (
	"slices"
	"time"

	"acdream/actors/world/objects"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

// These are times since an object left view.
const (
	// surelyKnown: until now the server has not forgotten it, whatever the lag.
	surelyKnown = 20 * time.Second
	// likelyForgotten is ACE's 25 s, with a little in favour of keeping.
	likelyForgotten = 25500 * time.Millisecond
	// forgetAfter is when the client forgets it.
	forgetAfter = 28 * time.Second
	// lastUpdate: ACE clears out what it has forgotten every 5 s, and sends updates until then.
	lastUpdate = 31 * time.Second
	// surelyForgotten: from now on the server has forgotten it, whatever the lag.
	surelyForgotten = 40 * time.Second
)

// Tracker passes the server's messages to a table of objects, takes out of
// it what the server has forgotten, and puts back what it turns out to know.
type Tracker struct {
	known, forgotten *objects.Table

	player   id.Object
	viewer   place.Position // where the server last had the player change cell
	viewerAt time.Duration

	leftAt     map[id.Object]time.Duration // of those that are out of view
	departures []departure                 // oldest first
	expired    int                         // departures whose objects are forgotten
	tidyDue    time.Duration

	doubts
	deletions deletions
}

// departure is the objects that left view at one moment. Some may have come back since.
type departure struct {
	at      time.Duration
	objects []id.Object
}

// New returns a Tracker of a table.
func New(known *objects.Table) *Tracker {
	return &Tracker{
		known: known, forgotten: objects.NewTable(), leftAt: map[id.Object]time.Duration{},
		doubts: doubts{doubted: map[id.Object]doubtID{}}, deletions: deletions{latest: map[id.Object]deletion{}},
	}
}

// Apply takes in a message from the server.
func (t *Tracker) Apply(now time.Duration, m message.Message, rooms Rooms) {
	switch m := m.(type) {
	case *message.PlayerCreate:
		t.player = m.Object
	case *message.CreateObject:
		t.create(now, m, rooms)
	case *message.DeleteObject:
		if !t.surelyKnows(m.Object) {
			t.deletions.add(deletion{m.Object, m.Instance, now})
		}
		t.known.Apply(m)
		t.forgotten.Apply(m)
		if t.find(m.Object) == nil {
			t.untrack(m.Object)
		}
	case *message.SetAppearance:
		if !t.answered(now, m.Object, rooms) {
			t.update(now, m, rooms)
			return
		}
		t.known.Apply(m)
		t.forgotten.Apply(m)
	default:
		t.update(now, m, rooms)
	}
}

// surelyKnows reports whether both ends have an object in view, so that no create of it can be on its way.
func (t *Tracker) surelyKnows(guid id.Object) bool {
	_, out := t.leftAt[guid]
	return t.known.Get(guid) != nil && !out && t.doubted[guid] == 0
}

func (t *Tracker) create(now time.Duration, m *message.CreateObject, rooms Rooms) {
	if o := t.find(m.Object); o != nil && o.Sequences.Instance.After(m.Physics.Sequences.Instance) {
		return
	}
	if t.forgotten.Get(m.Physics.Parent.Object) != nil && t.known.Get(m.Object) == nil {
		t.forgotten.Apply(m)
		return
	}
	// A second create shows that the server had forgotten the object, and so
	// all that left view with it or before it.
	if leftAt, out := t.leftAt[m.Object]; out && now-leftAt >= surelyKnown {
		t.forgetThrough(leftAt)
	}
	if which := t.doubted[m.Object]; which != 0 {
		t.resolve(now, which, false, rooms)
	}
	t.untrack(m.Object)
	if old := t.forgotten.Get(m.Object); old != nil {
		t.forgotten.Remove(old)
	}
	t.known.Apply(m)
	switch o := t.known.Get(m.Object); {
	case o == nil || !o.Placed():
	case o.GUID == t.player:
		t.moveViewer(now, o.Position, rooms)
	case t.deletions.has(now, o.GUID, m.Physics.Sequences.Instance):
		deleteFirst.Reach()
		t.forget(o)
		t.suspect(now, o.GUID)
	default:
		t.objectMoved(now, o, rooms)
	}
}

func (t *Tracker) update(now time.Duration, m message.Message, rooms Rooms) {
	guid := message.SubjectOf(m)
	if o := t.forgotten.Get(guid); o != nil {
		t.forgotten.Apply(m)
		if t.forgotten.Get(guid) != nil && t.stillKnown(now, o, rooms) {
			t.revive(o)
			delete(t.leftAt, guid)
		}
		return
	}
	o := t.known.Get(guid)
	if o == nil {
		t.known.Apply(m)
		return
	}
	was := o.Position.Cell
	t.known.Apply(m)
	switch position, moved := m.(*message.UpdatePosition); {
	case guid == t.player && moved:
		t.moveViewer(now, position.Position, rooms)
	case guid == t.player || o.Position.Cell == was:
	case o.Placed():
		t.objectMoved(now, o, rooms)
	default: // it now comes and goes with whoever has it
		t.untrack(guid)
	}
}

// stillKnown reports whether an update about a forgotten object shows that the server has it in view.
func (t *Tracker) stillKnown(now time.Duration, o *objects.Object, rooms Rooms) bool {
	switch leftAt, out := t.leftAt[o.GUID]; {
	case !o.Placed():
		return t.known.Get(o.Parent.Object) != nil || t.known.Get(o.Container) != nil
	case t.viewer.Cell == 0:
		return true
	case out && now-leftAt < lastUpdate:
		return rooms.afterObjectMoves(t.viewer.Cell, o.Position.Cell) == inView
	}
	return neighbours(t.viewer.Cell.Landblock(), o.Position.Cell.Landblock())
}

func (t *Tracker) objectMoved(now time.Duration, o *objects.Object, rooms Rooms) {
	if t.viewer.Cell == 0 {
		return
	}
	switch rooms.afterObjectMoves(t.viewer.Cell, o.Position.Cell) {
	case inView:
		delete(t.leftAt, o.GUID)
	case outOfView:
		t.leave(now, o.GUID)
	}
}

func (t *Tracker) moveViewer(now time.Duration, to place.Position, rooms Rooms) {
	from := t.viewer.Cell
	if to.Cell == from || to.Cell == 0 {
		return
	}
	t.viewer, t.viewerAt = to, now
	if from == 0 {
		t.review(now, t.known.Landblocks(), rooms)
		return
	}
	before, after := around(from.Landblock()), around(to.Cell.Landblock())
	var changed []id.Landblock
	for _, block := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(before, after)))) {
		// Between two cells outdoors, only the landblocks that enter or leave the nine change.
		if from.Interior() || to.Cell.Interior() || slices.Contains(before, block) != slices.Contains(after, block) {
			changed = append(changed, block)
		}
	}
	t.review(now, changed, rooms)
}

// Loaded decides what had to wait for a landblock's rooms.
func (t *Tracker) Loaded(now time.Duration, block id.Landblock, rooms Rooms) {
	switch here := t.viewer.Cell; {
	case here == 0 || !neighbours(here.Landblock(), block):
	case here.Interior() && here.Landblock() == block:
		t.review(now, around(block), rooms)
	default:
		t.review(now, []id.Landblock{block}, rooms)
	}
}

// around returns a landblock and its neighbours.
func around(center id.Landblock) (blocks []id.Landblock) {
	for i := range 9 {
		if block, onMap := id.LandblockAt(center.X()+i/3-1, center.Y()+i%3-1); onMap {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// review judges the objects of some landblocks, as the server does when the player changes cell.
func (t *Tracker) review(now time.Duration, blocks []id.Landblock, rooms Rooms) {
	var back []*objects.Object
	for _, block := range blocks {
		for _, table := range [...]*objects.Table{t.known, t.forgotten} {
			for o := range table.In(block) {
				switch rooms.afterPlayerMoves(t.viewer.Cell, o.Position.Cell) {
				case inView:
					back = append(back, o)
				case outOfView:
					if table == t.known && o.GUID != t.player {
						t.leave(now, o.GUID)
					}
				}
			}
		}
	}
	for _, o := range back {
		leftAt, out := t.leftAt[o.GUID]
		delete(t.leftAt, o.GUID)
		switch away := t.viewerAt - leftAt; {
		case !out:
		case away < surelyKnown:
			t.revive(o)
		default:
			t.doubt(now, away, o)
		}
	}
}

// leave starts an object's timer, unless that runs already.
func (t *Tracker) leave(now time.Duration, guid id.Object) {
	if _, out := t.leftAt[guid]; out {
		return
	}
	t.leftAt[guid] = now
	if len(t.departures) == t.expired || t.departures[len(t.departures)-1].at != now {
		t.departures = append(t.departures, departure{at: now})
	}
	last := &t.departures[len(t.departures)-1]
	last.objects = append(last.objects, guid)
}

// Tick forgets what has been out of view for too long.
func (t *Tracker) Tick(now time.Duration) {
	t.forgetThrough(now - surelyForgotten)
	for ; t.expired < len(t.departures) && now-t.departures[t.expired].at >= forgetAfter; t.expired++ {
		for _, guid := range t.stillOut(t.departures[t.expired]) {
			t.forget(t.known.Get(guid))
		}
	}
	t.deletions.expire(now)
	if now >= t.tidyDue {
		const tidyEvery = 10 * time.Second
		t.tidyDue = now + tidyEvery
		t.dropDistant()
	}
}

// forgetThrough forgets beyond doubt what left view at a time or before it.
func (t *Tracker) forgetThrough(at time.Duration) {
	for len(t.departures) > 0 && t.departures[0].at <= at {
		for _, guid := range t.stillOut(t.departures[0]) {
			t.forget(t.known.Get(guid))
			delete(t.leftAt, guid)
		}
		t.departures[0] = departure{}
		t.departures, t.expired = t.departures[1:], max(0, t.expired-1)
	}
}

func (t *Tracker) stillOut(d departure) (guids []id.Object) {
	for _, guid := range d.objects {
		if leftAt, out := t.leftAt[guid]; out && leftAt == d.at {
			guids = append(guids, guid)
		}
	}
	return guids
}

// dropDistant discards the forgotten objects that no rule of view could be wrong about.
func (t *Tracker) dropDistant() {
	for _, block := range t.forgotten.Landblocks() {
		if t.viewer.Cell == 0 || neighbours(block, t.viewer.Cell.Landblock()) {
			continue
		}
		for _, o := range slices.Collect(t.forgotten.In(block)) {
			if _, timed := t.leftAt[o.GUID]; !timed && t.doubted[o.GUID] == 0 {
				t.forgotten.Remove(o)
			}
		}
	}
}

// find returns a known or a forgotten object, or nil.
func (t *Tracker) find(guid id.Object) *objects.Object {
	if o := t.known.Get(guid); o != nil {
		return o
	}
	return t.forgotten.Get(guid)
}

func (t *Tracker) untrack(guid id.Object) {
	delete(t.leftAt, guid)
	delete(t.doubted, guid)
}

// forget sets an object aside, if it is known. o may be nil.
func (t *Tracker) forget(o *objects.Object) {
	if o != nil && t.known.Get(o.GUID) != nil {
		t.forgotten.Insert(t.known.Remove(o))
	}
}

// revive makes an object known again, if it is forgotten.
func (t *Tracker) revive(o *objects.Object) {
	if t.forgotten.Get(o.GUID) != nil {
		revived.Reach()
		t.known.Insert(t.forgotten.Remove(o))
	}
}
