package server

import (
	"testing"

	"acdream/net/message"
)

func TestOthersSeeARecallAndADeath(t *testing.T) {
	w := newWorld(t, Config{})
	alice, bob := w.join("alice"), w.join("bob")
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
