// Package walk walks bodies through whole worlds.
package walk

import (
	"errors"
	"math/rand/v2"
	"testing"

	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/tests/fixture"
)

const tick = 1.0 / 30

type world struct {
	*physics.Space
	t      *testing.T
	set    *dat.Set
	loader *landblock.Loader
	blocks map[id.Landblock]*landblock.Landblock
}

func open(t *testing.T, dir string) *world {
	t.Helper()
	set := fixture.Open(t, dir)
	loader, err := landblock.NewLoader(set)
	if err != nil {
		t.Fatal(err)
	}
	return &world{physics.NewSpace(), t, set, loader, map[id.Landblock]*landblock.Landblock{}}
}

// load adds a landblock and those around it.
func (w *world) load(centre id.Landblock) *landblock.Landblock {
	for i := range 9 {
		which, ok := id.LandblockAt(centre.X()+i/3-1, centre.Y()+i%3-1)
		if !ok || w.blocks[which] != nil {
			continue
		}
		switch block, err := w.loader.Load(which, landblock.Near); {
		case err == nil:
			w.blocks[which] = block
			w.Add(block.Collision)
		case !errors.Is(err, landblock.ErrAbsent):
			w.t.Fatal(err)
		}
	}
	return w.blocks[centre]
}

func (w *world) settle(block id.Landblock, point geom.Vec3) *physics.Body {
	w.t.Helper()
	b := &physics.Body{Position: place.Position{Cell: block.Cell(1), Frame: geom.At(point)}}
	if !w.Settle(b) {
		w.t.Fatalf("no room at %v in %v", point, block)
	}
	return b
}

// step advances a body and checks where it ends. A server finds the cell from the
// centre of the lower sphere, and accepts only a cell that holds it.
func (w *world) step(b *physics.Body, wish geom.Vec3, jump, seconds float32) {
	before := *b
	w.Step(b, wish, jump, seconds)
	block, centre := w.blocks[b.Cell.Landblock()], b.Origin.Add(geom.V(0, 0, physics.Human().Radius))
	ground, _ := block.Terrain.Footing(centre.X, centre.Y)
	var fault string
	switch {
	case w.Stuck(b):
		fault = "is in a solid"
	case !b.Cell.Interior() && (block.Sealed || b.Origin.Z < ground-0.002):
		fault = "is under the world"
	case !holds(block, b.Cell, centre):
		fault = "has the wrong cell"
	default:
		return
	}
	w.t.Helper()
	w.t.Fatalf("%s %s, after %v s at %v, jumping at %v, from %s %+v", b.Loc(), fault, seconds, wish, jump, before.Loc(), before)
}

// holds allows a millimetre either way on a boundary.
func holds(block *landblock.Landblock, cell id.Cell, p geom.Vec3) bool {
	for _, nudge := range []geom.Vec3{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		found, indoors := block.CellAt(p.Add(nudge.Scale(0.001)))
		if found == cell || !indoors && place.Outdoors(block.ID, geom.At(p)).Cell == cell {
			return true
		}
	}
	return false
}

func (w *world) run(b *physics.Body, wish geom.Vec3, seconds float32) {
	w.t.Helper()
	for range int(seconds / tick) {
		w.step(b, wish, 0, tick)
	}
}

// doorway returns the middle of the sill of a portal.
func doorway(p landblock.Portal) geom.Vec3 {
	var middle geom.Vec3
	sill := p.Polygon[0].Z
	for i, corner := range p.Polygon {
		middle, sill = middle.Lerp(corner, 1/float32(i+1)), min(sill, corner.Z)
	}
	return geom.V(middle.X, middle.Y, sill)
}

// enterEveryDoor returns the number of doors.
func (w *world) enterEveryDoor(town id.Landblock) (doors int) {
	for _, cell := range w.load(town).Cells {
		for _, portal := range cell.Portals {
			if portal.To != 0 {
				continue
			}
			doors++
			door, in := doorway(portal), portal.Plane.Normal
			b := w.settle(town, door.Sub(in.Scale(1.5)))
			entered := false
			for range 25 {
				w.step(b, in.Scale(4), 0, tick)
				entered = entered || b.Cell == cell.ID
			}
			if depth := portal.Plane.Distance(b.Origin); !entered || !b.Cell.Interior() || depth < 1.5 {
				w.t.Errorf("the door of %v led %v m in, to %s", cell.ID, depth, b.Loc())
			}
			if w.run(b, in.Scale(-4), 1); b.Cell.Interior() {
				w.t.Errorf("the door of %v did not lead out: %s", cell.ID, b.Loc())
			}
			along := in.Cross(geom.V(0, 0, 1))
			for _, side := range []float32{-1.6, 1.6} {
				b = w.settle(town, door.Sub(in.Scale(1.5)).Add(along.Scale(side)))
				if w.run(b, in.Scale(4), 2); b.Cell.Interior() || portal.Plane.Distance(b.Origin) > -0.47 {
					w.t.Errorf("the wall beside the door of %v let a body reach %s", cell.ID, b.Loc())
				}
			}
		}
	}
	return doors
}

