package server

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"go.uber.org/goleak"

	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/record"
	"acdream/content/sky"
	"acdream/content/worldgen"
	"acdream/net/message"
	"acdream/net/server/island"
	"acdream/net/transport"
	"acdream/net/udp"
	"acdream/tests/fixture"
)

func configOf(t *testing.T, dir string) (Config, *dat.Set) {
	set := fixture.Open(t, dir)
	config, err := ConfigFor(set, nil)
	must(t, err)
	return config, set
}

func TestOtherDats(t *testing.T) {
	config, set := configOf(t, fixture.World(t))
	region, err := record.ReadRegion(set)
	must(t, err)
	_, hour := sky.Date(region, config.Clock)
	equal(t, "time of day", hour.String(), "09:00")

	c := newWorld(t, config).join("alice")
	equal(t, "start", c.self().Position.Cell, 0xA9B40019)
	equal(t, "ground", geom.Abs(c.say("@teleloc 42.1N, 33.6E").self().Position.Origin.Z-61.514) < 0.01, true)
	equal(t, "room", c.say("@teleloc A9B4 107.3 102.3 62.5").self().Position.Cell, 0xA9B40100)
	equal(t, "dungeon", c.say("@teleloc 01DF").self().Position.Cell.Interior(), true)
	equal(t, "open sea", c.say("@teleloc 1010").self().Position.Cell.Landblock(), 0x1010)
}

func TestTheBuiltInWorldLivesAndRepeats(t *testing.T) {
	dir := t.TempDir()
	must(t, worldgen.Generate(t.Context(), dir, worldgen.Options{}))
	config, _ := configOf(t, dir)
	atlas := worldgen.NewAtlas(0)
	config.Population = island.Population(atlas)

	tour := func() (sent []byte) {
		w := newWorld(t, config)
		w.lose = func(o Output) bool { sent = append(sent, o.Data...); return false }
		c := w.enter("alice").do(&message.LoginComplete{})
		w.join("bob").say("hello")
		seen := map[string]bool{}
		for _, m := range all[*message.CreateObject](c) {
			seen[m.Weenie.Name] = true
			if m.Weenie.Name == "Lantern" {
				equal(t, "a held lantern is lit", m.Physics.State&message.StateLightingOn != 0, true)
			}
		}
		for _, name := range []string{"Door", "Baker", "Sword", "Lantern", "Sheep", "Portal to the Vault", "Bob"} {
			equal(t, name+" is seen from the start", seen[name], true)
		}
		for _, portal := range atlas.Portals {
			before := portal.At
			before.Origin.X += 2
			c.teleport(before)
			if !portal.At.Cell.Interior() { // where the Warden would not let her wait
				w.run(20 * time.Second)
			}
			equal(t, portal.Name, c.walk(portal.At).self().Position.Cell, portal.Destination.Cell)
		}
		strolls := 0
		for _, m := range all[*message.UpdatePosition](c) {
			if m.Object >= firstDynamicID {
				strolls++
				spot := m.Position.Place()
				spot.OnGround = true
				ground := config.Land.Resolve(spot)
				equal(t, "a stroller is outdoors and on the ground", !ground.Cell.Interior() && geom.Abs(ground.Origin.Z-m.Position.Origin.Z) < 0.05, true)
			}
		}
		equal(t, "there were strolls", strolls > 100, true)
		return sent
	}
	first := tour()
	equal(t, "the same bytes again", bytes.Equal(first, tour()), true)
}

func TestRunner(t *testing.T) {
	defer goleak.VerifyNone(t)
	r, err := Start(t.Context(), Config{}, udp.Address{}, udp.Faults{})
	must(t, err)
	equal(t, "host", r.Address().Host, "127.0.0.1")
	socket, err := udp.Dial(t.Context(), r.Address(), "secret", udp.Faults{})
	must(t, err)
	defer time.AfterFunc(time.Minute, func() { _ = socket.Close() }).Stop()

	c := &client{w: &world{t: t}, conn: transport.Dial(0, "alice")}
	until := func(done func() bool) {
		for !done() {
			for _, d := range c.conn.Flush(0) {
				must(t, socket.Send(d))
			}
			data, err := socket.Receive()
			must(t, err)
			c.receive(0, data)
		}
	}
	until(func() bool { return len(c.heard) == 3 })
	c.expect("DatInterrogation CharacterList ServerName")
	var accounts int
	must(t, r.Do(func(s *Server) { accounts = len(s.accounts) }))
	equal(t, "accounts", accounts, 1)

	must(t, r.Close())
	until(func() bool { return errors.Is(c.conn.Err(), transport.ErrPeerLeft) })
	must(t, errors.Join(r.Close(), socket.Close()))
	equal(t, "after Close", r.Do(func(*Server) {}), ErrStopped)
}
