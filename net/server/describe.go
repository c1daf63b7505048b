package server

import (
	"cmp"

	"acdream/content/place"
	"acdream/net/message"
)

// Values of message.Weenie.
const (
	usableNowhere  = 0x01
	usableRemotely = 0x20
	radarPortal    = 4
	radarCreature  = 2
	radarPerson    = 8
	radarAlways    = 4
	slotHeld       = 0x01000000
)

// describe returns the message that makes an object known.
func (o *object) describe() *message.CreateObject {
	m := &message.CreateObject{
		Object:     o.ID,
		Appearance: o.Appearance,
		Physics: message.Physics{
			State: o.State, Motion: o.motion, Position: o.Position, Sequences: o.sequences,
			Setup: o.Setup, MotionTable: o.MotionTable, ScriptTable: o.ScriptTable, Scale: o.Scale,
		},
		Weenie: message.Weenie{Name: o.Name, Class: 1, Type: message.ItemMisc, Behaviour: message.BehaviourStuck, Usable: usableRemotely, UseRadius: o.useRadius()},
	}
	switch w := &m.Weenie; {
	case o.player != nil:
		w.Type, w.Usable, w.RadarBehaviour = message.ItemCreature, usableNowhere, radarAlways
		w.Behaviour |= message.BehaviourPlayer | message.BehaviourAttackable
	case o.Door:
		w.Behaviour |= message.BehaviourDoor
	case o.Portal != nil:
		w.Type, w.RadarColour, w.RadarBehaviour = message.ItemPortal, radarPortal, radarAlways
		w.Behaviour |= message.BehaviourPortal
	case o.talks():
		w.Type, w.RadarColour, w.RadarBehaviour = message.ItemCreature, radarPerson, radarAlways
	case o.creature != nil:
		w.Type, w.RadarColour, w.RadarBehaviour = message.ItemCreature, radarCreature, radarAlways
		w.Behaviour |= message.BehaviourAttackable
	}
	return m
}

// broadcast tells everyone who knows an object, and the object itself if it is a player.
func (s *Server) broadcast(o *object, m message.Message) {
	if len(o.seenBy) == 0 && o.player == nil {
		return
	}
	encoded, ok := s.encode(new(message.Encoder), m)
	if !ok {
		return
	}
	if o.player != nil && o.player.session != nil {
		o.player.session.queue(encoded)
	}
	for _, k := range o.seenBy {
		if c := k.player.session; c != nil {
			c.queue(encoded)
		}
	}
}

func (s *Server) broadcastPosition(o *object, at place.Position) {
	q := &o.sequences
	q.Position++
	s.broadcast(o, &message.UpdatePosition{
		Object: o.ID, Position: at, Grounded: o.player == nil || !o.player.airborne,
		Instance: q.Instance, Sequence: q.Position, Teleport: q.Teleport, ForcePosition: q.ForcePosition,
	})
}

func (s *Server) setState(o *object, state message.State) {
	o.State = state
	o.sequences.State++
	s.broadcast(o, &message.SetState{Object: o.ID, State: state, Instance: o.sequences.Instance, Sequence: o.sequences.State})
}

func (s *Server) setMotion(o *object, m *message.Motion) {
	q := &o.sequences
	if q.Movement++; !m.Autonomous {
		q.ServerControl++
	}
	s.broadcast(o, &message.UpdateMotion{Object: o.ID, Instance: q.Instance, Sequence: q.Movement, ServerControl: q.ServerControl, Motion: *m})
	m.Gestures = nil // whoever comes later has missed them
	o.motion = m
}

// standing returns the motion of something that stays in one state, out of combat.
func standing(state message.Command) *message.Motion {
	return &message.Motion{Stance: message.CommandNonCombat, Style: message.CommandNonCombat, Forward: message.Drive{Command: state, Speed: 1}}
}

// order returns a move-to or turn-to motion, with ACE's defaults.
func order(kind message.MotionType, goal message.Goal) *message.Motion {
	const farthest, runBeyond = 1e30, 15
	goal.Flags |= message.GoalCanWalk | message.GoalMoveTowards
	goal.Speed, goal.RunRate, goal.FailDistance, goal.RunBeyond = cmp.Or(goal.Speed, 1), cmp.Or(goal.RunRate, 1), farthest, runBeyond
	return &message.Motion{Type: kind, Stance: message.CommandNonCombat, Goal: goal}
}
