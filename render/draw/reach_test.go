package draw

import (
	"slices"
	"testing"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/mesh"
)

func TestAModelShowsInEveryCellThatItReaches(t *testing.T) {
	const outdoors, reaching id.Cell = 0, 50
	for name, c := range map[string]struct {
		cell        id.Cell
		y, radius   float32
		eye, target geom.Vec3
		eyeCell     id.Cell
		shown       bool
	}{
		"across three portals":        {cellID(4), 45, 27, geom.V(0, 15, 0), geom.V(9, 15, 0), cellID(1), true},
		"short of the eye's cell":     {cellID(4), 45, 14, geom.V(0, 15, 0), geom.V(9, 15, 0), cellID(1), false},
		"from outdoors into a room":   {outdoors, -1, 4, geom.V(0, 1, 0), geom.V(0, 9, 0), cellID(0), true},
		"from a room to the outdoors": {cellID(0), 1, 4, geom.V(20, 3, 0), geom.V(0, 0, 0), home.Cell(1), true},
		"deep in a room":              {cellID(1), 15, 4, geom.V(20, 3, 0), geom.V(0, 15, 0), home.Cell(1), false},
	} {
		for _, live := range []bool{false, true} {
			w, block := newWorld(), corridor(nil, 6)
			key := w.model(id.GfxObj(reaching), func(m *mesh.Mesh) { m.Bounds.Radius = c.radius })
			if at := geom.V(0, c.y, 0); live {
				w.place(key, at).Cell = c.cell
			} else {
				block.Placements = append(block.Placements, landblock.Placement{Mesh: key, Cell: c.cell, Frame: geom.At(at), Scale: 1})
			}
			w.put(block)
			w.look(c.eye, c.target, c.eyeCell)
			drawn := slices.DeleteFunc(meshes(w.build().Solid[Contents].Opaque), func(h Handle) bool { return h != Handle(reaching) })
			if len(drawn) > 1 || len(drawn) == 1 != c.shown {
				t.Errorf("%s (live: %v): drawn %d times among the rooms' contents", name, live, len(drawn))
			}
		}
	}
}

func TestAStaticShowsInARoomOfTheNextLandblock(t *testing.T) {
	for y, shown := range map[float32]bool{191: true, 187: false} {
		w := newWorld()
		key := w.model(50, func(m *mesh.Mesh) { m.Bounds.Radius = 4 })
		w.put(corridor(nil, 2))
		w.show(&landblock.Landblock{ID: home - 1, Placements: []landblock.Placement{{Mesh: key, Frame: geom.At(geom.V(0, y, 0)), Scale: 1}}})
		w.look(geom.V(0, 1, 0), geom.V(0, 9, 0), cellID(0))
		if drawn := meshes(w.build().Solid[Contents].Opaque); slices.Contains(drawn, 50) != shown {
			t.Errorf("with the static at y=%v, %v are drawn", y, drawn)
		}
	}
}
