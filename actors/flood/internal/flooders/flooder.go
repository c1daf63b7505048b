package flooders

import (
	"fmt"
	"math/rand/v2"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/worldgen"
	"acdream/net/message"
)

// What every flood object is. It is ethereal, so that the observer can walk through a crowd.
const (
	Name    = "Flotsam"
	Setup   = worldgen.DoorSetup
	Motions = worldgen.DoorMotions
	State   = message.StateEthereal
)

// maxSinceCreate is how many steps in a row an actor may take without a create.
const maxSinceCreate = 1 << 16

// Outlet takes what a Flooder does: to World, or to a server.
type Outlet interface {
	Create(guid id.Object, instance message.Sequence, at place.Position)
	Move(guid id.Object, instance, sequence message.Sequence, to place.Position)
	Delete(guid id.Object, instance message.Sequence)
}

// Flooder is one flood actor, with its ledger. Its guids are its own. A
// Behaviour that breaks the rules of a method panics, as any faulty actor would.
type Flooder struct {
	group  *Group
	n      int
	random *rand.Rand
	behave Behaviour
	out    Outlet

	ledger           []entry
	created, deleted int
	sinceCreate      int
}

// entry is what a guid should be by now.
type entry struct {
	cell               id.Cell
	origin             geom.Vec3
	instance, sequence message.Sequence
	alive              bool
	found              bool // by the audit
}

// share returns how many of the flood's first spawns are this actor's.
func (f *Flooder) share(spawns int) int {
	actors := len(f.group.flooders)
	return (min(spawns, f.group.plan.Spawns) - f.n + actors - 1) / actors
}

// Step behaves once, unless the actor has made its share of the flood's first
// spawns. It reports whether it did.
func (f *Flooder) Step(spawns int, out Outlet) bool {
	if f.created >= f.share(spawns) {
		return false
	}
	f.sinceCreate++
	if f.sinceCreate > maxSinceCreate {
		panic(fmt.Sprintf("flood actor %d has taken %d steps without creating anything", f.n, maxSinceCreate))
	}
	f.out = out
	f.behave(f)
	return true
}

// Done returns how much of its share the actor has made. A last step may make more.
func (f *Flooder) Done() int { return min(f.created, f.share(f.group.plan.Spawns)) }

// Rand returns the actor's seeded randomness.
func (f *Flooder) Rand() *rand.Rand { return f.random }

// Nearby returns a point on the ground near one of the observer's stops.
func (f *Flooder) Nearby() place.Position {
	return f.group.area.spot(f.random, f.random.IntN(Stops), reach)
}

func (f *Flooder) guid(line int) id.Object {
	return firstGUID + id.Object((line/guidRun*len(f.group.flooders)+f.n)*guidRun+line%guidRun)
}

func (f *Flooder) entry(guid id.Object) *entry {
	serial := uint32(guid - firstGUID)
	if line := int(serial/guidRun/uint32(len(f.group.flooders))*guidRun + serial%guidRun); line < len(f.ledger) && f.guid(line) == guid {
		return &f.ledger[line]
	}
	return nil
}

func (f *Flooder) own(verb string, guid id.Object, alive bool) *entry {
	switch e := f.entry(guid); {
	case e == nil:
		panic(fmt.Sprintf("flood actor %d cannot %s %v, which it did not create", f.n, verb, guid))
	case e.alive && !alive:
		panic(fmt.Sprintf("flood actor %d cannot %s %v, which it has not deleted", f.n, verb, guid))
	case !e.alive && alive:
		panic(fmt.Sprintf("flood actor %d cannot %s %v, which it has deleted", f.n, verb, guid))
	default:
		return e
	}
}

// Create makes an object with a new guid.
func (f *Flooder) Create(at place.Position) id.Object {
	const mostReserved = 1 << 20
	if f.ledger == nil && f.group.plan.Pattern != Reuse {
		f.ledger = make([]entry, 0, min(mostReserved, f.share(f.group.plan.Spawns)))
	}
	guid := f.guid(len(f.ledger))
	f.ledger = append(f.ledger, entry{})
	f.begin(guid, &f.ledger[len(f.ledger)-1], 0, at)
	return guid
}

// Revive makes a new object with the guid of one that was deleted.
func (f *Flooder) Revive(guid id.Object, at place.Position) {
	e := f.own("revive", guid, false)
	f.begin(guid, e, e.instance+1, at)
}

func (f *Flooder) begin(guid id.Object, e *entry, instance message.Sequence, at place.Position) {
	*e = entry{cell: at.Cell, origin: at.Origin, instance: instance, alive: true}
	f.created, f.sinceCreate = f.created+1, 0
	f.out.Create(guid, instance, at)
}

// Move puts a live object elsewhere.
func (f *Flooder) Move(guid id.Object, to place.Position) {
	e := f.own("move", guid, true)
	e.cell, e.origin, e.sequence = to.Cell, to.Origin, e.sequence+1
	f.out.Move(guid, e.instance, e.sequence, to)
}

// Delete ends a live object.
func (f *Flooder) Delete(guid id.Object) {
	e := f.own("delete", guid, true)
	e.alive = false
	f.deleted++
	f.out.Delete(guid, e.instance)
}
