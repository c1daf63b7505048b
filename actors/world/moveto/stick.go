package moveto

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

// The game's figures for a fighter that keeps to its opponent.
const (
	stickSeconds = 1
	stickGap     = 0.3 // metres
	stickSpeed   = 15  // metres a second
)

// Stick keeps a creature close to a target, and facing it, for a moment. A server
// renews it with each blow. The zero Stick keeps to nothing.
type Stick struct {
	target      id.Object
	secondsLeft float32
}

// StickAfter returns what a motion asks for: a general one as it begins, and an order once it is done.
func StickAfter(m *message.Motion) Stick {
	switch {
	case m.Type == message.MotionGeneral && m.Sticky != 0:
		return Stick{m.Sticky, stickSeconds}
	case m.Type == message.MotionMoveToObject && m.Goal.Flags&message.GoalSticky != 0:
		return Stick{m.Goal.Target, stickSeconds}
	}
	return Stick{}
}

// Holds reports whether it has time left.
func (s *Stick) Holds() bool { return s.secondsLeft > 0 }

// Next returns the level velocity and the heading for one tick, or false once it is over.
func (s *Stick) Next(self rules.Placed, seconds float32, find Finder) (velocity geom.Vec3, heading float32, ok bool) {
	if !s.Holds() || seconds <= 0 {
		return geom.Vec3{}, 0, false
	}
	s.secondsLeft -= seconds
	at, extent, known := find(s.target)
	if !known {
		*s = Stick{}
		return geom.Vec3{}, 0, false
	}
	target := rules.Placed{Position: at, Extent: extent}
	way := self.Way(target)
	speed := (way.Len() - self.Radius - target.Radius - stickGap) / seconds
	way.Z = 0
	return way.Unit().Scale(max(-stickSpeed, min(stickSpeed, speed))), way.Heading(), true
}
