package conformance

import (
	"os"
	"testing"

	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/texture"
)

// TestRetailFiles checks the last retail files against their published counts.
func TestRetailFiles(t *testing.T) {
	dir := os.Getenv("ACDREAM_DAT_DIR")
	if dir == "" {
		t.Skip("skipped: set ACDREAM_DAT_DIR to a folder of retail DATs")
	}
	set := openDatSet(t, dir)
	expect := func(what string, got, want int) {
		if got != want {
			t.Errorf("%s: %d, want %d", what, got, want)
		}
	}
	published := map[dat.Kind]struct {
		records, iteration int
		kinds              map[string]int
	}{
		dat.Portal: {79694, 2072, map[string]int{
			"gfx_obj": 15318, "setup": 5935, "animation": 2066, "palette": 4521, "surface_texture": 7221, "render_surface": 20684,
			"surface": 6152, "motion_table": 436, "environment": 772, "palette_set": 2681, "degrade_info": 4131, "scene": 179,
			"region": 1, "particle_emitter": 2051, "physics_script": 4248, "physics_script_table": 164,
		}},
		dat.Cell:     {805348, 982, map[string]int{"land_block": 65025, "land_block_info": 5346, "env_cell": 734976}},
		dat.HighRes:  {2295, 497, map[string]int{"render_surface": 2294}},
		dat.Language: {118, 994, nil},
	}
	for _, file := range set.Files() {
		report, err := record.Verify(t.Context(), []*dat.File{file})
		if err != nil {
			t.Fatal(err)
		}
		for _, failure := range report.Failures {
			t.Errorf("%+v", failure)
		}
		want := published[file.Kind()]
		expect(file.Path()+": records", report.Records+report.Skipped, want.records)
		expect(file.Path()+": iteration", file.Iteration().Count, want.iteration)
		for kind, count := range want.kinds {
			expect(kind, report.Kinds[kind], count)
		}
		if file.Kind() == dat.Cell {
			continue
		}
		for entry, err := range file.Range(0x06000000, 0x07FFFFFF) {
			if err == nil {
				_, err = texture.Load(set, asset.Image(id.RenderSurface(entry.ID), 0, false))
			}
			if err != nil {
				t.Error(err)
			}
		}
	}

	const holtburg = id.Landblock(0xA9B4)
	info, err := record.ReadLandBlockInfo(set, holtburg)
	if err != nil {
		t.Fatal(err)
	}
	cells, err := set.Cells(holtburg)
	if err != nil {
		t.Fatal(err)
	}
	expect("Holtburg's statics", len(info.Statics), 114)
	expect("Holtburg's buildings", len(info.Buildings), 12)
	expect("Holtburg's cells", len(cells), 138)
}
