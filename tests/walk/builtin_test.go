package walk

import (
	"slices"
	"testing"

	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/content/worldgen"
)

func TestTheBuiltInWorld(t *testing.T) {
	dir, atlas := t.TempDir(), worldgen.NewAtlas(0)
	if err := worldgen.Generate(t.Context(), dir, worldgen.Options{}); err != nil {
		t.Fatal(err)
	}
	arrivals := []place.Position{atlas.Start}
	for _, town := range atlas.Towns {
		arrivals = append(arrivals, town.Arrival)
	}
	for _, portal := range atlas.Portals {
		arrivals = append(arrivals, portal.Destination)
	}

	t.Run("arrivals are clear", func(t *testing.T) {
		w := open(t, dir)
		for _, at := range arrivals {
			w.load(at.Cell.Landblock())
			if b := w.settle(at.Cell.Landblock(), at.Origin); !b.OnGround || b.Cell != at.Cell || b.Origin.Sub(at.Origin).Len() > 0.1 {
				t.Errorf("%s settles at %s", at.Loc(), b.Loc())
			}
		}
	})

	t.Run("an arrival's collision is enough", func(t *testing.T) {
		w, steps := open(t, dir), 0
		for _, at := range arrivals {
			steps += w.arriveEverywhere(w.load(at.Cell.Landblock()))
		}
		if steps < 1000 {
			t.Errorf("only %d steps were compared", steps)
		}
	})

	t.Run("a door stops a body until it opens", func(t *testing.T) {
		w := open(t, dir)
		shape, err := w.loader.Shape(id.Model(worldgen.DoorSetup))
		if err != nil {
			t.Fatal(err)
		}
		for _, at := range atlas.Doors {
			block := w.load(at.Cell.Landblock())
			for _, portal := range block.Cell(at.Cell).Portals {
				if portal.To != 0 {
					continue
				}
				w.SetObject(1, physics.Object{Shape: shape, Position: at})
				in := portal.Plane.Normal
				b := w.settle(block.ID, doorway(portal).Sub(in.Scale(2)))
				w.run(b, in.Scale(4), 1)
				shut := portal.Plane.Distance(b.Origin)
				w.SetEthereal(1, true)
				if w.run(b, in.Scale(4), 0.5); shut > 0 || portal.Plane.Distance(b.Origin) < 1 || !b.Cell.Interior() {
					t.Errorf("the door at %s let a body %v m in while shut, and then to %s", at.Loc(), shut, b.Loc())
				}
			}
		}
	})

	t.Run("an hour of roaming", func(t *testing.T) {
		w, visited := open(t, dir), map[id.Cell]bool{}
		var blocks []*landblock.Landblock
		for _, at := range arrivals {
			if block := w.load(at.Cell.Landblock()); !slices.Contains(blocks, block) {
				blocks = append(blocks, block)
			}
		}
		for _, block := range blocks {
			w.roam(block, 1, 60/len(blocks)+1, visited)
		}
		if t.Log(len(visited), "cells in", len(blocks), "landblocks"); len(visited) < 200 {
			t.Errorf("visited only %d cells", len(visited))
		}
	})
}
