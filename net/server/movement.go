package server

import (
	"acdream/content/geom"
	"acdream/content/place"
	"acdream/net/message"
)

// walk takes a client's word for where its player is. As on ACE, only a leap over a whole landblock is disbelieved.
func (s *Server) walk(p *player, to place.Position, grounded bool) {
	from := p.Position
	if p.inPortal() || checkPosition(to) != nil || from.Cell.Landblock().Distance(to.Cell.Landblock()) > 1 {
		return
	}
	p.airborne = !grounded
	s.move(p.object, to)
	if portal := s.portalOnTheWay(from, to); portal != nil {
		s.teleport(p, *portal.Portal)
	}
}

func (s *Server) jump(p *player, m *message.Jump) {
	if p.inPortal() {
		return
	}
	p.sequences.Vector++
	s.broadcast(p.object, &message.UpdateVector{
		Object: p.ID, Velocity: m.Position.Rotation.Unit().Rotate(m.Velocity),
		Instance: p.sequences.Instance, Sequence: p.sequences.Vector,
	})
}

// interpret turns the keys that a player holds into the motion that others see.
// Back and left become forward and right, at a negative speed.
func interpret(keys *message.MoveToState) *message.Motion {
	const backwards, sideways, fastestSideways, runningTurn = -0.65, 1.248, 3, 1.5
	m := &message.Motion{Autonomous: true, Stance: message.CommandNonCombat, Style: message.CommandNonCombat, LongJump: keys.LongJump, Gestures: keys.Gestures}
	forward, pace, turn := message.CommandWalkForward, float32(1), float32(1)
	if keys.Hold == message.HoldRun {
		forward, pace, turn = message.CommandRunForward, runRate, runningTurn
	}
	if keys.Turn.Command != 0 {
		m.Turn = message.Drive{Command: message.CommandTurnRight, Speed: negatedIf(keys.Turn.Command == message.RawTurnLeft, turn)}
	}
	if keys.LongJump {
		return m
	}
	switch keys.Forward.Command {
	case 0:
	case message.RawWalkForward:
		m.Forward = message.Drive{Command: forward, Speed: pace}
	case message.RawWalkBackwards:
		m.Forward = message.Drive{Command: message.CommandWalkForward, Speed: pace * backwards}
	default:
		m.Forward = message.Drive{Command: message.Command(keys.Forward.Command), Speed: 1}
	}
	if keys.Sidestep.Command != 0 {
		speed := negatedIf(keys.Sidestep.Command == message.RawSideStepLeft, min(pace*sideways, fastestSideways))
		m.Sidestep = message.Drive{Command: message.CommandSideStepRight, Speed: speed}
	}
	return m
}

func negatedIf(negate bool, v float32) float32 {
	if negate {
		return -v
	}
	return v
}

// portalOnTheWay returns a portal that a step enters. Positions come only once a
// second, so the whole step counts; one that starts in a portal is leaving it.
func (s *Server) portalOnTheWay(from, to place.Position) *object {
	const radius, height = 1.2, 2.5
	step := offset(from, to)
	for _, end := range [...]place.Position{from, to} {
		for _, portal := range s.blocks[end.Cell.Landblock()].portals {
			way, along := offset(from, portal.Position), float32(0)
			if length := step.Dot(step); length > 0 {
				along = max(0, min(1, way.Dot(step)/length))
			}
			miss := way.Sub(step.Scale(along))
			if level(way).Len() > radius && level(miss).Len() <= radius && geom.Abs(miss.Z) <= height {
				return portal
			}
		}
	}
	return nil
}
