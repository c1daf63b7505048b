package stage

import (
	"acdream/actors/world/objects"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

// subject is one life of a live object.
type subject struct {
	object *objects.Object
	guid   id.Object
	serial uint32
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

func glanceAt(o *objects.Object) glance {
	return glance{
		subject: subject{o, o.GUID, o.Serial}, kind: o.Kind, motion: o.Motion,
		state: o.State, placement: o.Placement, moves: o.Moves, position: o.Position,
	}
}
