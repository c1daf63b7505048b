package stage

import (
	"acdream/actors/world/pursuit"
	"acdream/content/anim"
	"acdream/content/geom"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/net/message"
)

const (
	// snapBeyond is the error, in metres, past which a figure jumps to its place.
	snapBeyond = 12
	// catchUp is the share of the error that a figure makes good in a second.
	catchUp = 5
	// coast is how long a figure goes on as last told. Whatever moves is reported
	// each second or so, so what is silent for longer has stopped.
	coast = 2.5
	// maxFlight is how long, in seconds, something flies with no word from the server.
	maxFlight = 10
	stepReach = 0.6 // metres that a walker may be from a floor to stand on it
	// sunk is how far, in metres, something may start under a floor and still come to lie on it.
	sunk = 0.3
)

// course carries a figure on between the server's updates. It reckons where the
// server has the object by now, and the figure closes in on that smoothly.
type course struct {
	movesTaken  uint32
	toldAt      message.Sequence // of the last position
	motionTaken *message.Motion
	stamp       uint16 // of the last gesture played
	gestured    bool
	doing       anim.State
	steered     anim.State // by the avatar

	order           *message.Motion
	stick           pursuit.Stick
	told, reckoned  place.Position
	velocity, omega geom.Vec3
	silence         float32 // seconds since the server last spoke of it
}

// follow takes in what the server has said since the last look.
func (f *figure) follow() {
	first := f.at.Cell == 0
	if (first || f.moves != f.movesTaken) && f.position.Cell != 0 {
		// A velocity alone, as for a jump, starts from wherever the figure has got to.
		// The same position again says that it has got nowhere.
		if sequence := f.object.Sequences.Position; first || f.position != f.told || sequence != f.toldAt {
			f.told, f.toldAt, f.reckoned = f.position, sequence, f.position
			f.reckoned.Rotation = f.position.Rotation.Unit()
		}
		f.movesTaken, f.velocity, f.omega, f.silence = f.moves, f.object.Velocity, f.object.Omega, 0
	}
	switch {
	case f.isOwn && first:
		f.at, f.was = f.own.Position, f.own.Position
	case f.holder != nil && first:
		f.hang()
		f.was = f.at
	case !f.isOwn && f.holder == nil && (first || f.lag().Len() > snapBeyond):
		f.at, f.was = f.reckoned, f.reckoned
	}
	if f.motion != f.motionTaken {
		f.motionTaken, f.silence = f.motion, 0
		f.take(f.motion)
	}
}

func (f *figure) lag() geom.Vec3 { return f.reckoned.In(f.at.Cell.Landblock()).Origin.Sub(f.at.Origin) }

func (f *figure) take(m *message.Motion) {
	f.order, f.stick = nil, pursuit.Stick{}
	switch {
	case m == nil || f.isOwn && (m.Autonomous || m.Type != message.MotionGeneral):
		return // the avatar has done it, or will
	case m.Type != message.MotionGeneral:
		f.order = m
		return
	}
	f.stick = pursuit.StickAfter(m)
	drive := func(d message.Drive) anim.Motion {
		return anim.Motion{Command: anim.Command(d.Command), Speed: d.Speed}
	}
	f.do(anim.State{Stance: anim.Command(m.Stance), Forward: drive(m.Forward), Sidestep: drive(m.Sidestep), Turn: drive(m.Turn)})
	if f.isOwn && f.steered != (anim.State{Stance: f.steered.Stance}) {
		f.do(f.steered)
	}
	for _, g := range m.Gestures {
		// A gesture is repeated in later messages. Its 15-bit stamp tells it from a new one.
		if !f.gestured || message.Sequence(g.Stamp<<1).After(message.Sequence(f.stamp<<1)) {
			f.stamp, f.gestured = g.Stamp, true
			if f.player != nil {
				f.player.Act(drive(message.Drive{Command: g.Command, Speed: g.Speed}))
			}
		}
	}
}

func (f *figure) do(state anim.State) {
	if f.doing = state; f.player != nil {
		f.player.Set(state)
	}
}

