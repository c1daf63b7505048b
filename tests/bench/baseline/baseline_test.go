package baseline

import (
	"testing"
	"time"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/render/scene"
	"acdream/tests/fixture"
)

// A baseline that skipped or leaked work would make every ratio meaningless.
func TestItKeepsTheBooksOverAReturnTrip(t *testing.T) {
	dats, err := dat.Open(fixture.World(t))
	if err != nil {
		t.Fatal(err)
	}
	defer dats.Close() //nolint:errcheck // only read
	var ledger scene.Ledger
	c, err := New(dats, 1, 2, ledger.Apply)
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	var held []scene.Resources
	for _, center := range []id.Landblock{0x5050, 0xA9B4, 0x5050, 0xA9B4} {
		for c.Teleport(center, false); !c.Complete(); time.Sleep(time.Millisecond) {
			if err := c.Stream(time.Second); err != nil {
				t.Fatal(err)
			}
		}
		if held = append(held, ledger.Resources()); !c.CanMove() {
			t.Errorf("the player cannot move at %v", center)
		}
	}
	if held[0] != held[2] || held[1] != held[3] || held[1].Meshes <= held[0].Meshes {
		t.Errorf("at sea, on land, at sea and on land it holds %+v", held)
	}
}
