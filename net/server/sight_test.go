package server

import (
	"testing"
	"time"

	"acdream/content/place"
	"acdream/net/message"
)

func thing(name string, where place.Position) Object { return Object{Name: name, Position: where} }

func TestFirstSightIsNearAndThenDistanceDoesNotMatter(t *testing.T) {
	w := newWorld(t, Config{}, thing("near", at(212, 100)), thing("far", at(213, 100)))
	c := w.enter("alice").do(&message.LoginComplete{})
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
	w := newWorld(t, Config{}, thing("well", at(90, 90)), thing("counter", in(shop)), thing("barrel", in(cellar)),
		thing("torch", in(hall)), thing("rat", in(passage)), thing("tomb", in(crypt)))
	c := w.join("alice")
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
	w := newWorld(t, Config{}, thing("well", at(90, 90)), corpse)
	c := w.join("alice")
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
	w.run(step)
	c.expect("")
	c.teleport(at(100, 100)).expectCreates("well")
}

func TestAnObjectComesAndGoes(t *testing.T) {
	w := newWorld(t, Config{}, thing("cart", at(900, 100)))
	c := w.join("alice")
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
