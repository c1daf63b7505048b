package conformance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/scenery"
	"acdream/content/terrain"
	"acdream/content/texture"
	"acdream/tests/fixture"
)

// land is the conformance world, as landblocks.
type land struct {
	t   *testing.T
	set *dat.Set
	*landblock.Loader
}

func openLand(t *testing.T) land {
	t.Helper()
	return openLandIn(t, fixture.World(t))
}

func openLandIn(t *testing.T, dir string) land {
	t.Helper()
	set := fixture.Open(t, dir)
	loader, err := landblock.NewLoader(set)
	if err != nil {
		t.Fatal(err)
	}
	return land{t, set, loader}
}

func (l land) load(which id.Landblock, detail landblock.Detail) *landblock.Landblock {
	l.t.Helper()
	block, err := l.Load(which, detail)
	if err != nil {
		l.t.Fatal(err)
	}
	if len(block.Problems) > 0 {
		l.t.Fatal(block.Problems)
	}
	return block
}

func pointOf(v [3]float32) geom.Vec3 { return geom.V(v[0], v[1], v[2]) }

func perCell(digit func(x, y int) int) string {
	var digits strings.Builder
	for cell := range 64 {
		fmt.Fprint(&digits, digit(cell/8, cell%8))
	}
	return digits.String()
}

type expectedTerrain struct {
	Tolerance  float32                 `json:"height_tolerance"`
	Cuts       map[id.Landblock]string `json:"sw_to_ne_cut_all"`
	Landblocks map[id.Landblock]struct {
		Cuts    string  `json:"sw_to_ne_cut"`
		Water   string  `json:"cell_water"`
		MinZ    float32 `json:"min_z"`
		MaxZ    float32 `json:"max_z"`
		Samples [][6]float32
		Blend   []struct {
			Code            id.Record `json:"pal_code"`
			Base            id.SurfaceTexture
			Overlays, Roads [][3]any // texture, mask, turns
		}
	}
}

func TestGroundMatchesACE(t *testing.T) {
	world, want := openLand(t), fixture.JSON[expectedTerrain](t, "world/terrain.json")
	cuts := func(p *terrain.Patch) string {
		return perCell(func(x, y int) int { return int(p.Diagonals >> (x*8 + y) & 1) })
	}
	for which, want := range want.Cuts {
		if got := cuts(world.load(which, landblock.Far).Terrain); got != want {
			t.Errorf("%v is cut %s, want %s", which, got, want)
		}
	}
	samples := 0
	for which, block := range want.Landblocks {
		p := world.load(which, landblock.Far).Terrain
		if water := perCell(func(x, y int) int { return int(p.Water(x, y)) }); water != block.Water || cuts(p) != block.Cuts {
			t.Errorf("%v has water %s and cuts %s, want %s and %s", which, water, cuts(p), block.Water, block.Cuts)
		}
		if low, high := slices.Min(p.Heights[:]), slices.Max(p.Heights[:]); low != block.MinZ || high != block.MaxZ {
			t.Errorf("%v spans %v to %v m, want %v to %v", which, low, high, block.MinZ, block.MaxZ)
		}
		for i, s := range block.Samples {
			height, normal := p.Ground(s[0], s[1])
			onVertex := i < 8
			if geom.Abs(height-s[2]) > want.Tolerance || !onVertex && normal.Sub(geom.V(s[3], s[4], s[5])).Len() > 1e-4 {
				t.Errorf("%v: ground %v, normal %v; want %v", which, height, normal, s)
			}
			samples++
		}
	}
	if len(want.Cuts) != 312 || samples != 2000 {
		t.Errorf("checked %d landblocks and %d samples", len(want.Cuts), samples)
	}
}

func TestBlendsMatchACE(t *testing.T) {
	world, want := openLand(t), fixture.JSON[expectedTerrain](t, "world/terrain.json")
	art := world.Art()
	if len(art.Problems) > 0 {
		t.Fatal(art.Problems)
	}
	keyOf := func(name any) asset.Key {
		var which id.SurfaceTexture
		if err := which.UnmarshalText(fmt.Append(nil, name)); err != nil {
			t.Fatal(err)
		}
		key, err := texture.Keyer(world.set)(which)
		if err != nil {
			t.Fatal(err)
		}
		return key
	}
	same := func(layers []terrain.Layer, want [][3]any) bool {
		layers = slices.DeleteFunc(slices.Clone(layers), func(l terrain.Layer) bool { return !l.Used })
		return slices.EqualFunc(layers, want, func(l terrain.Layer, w [3]any) bool {
			return art.Grounds[l.Ground].Texture == keyOf(w[0]) && art.Masks[l.Mask] == keyOf(w[1]) && float64(l.Turns) == w[2]
		})
	}
	for which, block := range want.Landblocks {
		p := world.load(which, landblock.Far).Terrain
		for cell, got := range p.Blends {
			want := block.Blend[cell]
			if p.Code(cell/8, cell%8) != uint32(want.Code) || art.Grounds[got.Base].Texture != keyOf(want.Base) ||
				!same(got.Overlays[:], want.Overlays) || !same(got.Roads[:], want.Roads) {
				t.Errorf("%v cell %d: %+v, want %+v", which, cell, got, want)
			}
		}
	}
}

