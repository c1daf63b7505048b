package chart

import (
	"image"
	"testing"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/terrain"
	"acdream/tests/worlds"
)

func TestEachPostIsWhereItsPositionSays(t *testing.T) {
	const home id.Landblock = 0xA9B4
	dats := worlds.Conformance(t).DATs
	c, err := Draw(t.Context(), dats)
	if err != nil {
		t.Fatal(err)
	}
	block, err := record.ReadLandBlock(dats, home)
	if err != nil {
		t.Fatal(err)
	}
	region, err := record.ReadRegion(dats)
	if err != nil {
		t.Fatal(err)
	}
	for i := range perBlock * perBlock {
		east, north := i/perBlock, i%perBlock
		at := place.Outdoors(home, geom.At(geom.V(float32(east*place.CellSide)+3, float32(north*place.CellSide)+5, 0)))
		x, y := c.Pixel(at)
		post, got := east*record.PostsPerSide+north, c.Image.NRGBAAt(int(x), int(y))
		word := block.Terrain[post]
		if got != paint(region, block, post) || (got == sea) != (word.Road() == 0 && terrain.IsWater(int(word.Type()))) {
			t.Errorf("the post at %d, %d is drawn as %v", east, north, got)
		}
		if back := c.Position(x, y); back.Cell != at.Cell || back.Origin.Sub(at.Origin).Len() > 0.1 {
			t.Errorf("%s comes back as %s", at.Loc(), back.Loc())
		}
		if !image.Pt(int(x), int(y)).In(c.Mainland) || !c.Mainland.In(c.Image.Rect) {
			t.Fatalf("%v, %v is not in %v, or that not in %v", x, y, c.Mainland, c.Image.Rect)
		}
	}
	_, south := c.Pixel(place.Position{Cell: home.Cell(1)})
	if _, north := c.Pixel(place.Position{Cell: (home + 1).Cell(1)}); north != south-perBlock {
		t.Errorf("a landblock to the north is at %v, from %v", north, south)
	}
}
