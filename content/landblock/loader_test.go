package landblock

import (
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"

	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/tests/fixture"
)

const (
	town    id.Landblock = 0xA9B4
	dungeon id.Landblock = 0x01DF
	table   id.Model     = 0x0200322E
	crate   id.Model     = 0x010003F9
)

// patched is the conformance world with some records replaced. Nil removes one.
type patched struct {
	*dat.Set
	changes map[id.Record][]byte
	reads   map[id.Record]int
}

func (p *patched) read(which id.Record, original func(id.Record) (dat.Record, error)) (dat.Record, error) {
	p.reads[which]++
	switch data, changed := p.changes[which]; {
	case !changed:
		return original(which)
	case data == nil:
		return dat.Record{}, dat.ErrNotFound
	default:
		return dat.Record{File: "patched.dat", ID: which, Data: data}, nil
	}
}

func (p *patched) ReadAsset(which id.Record) (dat.Record, error) {
	return p.read(which, p.Set.ReadAsset)
}

func (p *patched) ReadCell(which id.Record) (dat.Record, error) { return p.read(which, p.Set.ReadCell) }

func (p *patched) put(r record.Record) { p.changes[record.IDOf(r)] = must(record.Encode(r)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openWorld(t testing.TB) *patched {
	set := fixture.Open(t, fixture.World(t))
	return &patched{set, map[id.Record][]byte{}, map[id.Record]int{}}
}

func load(source Source, which id.Landblock, detail Detail) *Landblock {
	return must(must(NewLoader(source)).Load(which, detail))
}

func count(l *Landblock, role Role) (n int) {
	for _, p := range l.Placements {
		if p.Role == role {
			n++
		}
	}
	return n
}

func TestATownHasAllItsParts(t *testing.T) {
	world := openWorld(t)
	l := load(world, town, Near)
	if got := []int{count(l, Static), count(l, Building), count(l, Scenery), len(l.Cells)}; !slices.Equal(got, []int{6, 7, 47, 22}) {
		t.Errorf("statics, buildings, scenery and cells: %v", got)
	}
	if count(l, Furniture) == 0 || len(l.Lights) == 0 || l.Sealed || len(l.Problems) > 0 ||
		!slices.ContainsFunc(l.Placements, func(p Placement) bool { return p.Animated }) {
		t.Errorf("furniture, lamps or the windmill are amiss: %+v", l)
	}
	for which, reads := range world.reads {
		if reads > 1 {
			t.Errorf("record %v was read %d times", which, reads)
		}
	}
	needs := l.Needs()
	for i := 1; i < len(needs); i++ {
		if needs[i-1].Key.Compare(needs[i].Key) >= 0 || needs[i].Key.Kind == asset.EnvCellMesh && l.Cell(needs[i].Cell).Mesh != needs[i].Key {
			t.Errorf("%v follows %v", needs[i], needs[i-1])
		}
	}
}

func TestPortalsFaceIntoTheirCells(t *testing.T) {
	world := openWorld(t)
	for _, l := range []*Landblock{load(world, town, Near), load(world, dungeon, Near)} {
		for _, c := range l.Cells {
			for _, p := range c.Portals {
				middle := p.Polygon[0].Lerp(p.Polygon[2], 0.5)
				before, _ := l.CellAt(middle.Add(p.Plane.Normal.Scale(0.05)))
				behind, _ := l.CellAt(middle.Sub(p.Plane.Normal.Scale(0.05)))
				if before != c.ID || behind != p.To || geom.Abs(p.Plane.Distance(middle)) > 1e-3 {
					t.Errorf("the portal from %v to %v lies between %v and %v", c.ID, p.To, before, behind)
				}
			}
		}
	}
}

// A portal's polygon may face either way, and its room's vertices may lie mostly beyond it.
func TestAPortalsSideComesFromItsFlag(t *testing.T) {
	world := openWorld(t)
	want := load(world, dungeon, Near).Cells[0]
	cell := must(record.ReadEnvCell(world, want.ID))
	environment := must(record.ReadEnvironment(world, cell.Environment))
	room := environment.Room(cell.Room)
	beyond := want.Frame.Local(want.Portals[0].Polygon[0].Sub(want.Portals[0].Plane.Normal.Scale(1000)))
	room.Vertices = append(slices.Clone(room.Vertices), record.Vertex{Position: beyond})
	for range 2 {
		polygon := &room.Polygons[cell.Portals[0].Polygon]
		polygon.Vertices, cell.Portals = slices.Clone(polygon.Vertices), slices.Clone(cell.Portals)
		slices.Reverse(polygon.Vertices)
		cell.Portals[0].Flags ^= record.PortalSide
		world.put(environment)
		world.put(cell)
		if got := load(world, dungeon, Near).Cells[0].Portals[0].Plane; got.Normal.Dot(want.Portals[0].Plane.Normal) < 0.999 {
			t.Errorf("with the flags %d the plane is %v, want %v", cell.Portals[0].Flags, got, want.Portals[0].Plane)
		}
	}
}

func TestTheNamedCellDecidesBetweenADungeonAndTheLandThatItCrosses(t *testing.T) {
	world := openWorld(t)
	hill := must(record.ReadLandBlock(world, dungeon))
	hill.Heights[40] = 1
	world.put(hill)
	l := load(world, dungeon, Near)
	for text, indoors := range map[string]bool{"0x01DF0100 [1 1 0.005]": true, "0x01DF0001 [1 1 0.005]": false} {
		if got := l.Resolve(must(place.Parse(text))); got.Cell.Interior() != indoors || l.InDungeon(got.Cell) != indoors {
			t.Errorf("%s is %s", text, got.Loc())
		}
	}
}

func TestFarReadsOnlyTheTerrain(t *testing.T) {
	world := openWorld(t)
	far := load(world, town, Far)
	if len(world.reads) != 2 || far.Collision != nil || len(far.Needs()) > 0 {
		t.Errorf("read %v", world.reads)
	}
	if near := load(world, town, Near); *near.Terrain != *far.Terrain || near.Hash == far.Hash {
		t.Error("near and far must share their terrain, and nothing else")
	}
}

func TestNeitherCachesNorWorkersChangeAResult(t *testing.T) {
	first := must(NewLoader(openWorld(t).Set))
	blocks := []id.Landblock{town, dungeon, 0xABB6, 0xA8B2, 0x5C30}
	var workers sync.WaitGroup
	for _, limit := range []int{1, 3, 1000} {
		workers.Go(func() {
			l := newLoader(first.source, first.region, limit)
			for _, which := range slices.Concat(blocks, blocks) {
				if !reflect.DeepEqual(must(l.Load(which, Near)), must(first.Fork().Load(which, Near))) {
					t.Errorf("%v differs with caches of %d", which, limit)
				}
			}
			if kept := l.models.Len(); kept > limit {
				t.Errorf("a cache of %d kept %d", limit, kept)
			}
		})
	}
	workers.Wait()
}

func TestAWrongNumCellsIsIgnored(t *testing.T) {
	world := openWorld(t)
	for _, which := range []id.Landblock{town, dungeon} {
		want := load(world, which, Near)
		for _, claimed := range []uint32{0, 3, 1 << 30} {
			info := must(record.ReadLandBlockInfo(world, which))
			info.NumCells = claimed
			world.put(info)
			if load(world, which, Near).Hash != want.Hash {
				t.Errorf("%v changes when it claims %d cells", which, claimed)
			}
		}
	}
}

func TestWhatMakesADungeonSealed(t *testing.T) {
	world := openWorld(t)
	if !load(world, dungeon, Near).Sealed || !load(world, dungeon, Far).Sealed {
		t.Error("the dungeon is not sealed")
	}
	level := must(record.ReadLandBlock(world, town))
	level.Heights = [record.Posts]uint8{}
	world.put(level)
	if load(world, town, Far).Sealed {
		t.Error("a town at sea level is sealed")
	}
	if maySeal(0x07F8, level) || !maySeal(0x08F8, level) || !maySeal(0x07F7, level) {
		t.Error("the north-west island is misplaced")
	}
	hill := must(record.ReadLandBlock(world, dungeon))
	hill.Heights[40] = 1
	world.put(hill)
	if load(world, dungeon, Near).Sealed {
		t.Error("cells under a hill are sealed")
	}
}

func TestABadRecordCostsOnlyItself(t *testing.T) {
	world := openWorld(t)
	whole := load(world, town, Near)
	for _, bad := range []id.Record{table.Record(), crate.Record(), 0x01000401, 0x12008A6B, 0x0D007BDB, 0xA9B40100} {
		for _, data := range [][]byte{nil, {1, 2, 3, 4, 5, 6, 7, 8}} {
			world.changes = map[id.Record][]byte{bad: data}
			loader := must(NewLoader(world))
			cold, warm := must(loader.Load(town, Near)), must(loader.Load(town, Near))
			if len(cold.Problems) != 1 || cold.Problems[0].Record != bad || !slices.Equal(cold.Problems, warm.Problems) || cold.Hash == whole.Hash {
				t.Errorf("without %v: %v, then %v", bad, cold.Problems, warm.Problems)
			}
			if isModel := bad>>24 <= 2; isModel && !slices.Equal(cold.Placements, whole.Placements) {
				t.Errorf("without %v the placements changed", bad)
			}
		}
	}
}

func TestNonsenseIsReportedAndSkipped(t *testing.T) {
	world := openWorld(t)
	cell := func(index uint16) *record.EnvCell { return must(record.ReadEnvCell(world, town.Cell(index))) }
	lost, roomless, blind, crowded := cell(0x100), cell(0x101), cell(0x102), cell(0x103)
	lost.Frame.Origin.X, roomless.Room, blind.Portals[0].Polygon = float32(math.NaN()), 999, 999
	huge := &record.Setup{ID: 0x02000001, Parts: slices.Repeat([]id.GfxObj{0x0100059A}, 20_000)}
	crowded.Statics = []record.Static{{Model: id.Model(huge.ID)}, {Model: crate, Frame: lost.Frame}}
	for _, r := range []record.Record{lost, roomless, blind, crowded, huge} {
		world.put(r)
	}
	l := load(world, town, Near)
	var got []id.Record
	for _, p := range l.Problems {
		got = append(got, p.Record)
	}
	if want := []id.Record{0xA9B40100, 0xA9B40101, 0xA9B40102, 0x02000001, crate.Record()}; !slices.Equal(got, want) || len(l.Cells) != 20 {
		t.Errorf("%d cells, and %v", len(l.Cells), l.Problems)
	}
}

func TestAbsentIsNotCorrupt(t *testing.T) {
	world := openWorld(t)
	world.changes[town.Info()], world.changes[dungeon.Terrain()] = []byte{1}, []byte{1}
	loader := must(NewLoader(world))
	for which, absent := range map[id.Landblock]bool{0x4040: true, town: false, dungeon: false} {
		if _, err := loader.Load(which, Near); err == nil || errors.Is(err, ErrAbsent) != absent {
			t.Errorf("%v: %v", which, err)
		}
	}
}

func TestThePositionDecidesTheCell(t *testing.T) {
	loader := must(NewLoader(openWorld(t)))
	for text, want := range map[string]id.Cell{
		"0xA9B40001 [107.342 102.254 62.514]": 0xA9B40100,
		"0xA9B40100 [84 12 70]":               0xA9B40019,
		"0xA9B40100 [200 12 70]":              0xAAB40001,
		"42.1N, 33.6E":                        0xA9B40019,
		"A9B4":                                0xA9B40025,
		"01DF":                                0x01DF0100,
	} {
		p := must(place.Parse(text))
		l := must(loader.Load(p.Landblock, Near))
		got := l.Resolve(p)
		if ground, _ := l.Terrain.Ground(p.Point.X, p.Point.Y); got.Cell != want || p.OnGround && !l.Sealed && got.Origin.Z != ground {
			t.Errorf("%s is %s, want cell %v", text, got.Loc(), want)
		}
	}
}

func TestLocateAndSurveyAsJSON(t *testing.T) {
	loader := must(NewLoader(openWorld(t)))
	places := must(place.ParseWords([]string{"0xA9B40001 [120 24 70] 0 0 0 1", "4040"}))
	const want = `[{"cell":"0xA9B4002A","position":[120,24,70],"heading":180,"ground":61.514,"coords":"42.2N, 33.8E"},` +
		`{"cell":"0x40400025","position":[96,96,0],"heading":0,"ground":null,"coords":"50.4S, 50.4W"}]`
	if got := string(must(json.Marshal(must(loader.Locate(places))))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if s := must(loader.Survey(town)); s.Statics != 6 || s.Buildings != 7 || s.Cells != 22 || len(s.Scenery) != 47 {
		t.Error(s)
	}
}

func TestShapeGivesTheSizeOfABody(t *testing.T) {
	loader := must(NewLoader(openWorld(t)))
	if size := must(loader.Shape(0x02003255)).Size(2); size.Radius != 0.96 || geom.Abs(size.Height-3.66) > 1e-4 || size.StepUp != 1.2 {
		t.Errorf("a humanoid at twice its size is %+v", size)
	}
	for _, bad := range []id.Model{0, 0x02000001, 0x06003D81} {
		if shape, err := loader.Shape(bad); shape.Solid() || !errors.Is(err, dat.ErrNotFound) {
			t.Errorf("%v: %v", bad, err)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	loader := must(NewLoader(openWorld(b).Set))
	for _, c := range []struct {
		name   string
		block  id.Landblock
		detail Detail
	}{{"far", town, Far}, {"town", town, Near}, {"dungeon", 0x089A, Near}} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				must(loader.Load(c.block, c.detail))
			}
		})
	}
}

func TestAForecastIsAllNeedsButTheScenery(t *testing.T) {
	for _, which := range []id.Landblock{town, dungeon} {
		source := openWorld(t)
		loader := must(NewLoader(source))
		forecast := loader.Forecast(which)
		if source.reads[table.Record()]+source.reads[crate.Record()] > 0 {
			t.Error("it read a model")
		}
		block := *must(loader.Load(which, Near))
		block.Placements, block.needs = slices.DeleteFunc(block.Placements, func(p Placement) bool { return p.Role == Scenery }), nil
		slices.SortFunc(forecast, func(a, b asset.Ref) int { return a.Key.Compare(b.Key) })
		if len(forecast) == 0 || !slices.Equal(forecast, block.Needs()) {
			t.Errorf("%v: forecast %v, and needs %v", which, forecast, block.Needs())
		}
	}
}
