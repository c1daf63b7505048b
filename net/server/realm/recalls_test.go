package realm

import (
	"testing"

	"acdream/net/message"
)

func TestOthersSeeARecallAndADeath(t *testing.T) {
	w := newGame(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	seen := func() message.Motion {
		motions := all[*message.UpdateMotion](bob)
		return motions[len(motions)-1].Motion
	}
	alice.do(&message.RecallToLifestone{})
	equal(t, "the gesture", seen().Gestures[0].Command, 0x153)
	w.run(recallTime)
	alice.do(&message.LoginComplete{}).do(&message.Suicide{})
	w.run(dyingTime)
	equal(t, "after dying", seen().Forward.Command, message.CommandDead)
	w.run(deadTime)
	equal(t, "after waking", seen().Forward.Command, message.CommandReady)
}

func TestASpellsRecallFadesThePlayerOutAndNeverIn(t *testing.T) {
	w := newGame(t)
	alice, bob := w.join("Alice").walk(at(110, 100)), w.join("Bob").walk(at(100, 103))
	bob.heard = nil
	alice.heard = nil
	equal(t, "the effect", *one[*message.PlayEffect](alice.say("@recall")), message.PlayEffect{Object: alice.guid, Entry: 0x74, Intensity: 1})
	alice.say("@recall").expect("PlayEffect WeenieError")
	w.run(fadeTime - 2*step)
	bob.expect("PlayEffect")
	w.run(step)
	equal(t, "afterwards", alice.self(), Player{ID: alice.guid, Position: at(100, 100), InPortal: true})
	alice.do(&message.LoginComplete{})
	bob.expect("UpdatePosition SetState UpdatePosition SetState")
}

func TestARecallDoesNotOutlastALogOff(t *testing.T) {
	w := newGame(t)
	c := w.join("Alice").walk(at(101, 100)).do(&message.RecallToLifestone{}).do(&message.LogOff{})
	w.run(step)
	w.Enter(c.guid)
	w.run(recallTime)
	equal(t, "place", c.self().Position, at(101, 100))
}
