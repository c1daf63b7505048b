package realm

import (
	"slices"
	"testing"
	"time"

	"acdream/content/place"
	"acdream/net/message"
)

var baker = Object{Name: "Baker", Position: at(108, 100), Life: &Life{
	Route: []place.Position{at(108, 130)}, Pace: 4, Lines: []string{"Bread!", "Buns!"},
	Wields: []Wielded{{Name: "Peel", Location: 1, Placement: 1}},
}}

func TestTownsperson(t *testing.T) {
	w := newGame(t, baker)
	w.run(time.Minute)
	equal(t, "timers with nobody there", w.world.timers.Len(), 0)
	c := w.enter("Alice")
	held := all[*message.CreateObject](c)[2]
	equal(t, "holder", held.Physics.Parent, message.Attachment{Object: firstDynamicID, Location: 1})
	c.do(&message.LoginComplete{}).expectKnown("Baker", "Peel")

	c.heard = nil
	c.say("hello").do(&message.Tell{To: "baker", Text: "hi"}).walk(at(106, 100)).do(&message.Use{Object: firstDynamicID})
	w.run(4 * time.Second)
	greetings := slices.DeleteFunc(all[*message.UpdateMotion](c), func(m *message.UpdateMotion) bool { return m.Object == firstPlayerID })
	equal(t, "turn", greetings[0].Motion.Goal.Target, firstPlayerID)
	equal(t, "gesture", greetings[len(greetings)-1].Motion.Gestures[0].Command, gestureWave)
	c.expectLines(`Alice says, "hello"`, `Baker says, "Bread!"`, `You tell Baker, "hi"`, `Baker tells you, "Buns!"`, `Baker tells you, "Bread!"`)
	w.run(attentionSpan + 16*time.Second)
	motions, positions := all[*message.UpdateMotion](c), all[*message.UpdatePosition](c)
	equal(t, "goal", motions[0].Motion.Goal.Origin, at(108, 130).Origin)
	equal(t, "at the end", motions[1].Motion.Forward.Command, message.CommandReady)
	equal(t, "positions on 30 m at 2 m/s", len(positions), 15)
	equal(t, "last cell", positions[14].Position.Cell, at(108, 130).Cell)

	c.heard = nil
	must(t, w.Delete(firstDynamicID))
	w.run(time.Minute)
	c.expect("DeleteObject DeleteObject")
}
