package server

import (
	"time"

	"acdream/content/id"
	"acdream/net/message"
)

const (
	doorOpenTime = 30 * time.Second
	errandTime   = 15 * time.Second
	// bodies allows for the radii of the user and the used, since positions are of their centres.
	bodies = 1.5

	noticeCancelled  message.Notice = 0x0036
	noticeTeleported message.Notice = 0x003C
)

func inReach(p *player, o *object) bool { return distance(p.object, o) <= useRadius+bodies }

// use works a thing that is in reach. For one that is not it orders the player
// there, as ACE does, and waits for the client's positions to show it arriving.
func (s *Server) use(p *player, which id.Object) {
	s.endErrand(p, noticeCancelled)
	k := p.known[which]
	if k == nil || p.inPortal() {
		notice := message.NoticeObjectGone
		if k != nil {
			notice = message.NoticeTooBusy
		}
		s.to(p, &message.UseDone{Notice: notice})
		return
	}
	o := k.object
	if p.errand = o; inReach(p, o) {
		s.arrive(p)
		return
	}
	if o.talks() {
		s.attend(o, p, errandTime)
	}
	s.setMotion(p.object, order(message.MotionMoveToObject, message.Goal{
		Target: o.ID, Cell: o.Position.Cell, Origin: o.Position.Origin,
		Flags: message.GoalCanRun | message.GoalUseSpheres, Distance: useRadius, RunRate: runRate,
	}))
	s.next(p.object, errandTime, func() { s.endErrand(p, message.NoticeTooFar) })
}

func (s *Server) endErrand(p *player, notice message.Notice) {
	if p.errand != nil {
		p.errand = nil
		s.to(p, &message.UseDone{Notice: notice})
	}
}

func (s *Server) arrive(p *player) {
	o := p.errand
	if o.gone {
		s.endErrand(p, message.NoticeObjectGone)
		return
	}
	p.errand = nil
	switch {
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
