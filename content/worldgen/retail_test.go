package worldgen

import (
	"os"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"

	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/worldgen/land"
)

func near(t *testing.T, what string, got, want, percent int) {
	t.Helper()
	t.Logf("%s: %d", what, got)
	if max(got-want, want-got)*100 > want*percent {
		t.Errorf("%s: got %d, want %d within %d%%", what, got, want, percent)
	}
}

func TestRetailScaleHasRetailsCounts(t *testing.T) {
	if os.Getenv("ACDREAM_LONG") == "" {
		t.Skip("skipped: it writes 1.4 GB; set ACDREAM_LONG=1")
	}
	dir, last := t.TempDir(), [2]int{}
	if err := Generate(t.Context(), dir, Options{Scale: Retail, Progress: func(done, total int) {
		if done < last[0] {
			t.Errorf("progress fell from %d to %d", last[0], done)
		}
		last = [2]int{done, total}
	}}); err != nil {
		t.Fatal(err)
	}
	dats := must(dat.Open(dir))(t)
	t.Cleanup(func() { must(0, dats.Close())(t) })

	report := must(record.Verify(t.Context(), dats.Files()))(t)
	if len(report.Failures) > 0 {
		t.Error(report.Failures[0])
	}
	for kind, want := range map[string]int{
		"land_block": 65025, "land_block_info": 5346, "env_cell": 734976, "environment": 772, "gfx_obj": 15318,
		"setup": 5935, "surface": 6152, "palette": 4521, "animation": 2066, "render_surface": 20684 + 2294,
	} {
		near(t, kind, report.Kinds[kind], want, 0)
	}
	for kind, want := range map[dat.Kind][2]int{dat.Portal: {79694, 926941184}, dat.Cell: {805348, 348127232}, dat.HighRes: {2295, 133e6}} {
		records := 0
		for entry, err := range dats.File(kind).All() {
			must(entry, err)(t)
			records++
		}
		near(t, kind.FileName()+" records", records, want[0], 0)
		near(t, kind.FileName()+" bytes", int(dats.File(kind).Header().FileSize), want[1], 3)
	}
	checkAssets(t, dats)
	checkSpread(t, dats)
	shapes := checkShapes(t, dats)
	near(t, "dungeons under open land", shapes["dungeons under open land"], buriedDungeons, 0)
	near(t, "upright cards", shapes["detail levels of mode 5"], 573, 10)
	near(t, "motion rows with no clips", shapes["motion rows with no clips"], 1200, 10)

	for _, stop := range stops {
		stop.at.Z = land.Level(stop.at.Z)
		standing(t, loaded(t, dats, stop.block), place.Outdoors(stop.block, geom.At(stop.at)))
	}
}

func checkAssets(t *testing.T, dats *dat.Set) {
	var polygons, rooms, pixels, sampled, squeezed int
	squeezer := must(zstd.NewWriter(nil))(t)
	for entry, err := range dats.File(dat.Portal).Range(0x01000000, 0x0DFFFFFF) {
		switch must(entry, err)(t).ID >> 24 {
		case 0x01:
			polygons += len(must(record.ReadGfxObj(dats, id.GfxObj(entry.ID)))(t).Polygons)
		case 0x0D:
			rooms += len(must(record.ReadEnvironment(dats, id.Environment(entry.ID)))(t).Rooms)
		case 0x06:
			pixels += int(entry.Size)
			if entry.ID%16 == 0 {
				data := must(dats.ReadAsset(entry.ID))(t).Data
				sampled, squeezed = sampled+len(data), squeezed+len(squeezer.EncodeAll(data, nil))
			}
		}
	}
	near(t, "polygons", polygons, 869000, 1)
	near(t, "room shapes", rooms, 3145, 0)
	near(t, "bytes of images", pixels, 606e6, 1)
	near(t, "percent of an image that zstd leaves", 100*squeezed/sampled, 75, 20)
}

func checkSpread(t *testing.T, dats *dat.Set) {
	loader := must(landblock.NewLoader(dats))(t)
	var counts []int
	var things, outdoors int
	for i := range id.WorldSide * id.WorldSide {
		block, _ := id.LandblockAt(i/id.WorldSide, i%id.WorldSide)
		cells := len(must(dats.Cells(block))(t))
		if cells > 0 {
			counts = append(counts, cells)
		}
		if cells == largestDungeon {
			t.Log("the largest dungeon is", block)
			checkPortals(t, dats, block)
		}
		if i%97 == 0 && !isDungeon(block) {
			if got := must(loader.Load(block, landblock.Near))(t); len(got.Problems) > 0 {
				t.Error(got.Problems)
			} else if !got.Terrain.DeepSea() {
				things, outdoors = things+len(got.Placements), outdoors+1
			}
		}
	}
	slices.Sort(counts)
	near(t, "median cells", counts[len(counts)/2], 74, 5)
	near(t, "95th percentile of cells", counts[len(counts)*95/100], 831, 5)
	near(t, "most cells", counts[len(counts)-1], 4213, 0)
	near(t, "things in an outdoor landblock", things/outdoors, 130, 15)
}
