package server

import (
	"cmp"
	"time"

	"acdream/content/id"
	"acdream/content/physics"
	"acdream/net/message"
)

const (
	doorOpenTime = 30 * time.Second
	// errandTime is how long a player has to reach a thing, and errandPoll how often that is checked.
	errandTime = 15 * time.Second
	errandPoll = 100 * time.Millisecond
)

// useRadius returns how near a player must come to use a thing, as a physics.Placed.Gap.
// These are ACE's default, and the usual values of the game's own doors, people and portals.
func (o *object) useRadius() float32 {
	switch {
	case o.Door:
		return 2
	case o.Portal != nil:
		return -0.1
	case o.talks():
		return 3
	}
	return 0.6
}

func (s *Server) placed(o *object) physics.Placed {
	return physics.Placed{Position: o.Position, Extent: s.config.Land.Extent(o.Setup, cmp.Or(o.Scale, 1))}
}

func (s *Server) inReach(p *player, o *object) bool {
	return s.placed(p.object).Gap(s.placed(o)) <= o.useRadius()
}

// findable reports whether a thing is where a server looks for what a player uses.
func findable(p *player, o *object) bool {
	return o != nil && !o.gone && o.wielder == nil && p.Position.Cell.Landblock().Distance(o.Position.Cell.Landblock()) <= 1
}

// use turns a player to a thing that is in reach, and then works it. For one that is
// not it orders the player there, and waits for the client's positions to show it
// arriving. As on ACE, a use that comes to nothing ends just as one that worked.
func (s *Server) use(p *player, which id.Object) {
	s.endErrand(p)
	o := s.objects[which]
	switch {
	case !findable(p, o):
		s.to(p, &message.UseDone{})
	case p.inPortal():
		s.to(p, &message.UseDone{Notice: message.NoticeTooBusy})
	case s.inReach(p, o):
		heading := offset(p.Position, o.Position).Heading()
		s.setMotion(p.object, order(message.MotionTurnToObject, message.Goal{Target: o.ID, TargetHeading: heading}))
		s.after(turn(p.object, heading, 1), func() { s.work(p, o) })
	default:
		s.sendOnErrand(p, o)
	}
}

func (s *Server) sendOnErrand(p *player, o *object) {
	if o.talks() {
		s.attend(o, p, errandTime)
	}
	kind, goal := message.MotionMoveToPosition, message.Goal{
		Cell: o.Position.Cell, Origin: o.Position.Origin, Flags: message.GoalCanRun | message.GoalUseSpheres, RunRate: runRate,
	}
	if o.Portal == nil {
		kind, goal.Target, goal.Distance = message.MotionMoveToObject, o.ID, o.useRadius()
	}
	p.errand = o
	s.setMotion(p.object, order(kind, goal))
	s.pollErrand(p, s.now+errandTime)
}

func (s *Server) pollErrand(p *player, until time.Duration) {
	s.next(p.object, errandPoll, func() {
		switch o := p.errand; {
		case o == nil:
		case s.now >= until || !findable(p, o):
			s.endErrand(p)
		case s.inReach(p, o):
			p.errand = nil
			s.work(p, o)
		default:
			s.pollErrand(p, until)
		}
	})
}

func (s *Server) endErrand(p *player) {
	if p.errand != nil {
		p.errand = nil
		s.to(p, &message.UseDone{})
	}
}

func (s *Server) work(p *player, o *object) {
	switch {
	case o.gone || p.leaving || p.inPortal():
	case o.Door:
		s.swing(o, o.motion.Forward.Command == message.CommandOff)
	case o.Portal != nil:
		s.teleport(p, *o.Portal)
	case o.talks():
		s.answer(o, p, true)
	}
	s.to(p, &message.UseDone{})
}

func (s *Server) swing(door *object, open bool) {
	if !open {
		door.plans++
		s.setMotion(door, standing(message.CommandOff))
		s.setState(door, door.State&^message.StateEthereal)
		return
	}
	s.setMotion(door, standing(message.CommandOn))
	s.setState(door, door.State|message.StateEthereal)
	s.next(door, doorOpenTime, func() { s.swing(door, false) })
}