var (
	towns    = []id.Landblock{0xA9B4, 0xABB6, 0xA8B2, 0xA6B3}
	dungeons = []id.Landblock{0x01DF, 0x04A6, 0x0655, 0x089A}
)

func TestEveryDoorLeadsInAndTheWallBesideItDoesNot(t *testing.T) {
	w := open(t, fixture.RetailRooms(t))
	for _, town := range towns {
		if w.enterEveryDoor(town) == 0 {
			t.Errorf("%v has no doors", town)
		}
	}
}

func TestAFlierHasTheCellsThatACEGives(t *testing.T) {
	w := open(t, fixture.RetailRooms(t))
	for _, probe := range fixture.JSON[struct {
		Probes []struct {
			Landblock id.Landblock
			Point     [3]float32
			Cell      id.Cell
		}
	}](t, "world/cells.json").Probes {
		w.load(probe.Landblock)
		got := w.Locate(place.Position{Cell: probe.Landblock.Cell(1), Frame: geom.At(geom.V(probe.Point[0], probe.Point[1], probe.Point[2]))}).Cell
		if got != probe.Cell && (probe.Cell != 0 || got.Interior()) {
			t.Errorf("%+v is in %v", probe, got)
		}
	}
}

// roam walks and jumps for some minutes. Every half minute it starts again by a
// portal or a model, and it mostly heads for a portal, so that it meets things.
func (w *world) roam(block *landblock.Landblock, seed uint64, minutes int, visited map[id.Cell]bool) {
	random := rand.New(rand.NewPCG(seed, uint64(block.ID)))
	for range 2 * minutes {
		start := geom.V(random.Float32(), random.Float32(), 0).Scale(place.LandblockSide)
		if len(block.Cells) > 0 && (block.Sealed || random.IntN(2) == 0) {
			start = block.Cells[random.IntN(len(block.Cells))].Bounds.Center
		} else if len(block.Placements) > 0 {
			start = block.Placements[random.IntN(len(block.Placements))].Frame.Origin.Add(geom.V(0, 0, float32(random.IntN(3)*6)))
		}
		b := w.settle(block.ID, start)
		for clock := float32(0); clock < 30; {
			heading := random.Float32() * 360
			if cell := w.blocks[b.Cell.Landblock()].Cell(b.Cell); cell != nil && len(cell.Portals) > 0 && random.IntN(3) > 0 {
				heading = doorway(cell.Portals[random.IntN(len(cell.Portals))]).Sub(b.Origin).Heading() + heading/12 - 15
			} else if random.IntN(2) == 0 {
				heading = start.Sub(b.In(block.ID).Origin).Heading() + heading/12 - 15
			}
			wish := geom.FromHeading(heading).Rotate(geom.V(0, []float32{0, 1.5, 4, 4, 4, 12, 12, 50}[random.IntN(8)], 0))
			jump := []float32{0, 0, 0, 0, 3, 5, 9}[random.IntN(7)]
			seconds := []float32{tick, tick, tick, tick / 2, 0.2, 1.5}[random.IntN(6)]
			for until := clock + 2*random.Float32(); clock < until; clock += seconds {
				w.step(b, wish, jump, seconds)
				visited[b.Cell], jump = true, 0
			}
		}
		if w.run(b, geom.Vec3{}, 1); !b.OnGround {
			if w.run(b, geom.Vec3{}, 20); !b.OnGround {
				w.t.Fatalf("%s never lands: %+v", b.Loc(), b)
			}
		}
	}
}

func TestAnHourOfRoamingNeverEndsInASolid(t *testing.T) {
	w, visited := open(t, fixture.RetailRooms(t)), map[id.Cell]bool{}
	const mountain, lake, rough = 0xA7B7, 0xAAB3, 0x5C30
	for _, which := range append(towns, dungeons...) {
		w.roam(w.load(which), 1, 8, visited)
	}
	for _, which := range []id.Landblock{mountain, lake, rough} {
		w.roam(w.load(which), 1, 3, visited)
	}
	if t.Log(len(visited), "cells"); len(visited) < 500 {
		t.Errorf("visited only %d cells", len(visited))
	}
}
