package terrain

import (
	"errors"
	"strings"
	"testing"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
)

func TestTheShapesOfRoads(t *testing.T) {
	// A cell from above, sampled every 5.5 m. Corners count from the south-west.
	for roads, want := range map[int]string{
		0b0001: "..... ..... ..... ..... #....",
		0b0100: "....# ..... ..... ..... .....",
		0b0011: "..... ..... ..... ..... #####",
		0b1001: "#.... #.... #.... #.... #....",
		0b0101: "....# ...#. ..#.. .#... #....",
		0b1010: "#.... .#... ..#.. ...#. ....#",
		0b1110: "##### ....# ....# ....# ....#",
		0b1111: "##### ##### ##### ##### #####",
	} {
		var p Patch
		for i, vertex := range corners(3, 2) {
			p.Words[vertex] = uint16(roads >> i & 1 * 2)
		}
		got := []byte(strings.ReplaceAll(want, "#", "."))
		for i := range 25 {
			if p.OnRoad(73+5.5*float32(i%5), 71-5.5*float32(i/5)) {
				got[i+i/5] = '#'
			}
		}
		if string(got) != want {
			t.Errorf("corners %04b: %s, want %s", roads, got, want)
		}
	}
}

func TestGroundBeyondThePatchIsThatOfItsEdge(t *testing.T) {
	var p Patch
	p.Heights[0], p.Heights[80] = 3, 7
	low, _ := p.Ground(-50, -50)
	if high, _ := p.Ground(192, 1e9); low != 3 || high != 7 {
		t.Errorf("got %v and %v", low, high)
	}
}

func TestATriangleHoldsTheGroundThatItIsAskedFor(t *testing.T) {
	p := Patch{Diagonals: 0x5A3C96F00F69C3A5}
	for i := range p.Heights {
		p.Heights[i] = float32(i * i % 17)
	}
	for i := range 400 {
		x, y := float32(i%20)*9.7, float32(i/20)*9.3
		height, normal := p.Ground(x, y)
		corners := p.Triangle(x, y)
		for j, corner := range corners {
			way := geom.V(x, y, height).Sub(corner)
			if geom.Abs(way.Dot(normal)) > 1e-4 || corners[(j+1)%3].Sub(corner).Cross(way).Z < -1e-3 {
				t.Fatalf("(%v, %v) is not in %v", x, y, corners)
			}
		}
	}
}

func TestWaterIsDeeperOnASlope(t *testing.T) {
	var p Patch
	for i := range p.Heights {
		p.Heights[i], p.Words[i] = float32(i/9*18), uint16(record.MakeTerrainWord(0, 16, 0))
	}
	// The normal's z is 0.8.
	if got, _ := p.Footing(24, 30); geom.Abs(got-(18-0.9/0.8)) > 1e-4 {
		t.Errorf("feet are at %v", got)
	}
}

func TestARegionWithNoMasksGivesPlainGround(t *testing.T) {
	region, land := &record.Region{}, &record.LandBlock{}
	region.Textures.Terrains = []record.TerrainTexture{{Type: 77, Texture: 0x05000001}}
	for i := range land.Terrain {
		land.Terrain[i] = record.MakeTerrainWord(uint8(i%5), uint8(i), 0)
	}
	if p := New(region, 0xA9B4, land); p.Blends != [64]Blend{} {
		t.Errorf("got %v", p.Blends)
	}
	art := NewArt(region, func(id.SurfaceTexture) (asset.Key, error) { return asset.Key{}, errors.New("gone") })
	if len(art.Grounds) != 1 || len(art.Problems) != 1 || art.Problems[0] != "terrain texture 0x05000001: gone" {
		t.Errorf("got %+v", art)
	}
}
