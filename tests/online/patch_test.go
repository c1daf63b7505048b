package online

import (
	"fmt"
	"maps"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"acdream/actors/msg"
	"acdream/actors/roles"
	"acdream/content/place"
	"acdream/net/server"
	"acdream/net/server/realm"
	"acdream/render/scene"
	"acdream/tests/fixture"
	"acdream/tests/worlds"
)

// hold follows what the renderer holds, by the hash of each thing.
func (p *player) hold(change scene.Apply) {
	switch c := change.(type) {
	case scene.Upload:
		p.held[c.Key.String()] = 0
		if c.Mesh != nil {
			p.held[c.Key.String()] = c.Mesh.Hash
		} else if c.Texture != nil {
			p.held[c.Key.String()] = c.Texture.Hash
		}
	case scene.Free:
		delete(p.held, c.Key.String())
	case scene.Put:
		p.held[fmt.Sprint("landblock ", c.Block.ID)] = c.Block.Hash
	case scene.Drop:
		delete(p.held, fmt.Sprint("landblock ", c.ID))
	}
}

func TestPatches(t *testing.T) {
	players, servers := worlds.Patched(t, fixture.World(t))
	older, newer := worlds.Open(t, players), worlds.Open(t, servers)
	dungeon, eastOfTown := spot(0x01DF0100, 2, -40, 0), spot(0xAAB40005, 4, 96, 58)
	start := func(t *testing.T, at place.Position) *network {
		older.PatchDir = t.TempDir()
		return newNetwork(t, newer, realm.Population{Start: at}, func(c *server.Config) { c.PatchFrom = newer.DATs })
	}
	join := func(r *network, content *roles.Content, account string) *player {
		r.content = content
		return r.join(account)
	}
	// What a client with the server's own DATs and pak holds is the right answer.
	expectSame := func(model, p *player, tour ...place.Position) {
		p.Helper()
		for _, to := range tour {
			model.goTo(to)
			p.goTo(to)
			p.pass(time.Second)
			if diff := cmp.Diff(model.held, p.held); diff != "" || len(p.held) < 5 {
				p.Fatalf("in %v, of %d things (-want +got):\n%s", to.Cell, len(p.held), diff)
			}
		}
	}

	t.Run("older DATs come to show what the server's do, and are patched once", func(t *testing.T) {
		r := start(t, square)
		model, first := join(r, newer, "model"), join(r, older, "first")
		expectSame(model, first, dungeon, square, eastOfTown)
		second := join(r, older, "second")
		expectSame(model, second, dungeon, square, eastOfTown)
		if model.kept != 0 || first.kept == 0 || second.kept != 0 {
			t.Errorf("the three logins kept %d, %d and %d changes", model.kept, first.kept, second.kept)
		}
	})
	t.Run("portal space lasts until the place has come", func(t *testing.T) {
		for _, at := range []place.Position{dungeon, eastOfTown} {
			r := start(t, at)
			model := join(r, newer, "model")
			r.content, r.lag = older, 200*time.Millisecond
			p := r.connect("patched")
			p.do("face 0") // which waits for the arrival, and for nothing else
			if name := fmt.Sprint("landblock ", at.Cell.Landblock()); p.held[name] != model.held[name] || p.report().Player.Cell != at.Cell {
				t.Errorf("the player came to %v in %v before the server's landblock", p.report().Player.Cell, at.Cell)
			}
		}
	})
	t.Run("a server that has dropped its patches is joined without them", func(t *testing.T) {
		p := join(start(t, square), older, "one")
		patched := maps.Clone(p.held)
		p.check(p.sim.Input(msg.Control, msg.Session, msg.LogOff{Disconnect: true}))
		p.pass(time.Second)
		p.server = newNetwork(t, older, realm.Population{Start: square}).server
		p.logIn()
		p.do("settle")
		model := p.join("model")
		if expectSame(model, p, square); maps.Equal(patched, p.held) || model.kept != 0 {
			t.Errorf("the patches made no difference, or the next login kept %d changes", model.kept)
		}
	})
	t.Run("a server that does not patch leaves the player in the open sea after a moment", func(t *testing.T) {
		r := newNetwork(t, older, realm.Population{Start: eastOfTown})
		r.atSea = true
		if p := r.join("one"); p.now > 5*time.Second {
			t.Errorf("the arrival took %v", p.now)
		}
	})
}
