package terrain

import (
	"errors"
	"strings"
	"testing"

	"acdream/content/asset"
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
