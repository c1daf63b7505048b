package visibility

import (
	"slices"
	"testing"
	"time"

	"acdream/actors/world/objects"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/place"
	"acdream/net/message"
)

const (
	street, shop, cellar, abroad id.Cell = 0xA9B40019, 0xA9B40100, 0xA9B40101, 0x10100001

	self, keeper, barrel id.Object = 0x50000001, 0x80000001, 0x80000002
)

// client is a Tracker in a town whose shop has a cellar that is not in its visible list.
type client struct {
	*testing.T
	*Tracker
	table    *objects.Table
	now      time.Duration
	unloaded bool
	sequence message.Sequence
}

func newClient(t *testing.T, start id.Cell) *client {
	c := &client{T: t, table: objects.NewTable()}
	c.Tracker = New(c.table)
	c.hear(&message.PlayerCreate{Object: self})
	c.create(self, start)
	return c
}

func (c *client) rooms(cell id.Cell) *landblock.Cell {
	if c.unloaded {
		return nil
	}
	return &landblock.Cell{ID: cell, SeenOutside: cell == shop}
}

func (c *client) hear(m message.Message) { c.Apply(c.now, m, c.rooms) }

func in(cell id.Cell) place.Position {
	return place.Position{Cell: cell, Frame: geom.At(geom.V(80, 10, 0))}
}

func (c *client) create(guid id.Object, cell id.Cell) {
	c.hear(&message.CreateObject{Object: guid, Physics: message.Physics{Position: in(cell)}})
}

func (c *client) move(guid id.Object, cell id.Cell) {
	c.sequence++
	c.hear(&message.UpdatePosition{Object: guid, Position: in(cell), Sequence: c.sequence})
}

func (c *client) pass(d time.Duration) {
	c.now += d
	c.Tick(c.now)
}

// answer plays a server on which only some objects exist.
func (c *client) answer(existing ...id.Object) {
	for _, question := range c.Questions(c.now, c.rooms) {
		if guid := question.(*message.AskAppearance).Object; guid == self || slices.Contains(existing, guid) {
			c.hear(&message.SetAppearance{Object: guid})
		}
	}
}

func (c *client) expect(others ...id.Object) {
	c.Helper()
	if got := c.table.GUIDs()[1:]; !slices.Equal(got, others) {
		c.Fatalf("at %v the client knows %v, want %v", c.now, got, others)
	}
}

func TestSomeoneWhoGoesDownToTheCellarStaysKnownInTheShop(t *testing.T) {
	c := newClient(t, shop)
	c.create(keeper, shop)
	c.move(keeper, cellar)
	c.pass(time.Minute)
	c.expect(keeper)
	c.move(self, street)
	c.pass(forgetAfter)
	c.expect()
}

func TestAnUpdateRevivesWhatWasForgottenTooSoon(t *testing.T) {
	c := newClient(t, street)
	c.create(keeper, cellar)
	c.hear(&message.CreateObject{Object: barrel, Physics: message.Physics{Parent: message.Attachment{Object: keeper}}})
	c.pass(forgetAfter)
	c.expect()
	c.move(keeper, cellar) // as from ACE before its next heartbeat
	c.expect()
	c.pass(time.Minute)
	c.hear(&message.UpdateMotion{Object: keeper, Sequence: 1})
	c.expect(keeper, barrel)
}

func TestARoomThatHasYetToLoadForgetsNothing(t *testing.T) {
	c := newClient(t, street)
	c.unloaded = true
	c.create(keeper, cellar)
	c.pass(time.Minute)
	c.expect(keeper)
	c.unloaded = false
	c.Loaded(c.now, cellar.Landblock(), c.rooms)
	c.pass(forgetAfter)
	c.expect()
}

func TestADeleteThatOvertakesItsCreateHolds(t *testing.T) {
	c := newClient(t, street)
	for _, guid := range []id.Object{keeper, barrel} {
		c.hear(&message.DeleteObject{Object: guid})
		c.create(guid, street)
	}
	c.expect()
	c.answer(keeper) // ACE shows a cloaked player with the same two messages
	c.expect(keeper)
	c.hear(&message.CreateObject{Object: barrel, Physics: message.Physics{Position: in(street), Sequences: message.Sequences{Instance: 1}}})
	c.create(barrel, street) // its earlier life, later still
	c.expect(keeper, barrel)
}

func TestNearTheMarkTheServersAnswersDecideAndNotTheClock(t *testing.T) {
	for _, trip := range []struct {
		away     time.Duration
		existing []id.Object
	}{{22 * time.Second, nil}, {22 * time.Second, []id.Object{barrel}}, {33 * time.Second, nil}, {33 * time.Second, []id.Object{barrel}}} {
		c := newClient(t, street)
		c.create(barrel, street)
		c.move(self, abroad)
		c.pass(trip.away)
		c.move(self, street)
		c.pass(CreateDelay)
		c.answer(trip.existing...)
		c.expect(trip.existing...)
		if c.Unsure() {
			t.Errorf("after %v it is still unsure", trip.away)
		}
	}
}

func TestAServerThatNeverAnswersLeavesItToTheClock(t *testing.T) {
	for away, want := range map[time.Duration][]id.Object{24 * time.Second: {barrel}, 27 * time.Second: {}} {
		c := newClient(t, street)
		c.create(barrel, street)
		c.move(self, abroad)
		c.pass(away)
		c.move(self, street)
		for range 20 {
			c.pass(time.Second)
			c.Questions(c.now, c.rooms)
		}
		c.expect(want...)
		if c.Unsure() {
			t.Errorf("after %v it is still unsure", away)
		}
	}
}
