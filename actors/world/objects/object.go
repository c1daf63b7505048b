package objects

import (
	"acdream/actors/view"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/model"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

// Object is one live object. Only its Table changes it.
type Object struct {
	GUID id.Object
	// Serial tells it from an earlier object of the same guid.
	Serial    uint32
	Kind      *Kind
	Motion    *message.Motion // the last that the server gave, or nil
	Motions   uint32          // counts the changes to Motion
	State     message.State
	Placement uint32

	// An object is in at most one of these: a place of its own, a hand, or a container.
	Position  place.Position
	Parent    message.Attachment
	Container id.Object

	Velocity, Omega geom.Vec3
	Moves           uint32 // counts the changes to Position, Velocity and Omega
	Sequences       message.Sequences

	index int32 // in the list of its landblock, holder or container
}

// Placed reports whether the object has a place of its own.
func (o *Object) Placed() bool { return o.Position.Cell != 0 }

// Dead reports whether the object has fallen, or is a corpse.
func (o *Object) Dead() bool {
	return o.Motion != nil && o.Motion.Type == message.MotionGeneral && o.Motion.Forward.Command == message.CommandDead
}

// Kind is what an object is and looks like. It is never changed, so objects
// that are alike may share one.
type Kind struct {
	Name string
	rules.Item
	Behaviour message.Behaviour
	Icon      view.Icon

	Monarch    id.Object // whom a player follows
	HouseOwner id.Object
	Guests     *message.GuestList // of a house

	Model        model.Spec
	ModelKey     uint64 // of Model
	ScriptTable  id.PhysicsScriptTable
	SoundTable   id.Record
	Scale        float32
	Translucency float32
}

// samePlain reports whether two kinds are equal, and change no appearance.
func (k *Kind) samePlain(o *Kind) bool {
	return o.Name == k.Name && o.Item == k.Item && o.Behaviour == k.Behaviour && o.Model.SamePlain(&k.Model) &&
		o.Icon == k.Icon && o.Monarch == k.Monarch && o.HouseOwner == k.HouseOwner && o.Guests == k.Guests &&
		o.ScriptTable == k.ScriptTable && o.SoundTable == k.SoundTable && o.Scale == k.Scale && o.Translucency == k.Translucency
}
