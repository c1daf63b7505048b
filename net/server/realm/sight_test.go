package realm

import (
	"testing"
	"time"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

func thing(name string, where place.Position) Object { return Object{Name: name, Position: where} }

func TestFirstSightIsNearAndThenDistanceDoesNotMatter(t *testing.T) {
	w := newGame(t, thing("near", at(212, 100)), thing("far", at(213, 100)))
	c := w.enter("Alice").do(&message.LoginComplete{})
	c.expectCreates("Alice", "near")
	c.walk(at(119, 100)).expectCreates() // nearer, but in the same cell
	c.walk(at(121, 100)).expectCreates("far")
	c.walk(at(1, 100))
	w.run(time.Minute)
	c.expectKnown("far", "near")
	c.walk(at(-1, 100)) // two landblocks from them
	w.run(ForgetAfter)
	c.expectKnown()
}

func TestRooms(t *testing.T) {
	w := newGame(t, thing("well", at(90, 90)), thing("counter", in(shop)), thing("barrel", in(cellar)),
		thing("torch", in(hall)), thing("rat", in(passage)), thing("tomb", in(crypt)))
	c := w.join("Alice")
	for _, stop := range []struct {
		where place.Position
		knows []string
	}{
		{at(100, 100), []string{"counter", "well"}},
		{in(shop), []string{"barrel", "counter", "well"}},
		{in(cellar), []string{"barrel", "counter"}},
		{in(hall), []string{"rat", "torch"}},
		{in(passage), []string{"rat", "tomb", "torch"}},
	} {
		c.teleport(stop.where)
		w.run(time.Minute)
		c.expectKnown(stop.knows...)
	}
	equal(t, "deletes", len(all[*message.DeleteObject](c)), 0)
}

func TestTheTwentyFiveSeconds(t *testing.T) {
	corpse := thing("corpse", at(95, 95))
	corpse.Decay = 40 * time.Second
	w := newGame(t, thing("well", at(90, 90)), corpse)
	c := w.join("Alice")
	c.teleport(in(hall))
	w.run(ForgetAfter - 2*step)
	equal(t, "when it would be forgotten", w.Known("alice")[0].ForgetAt, w.Now()+step)
	c.teleport(at(100, 100)).expectCreates()

	c.teleport(in(crypt)).heard = nil
	must(t, w.Move(firstDynamicID, at(91, 90)))
	w.run(ForgetAfter - 2*step)
	c.expect("UpdatePosition DeleteObject") // what is out of view is still kept up to date
	c.expectKnown("well")
	w.run(step)
	c.expectKnown()
	must(t, w.Move(firstDynamicID, at(92, 90)))
	w.run(heartbeat)
	c.expect("UpdatePosition") // until the heartbeat has cleared it out
	must(t, w.Move(firstDynamicID, at(93, 90)))
	w.run(step)
	c.expect("")
	c.teleport(at(100, 100))
	w.run(CreateDelay)
	c.expectCreates("well")
}

func TestAfterATeleportCreatesComeASecondLateAndDeletesDoNot(t *testing.T) {
	w := newGame(t, thing("torch", in(hall)), thing("rat", in(passage)))
	c := w.join("Alice").teleport(in(hall))
	c.expectCreates()
	must(t, w.Delete(firstDynamicID+1))
	_, err := w.Create(thing("bones", in(passage)))
	must(t, err)
	w.run(CreateDelay - 2*step)
	equal(t, "held back", w.DelayedCreates(c.guid), 3)
	c.expect("DeleteObject")
	w.run(step)
	c.expectCreates("rat", "torch")
	w.run(step)
	c.expectCreates("bones")
}

func TestARoomThatIsSeenFromOutsideFollowsWhatMovesOutOfItsSight(t *testing.T) {
	const deepCellar = cellar + 1 // in no room's visible list
	w := newGame(t, thing("keeper", in(shop)))
	c := w.join("Alice").teleport(in(shop))
	must(t, w.Move(firstDynamicID, in(deepCellar)))
	w.run(time.Minute)
	c.expectKnown("keeper")
	c.walk(at(100, 100)).walk(in(shop))
	w.run(ForgetAfter)
	c.expectKnown()
}

func TestAQuestionIsAnsweredOnlyAboutWhatExistsAndIsNearOrKnown(t *testing.T) {
	w := newGame(t, thing("well", at(90, 90)), thing("untold", at(300, 90)), thing("far", at(900, 90)), thing("gone", at(90, 90)))
	c := w.join("Alice")
	must(t, w.Delete(firstDynamicID+3))
	w.run(step)
	c.heard = nil
	for i, answer := range []string{"SetAppearance", "SetAppearance", "", ""} {
		c.do(&message.AskAppearance{Object: firstDynamicID + id.Object(i)}).expect(answer)
	}
	c.do(&message.AskAppearance{Object: c.self().ID}).expect("SetAppearance")
}

func TestAnObjectComesAndGoes(t *testing.T) {
	w := newGame(t, thing("cart", at(900, 100)))
	c := w.join("Alice")
	for _, leg := range []struct {
		to    place.Position
		heard string
	}{{at(110, 100), "CreateObject"}, {at(900, 100), "UpdatePosition"}, {at(380, 100), "UpdatePosition"}} {
		must(t, w.Move(firstDynamicID, leg.to))
		w.run(10 * time.Second)
		c.expect(leg.heard)
	}
	w.run(time.Minute)
	c.expectKnown("cart")
	must(t, w.Move(firstDynamicID, in(cellar)))
	w.run(ForgetAfter)
	c.expectKnown()
}
