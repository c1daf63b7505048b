package realm

import (
	"testing"

	"acdream/content/geom"
	"acdream/content/rules"
	"acdream/net/message"
)

func TestPlayersSeeAndHearEachOther(t *testing.T) {
	w := newGame(t)
	alice := w.join("Alice")
	bob := w.enter("Bob").do(&message.LoginComplete{})
	bob.expectCreates("Alice", "Bob")
	alice.expect("CreateObject SetState")

	alice.do(&message.MoveToState{
		Hold: message.HoldRun, Position: at(101, 100), Grounded: true,
		Forward: message.Key{Command: message.RawWalkForward, Speed: 1}, Turn: message.Key{Command: message.RawTurnLeft, Speed: 1},
	})
	alice.do(&message.Jump{Velocity: geom.V(0, 1, 4), Position: at(101, 100)})
	for _, c := range []*client{alice, bob} {
		m := c.expect("UpdateMotion UpdatePosition UpdateVector")[0].(*message.UpdateMotion)
		equal(t, "motion", [2]message.Drive{m.Motion.Forward, m.Motion.Turn}, [2]message.Drive{{Command: message.CommandRunForward, Speed: rules.Mobility{Run: 100}.RunRate()}, {Command: message.CommandTurnRight, Speed: -1.5}})
		equal(t, "an echo", m.Motion.Autonomous && m.Sequence == 1 && m.ServerControl == 0, true)
	}
	alice.say("hello").do(&message.Emote{Text: "bows"})
	bob.expectLines(`Alice says, "hello"`, "Alice bows")
	alice.walk(at(197, 100)).heard = nil
	alice.say("far").do(&message.Tell{To: "BOB", Text: "psst"}).do(&message.Tell{To: "Carol"})
	alice.expectLines(`Alice says, "far"`, `You tell Bob, "psst"`, "That person is not online.")
	bob.expectLines(`Alice tells you, "psst"`)
	alice.do(&message.LogOff{})
	bob.expect("UpdateMotion DeleteObject")
}
