package server

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
	"acdream/net/packet"
	"acdream/net/server/internal/heard"
	"acdream/net/server/realm"
	"acdream/net/transport"
)

const (
	step = 100 * time.Millisecond

	town                          id.Landblock = 0xA9B4
	firstPlayerID, firstDynamicID id.Object    = 0x50000001, 0x80000000
)

// at returns the outdoor position that is so many metres from the town's corner.
func at(x, y float32) place.Position { return place.Outdoors(town, geom.At(geom.V(x, y, 0))) }

var testDats = []message.DatVersion{{File: message.DatPortal, Iteration: 7}}

// world is a server and its clients, on logical time.
type world struct {
	*Server
	t       testing.TB
	clients []*client
	// lose, if set, sees each of the server's datagrams, and says whether it is lost.
	lose func(Output) bool
}

func newWorld(t testing.TB, config Config, objects ...realm.Object) *world {
	t.Helper()
	if config.Land == nil {
		config.Dats, config.Population = testDats, realm.Population{Start: at(100, 100), Objects: objects}
	}
	s, err := New(config)
	must(t, err)
	return &world{Server: s, t: t}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run lets time pass. Datagrams take none, so a request is answered within its step.
func (w *world) run(d time.Duration) {
	for end := w.Now() + d; w.Now() < end; {
		now := w.Now() + step
		for busy := true; busy; {
			for _, c := range w.clients {
				c.flush(now)
			}
			out := w.Tick(now)
			for _, o := range out {
				if w.lose == nil || !w.lose(o) {
					w.clients[o.To.Port()].receive(now, o.Data)
				}
			}
			busy = len(out) > 0
		}
	}
}

// client is the transport, and a list of what it has heard.
type client struct {
	w                 *world
	address           netip.AddrPort
	account, password string
	conn              *transport.Conn
	encoder           message.Encoder
	heard             []message.Message
	silent            bool
}

func (w *world) dial(account, password string) *client {
	address := netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), uint16(len(w.clients)))
	c := &client{w: w, address: address, account: account, password: password, conn: transport.Dial(w.Now(), account)}
	w.clients = append(w.clients, c)
	return c
}

func (w *world) login(account, password string) *client {
	c := w.dial(account, password)
	w.run(step)
	return c
}

// enter returns a client that is still in portal space.
func (w *world) enter(account string) *client {
	w.t.Helper()
	c := w.login(account, "secret")
	list := one[*message.CharacterList](c)
	c.heard = nil
	return c.do(&message.EnterWorld{Character: list.Characters[0].ID, Account: list.Account})
}

// join returns a client that stands in the world, and has heard nothing.
func (w *world) join(account string) *client {
	w.t.Helper()
	c := w.enter(account).do(&message.LoginComplete{})
	c.heard = nil
	return c
}

func (c *client) flush(now time.Duration) {
	for _, d := range c.conn.Flush(now) {
		if packet.IsLogin(d.Data) {
			p, err := packet.Parse(d.Data)
			must(c.w.t, err)
			p.Login.Password = packet.Password(c.password)
			d.Data = p.Bytes()
		}
		if !c.silent {
			c.w.Receive(now, c.address, d)
		}
	}
}

func (c *client) receive(now time.Duration, data []byte) {
	c.conn.Receive(now, data)
	for m, ok := c.conn.Next(); ok; m, ok = c.conn.Next() {
		decoded, err := message.DecodeFromServer(m.Data)
		must(c.w.t, err)
		c.heard = append(c.heard, decoded)
	}
}

func (c *client) do(m message.Message) *client {
	c.w.t.Helper()
	queue, data, err := c.encoder.Encode(m)
	must(c.w.t, err)
	must(c.w.t, c.conn.Send(queue, data))
	c.w.run(step)
	return c
}

func (c *client) walk(to place.Position) *client {
	return c.do(&message.AutonomousPosition{Position: to, Grounded: true})
}

func (c *client) say(line string) *client { return c.do(&message.Talk{Text: line}) }

func (c *client) teleport(to place.Position) *client {
	must(c.w.t, c.w.Realm.Teleport(c.account, to))
	return c.do(&message.LoginComplete{})
}

func (c *client) self() realm.Player {
	p, _ := c.w.Realm.Player(c.account)
	return p
}

func (c *client) String() string { return fmt.Sprintf("%s at %v", c.account, c.w.Now()) }

// expect checks the kinds of all that has been heard since the last check, and returns it.
func (c *client) expect(kinds string) []message.Message {
	c.w.t.Helper()
	return heard.Take(c.w.t, c, &c.heard, kinds)
}

func all[T message.Message](c *client) []T { return heard.All[T](c.heard) }

func one[T message.Message](c *client) T {
	c.w.t.Helper()
	return heard.One[T](c.w.t, c.account, c.heard)
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
