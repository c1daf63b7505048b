package stage

import (
	"acdream/actors/world/objects"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

// subject is one life of a live object. The table uses an object's memory again,
// so what is to outlast a change to the table is copied.
type subject struct {
	object *objects.Object
	guid   id.Object
	life   uint8
}

// glance is what each tick needs of an object. Among a million objects
// each visit to one is a cache miss, so a Cast makes only this one.
type glance struct {
	subject
	kind      *objects.Kind
	motion    *message.Motion
	state     message.State
	placement uint32
	moves     uint32
	position  place.Position
}

func glanceAt(o *objects.Object, table *objects.Table) glance {
	return glance{
		subject: subject{o, o.GUID, o.Life}, kind: table.KindOf(o), motion: table.MotionOf(o),
		state: o.State, placement: o.Placement, moves: o.Moves, position: o.Position,
	}
}
