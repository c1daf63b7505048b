package worldgen

import (
	"slices"
	"testing"

	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/worldgen/build"
	"acdream/content/worldgen/model"
	"acdream/content/worldgen/shape"
)

// loaded returns a space that holds some landblocks, each of which has to load with no problem.
func loaded(t *testing.T, dats *dat.Set, blocks ...id.Landblock) *physics.Space {
	space, loader := physics.NewSpace(), must(landblock.NewLoader(dats))(t)
	for _, which := range blocks {
		block := must(loader.Load(which, landblock.Near))(t)
		if len(block.Problems) > 0 || block.Sealed != isDungeon(which) {
			t.Errorf("%v: sealed is %v, and problems are %v", which, block.Sealed, block.Problems)
		}
		space.Add(block.Collision)
	}
	return space
}

func inhabited(t *testing.T) *physics.Space {
	blocks := []id.Landblock{dungeonBlock, barrowBlock, barrowBlock + 0x100, mineBlock, NewAtlas(0).Sites.Bridge.Cell.Landblock()}
	for _, town := range towns {
		blocks = append(blocks, town.block)
	}
	return loaded(t, demo.dats, blocks...)
}

// walk runs straight at each point of the landblock that it starts in, and reports whether it came to them all.
func walk(space *physics.Space, body *physics.Body, points ...geom.Vec3) bool {
	block := body.Cell.Landblock()
	for _, point := range points {
		for steps := 0; ; steps++ {
			way := point.Sub(body.In(block).Origin).Mul(geom.V(1, 1, 0))
			if way.Len() < 0.1 {
				break
			}
			if steps == 400 || space.Stuck(body) {
				return false
			}
			space.Step(body, way.Unit().Scale(4), 0, 1.0/30)
		}
	}
	return true
}

func standing(t *testing.T, space *physics.Space, at place.Position) *physics.Body {
	t.Helper()
	body := &physics.Body{Position: at}
	if !space.Settle(body) || body.Cell != at.Cell || body.Origin.Sub(at.Origin).Len() > 0.05 {
		t.Errorf("one who is put at %+v ends at %+v", at, body.Position)
	}
	return body
}

func TestEveryHouseCanBeWalkedThrough(t *testing.T) {
	space, doors := inhabited(t), NewAtlas(0).Doors
	for _, town := range towns {
		for _, plot := range town.plots(fold(0)) {
			cell := place.Outdoors(town.block, plot.frame).Cell
			for _, house := range rows[plot.row] {
				at := func(x, y float32) geom.Vec3 { return plot.frame.Apply(geom.V(x, y, 0)) }
				x, west, east := house.Door().Origin.X, house.X-house.Width/2, house.X+house.Width/2
				for _, corner := range []geom.Vec3{at(west, 0), at(east+0.8, house.Depth)} {
					if got := place.Outdoors(town.block, geom.At(corner)).Cell; got != cell {
						t.Errorf("the building in %v reaches into %v", cell, got)
					}
				}
				door := doors[0]
				doors = doors[1:]
				body := standing(t, space, place.Outdoors(town.block, geom.At(at(x, -2.2))))
				beside := *body
				if walk(space, &beside, at(x+1.6, -2.2), at(x+1.6, 1.5)) || beside.Cell.Interior() {
					t.Errorf("the wall beside %v lets one through", door.Cell)
				}
				if !walk(space, body, door.Origin) || body.Cell != door.Cell || !walk(space, body, at(x, 1.4)) || body.Cell != door.Cell+1 {
					t.Errorf("going in by %v ends at %+v", door.Cell, body.Position)
					continue
				}
				if house.Form == build.Cottage {
					continue
				}
				// The way leads through the door at the foot of the stairs, and off them past the end of their rail.
				aisle, flight := house.Depth-3.3, house.Depth-1.15
				foot, head, rise := west+1.15, west+8.1, float32(model.Storey)
				way := []geom.Vec3{at(foot, aisle), at(foot, flight), at(head, flight), at(head, aisle+0.3)}
				if house.Form == build.Cellared {
					slices.Reverse(way)
					rise = -rise
				}
				arrived := walk(space, body, at(west+2.9, 1.4), at(west+2.9, aisle)) && walk(space, body, way...)
				if !arrived || body.Cell != door.Cell+2 || geom.Abs(body.Origin.Z-door.Origin.Z-rise) > 0.05 {
					t.Errorf("the stairs beyond %v end in %v at %v", door.Cell, body.Cell, plot.frame.Local(body.Origin))
					continue
				}
				slices.Reverse(way)
				if !walk(space, body, way...) || body.Cell != door.Cell+1 {
					t.Errorf("the way back to %v ends in %v at %v", door.Cell+1, body.Cell, plot.frame.Local(body.Origin))
				}
			}
		}
	}
}

