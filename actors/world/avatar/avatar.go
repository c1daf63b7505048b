// Package avatar is the player's own body and camera: it turns held keys into
// movement, one fixed tick at a time, and says what a server must hear of it.
package avatar

import (
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/world/moveto"
	"acdream/content/anim"
	"acdream/content/geom"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

// dodge is how many seconds a blocked player steps aside before trying again.
const dodge = 0.5

// longestOrder is how many seconds an order is followed. A server has given up on it after 15, and never says so.
const longestOrder = 20

// Avatar is the player.
type Avatar struct {
	way []place.Position // that it is led along

	Body physics.Body
	// Online keeps the body on the ground: flight then moves the camera alone.
	Online bool
	// Stance is what the server last gave.
	Stance   anim.Command
	Mobility rules.Mobility
	Extent   rules.Extent
	// Dead and Frozen are the server's to say. Either stops the keys, and Frozen a fall too.
	Dead, Frozen bool

	space   *physics.Space
	heading float32
	state   anim.State
	order   *message.Motion
	obeyed  float32 // seconds for which the order has been followed
	dodging float32 // seconds left of stepping round something that is in an order's way
	stick   moveto.Stick
	jump    jumping
	steering
	camera
	reporter
}

// New returns an avatar that is nowhere yet.
func New(space *physics.Space) *Avatar {
	return &Avatar{space: space, Mobility: rules.Mobility{Jump: 75}, camera: newCamera()}
}

// Heading returns where the player faces, in degrees clockwise from north.
func (a *Avatar) Heading() float32 { return a.heading }

// State returns what the body is doing, for its animation.
func (a *Avatar) State() anim.State {
	if a.Dead {
		return anim.State{Stance: a.Stance, Forward: anim.Motion{Command: anim.Dead, Speed: 1}}
	}
	return a.state
}

// Placed returns the body as a server measures reach.
func (a *Avatar) Placed() rules.Placed {
	return rules.Placed{Position: a.Body.Position, Extent: a.Extent}
}

func (a *Avatar) helpless() bool { return a.Dead || a.Frozen }

// Airborne reports whether the body is in a jump or a fall.
func (a *Avatar) Airborne() bool { return !a.Body.OnGround && geom.Abs(a.Body.Velocity.Z) > 1.5 }

// Place puts the player somewhere, at rest.
func (a *Avatar) Place(at place.Position) {
	at.Rotation = at.Rotation.Unit()
	a.Body.MoveTo(at)
	a.order, a.stick, a.jump, a.state = nil, moveto.Stick{}, jumping{}, anim.State{Stance: a.Stance}
	a.eye, a.eyeHeading, a.orbit = at, at.Rotation.Heading(), 0
	a.setHeading(at.Rotation.Heading())
	if !a.Disembodied() {
		a.space.Settle(&a.Body)
		a.eye.Origin.Z += a.eyeHeight()
	}
	a.Aim()
}

// Face turns to a heading at once.
func (a *Avatar) Face(heading float32) {
	if a.view == command.Flight {
		a.eyeHeading = geom.WrapDegrees(heading)
	}
	if (a.view != command.Flight || !a.Online) && !a.helpless() {
		a.setHeading(heading)
	}
}

func (a *Avatar) setHeading(heading float32) {
	a.heading = geom.WrapDegrees(heading)
	a.Body.Rotation = geom.FromHeading(a.heading)
}

// Obey follows a motion of the server's until it is done or a key is pushed: an order
// to move or turn, or to stay close to something. Nil ends it.
func (a *Avatar) Obey(m *message.Motion) {
	a.positionDue = a.positionDue || a.order != nil && m == nil
	a.order, a.stick, a.obeyed, a.dodging = m, moveto.Stick{}, 0, 0
	if m != nil && m.Type == message.MotionGeneral {
		a.order, a.stick = nil, moveto.StickAfter(m)
	}
}

// Order returns the order that the player is carrying out, or nil.
func (a *Avatar) Order() *message.Motion { return a.order }

// Step advances by one tick. rig gives the speeds, and may be nil.
func (a *Avatar) Step(seconds float32, rig *anim.Rig, scale float32, find moveto.Finder) {
	steer := a.steer
	if a.view == command.Flight {
		a.fly(steer, seconds)
		steer = msg.Steer{}
	}
	if a.helpless() {
		steer, a.jump = msg.Steer{}, jumping{}
		a.Obey(nil)
	}
	a.charge(steer.Jump, seconds)
	if !a.Disembodied() {
		a.walk(steer, seconds, rig, scale, find)
	}
	if steer.Forward > 0 && !steer.Orbiting {
		a.trail(seconds)
	}
	a.jump.power = 0
	a.Aim()
}

func (a *Avatar) walk(steer msg.Steer, seconds float32, rig *anim.Rig, scale float32, find moveto.Finder) {
	a.choose(steer, seconds, find)
	pace := a.state.NominalPace()
	if rig != nil {
		pace = rig.Pace(a.state)
	}
	if pace.Turn != 0 {
		a.setHeading(a.heading + float32(pace.Turn*seconds))
	}
	velocity, leap := pace.Velocity.Scale(scale), float32(0)
	if a.jump.power > 0 && a.Body.OnGround {
		velocity, leap = a.state.NominalPace().Velocity, geom.Sqrt(a.Mobility.JumpHeight(a.jump.power)*(2*physics.Gravity))
		a.jumped = &message.Jump{Extent: a.jump.power, Velocity: geom.V(velocity.X, velocity.Y, leap), Position: a.Body.Position}
	}
	velocity = a.Body.Rotation.Rotate(velocity)
	if closing, heading, ok := a.stick.Next(a.Placed(), seconds, find); ok {
		velocity = closing
		a.setHeading(heading)
	}
	from := a.Body.Position
	a.move(velocity, leap, seconds)
	// An order is a straight line, which a stall or a well may stand across.
	went := a.Body.In(from.Cell.Landblock()).Origin.Sub(from.Origin).Len()
	if a.order != nil && a.dodging <= 0 && went < float32(velocity.Len()*seconds)/4 {
		a.dodging = dodge
	}
}

// choose sets the state from the keys or, if none is pushed, from the server's order.
func (a *Avatar) choose(steer msg.Steer, seconds float32, find moveto.Finder) {
	a.keys = anim.Keys{Forward: int(steer.Forward), Right: int(steer.Right), TurnRight: int(steer.Turn), Run: !steer.Walk}
	if a.keys != (anim.Keys{Run: a.keys.Run}) || a.jump.power > 0 {
		a.order, a.stick = nil, moveto.Stick{}
	}
	a.state = a.keys.State(a.Stance, a.Mobility.RunRate())
	if a.jump.standing {
		a.state.Forward, a.state.Sidestep = anim.Motion{}, anim.Motion{}
	}
	a.obeyed += seconds
	if a.order != nil && a.obeyed > longestOrder {
		a.Obey(nil)
	}
	if a.order == nil {
		return
	}
	step := moveto.Next(a.order, a.Placed(), seconds, find)
	a.setHeading(step.Heading)
	a.state.Forward, a.dodging = step.Forward, a.dodging-seconds
	switch {
	case step.Done:
		a.order, a.stick, a.positionDue = nil, moveto.StickAfter(a.order), true
	case a.dodging > 0:
		a.state = anim.Keys{Right: 1, Run: true}.State(a.Stance, a.Mobility.RunRate())
	}
}

func (a *Avatar) move(velocity geom.Vec3, leap, seconds float32) {
	switch block := a.Body.Cell.Landblock(); {
	case a.Frozen:
	case !a.Online && !a.space.Has(block):
		// The open sea has nothing to stand on or to meet, so the body keeps its height.
		a.Body.Origin = a.Body.Origin.Add(velocity.Scale(seconds))
		a.Body.MoveTo(place.Outdoors(block, a.Body.Frame))
		a.space.Settle(&a.Body)
	default:
		a.space.Step(&a.Body, velocity, leap, seconds)
	}
}
