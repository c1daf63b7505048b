package bodies

import (
	"acdream/actors/world/moveto"
	"acdream/content/anim"
	"acdream/content/geom"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

const (
	// snapBeyond is the error, in metres, past which a body jumps to its place.
	snapBeyond = 12
	// catchUp is the share of the error that a body makes good in a second.
	catchUp = 5
	// coast is how long a body goes on as last told. Whatever moves is reported
	// each second or so, so what is silent for longer has stopped.
	coast = 2.5
	// maxFlight is how long, in seconds, something flies with no word from the server.
	maxFlight = 10
	stepReach = 0.6 // metres that a walker may be from a floor to stand on it
	// sunk is how far, in metres, something may start under a floor and still come to lie on it.
	sunk = 0.3
)

// course carries a body on between the server's updates. It reckons where the
// server has the object by now, and the body closes in on that smoothly.
type course struct {
	movesTaken   uint32
	toldAt       message.Sequence // of the last position
	motionsTaken uint32
	stamp        uint16 // of the last gesture played
	gestured     bool
	doing        anim.State
	steered      anim.State // by the avatar

	order           *message.Motion
	stick           moveto.Stick
	told, reckoned  place.Position
	velocity, omega geom.Vec3
	silence         float32 // seconds since the server last spoke of it
}

// follow takes in what the server has said since the last look.
func (b *body) follow() {
	first := b.at.Cell == 0
	if (first || b.object.Moves != b.movesTaken) && b.object.Position.Cell != 0 {
		// A velocity alone, as for a jump, starts from wherever the body has got to.
		// The same position again says that it has got nowhere.
		if sequence := b.object.Sequences.Position; first || b.object.Position != b.told || sequence != b.toldAt {
			b.told, b.toldAt, b.reckoned = b.object.Position, sequence, b.object.Position
			b.reckoned.Rotation = b.object.Position.Rotation.Unit()
		}
		b.movesTaken, b.velocity, b.omega, b.silence = b.object.Moves, b.object.Velocity, b.object.Omega, 0
	}
	switch {
	case b.isOwn && first:
		b.at, b.was = b.own.Position, b.own.Position
	case b.holder != nil && first:
		b.followHolder()
		b.was = b.at
	case !b.isOwn && b.holder == nil && (first || b.lag().Len() > snapBeyond):
		b.at, b.was = b.reckoned, b.reckoned
	}
	if b.object.Motions != b.motionsTaken {
		b.motionsTaken, b.silence = b.object.Motions, 0
		b.take(b.object.Motion)
	}
}

func (b *body) lag() geom.Vec3 { return b.reckoned.In(b.at.Cell.Landblock()).Origin.Sub(b.at.Origin) }

func (b *body) take(m *message.Motion) {
	b.order, b.stick = nil, moveto.Stick{}
	switch {
	case m == nil || b.isOwn && (m.Autonomous || m.Type != message.MotionGeneral):
		return // the avatar has done it, or will
	case m.Type != message.MotionGeneral:
		b.order = m
		return
	}
	b.stick = moveto.StickAfter(m)
	drive := func(d message.Drive) anim.Motion {
		return anim.Motion{Command: anim.Command(d.Command), Speed: d.Speed}
	}
	b.do(anim.State{Stance: anim.Command(m.Stance), Forward: drive(m.Forward), Sidestep: drive(m.Sidestep), Turn: drive(m.Turn)})
	if b.isOwn && b.steered != (anim.State{Stance: b.steered.Stance}) {
		b.do(b.steered)
	}
	for _, g := range m.Gestures {
		// A gesture is repeated in later messages. Its 15-bit stamp tells it from a new one.
		if !b.gestured || message.Sequence(g.Stamp<<1).After(message.Sequence(b.stamp<<1)) {
			b.stamp, b.gestured = g.Stamp, true
			if b.player != nil {
				b.player.Act(drive(message.Drive{Command: g.Command, Speed: g.Speed}))
			}
		}
	}
}

func (b *body) do(state anim.State) {
	b.doing = state
	if b.player != nil {
		b.player.Set(state)
	}
}

func (s *Set) travel(b *body, seconds float32) {
	b.silence += seconds
	var moved geom.Vec3
	if b.object.State&message.StateFrozen == 0 {
		moved = s.reckon(b, seconds)
	}
	if b.player != nil {
		b.player.SetAirborne(b.velocity.Z != 0 && b.silence < maxFlight)
	}
	if b.at == b.reckoned || b.overlay.Spin != (geom.Vec3{}) {
		return
	}
	share, lag := min(1, catchUp*seconds), b.lag().Sub(moved)
	rotation := b.at.Rotation.Lerp(b.reckoned.Rotation, min(1, 2*share))
	b.at = b.reckoned
	if lag.Len() > 0.005 || geom.Abs(rotation.Inverse().Mul(b.at.Rotation).W) < 0.999999 {
		b.at.Origin, b.at.Rotation = b.at.Origin.Sub(lag.Scale(1-share)), rotation
	}
}

// reckon moves the reckoned position on by one tick, and returns how far it went.
func (s *Set) reckon(b *body, seconds float32) geom.Vec3 {
	if b.omega != (geom.Vec3{}) {
		b.reckoned.Rotation = spun(b.reckoned.Rotation, b.omega, seconds)
	}
	if b.order != nil {
		step := moveto.Next(b.order, b.placed(), seconds, s.Find)
		b.reckoned.Rotation = geom.FromHeading(step.Heading)
		b.do(anim.State{Stance: anim.Command(b.order.Stance), Forward: step.Forward})
		if step.Done {
			b.order, b.stick = nil, moveto.StickAfter(b.order)
		}
	}
	if b.velocity != (geom.Vec3{}) && b.silence < maxFlight {
		return s.fall(b, seconds)
	}
	if b.stick.Holds() {
		if velocity, heading, ok := b.stick.Next(b.placed(), seconds, s.Find); ok {
			b.reckoned.Rotation = geom.FromHeading(heading)
			if velocity.Len() < 0.01 {
				return geom.Vec3{}
			}
			return s.walk(b, velocity, seconds, true)
		}
	}
	if b.order != nil || b.silence < coast {
		return s.stride(b, seconds)
	}
	return geom.Vec3{}
}

func (b *body) placed() rules.Placed {
	return rules.Placed{Position: b.reckoned, Extent: b.extent()}
}

// stride walks the reckoned position on, and returns how far it went.
func (s *Set) stride(b *body, seconds float32) geom.Vec3 {
	if b.doing == (anim.State{Stance: b.doing.Stance}) {
		return geom.Vec3{}
	}
	pace := b.doing.NominalPace()
	if b.player != nil {
		pace = b.player.Pace()
	}
	if pace.Turn != 0 {
		b.reckoned.Rotation = geom.FromHeading(b.reckoned.Rotation.Heading() + float32(pace.Turn*seconds))
	}
	if pace.Velocity == (geom.Vec3{}) {
		return geom.Vec3{}
	}
	// A server sends creatures along clear ways, but a chase or a player's keys may lead into a wall.
	collides := b.object.Kind.Behaviour&message.BehaviourPlayer != 0 || b.order != nil && b.order.Type == message.MotionMoveToObject
	return s.walk(b, b.reckoned.Rotation.Rotate(pace.Velocity.Scale(b.drawnScale())), seconds, collides)
}

// walk moves the reckoned position along the ground, and returns how far it went.
func (s *Set) walk(b *body, velocity geom.Vec3, seconds float32, collides bool) geom.Vec3 {
	from := b.reckoned
	if collides && !s.Unwatched {
		walker := physics.Body{Position: from, OnGround: true, Size: b.size(), Self: b.object.GUID, WalksOffLedges: b.object.State&message.StateEdgeSlide == 0}
		// In a crowd each would cost as much as all the rest, and the server soon says who gave way.
		walker.PassesCreatures = b.object.Kind.Behaviour&message.BehaviourPlayer == 0
		s.space.Step(&walker, velocity, 0, seconds)
		b.reckoned = walker.Position
	} else {
		b.reckoned.Origin = from.Origin.Add(velocity.Scale(seconds))
	}
	b.reckoned, _ = s.space.Ground(b.reckoned, stepReach)
	return b.reckoned.In(from.Cell.Landblock()).Origin.Sub(from.Origin)
}

// fall flies the reckoned position on until it meets a floor, and returns how far it went.
func (s *Set) fall(b *body, seconds float32) geom.Vec3 {
	if b.object.State&message.StateGravity != 0 {
		b.velocity.Z -= float32(physics.Gravity * seconds)
	}
	moved := b.velocity.Scale(seconds)
	if b.object.State&message.StateAlignPath != 0 {
		b.reckoned.Rotation = geom.Facing(b.velocity)
	}
	b.reckoned.Origin = b.reckoned.Origin.Add(moved)
	const touching = 0.05 // metres
	floor, found := s.space.Ground(b.reckoned, geom.Abs(moved.Z)+sunk)
	if found && moved.Z < 0 && b.reckoned.Origin.Z-floor.Origin.Z < touching {
		b.reckoned, b.velocity = floor, geom.Vec3{}
	} else {
		b.reckoned = s.space.Locate(b.reckoned)
	}
	return moved
}
