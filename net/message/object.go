package message

import (
	"acdream/content/appearance"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
)

// CreateObject describes an object. If the client knows that instance of it
// already, the description is merged into what it has.
type CreateObject struct {
	Object     id.Object
	Appearance appearance.Desc
	Physics    Physics
	Weenie     Weenie
}

func (m *CreateObject) layout(c *coder) {
	u32(c, &m.Object)
	objDesc(c, &m.Appearance)
	m.Physics.layout(c)
	m.Weenie.layout(c)
}

// UpdateObject replaces an object outright, whatever its sequences.
type UpdateObject CreateObject

func (m *UpdateObject) layout(c *coder) { (*CreateObject)(m).layout(c) }

// State is an object's physics flags.
type State uint32

// The bits of State.
const (
	StateStatic           State = 0x00000001
	StateEthereal         State = 0x00000004 // can be walked through, as an open door can
	StateReportCollisions State = 0x00000008
	StateIgnoreCollisions State = 0x00000010
	StateNoDraw           State = 0x00000020
	StateMissile          State = 0x00000040
	StateAlignPath        State = 0x00000100
	StateGravity          State = 0x00000400
	StateLightingOn       State = 0x00000800
	StateHidden           State = 0x00004000 // a player in portal space
	StateHasPhysicsBSP    State = 0x00010000
	StateCloaked          State = 0x00100000
	StateEdgeSlide        State = 0x00400000
	StateFrozen           State = 0x01000000
)

// Sequences holds an object's counters, one for each kind of update.
type Sequences struct {
	Position, Movement, State, Vector, Teleport, ServerControl, ForcePosition, Appearance Sequence
	// Instance counts the object's lives: for a player, its logins.
	Instance Sequence
}

func sequences(c *coder, all ...*Sequence) {
	for _, s := range all {
		u16(c, s)
	}
}

// Attachment is an object, and the holding location on a holder's Setup.
type Attachment struct {
	Object   id.Object
	Location uint32
}

func attachment(c *coder, m *Attachment) {
	u32(c, &m.Object)
	u32(c, &m.Location)
}

// Physics is the physical part of an object's description. A field that was not
// sent is zero, but for Scale.
type Physics struct {
	// Fields has a bit for each field that was sent. A writer may leave it zero:
	// fields that hold a value are sent anyway.
	Fields    uint32
	State     State
	Motion    *Motion // nil for most things that are not creatures or doors
	Placement uint32  // the Setup's pose; not sent along with Motion
	// Position has no Cell if the object is in a container.
	Position    place.Position
	MotionTable id.MotionTable
	SoundTable  id.Record
	ScriptTable id.PhysicsScriptTable
	Setup       id.Setup
	Parent      Attachment
	Children    []Attachment
	Scale       float32 // 1 if not sent

	Friction, Elasticity, Translucency float32
	Velocity, Acceleration, Omega      geom.Vec3

	Effect          uint32 // the default entry of ScriptTable
	EffectIntensity float32
	Sequences       Sequences
}

func (m *Physics) layout(c *coder) {
	f := c.mask(&m.Fields)
	u32(c, &m.State)
	if f.has(0x10000, m.Motion != nil) {
		embeddedMotion(c, &m.Motion)
	} else {
		optional(&f, 0x20000, &m.Placement, u32)
	}
	optional(&f, 0x8000, &m.Position, position)
	optional(&f, 0x2, &m.MotionTable, u32)
	optional(&f, 0x800, &m.SoundTable, u32)
	optional(&f, 0x1000, &m.ScriptTable, u32)
	optional(&f, 0x1, &m.Setup, u32)
	optional(&f, 0x20, &m.Parent, attachment)
	if f.has(0x40, len(m.Children) > 0) {
		list(c, &m.Children, 8, attachment)
	}
	set(c, &m.Scale, 1)
	if f.has(0x80, m.Scale != 0 && m.Scale != 1) {
		f32(c, &m.Scale)
	}
	optional(&f, 0x100, &m.Friction, f32)
	optional(&f, 0x200, &m.Elasticity, f32)
	optional(&f, 0x40000, &m.Translucency, f32)
	optional(&f, 0x4, &m.Velocity, vec3)
	optional(&f, 0x8, &m.Acceleration, vec3)
	optional(&f, 0x10, &m.Omega, vec3)
	optional(&f, 0x2000, &m.Effect, u32)
	optional(&f, 0x4000, &m.EffectIntensity, f32)
	s := &m.Sequences
	sequences(c, &s.Position, &s.Movement, &s.State, &s.Vector, &s.Teleport, &s.ServerControl, &s.ForcePosition, &s.Appearance, &s.Instance)
	c.align()
}

// DeleteObject ends one instance of an object.
type DeleteObject struct {
	Object   id.Object
	Instance Sequence
}

func (m *DeleteObject) layout(c *coder) {
	u32(c, &m.Object)
	u16(c, &m.Instance)
	c.align()
}

// PlayerCreate says which object is the player. It comes before that object's CreateObject.
type PlayerCreate struct{ Object id.Object }

func (m *PlayerCreate) layout(c *coder) { u32(c, &m.Object) }

// PlayerTeleport sends the player into portal space. It moves nothing: an
// UpdatePosition with this Teleport sequence follows.
type PlayerTeleport struct{ Sequence Sequence }

func (m *PlayerTeleport) layout(c *coder) {
	u16(c, &m.Sequence)
	c.align()
}

// SetState replaces an object's physics flags.
type SetState struct {
	Object             id.Object
	State              State
	Instance, Sequence Sequence
}

func (m *SetState) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.State)
	sequences(c, &m.Instance, &m.Sequence)
}

// SetAppearance replaces an object's palettes, textures and parts (ObjDescEvent).
type SetAppearance struct {
	Object             id.Object
	Appearance         appearance.Desc
	Instance, Sequence Sequence
}

func (m *SetAppearance) layout(c *coder) {
	u32(c, &m.Object)
	objDesc(c, &m.Appearance)
	sequences(c, &m.Instance, &m.Sequence)
}

// AskAppearance asks for a SetAppearance. ACE answers only about an object that exists, and is near or known.
type AskAppearance struct{ Object id.Object }

func (m *AskAppearance) layout(c *coder) { u32(c, &m.Object) }

// SetParent puts Child in one of Parent's holding locations.
type SetParent struct {
	Parent, Child       id.Object
	Location, Placement uint32
	ParentInstance      Sequence
	ChildPosition       Sequence
}

func (m *SetParent) layout(c *coder) {
	u32(c, &m.Parent)
	u32(c, &m.Child)
	u32(c, &m.Location)
	u32(c, &m.Placement)
	sequences(c, &m.ParentInstance, &m.ChildPosition)
}

// Pickup takes an object out of the world, or out of a hand. The client still knows it.
type Pickup struct {
	Object             id.Object
	Instance, Position Sequence
}

func (m *Pickup) layout(c *coder) {
	u32(c, &m.Object)
	sequences(c, &m.Instance, &m.Position)
}

// PlayScript runs a physics script on an object.
type PlayScript struct {
	Object id.Object
	Script id.PhysicsScript
}

func (m *PlayScript) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Script)
}

// PlayEffect runs the script that an object's ScriptTable has for an effect.
type PlayEffect struct {
	Object    id.Object
	Entry     uint32
	Intensity float32
}

func (m *PlayEffect) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Entry)
	f32(c, &m.Intensity)
}

// PlaySound plays an entry of an object's SoundTable; Intensity is the volume.
type PlaySound PlayEffect

func (m *PlaySound) layout(c *coder) { (*PlayEffect)(m).layout(c) }
