package walk

import (
	"errors"
	"math/rand/v2"
	"testing"

	"acdream/content/geom"
	"acdream/content/landblock"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/tests/fixture"
)

// stroll returns where a body stands after arriving on some collision, and after each step while bears says that it may.
func stroll(ground *landblock.Landblock, at place.Place, way geom.Vec3, bears func(place.Position) bool) (path []place.Position) {
	space := physics.NewSpace()
	space.Add(ground.Collision)
	b := &physics.Body{Position: ground.Resolve(at)}
	for space.Settle(b); len(path) < 30 && bears(b.Position); space.Step(b, way, 0, tick) {
		path = append(path, b.Position)
	}
	return append(path, b.Position)
}

// arriveEverywhere holds the collision of arrivals, in and around a landblock's cells, to that of all of it.
func (w *world) arriveEverywhere(whole *landblock.Landblock) (steps int) {
	random := rand.New(rand.NewPCG(uint64(whole.ID), 1))
	for range min(20, len(whole.Cells)) {
		cell := &whole.Cells[random.IntN(len(whole.Cells))]
		at := place.Place{Landblock: whole.ID, Point: cell.Bounds.Center, Rotation: geom.NoRotation, Indoors: random.IntN(2) == 0}
		if !whole.Sealed && random.IntN(3) == 0 {
			at.Point, at.Indoors, at.OnGround = at.Point.Add(geom.V(cell.Bounds.Radius, 0, 0)), false, true
		}
		early, err := w.loader.LoadArrival(at)
		if errors.Is(err, landblock.ErrNoArrival) && !whole.Resolve(at).Cell.Interior() {
			continue
		} else if err != nil {
			w.t.Fatal(err)
		}
		way := geom.V(random.Float32()-0.5, random.Float32()-0.5, 0).Unit().Scale(10)
		got, want := stroll(early, at, way, early.Bears), stroll(whole, at, way, early.Bears)
		if last := len(want) - 1; len(got) != len(want) || got[last] != want[last] {
			w.t.Errorf("from %+v a body ends at %s, and with the whole landblock at %s", at, got[len(got)-1].Loc(), want[last].Loc())
		}
		steps += len(got)
	}
	return steps
}

func TestAnArrivalsCollisionIsTheLandblocksAsFarAsItBears(t *testing.T) {
	w := open(t, fixture.World(t))
	w.load(0xA9B4)
	w.load(0x01D9)
	steps := 0
	for _, block := range w.blocks {
		steps += w.arriveEverywhere(block)
	}
	if steps < 100 {
		t.Errorf("only %d steps were compared", steps)
	}
}
