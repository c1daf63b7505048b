package realm

import (
	"slices"

	"acdream/content/place"
	"acdream/net/message"
)

// movement is the feature that follows a player's keys, positions and jumps, and shows them to others.
type movement struct{ *world }

func (f movement) handle(p *player, m message.Message) {
	if p.dead {
		return
	}
	switch m := m.(type) {
	case *message.MoveToState:
		motion := motionOfKeys(m, p.runRate(f.rules))
		for i := range motion.Gestures { // as on ACE, all of a player's are counted together
			motion.Gestures[i].Stamp = uint16(p.sequences.Movement) & 0x7FFF
		}
		f.setMotion(p.object, motion)
		f.walk(p, m.Position, m.Grounded)
	case *message.AutonomousPosition:
		f.walk(p, m.Position, m.Grounded)
	case *message.Jump:
		f.jump(p, m)
	}
}

// walk takes a client's word for where its player is. As on ACE, only a leap over a whole landblock is disbelieved.
func (f movement) walk(p *player, to place.Position, grounded bool) {
	from := p.Position
	if p.inPortal() || checkPosition(to) != nil || from.Cell.Landblock().Distance(to.Cell.Landblock()) > 1 {
		return
	}
	p.airborne = !grounded
	objects(f).move(p.object, to)
	if portal := teleports(f).portalOnTheWay(from, to); portal != nil {
		teleports(f).arrive(p, *portal.Portal)
	}
}

func (f movement) jump(p *player, m *message.Jump) {
	if p.inPortal() {
		return
	}
	p.sequences.Vector++
	f.broadcast(p.object, &message.UpdateVector{
		Object: p.ID, Velocity: m.Position.Rotation.Unit().Rotate(m.Velocity),
		Instance: p.sequences.Instance, Sequence: p.sequences.Vector,
	})
}

// motionOfKeys turns the keys that a player holds into the motion that others see.
// Back and left become forward and right, at a negative speed.
func motionOfKeys(keys *message.MoveToState, runRate float32) *message.Motion {
	const backwards, sideways, fastestSideways, runningTurn = -0.65, 1.248, 3, 1.5
	m := &message.Motion{Autonomous: true, Stance: message.CommandNonCombat, Style: message.CommandNonCombat, LongJump: keys.LongJump, Gestures: slices.Clone(keys.Gestures)}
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
