package realm

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/server/internal/heard"
)

const (
	step = 100 * time.Millisecond

	town, dungeon        id.Landblock = 0xA9B4, 0x01DF
	shop, cellar         id.Cell      = 0xA9B40100, 0xA9B40101
	hall, passage, crypt id.Cell      = 0x01DF0100, 0x01DF0101, 0x01DF0102
)

// testLand is a plain with a shop over a cellar, and a dungeon of three rooms in a row.
type testLand struct{ flatLand }

func (testLand) Sealed(b id.Landblock) bool { return b == dungeon }

func (testLand) Room(c id.Cell) Room {
	return map[id.Cell]Room{
		shop: {true, []id.Cell{cellar}}, cellar: {false, []id.Cell{shop}},
		hall: {false, []id.Cell{passage}}, passage: {false, []id.Cell{hall, crypt}}, crypt: {false, []id.Cell{passage}},
	}[c]
}

// at returns the outdoor position that is so many metres from the town's corner.
func at(x, y float32) place.Position { return place.Outdoors(town, geom.At(geom.V(x, y, 0))) }

func in(cell id.Cell) place.Position {
	return place.Position{Cell: cell, Frame: geom.At(geom.V(100, 110, 0))}
}

// game is a realm and its clients, on logical time. It implements Clients.
type game struct {
	*Realm
	t       testing.TB
	clients []*client // in order of guid
}

func newGame(t testing.TB, objects ...Object) *game {
	t.Helper()
	w := &game{t: t}
	var err error
	w.Realm, err = New(Config{Land: testLand{}, Population: Population{Start: at(100, 100), Objects: objects}}, rand.New(rand.NewPCG(0, 0)), w)
	must(t, err)
	return w
}

// Send puts each message through its layout, so that a test sees only what a client could.
func (w *game) Send(to id.Object, m message.Message) {
	queue, data, err := new(message.Encoder).Encode(m)
	must(w.t, err)
	m, err = message.DecodeFromServer(data)
	must(w.t, err)
	if c := w.clients[to-firstPlayerID]; !c.left {
		c.sent = append(c.sent, sent{queue, m})
	}
}

func (w *game) Broadcast(to []id.Object, m message.Message) {
	for _, each := range to {
		w.Send(each, m)
	}
}

func (w *game) Left(character id.Object) { w.clients[character-firstPlayerID].left = true }

func (w *game) Now() time.Duration { return w.world.now() }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (w *game) run(d time.Duration) {
	for end := w.Now() + d; w.Now() < end; {
		w.step(func() {})
	}
}

// step lets a step pass, acts, and delivers what was sent a queue at a time, as the server does.
func (w *game) step(act func()) {
	w.Advance(w.Now() + step)
	act()
	w.Advance(w.Now())
	for _, c := range w.clients {
		slices.SortStableFunc(c.sent, func(a, b sent) int { return cmp.Compare(a.queue, b.queue) })
		for _, s := range c.sent {
			c.heard = append(c.heard, s.message)
		}
		c.sent = nil
	}
}

type sent struct {
	queue   packet.Queue
	message message.Message
}

// client is a character, and a list of what it has heard.
type client struct {
	w     *game
	guid  id.Object
	name  string
	sent  []sent
	heard []message.Message
	left  bool
}

// enter returns a client that is still in portal space.
func (w *game) enter(name string) *client {
	c := &client{w: w, guid: w.AddCharacter(name), name: name}
	w.clients = append(w.clients, c)
	w.step(func() { w.Enter(c.guid) })
	return c
}

// join returns a client that stands in the world, and has heard nothing.
func (w *game) join(name string) *client {
	c := w.enter(name).do(&message.LoginComplete{})
	c.heard = nil
	return c
}

func (c *client) do(m message.Message) *client {
	c.w.step(func() { c.w.Handle(c.guid, m) })
	return c
}

func (c *client) walk(to place.Position) *client {
	return c.do(&message.AutonomousPosition{Position: to, Grounded: true})
}

func (c *client) say(line string) *client { return c.do(&message.Talk{Text: line}) }

func (c *client) teleport(to place.Position) *client {
	must(c.w.t, c.w.Teleport(c.name, to))
	return c.do(&message.LoginComplete{})
}

func (c *client) self() Player {
	p, _ := c.w.Player(c.name)
	return p
}

func (c *client) String() string { return fmt.Sprintf("%s at %v", c.name, c.w.Now()) }

// expect checks the kinds of all that has been heard since the last check, and returns it.
func (c *client) expect(kinds string) []message.Message {
	c.w.t.Helper()
	return heard.Take(c.w.t, c, &c.heard, kinds)
}

// expectCreates checks the names, sorted, of the objects that have been sent since the last check.
func (c *client) expectCreates(names ...string) {
	c.w.t.Helper()
	var got []string
	for _, m := range all[*message.CreateObject](c) {
		got = append(got, m.Weenie.Name)
	}
	slices.Sort(got)
	if !slices.Equal(got, names) {
		c.w.t.Fatalf("at %v %s was sent %q, want %q", c.w.Now(), c.name, got, names)
	}
	c.heard = nil
}

// expectKnown checks the names, sorted, of what the server believes that the client knows.
func (c *client) expectKnown(names ...string) {
	c.w.t.Helper()
	var got []string
	for _, k := range c.w.Known(c.name) {
		got = append(got, c.w.world.byID[k.ID].Name)
	}
	slices.Sort(got)
	if !slices.Equal(got, names) {
		c.w.t.Fatalf("at %v %s knows %q, want %q", c.w.Now(), c.name, got, names)
	}
}

func (c *client) expectLines(lines ...string) {
	c.w.t.Helper()
	var got []string
	for _, m := range all[message.Chat](c) {
		if m.Line() != "" {
			got = append(got, m.Line())
		}
	}
	if !slices.Equal(got, lines) {
		c.w.t.Fatalf("%s read %q, want %q", c.name, got, lines)
	}
	c.heard = nil
}

func all[T message.Message](c *client) []T { return heard.All[T](c.heard) }

func one[T message.Message](c *client) T {
	c.w.t.Helper()
	return heard.One[T](c.w.t, c.name, c.heard)
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
