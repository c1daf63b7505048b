package flood

import (
	"fmt"
	"math/rand/v2"

	"acdream/actors/flood/internal/flooders"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
)

// Actor is one step of a flood actor: a create, with whatever moves and deletes
// go with it. It is called until it has made its share of the spawns, and waits
// between steps while the world is behind.
//
// Different actors run at the same time, so they must share nothing that changes.
// For a flood to replay, an actor must take its chances from [World.Rand] and
// read no clock. If it panics, Run returns that as an error.
type Actor func(*World)

// Object is the guid of an object.
type Object uint32

// Position is a point outdoors.
type Position struct {
	Landblock uint16  // such as 0xA9B4
	X, Y, Z   float32 // metres east, north and up from its south-west corner
}

// World is what an Actor acts on, during its step. All that it does goes in the
// actor's ledger. It panics if it is handed another actor's object, a deleted one
// where it needs a live one or the reverse, or a Position that is not on the map.
type World struct{ flooder *flooders.Flooder }

// Create makes an object with a new guid.
func (w *World) Create(at Position) Object { return Object(w.flooder.Create(at.outdoors())) }

// Move puts an object elsewhere.
func (w *World) Move(o Object, to Position) { w.flooder.Move(id.Object(o), to.outdoors()) }

// Delete ends an object.
func (w *World) Delete(o Object) { w.flooder.Delete(id.Object(o)) }

// Revive makes a new object with the guid of a deleted one. It counts as a spawn.
func (w *World) Revive(o Object, at Position) { w.flooder.Revive(id.Object(o), at.outdoors()) }

// Nearby returns a random point on the ground near the observer's way.
func (w *World) Nearby() Position {
	at := w.flooder.Nearby()
	return Position{Landblock: uint16(at.Cell.Landblock()), X: at.Origin.X, Y: at.Origin.Y, Z: at.Origin.Z}
}

// Rand returns the actor's own randomness, which follows from the seed.
func (w *World) Rand() *rand.Rand { return w.flooder.Rand() }

func (p Position) outdoors() place.Position {
	block, frame := id.Landblock(p.Landblock), geom.At(geom.V(p.X, p.Y, p.Z))
	if _, onMap := id.LandblockAt(block.X(), block.Y()); !onMap || !frame.Finite() {
		panic(fmt.Sprintf("%v %v is not on the map", block, frame.Origin))
	}
	return place.Outdoors(block, frame)
}

// custom returns the behaviours of the caller's own actors, or nil.
func (o Options) custom() func(n int) flooders.Behaviour {
	if o.NewActor == nil {
		return nil
	}
	return func(n int) flooders.Behaviour {
		step, world := o.NewActor(n), &World{}
		return func(f *flooders.Flooder) {
			world.flooder = f
			step(world)
		}
	}
}
