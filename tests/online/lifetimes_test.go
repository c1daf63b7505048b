package online

import (
	"slices"
	"testing"
	"time"

	"acdream/actors/msg"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/server/realm"
	"acdream/tests/worlds"
)

func spot(cell id.Cell, x, y, z float32) place.Position {
	return place.Position{Cell: cell, Frame: geom.At(geom.V(x, y, z))}
}

// Each of these has gone wrong in some other client or server.
func TestLifetimes(t *testing.T) {
	content := worlds.Conformance(t)
	shop := spot(0xA9B40101, 108.969, 106.837, 61.6)
	const crate, stranger, corpse, ghost, lodger = 0x80000001, 0x80000002, 0x80000003, 0x80000004, 0x80000005
	start := func(t *testing.T) *player {
		return newNetwork(t, content, realm.Population{Start: square, Objects: []realm.Object{
			{ID: crate, Name: "Table", Look: table, Position: spot(0xA9B4001D, 90, 98, 61.52)},
			{ID: stranger, Name: "Not in the DATs", Look: realm.Look{Setup: 0x02009999}, Position: spot(0xAAB40005, 4, 96, 58)},
			{ID: corpse, Name: "Corpse", Look: table, Position: spot(0xA9B4001D, 92, 104, 61.52), Decay: 4 * time.Minute},
			{ID: ghost, Name: "Ghost", Look: table, Position: spot(0x01DF0100, 2, -40, 0)},
			{ID: lodger, Name: "Lodger", Look: table, Position: spot(0xA9B40101, 105, 105.5, 61.6)},
		}}).join("one")
	}
	expectTown := func(p *player) {
		p.Helper()
		want := []id.Object{p.report().Player.GUID, crate, stranger, corpse, lodger}
		if got := shown(p.agrees()); !slices.Equal(got, want) {
			p.Errorf("%v are shown, want %v", got, want)
		}
	}

	t.Run("a model that is not in the DATs gets a placeholder", func(t *testing.T) {
		p := start(t)
		expectTown(p)
		for _, part := range p.frame.Parts {
			if part.Mesh.Kind == 0 && part.To.Origin == geom.V(196, 96, 58) {
				return
			}
		}
		t.Error("no placeholder stands there")
	})
	t.Run("a teleport within one landblock loses no object", func(t *testing.T) {
		p := start(t)
		p.goTo(spot(0xA9B4001C, 80, 80, 61.52))
		p.pass(time.Minute)
		if expectTown(p); p.report().Player.Cell != 0xA9B4001C {
			t.Errorf("the player is at %+v", p.report().Player)
		}
	})
	t.Run("a teleport between dungeons leaves no ghost", func(t *testing.T) {
		p := start(t)
		p.do("teleport 01DF", "settle")
		if o, _ := p.object(ghost); !o.Shown {
			t.Fatal("the first dungeon's object is not shown")
		}
		p.do("teleport 04A6", "settle")
		if r := p.report(); len(shown(r.Objects)) != 1 || !slices.Equal(r.Landblocks.Resident, []id.Landblock{0x04A6}) {
			t.Errorf("%v are shown in %v", shown(r.Objects), r.Landblocks.Resident)
		}
		if p.pass(30 * time.Second); len(p.agrees()) != 1 {
			t.Error("something is still known")
		}
	})
	t.Run("what is left behind is parked", func(t *testing.T) {
		p := start(t)
		p.goTo(faraway)
		if parked := p.report().Parked; parked != 4 {
			t.Errorf("%d objects are parked", parked)
		}
		p.goTo(square)
		expectTown(p)
	})
	t.Run("a minute inside a shop forgets nothing of the town", func(t *testing.T) {
		p := start(t)
		p.goTo(shop)
		if p.pass(time.Minute); !p.report().Player.Cell.Interior() {
			t.Fatal("the player is not indoors")
		}
		expectTown(p)
	})
	t.Run("a corpse that decayed during five minutes away is gone", func(t *testing.T) {
		p := start(t)
		p.goTo(faraway)
		p.pass(5 * time.Minute)
		p.goTo(square)
		if _, there := p.object(corpse); there || len(shown(p.agrees())) != 4 {
			t.Errorf("the client has %+v", p.report().Objects)
		}
	})
	t.Run("leaving a dungeon loads the whole window", func(t *testing.T) {
		p := start(t)
		p.do("teleport 01DF", "settle")
		if p.goTo(square); len(p.report().Landblocks.Visible) != 25 {
			t.Errorf("%v are visible", p.report().Landblocks.Visible)
		}
	})
	t.Run("a second login on a live account does not loop", func(t *testing.T) {
		first := start(t)
		second := first.connect("one")
		first.pass(time.Minute)
		steps := first.sim.Steps()
		first.pass(time.Second)
		// All that is left of the first is two ticks, a frame and an answer, thirty times.
		if first.state.Phase != msg.Disconnected || first.state.Reason != msg.AccountOnline || first.sim.Steps()-steps > 4*31 {
			t.Errorf("the first client is %+v, and took %d more steps", first.state, first.sim.Steps()-steps)
		}
		if second.state.Phase != msg.InWorld || second.report().Player.InPortalSpace {
			t.Errorf("the second client is %+v", second.state)
		}
	})
}
