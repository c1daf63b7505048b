// Package avatar is the player's own body and camera: it turns held keys into
// movement, one fixed tick at a time, and says what a server must hear of it.
package avatar

import (
	"acdream/actors/msg"
	"acdream/actors/script"
	"acdream/actors/world/pursuit"
	"acdream/content/anim"
	"acdream/content/geom"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/net/message"
)

// dodge is how many seconds a blocked player steps aside before trying again.
const dodge = 0.5

// Avatar is the player.
type Avatar struct {
	Body physics.Body
	// Steer is what the player pushes, until it is next set.
	Steer msg.Steer
	// Online keeps the body on the ground: flight then moves the camera alone.
	Online bool
	// Stance is what the server last gave.
	Stance anim.Command
	Skills Skills

	space   *physics.Space
	heading float32
	state   anim.State
	order   *message.Motion
	dodging float32 // seconds left of stepping round something that is in an order's way
	jump    bool
	camera
	reporter
}

// Skills is what the player's speed and jump depend on.
type Skills struct {
	Run, Jump int
	Load      float32 // as a share of what can be carried with no penalty
}

// New returns an avatar that is nowhere yet.
func New(space *physics.Space) *Avatar {
	return &Avatar{space: space, Skills: Skills{Jump: 75}, camera: newCamera()}
}

// burden returns the share of speed and jump that the load leaves.
func (s Skills) burden() float32 { return max(0, min(1, 2-s.Load)) }

// runRate is the game's factor on the motion table's run.
func (s Skills) runRate() float32 {
	if s.Run >= 800 {
		return 4.5
	}
	return 1 + float32(float32(s.burden()*2.75)*(float32(s.Run)/float32(s.Run+200)))
}

// jumpSpeed is the upward speed of a full jump, from the game's formula for its height.
func (s Skills) jumpSpeed() float32 {
	height := s.burden() * (float32(22.2*(float32(s.Jump)/float32(s.Jump+1300))) + 0.05)
	return geom.Sqrt(max(height, 0.35) * (2 * physics.Gravity))
}

// Heading returns where the player faces, in degrees clockwise from north.
func (a *Avatar) Heading() float32 { return a.heading }

// State returns what the body is doing, for its animation.
func (a *Avatar) State() anim.State { return a.state }

// Airborne reports whether the body is in a jump or a fall.
func (a *Avatar) Airborne() bool { return !a.Body.OnGround && geom.Abs(a.Body.Velocity.Z) > 1.5 }

// Place puts the player somewhere, at rest.
func (a *Avatar) Place(at place.Position) {
	at.Rotation = at.Rotation.Unit()
	a.Body.MoveTo(at)
	a.order, a.jump, a.state = nil, false, anim.State{Stance: a.Stance}
	a.eye, a.eyeHeading = at, at.Rotation.Heading()
	a.setHeading(at.Rotation.Heading())
	if !a.Disembodied() {
		a.space.Settle(&a.Body)
		a.eye.Origin.Z += a.eyeHeight()
	}
	a.Aim()
}

// Face turns to a heading at once.
func (a *Avatar) Face(heading float32) {
	if a.view == script.Flight {
		a.eyeHeading = geom.WrapDegrees(heading)
	}
	if a.view != script.Flight || !a.Online {
		a.setHeading(heading)
	}
}

func (a *Avatar) setHeading(heading float32) {
	a.heading = geom.WrapDegrees(heading)
	a.Body.Rotation = geom.FromHeading(a.heading)
}

// Jump makes the body jump on the next tick, if it then stands on the ground.
func (a *Avatar) Jump() { a.jump = true }

// Obey follows a move-to or turn-to order until it is done or a key is pushed.
// Nil ends it.
func (a *Avatar) Obey(order *message.Motion) { a.order, a.dodging = order, 0 }

// Step advances by one tick. rig gives the speeds, and may be nil.
func (a *Avatar) Step(seconds float32, rig *anim.Rig, scale float32, find pursuit.Finder) {
	steer := a.Steer
	switch {
	case a.view == script.Flight:
		a.fly(steer, seconds)
		steer = msg.Steer{}
	case !a.Online && !a.space.Has(a.Body.Cell.Landblock()):
		// Over open sea there is nothing to stand on, so the body drifts.
		a.setHeading(a.heading + float32(float32(float32(steer.Turn)*flightTurn)*seconds))
		a.Body.Origin = a.Body.Apply(geom.V(float32(steer.Right), float32(steer.Forward), 0).Scale(flightSpeed * seconds))
		a.Place(place.Outdoors(a.Body.Cell.Landblock(), a.Body.Frame))
	}
	if !a.Disembodied() {
		a.walk(steer, seconds, rig, scale, find)
	}
	a.jump = false
	a.Aim()
}

func (a *Avatar) walk(steer msg.Steer, seconds float32, rig *anim.Rig, scale float32, find pursuit.Finder) {
	keys := anim.Keys{Forward: int(steer.Forward), Right: int(steer.Right), TurnRight: int(steer.Turn), Run: !steer.Walk}
	if keys != (anim.Keys{Run: keys.Run}) || a.jump {
		a.order = nil
	}
	a.state = keys.State(a.Stance, a.Skills.runRate())
	if a.order != nil {
		step := pursuit.Next(a.order, a.Body.Position, a.Body.Size.Radius, seconds, find)
		a.setHeading(step.Heading)
		if a.state.Forward = step.Forward; step.Done {
			a.order, a.positionDue = nil, true
		}
		if a.dodging -= seconds; a.dodging > 0 {
			a.state = anim.Keys{Right: 1, Run: true}.State(a.Stance, a.Skills.runRate())
		}
	}
	pace := a.state.NominalPace()
	if rig != nil {
		pace = rig.Pace(a.state)
	}
	if pace.Turn != 0 {
		a.setHeading(a.heading + float32(pace.Turn*seconds))
	}
	velocity, leap := pace.Velocity.Scale(scale), float32(0)
	if a.jump && a.Body.OnGround {
		velocity, leap = a.state.NominalPace().Velocity, a.Skills.jumpSpeed()
		a.jumped = &message.Jump{Extent: 1, Velocity: geom.V(velocity.X, velocity.Y, leap), Position: a.Body.Position}
	}
	from := a.Body.Position
	a.space.Step(&a.Body, a.Body.Rotation.Rotate(velocity), leap, seconds)
	// An order is a straight line, which a stall or a well may stand across.
	went := a.Body.In(from.Cell.Landblock()).Origin.Sub(from.Origin).Len()
	if a.order != nil && a.dodging <= 0 && went < float32(velocity.Len()*seconds)/4 {
		a.dodging = dodge
	}
	a.keys = keys
}
