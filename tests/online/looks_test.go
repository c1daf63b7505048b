package online

import (
	"slices"
	"testing"
	"time"

	"acdream/content/geom"
	"acdream/content/worldgen"
	"acdream/net/server/island"
	"acdream/render/scene"
	"acdream/tests/worlds"
)

func TestWhatAPlayerSeesInTheBuiltInWorld(t *testing.T) {
	content := worlds.BuiltIn(t)
	join := func(t *testing.T) *player {
		return newNetwork(t, content, island.Population(worldgen.NewAtlas(0))).join("alice")
	}

	t.Run("the body is back after a recall spell", func(t *testing.T) {
		alice := join(t)
		alice.pass(2 * time.Second)
		shownParts := func() (count int) {
			self := alice.report().Player.Position
			at := geom.V(self[0], self[1], self[2])
			for _, part := range alice.frame.Parts {
				if part.Opacity == 1 && part.To.Origin.Sub(at).Len() < 2 {
					count++
				}
			}
			return count
		}
		whole := shownParts()
		alice.do("say @recall", "wait 1900ms")
		faded := shownParts()
		alice.do("wait 1s", "settle", "wait 2s")
		if back := shownParts(); whole == 0 || faded != 0 || back != whole {
			t.Errorf("%d parts show at first, %d as the spell ends, and %d after it", whole, faded, back)
		}
	})

	t.Run("a held lantern's light goes with its bearer", func(t *testing.T) {
		alice := join(t)
		for range 20 * 30 {
			if alice.tick(); slices.ContainsFunc(alice.frame.Lights, func(l scene.Light) bool { return l.From != l.To }) {
				return
			}
		}
		t.Errorf("none of %d lights moves", len(alice.frame.Lights))
	})

	t.Run("the sky's script flies gulls", func(t *testing.T) {
		alice := join(t)
		alice.pass(time.Second)
		if len(alice.frame.Overhead) == 0 {
			t.Fatal("the sky has no particles")
		}
		if gull := alice.frame.Overhead[0]; gull.To.Origin.Z < 100 || alice.held[gull.Mesh.String()] == 0 {
			t.Errorf("a gull is %+v, and the renderer may lack its mesh", gull)
		}
	})
}