func TestTheDungeonCanBeWalkedRound(t *testing.T) {
	space := inhabited(t)
	body := standing(t, space, inDungeon(0, build.DungeonArrival))
	for _, stop := range []geom.Vec3{
		{X: 40, Y: 48, Z: -3.3}, {X: 40, Y: 75, Z: -4}, {X: 12, Y: 75, Z: -4}, {X: 40, Y: 75, Z: -4}, {X: 66, Y: 75, Z: -4}, {X: 66, Y: 114, Z: -8},
		{X: 43, Y: 114, Z: -8}, {X: 40, Y: 108, Z: -8}, {X: 40, Y: 63, Z: -4}, {X: 40, Y: 22},
	} {
		if !walk(space, body, stop) || geom.Abs(body.Origin.Z-stop.Z) > 0.1 {
			t.Fatalf("on the way to %v one ends at %+v", stop, body.Position)
		}
	}
}

func TestTheAtlasNamesOpenGround(t *testing.T) {
	space, atlas := inhabited(t), NewAtlas(0)
	standing(t, space, atlas.Start)
	for _, portal := range atlas.Portals {
		standing(t, space, portal.At)
		standing(t, space, portal.Destination)
		for _, other := range atlas.Portals {
			if other.At.In(portal.Destination.Cell.Landblock()).Origin.Sub(portal.Destination.Origin).Len() < 4 {
				t.Errorf("%s leads onto %s", portal.Name, other.Name)
			}
		}
	}
	for _, resident := range atlas.Residents {
		for i := range 12 {
			rim := resident.At.Origin.Add(shape.Around(float32(i) / 12).Scale(resident.Roam))
			if !walk(space, standing(t, space, resident.At), rim) {
				t.Errorf("the %s of %v cannot reach %v", resident.Name, resident.At.Cell, rim)
			}
		}
	}
	for _, view := range atlas.Views {
		if got := space.Locate(view.Eye).Cell; got != view.Eye.Cell {
			t.Errorf("the eye of the %s view is in %v, not %v", view.Name, got, view.Eye.Cell)
		}
	}
}

// checkPortals checks that each portal between cells has its twin in the same place, facing the other way.
func checkPortals(t *testing.T, dats *dat.Set, which id.Landblock) {
	block := must(must(landblock.NewLoader(dats))(t).Load(which, landblock.Near))(t)
	for _, cell := range block.Cells {
		for i, stored := range must(record.ReadEnvCell(dats, cell.ID))(t).Portals {
			portal := cell.Portals[i]
			middle := func(p landblock.Portal) geom.Vec3 { return p.Polygon[0].Lerp(p.Polygon[2], 0.5) }
			if in, _ := block.CellAt(middle(portal).Add(portal.Plane.Normal.Scale(0.05))); in != cell.ID {
				t.Errorf("portal %d of %v faces into %v", i, cell.ID, in)
			}
			if portal.To == 0 {
				continue
			}
			twin := block.Cell(portal.To).Portals[stored.OtherPortal]
			if twin.To != cell.ID || middle(twin).Sub(middle(portal)).Len() > 0.01 || twin.Plane.Normal.Dot(portal.Plane.Normal) > -0.99 {
				t.Errorf("portal %d of %v is %+v, and its twin %+v", i, cell.ID, portal, twin)
			}
		}
	}
}

func TestPortalsComeInPairs(t *testing.T) {
	for _, block := range []id.Landblock{towns[0].block, dungeonBlock, barrowBlock, mineBlock} {
		checkPortals(t, demo.dats, block)
	}
}
