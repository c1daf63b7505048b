package msg

import (
	"acdream/actors/runtime/kernel"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

// These serve a flood, whose guests send World what a server would.

// Permit is how Control lets a guest make its share of the flood's first Spawns objects.
type Permit struct{ Spawns int }

// Spawn is a CreateObject in brief: Like, but for its guid, instance and position.
// A million whole ones would keep the collector busy, and slow a flood by a tenth or more.
type Spawn struct {
	Like     *message.CreateObject `digest:"-"` // the same for a whole run
	Object   id.Object
	Instance message.Sequence
	Position place.Position
}

// Expand writes the whole message.
func (s Spawn) Expand(whole *message.CreateObject) {
	*whole = *s.Like
	whole.Object, whole.Physics.Sequences.Instance, whole.Physics.Position = s.Object, s.Instance, s.Position
}

// Receipt is a guest's credit. World sends it straight back, which tells the
// guest that the Messages before it have been applied.
type Receipt struct{ Messages int }

// Spawned tells Control that Count more of a guest's creates have been applied.
type Spawned struct{ Count int }

// AskCensus asks World for a Census.
type AskCensus struct{}

// Census lists the live objects as the landblocks list them, so that one which
// is listed twice shows twice. Those with no place of their own are left out.
type Census struct {
	Objects []Counted
	// Known and Parked are the table's own counts, and Refused its creates past the limit.
	Known, Parked, Refused int
	Resident               []id.Landblock // loaded in full detail, in order
}

// Counted is one line of a Census.
type Counted struct {
	GUID   id.Object
	Cell   id.Cell
	Origin geom.Vec3
	// Indexed means that the guid finds an object, which stands in the landblock that lists it.
	Indexed, Shown bool
}

func (s Spawn) About() kernel.Subject   { return objectAt(s.Object, s.Position.Cell) }
func (Permit) About() kernel.Subject    { return kernel.Subject{} }
func (Receipt) About() kernel.Subject   { return kernel.Subject{} }
func (Spawned) About() kernel.Subject   { return kernel.Subject{} }
func (AskCensus) About() kernel.Subject { return kernel.Subject{} }
func (Census) About() kernel.Subject    { return kernel.Subject{} }