func (s *Stage) travel(f *figure, seconds float32) {
	f.silence += seconds
	var moved geom.Vec3
	if f.state&message.StateFrozen == 0 {
		moved = s.reckon(f, seconds)
	}
	if f.player != nil {
		f.player.SetAirborne(f.velocity.Z != 0 && f.silence < maxFlight)
	}
	if f.at == f.reckoned || f.overlay.Spin != (geom.Vec3{}) {
		return
	}
	share, lag := min(1, catchUp*seconds), f.lag().Sub(moved)
	rotation := f.at.Rotation.Lerp(f.reckoned.Rotation, min(1, 2*share))
	if f.at = f.reckoned; lag.Len() > 0.005 || geom.Abs(rotation.Inverse().Mul(f.at.Rotation).W) < 0.999999 {
		f.at.Origin, f.at.Rotation = f.at.Origin.Sub(lag.Scale(1-share)), rotation
	}
}

// reckon moves the reckoned position on by one tick, and returns how far it went.
func (s *Stage) reckon(f *figure, seconds float32) geom.Vec3 {
	if f.omega != (geom.Vec3{}) {
		f.reckoned.Rotation = spun(f.reckoned.Rotation, f.omega, seconds)
	}
	if f.order != nil {
		step := pursuit.Next(f.order, f.placed(), seconds, s.Find)
		f.reckoned.Rotation = geom.FromHeading(step.Heading)
		f.do(anim.State{Stance: anim.Command(f.order.Stance), Forward: step.Forward})
		if step.Done {
			f.order, f.stick = nil, pursuit.StickAfter(f.order)
		}
	}
	if f.velocity != (geom.Vec3{}) && f.silence < maxFlight {
		return s.fall(f, seconds)
	}
	if f.stick.Holds() {
		if velocity, heading, ok := f.stick.Next(f.placed(), seconds, s.Find); ok {
			f.reckoned.Rotation = geom.FromHeading(heading)
			return s.walk(f, velocity, seconds, true)
		}
	}
	if f.order != nil || f.silence < coast {
		return s.stride(f, seconds)
	}
	return geom.Vec3{}
}

func (f *figure) placed() physics.Placed {
	return physics.Placed{Position: f.reckoned, Extent: f.extent()}
}

// stride walks the reckoned position on, and returns how far it went.
func (s *Stage) stride(f *figure, seconds float32) geom.Vec3 {
	if f.doing == (anim.State{Stance: f.doing.Stance}) {
		return geom.Vec3{}
	}
	pace := f.doing.NominalPace()
	if f.player != nil {
		pace = f.player.Pace()
	}
	if pace.Turn != 0 {
		f.reckoned.Rotation = geom.FromHeading(f.reckoned.Rotation.Heading() + float32(pace.Turn*seconds))
	}
	if pace.Velocity == (geom.Vec3{}) {
		return geom.Vec3{}
	}
	// A server sends creatures along clear ways, but a chase or a player's keys may lead into a wall.
	collides := f.kind.Behaviour&message.BehaviourPlayer != 0 || f.order != nil && f.order.Type == message.MotionMoveToObject
	return s.walk(f, f.reckoned.Rotation.Rotate(pace.Velocity.Scale(f.drawnScale())), seconds, collides)
}

// walk moves the reckoned position along the ground, and returns how far it went.
func (s *Stage) walk(f *figure, velocity geom.Vec3, seconds float32, collides bool) geom.Vec3 {
	from := f.reckoned
	if collides {
		body := physics.Body{Position: from, OnGround: true, Size: f.size(), Self: f.guid, WalksOffLedges: f.state&message.StateEdgeSlide == 0}
		s.space.Step(&body, velocity, 0, seconds)
		f.reckoned = body.Position
	} else {
		f.reckoned.Origin = from.Origin.Add(velocity.Scale(seconds))
	}
	f.reckoned, _ = s.space.Ground(f.reckoned, stepReach)
	return f.reckoned.In(from.Cell.Landblock()).Origin.Sub(from.Origin)
}

// fall flies the reckoned position on until it meets a floor, and returns how far it went.
func (s *Stage) fall(f *figure, seconds float32) geom.Vec3 {
	if f.state&message.StateGravity != 0 {
		f.velocity.Z -= float32(physics.Gravity * seconds)
	}
	moved := f.velocity.Scale(seconds)
	f.reckoned.Origin = f.reckoned.Origin.Add(moved)
	const touching = 0.05 // metres
	floor, found := s.space.Ground(f.reckoned, geom.Abs(moved.Z)+sunk)
	if found && moved.Z < 0 && f.reckoned.Origin.Z-floor.Origin.Z < touching {
		f.reckoned, f.velocity = floor, geom.Vec3{}
	} else {
		f.reckoned = s.space.Locate(f.reckoned)
	}
	return moved
}
