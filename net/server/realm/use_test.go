package realm

import (
	"testing"
	"time"

	"acdream/net/message"
)

func TestDoor(t *testing.T) {
	w := newGame(t, Object{Name: "Door", Position: at(110, 100), Door: true})
	c := w.join("Alice")
	use := &message.Use{Object: firstDynamicID}
	swings := func(kinds string, to message.Command) {
		t.Helper()
		equal(t, "motion", one[*message.UpdateMotion](c).Motion.Forward.Command, to)
		equal(t, "ethereal", one[*message.SetState](c).State&message.StateEthereal != 0, to == message.CommandOn)
		c.expect(kinds)
	}
	equal(t, "order", one[*message.UpdateMotion](c.do(use)).Motion.Type, message.MotionMoveToObject)
	w.run(approachTime)
	equal(t, "a use that timed out", one[*message.UseDone](c).Notice, 0)
	c.expect("UpdateMotion UseDone")

	c.do(use).expect("UpdateMotion")
	c.do(&message.Jump{}).expect("UseDone UpdateVector")
	c.do(use).expect("UpdateMotion")
	c.do(&message.MoveToState{Position: at(100, 100)}).expect("UseDone UpdateMotion UpdatePosition")

	c.do(use).expect("UpdateMotion")
	// Reach is 2 m and both radii, in three dimensions.
	below := at(106.7, 100)
	below.Origin.Z = -1
	c.walk(below)
	w.run(time.Second)
	c.expect("UpdatePosition")
	c.walk(at(106.7, 100))
	w.run(approachPoll)
	swings("UpdatePosition UseDone UpdateMotion SetState", message.CommandOn)
	for _, to := range []message.Command{message.CommandOff, message.CommandOn} {
		equal(t, "order", one[*message.UpdateMotion](c.walk(at(107, 100)).do(use)).Motion.Type, message.MotionTurnToObject)
		c.heard = nil
		w.run(2 * time.Second)
		swings("UseDone UpdateMotion SetState", to)
	}
	w.run(doorOpenTime)
	swings("UpdateMotion SetState", message.CommandOff)
	equal(t, "a use of nothing", one[*message.UseDone](c.do(&message.Use{Object: 5})).Notice, 0)
}

func TestPortal(t *testing.T) {
	w := newGame(t, Object{Name: "Portal", Position: at(103, 100), Portal: new(in(hall))})
	c := w.join("Alice")
	equal(t, "order", one[*message.UpdateMotion](c.do(&message.Use{Object: firstDynamicID})).Motion.Type, message.MotionMoveToPosition)
	c.walk(at(101.7, 100))
	w.run(approachPoll)
	equal(t, "after use", c.self().Position.Cell, hall)
	equal(t, "after passing by", c.teleport(at(100, 102)).walk(at(107, 102)).self().Position, at(107, 102))
	equal(t, "after leaving it", c.teleport(at(103, 100)).walk(at(107, 100)).self().Position, at(107, 100))
	equal(t, "after running through", c.walk(at(100, 100)).self().Position.Cell, hall)
}
