package worldgen

import (
	"slices"
	"testing"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/terrain"
	"acdream/content/worldgen/build"
	"acdream/content/worldgen/model"
)

func TestTheShopDoesNotListItsCellar(t *testing.T) {
	space, sites := inhabited(t), NewAtlas(0).Sites
	standing(t, space, sites.Cellar)
	shop, cellar := must(record.ReadEnvCell(demo.dats, sites.Shop.Cell))(t), must(record.ReadEnvCell(demo.dats, sites.Cellar.Cell))(t)
	if !shop.SeenOutside || cellar.SeenOutside || slices.Contains(shop.VisibleCells, uint16(cellar.ID)) {
		t.Errorf("the shop is %+v, and its cellar %+v", shop, cellar)
	}

	// The stairs are the stairwell's, two portals away. Their rail still stops one in the shop.
	body := standing(t, space, sites.Shop)
	at := func(x, y float32) geom.Vec3 { return shop.Frame.Apply(geom.V(x, y, 0)) }
	if !walk(space, body, at(-6, 2), at(-6, 5)) || walk(space, body, at(-6, 7.6)) || body.Cell != shop.ID {
		t.Errorf("a walk at the rail ends in %v at %v", body.Cell, shop.Frame.Local(body.Origin))
	}
}

func TestTheBridgeCanBeCrossed(t *testing.T) {
	space, sites := inhabited(t), NewAtlas(0).Sites
	standing(t, space, sites.Bridge)
	body, middle := standing(t, space, sites.Stairs), sites.Bridge.Origin
	for _, stop := range []geom.Vec3{{X: -pierX}, {}, {X: pierX}, {X: pierX, Y: 10, Z: -model.PierHeight}} {
		stop = stop.Add(middle)
		if !walk(space, body, stop) || geom.Abs(body.Origin.Z-stop.Z) > 0.05 {
			t.Fatalf("on the way to %v one ends at %+v", stop, body.Position)
		}
	}
}

func TestTheBarrowLeadsOutOfItsLandblock(t *testing.T) {
	space := inhabited(t)
	body := standing(t, space, NewAtlas(0).Sites.Barrow)
	at := func(x, y float32) geom.Vec3 { return barrowFrame.Apply(geom.V(x, y, 0)) }
	if !walk(space, body, at(0, 16), at(28, 16)) || body.Cell != barrowBlock.Cell(id.FirstInterior+build.BarrowTombCell) || body.Origin.X < place.LandblockSide {
		t.Errorf("the way in ends at %+v", body.Position)
	}
	if !walk(space, body, at(0, 16), at(0, -3)) || body.Cell.Interior() {
		t.Errorf("the way out ends at %+v", body.Position)
	}
	// Over the mound, and over the tunnel, one is outdoors.
	if !walk(space, body, at(-10, -3), at(-10, 8), at(0, 8)) || body.Cell.Interior() || body.Origin.Z < barrowSite.Z+3 ||
		!walk(space, body, at(20, 16)) || body.Cell.Interior() || geom.Abs(body.Origin.Z-barrowSite.Z) > 0.05 {
		t.Errorf("the way over ends at %+v", body.Position)
	}
}

func groundAt(t *testing.T, at place.Position) *terrain.Patch {
	return must(must(landblock.NewLoader(demo.dats))(t).Load(at.Cell.Landblock(), landblock.Far))(t).Terrain
}

func TestThingsLieOnASlope(t *testing.T) {
	atlas := NewAtlas(0)
	spots := []place.Position{atlas.Sites.Slope}
	for _, thing := range atlas.Things {
		if thing.Name != "Lifestone" && !thing.At.Cell.Interior() {
			spots = append(spots, thing.At)
		}
	}
	for _, at := range spots {
		if height, normal := groundAt(t, at).Ground(at.Origin.X, at.Origin.Y); geom.Abs(height-at.Origin.Z) > 0.001 || geom.Abs(normal.Z-12.0/13) > 0.001 {
			t.Errorf("under %+v the ground is at %v, and faces %v", at, height, normal)
		}
	}
}

// The game wades 0.9 m in a flooded cell. On a shore it wades 0.45 m where the nearest vertex is water, and else 0.1 m.
func TestTheFordHasEachDepth(t *testing.T) {
	space := inhabited(t)
	for i, at := range NewAtlas(0).Sites.Wading {
		standing(t, space, at)
		ground, x, y := groundAt(t, at), at.Origin.X/place.CellSide, at.Origin.Y/place.CellSide
		var depth float32
		switch water := ground.Water(int(x), int(y)); {
		case water == terrain.Flooded:
			depth = 0.9
		case water == terrain.Shore && terrain.IsWater(ground.Type(int(x+0.5)*record.PostsPerSide+int(y+0.5))):
			depth = 0.45
		case water == terrain.Shore:
			depth = 0.1
		}
		if height, _ := ground.Ground(at.Origin.X, at.Origin.Y); depth != [...]float32{0.1, 0.45, 0.9}[i] || geom.Abs(height-depth-at.Origin.Z) > 0.001 {
			t.Errorf("at %+v the water is %v m deep, and its surface at %v", at, depth, height)
		}
	}
}
