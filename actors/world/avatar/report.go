package avatar

import (
	"time"

	"acdream/content/rules"

	"acdream/content/anim"
	"acdream/content/place"
	"acdream/net/message"
)

// positionEvery is how often the retail client repeats its position while it changes.
const positionEvery = time.Second

// reporter is what the server has and has not been told.
type reporter struct {
	keys, toldKeys anim.Keys
	toldStanding   bool // that the keys only aim a jump
	jumped         *message.Jump
	told           place.Position
	toldAt         time.Duration
	toldAirborne   bool
	positionDue    bool
}

// Confirm makes the next Outgoing give the position, as after a teleport or a correction.
func (a *Avatar) Confirm() { a.positionDue = true }

// Outgoing returns what the server must now hear. As the retail client does, it
// gives the keys when they change, each jump, and, from the ground only, the
// position: once a second while it changes, in each new cell, and on landing.
func (a *Avatar) Outgoing(now time.Duration, echo message.Echo) []message.Message {
	var out []message.Message
	body := &a.Body
	// The run key alone moves nothing. News of a dead player's keys would make the corpse stand up.
	idle := a.keys == (anim.Keys{Run: a.keys.Run}) && a.toldKeys == (anim.Keys{Run: a.toldKeys.Run})
	if !idle && !a.Dead && (a.keys != a.toldKeys || a.jump.standing != a.toldStanding) {
		out = append(out, a.moveToState(echo))
	}
	a.toldKeys, a.toldStanding = a.keys, a.jump.standing
	if a.jumped != nil {
		a.jumped.Echo = echo
		out, a.jumped = append(out, a.jumped), nil
	}
	if !body.OnGround {
		a.toldAirborne = true
		return out
	}
	if a.positionDue || a.toldAirborne || body.Cell != a.told.Cell || body.Position != a.told && now-a.toldAt >= positionEvery {
		a.told, a.toldAt, a.toldAirborne, a.positionDue = body.Position, now, false, false
		out = append(out, &message.AutonomousPosition{Position: body.Position, Echo: echo, Grounded: true})
	}
	return out
}

func (a *Avatar) moveToState(echo message.Echo) *message.MoveToState {
	m := &message.MoveToState{Position: a.Body.Position, Echo: echo, Grounded: a.Body.OnGround, LongJump: a.jump.standing}
	hold := message.HoldNone
	if a.keys.Run {
		m.Hold, hold = message.HoldRun, message.HoldRun
	}
	if a.Stance != 0 && a.Stance != anim.NonCombat {
		m.Stance = 0x80000000 | message.RawCommand(a.Stance)
	}
	key := func(direction int, positive, negative message.RawCommand) message.Key {
		switch {
		case direction > 0:
			return message.Key{Command: positive, Hold: hold, Speed: 1}
		case direction < 0:
			return message.Key{Command: negative, Hold: hold, Speed: 1}
		}
		return message.Key{}
	}
	m.Forward = key(a.keys.Forward, message.RawWalkForward, message.RawWalkBackwards)
	m.Sidestep = key(a.keys.Right, message.RawSideStepRight, message.RawSideStepLeft)
	m.Turn = key(a.keys.TurnRight, message.RawTurnRight, message.RawTurnLeft)
	return m
}

// AtEase reports whether the player stands still, alive and at peace.
func (a *Avatar) AtEase() bool {
	return a.Body.OnGround && !a.Dead && a.keys == anim.Keys{Run: a.keys.Run} && (a.Stance == 0 || a.Stance == anim.NonCombat)
}

// Posing returns what tells a server of a pose.
func (a *Avatar) Posing(pose rules.Pose, stamp uint16, echo message.Echo) *message.MoveToState {
	m := a.moveToState(echo)
	if pose.Held() {
		m.Forward = message.Key{Command: message.RawCommand(pose.Command), Hold: message.HoldNone, Speed: 1}
	} else {
		m.Gestures = []message.Gesture{{Command: message.Command(pose.Command), Stamp: stamp | 0x8000, Speed: 1}}
	}
	return m
}