// The pixels of the masks, read through terrain.UV, must paint each corner of a
// cell with that corner's own ground.
func TestMasksAreTurnedTowardsTheirCorners(t *testing.T) {
	world := openLand(t)
	art, p := world.Art(), world.load(0x5C30, landblock.Far).Terrain
	shows := func(l terrain.Layer, east, north int) bool {
		if !l.Used {
			return false
		}
		mask, err := texture.LoadRGBA(world.set, art.Masks[l.Mask])
		if err != nil {
			t.Fatal(err)
		}
		u, v := terrain.UV(float32(east), float32(north), l.Turns)
		return mask.NRGBAAt(int(u)*(mask.Rect.Dx()-1), int(v)*(mask.Rect.Dy()-1)).R < 128
	}
	for cell, blend := range p.Blends {
		for corner := range 4 {
			east, north := corner/2, corner%2
			vertex := (cell/8+east)*9 + cell%8 + north
			top := blend.Base
			for _, l := range slices.Concat(blend.Overlays[:], blend.Roads[:]) {
				if shows(l, east, north) {
					top = l.Ground
				}
			}
			want := uint32(p.Type(vertex))
			if p.Words[vertex]&3 != 0 {
				want = 32
			}
			if got := world.Region().Textures.Terrains[top].Type; got != want {
				t.Errorf("cell %d shows terrain %d at vertex %d, want %d", cell, got, vertex, want)
			}
		}
	}
}

type expectedScenery struct {
	Vertex, Index  int
	Scene          id.Scene
	ID             id.Model
	Position       [3]float32
	XY             [2]float32
	Quaternion     [4]float32
	Heading, Scale float32
	Reason         scenery.Verdict
}

func TestSceneryMatchesACE(t *testing.T) {
	world := openLand(t)
	want := fixture.JSON[struct {
		Position   float32 `json:"position_tolerance"`
		Heading    float32 `json:"heading_tolerance"`
		Scale      float32 `json:"scale_tolerance"`
		Totals     map[scenery.Verdict]int
		Counts     map[id.Landblock]int `json:"count_all"`
		Landblocks map[id.Landblock]struct{ Objects, Rejected []expectedScenery }
	}](t, "world/scenery.json")

	matches := func(c scenery.Candidate, w expectedScenery) bool {
		if c.Vertex != w.Vertex || c.Scene != w.Scene || c.Index != w.Index || c.Model != w.ID {
			return false
		}
		at, q := c.Frame.Origin, geom.Quat{W: w.Quaternion[0], X: w.Quaternion[1], Y: w.Quaternion[2], Z: w.Quaternion[3]}
		if w.Reason != "" {
			return c.Verdict == w.Reason && geom.V(at.X-w.XY[0], at.Y-w.XY[1], 0).Len() <= want.Position
		}
		off := c.Frame.Rotation.Mul(q.Inverse())
		return c.Verdict == scenery.Placed && at.Sub(pointOf(w.Position)).Len() <= want.Position && geom.Abs(c.Scale-w.Scale) <= want.Scale &&
			geom.Abs(geom.WrapDegrees(c.Frame.Rotation.Heading()-w.Heading+180)-180) <= want.Heading &&
			geom.Degrees(2*geom.V(off.X, off.Y, off.Z).Len()) <= want.Heading
	}
	totals := map[scenery.Verdict]int{}
	for which, block := range want.Landblocks {
		got, err := world.Scenery(which)
		expected := slices.Concat(block.Objects, block.Rejected)
		slices.SortFunc(expected, func(a, b expectedScenery) int { return (a.Vertex-b.Vertex)<<16 + a.Index - b.Index })
		if err != nil || len(got) != len(expected) {
			t.Fatalf("%v has %d candidates, want %d; %v", which, len(got), len(expected), err)
		}
		for i, c := range got {
			if totals[c.Verdict]++; !matches(c, expected[i]) {
				t.Errorf("%v: %+v, want %+v", which, c, expected[i])
			}
		}
	}
	if fmt.Sprint(totals) != fmt.Sprint(want.Totals) {
		t.Errorf("totals %v, want %v", totals, want.Totals)
	}
	for which, count := range want.Counts {
		candidates, err := world.Scenery(which)
		placed := slices.DeleteFunc(candidates, func(c scenery.Candidate) bool { return c.Verdict != scenery.Placed })
		if err != nil || len(placed) != count {
			t.Errorf("%v has %d pieces of scenery, want %d; %v", which, len(placed), count, err)
		}
		block := world.load(which, landblock.Near)
		if block.Sealed {
			placed = nil // its trees would grow through its rooms
		}
		shown := slices.DeleteFunc(block.Placements, func(p landblock.Placement) bool { return p.Role != landblock.Scenery })
		if !slices.EqualFunc(shown, placed, func(p landblock.Placement, c scenery.Candidate) bool {
			return p.Model == c.Model && p.Frame.Origin == c.Frame.Origin && p.Scale == c.Scale
		}) {
			t.Errorf("%v shows other scenery than was placed", which)
		}
	}
}

type cellProbes struct {
	Probes []struct {
		Landblock id.Landblock
		Point     [3]float32
		Cell      id.Cell
	}
}

func TestCellsHoldThePointsThatACESays(t *testing.T) {
	t.Run("trees that end in a leaf", func(t *testing.T) { probeCells(t, openLand(t)) })
	t.Run("trees that end in a face", func(t *testing.T) { probeCells(t, openLandIn(t, fixture.RetailRooms(t))) })
}

func probeCells(t *testing.T, world land) {
	blocks := map[id.Landblock]*landblock.Landblock{}
	probes := fixture.JSON[cellProbes](t, "world/cells.json").Probes
	for _, probe := range probes {
		if blocks[probe.Landblock] == nil {
			blocks[probe.Landblock] = world.load(probe.Landblock, landblock.Near)
		}
		if got, _ := blocks[probe.Landblock].CellAt(pointOf(probe.Point)); got != probe.Cell {
			t.Errorf("%+v is in cell %v", probe, got)
		}
	}
	if len(probes) != 279 {
		t.Errorf("checked %d probes", len(probes))
	}
}
