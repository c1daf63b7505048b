package realm

import (
	"testing"

	"acdream/content/place"
	"acdream/net/message"
)

func TestTeleloc(t *testing.T) {
	w := newGame(t)
	c := w.join("Alice")
	heard := c.say("@teleloc 0xA9B40001 [84 7 -3] 1 0 0 0").expect("PlayerTeleport UpdatePosition SetState UpdatePosition")
	last := heard[3].(*message.UpdatePosition)
	equal(t, "place, on the ground and in the right cell", last.Position, at(84, 7))
	equal(t, "sequences", [3]message.Sequence{heard[0].(*message.PlayerTeleport).Sequence, last.Teleport, last.Sequence}, [3]message.Sequence{1, 1, 2})
	equal(t, "state", heard[2].(*message.SetState).State, stateInPortal)
	c.walk(at(100, 100)).expect("")
	c.do(&message.LoginComplete{}).expect("SetState")
	c.walk(at(900, 100)).walk(place.Position{Cell: town.Cell(0x41)}).expect("")
	c.say("@teleloc nowhere").say("@dance").expect("SystemText SystemText")
	c.say("@help").expectLines(help...)
	c.say("@who").expectLines("In the world: Alice.")
	equal(t, "home", c.say("@home").self(), Player{ID: firstPlayerID, Position: at(100, 100), InPortal: true})
}

func TestFogReachesEveryoneAndThoseWhoComeLater(t *testing.T) {
	w := newGame(t)
	alice, bob := w.join("Alice"), w.join("Bob")
	for _, c := range []struct {
		choice string
		want   uint32
	}{{"redfog", 1}, {"", 0}, {" 6", 6}} {
		alice.say("@setglobalenviron " + c.choice)
		equal(t, c.choice, bob.expect("Environment")[0].(*message.Environment).Change, c.want)
	}
	alice.heard = nil
	for _, choice := range []string{"BlackFog2", "list", "7", "-1"} {
		alice.say("@setglobalenviron " + choice).expect("SystemText")
	}
	equal(t, "on entry", one[*message.Environment](w.enter("Carol")).Change, 6)
}
