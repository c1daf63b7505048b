package conformance

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"reflect"
	"testing"

	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/texture"
	"acdream/tests/fixture"
)

func retailFiles(t *testing.T) *dat.Set {
	dir := os.Getenv("ACDREAM_DAT_DIR")
	if dir == "" {
		t.Skip("skipped: set ACDREAM_DAT_DIR to a folder of retail DATs")
	}
	return fixture.Open(t, dir)
}

// TestRetailFiles checks the last retail files against their published counts.
func TestRetailFiles(t *testing.T) {
	set := retailFiles(t)
	expect := func(what string, got, want int) {
		if got != want {
			t.Errorf("%s: %d, want %d", what, got, want)
		}
	}
	counts := map[dat.Kind]struct {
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
		want := counts[file.Kind()]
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

// TestRetailDirectories checks what DatReaderWriter's tests publish of the files' headers and directories.
func TestRetailDirectories(t *testing.T) {
	published := map[dat.Kind]struct {
		blockSize, engine, subset uint32
		present, absent           []id.Record
	}{
		dat.Portal: {1024, 110, 0,
			[]id.Record{0x010022A8, 0x06004A07, 0x08001947, 0x0A0005AC, 0x33000421}, []id.Record{0x06001C4C, 0x04001737, 0x0A000999}},
		dat.Cell: {256, 22, 1,
			[]id.Record{0x040FFFFF, 0xFEFBFFFF, 0x0001FFFE, 0x9682FFFE, 0x00010100, 0x5644012B, 0xFB21FFFF}, []id.Record{0xFFFFFFFF, 0xFCFCFFFE, 0x00010088}},
		dat.HighRes:  {1024, 110, 1766222152, nil, nil},
		dat.Language: {1024, 110, 1, nil, nil},
	}
	for _, file := range retailFiles(t).Files() {
		c, header, want := &valueCheck{}, file.Header(), published[file.Kind()]
		expect(c, "block size, engine, subset and minor version",
			[]uint32{header.BlockSize, header.EngineVersion, header.DataSubset, header.VersionMinor}, []uint32{want.blockSize, want.engine, want.subset, 6657})
		for i, which := range append(want.present, want.absent...) {
			_, found, err := file.Lookup(which)
			if err != nil {
				t.Error(err)
			}
			expect(c, "it has "+which.String(), found, i < len(want.present))
		}
		for _, difference := range c.differences {
			t.Errorf("%s: %s", file.Path(), difference)
		}
	}
}

func TestRetailRecordsHaveThePublishedValues(t *testing.T) {
	set := retailFiles(t)
	checkPublished(t, set.File(dat.Portal), set.File(dat.Cell))
}

// Few who run the tests have the retail files, so the checks also run on stand-ins that another library wrote.
func TestStandInsHaveThePublishedValues(t *testing.T) {
	checkPublished(t, standIns(t, "published_portal.dat"), standIns(t, "published_cell_1.dat"))
}

func TestAnEmptyRecordLacksThePublishedValues(t *testing.T) {
	portal, cells := standIns(t, "published_portal.dat"), standIns(t, "published_cell_1.dat")
	kinds := map[reflect.Type]bool{}
	for _, p := range publishedRecords {
		kind, c := reflect.TypeOf(p.read(t, portal, cells)).Elem(), &valueCheck{}
		p.check(c, reflect.New(kind).Interface().(record.Record))
		if len(c.differences) == 0 {
			t.Errorf("the check of %v passes an empty record", p.id)
		}
		kinds[kind] = true
	}
	if len(kinds) != 18 {
		t.Errorf("%d kinds of record are checked", len(kinds))
	}
}

func checkPublished(t *testing.T, portal, cells *dat.File) {
	for _, p := range publishedRecords {
		t.Run(p.id.String(), func(t *testing.T) {
			c := &valueCheck{}
			p.check(c, p.read(t, portal, cells))
			for _, difference := range c.differences {
				t.Error(difference)
			}
		})
	}
}

func (p publishedRecord) read(t *testing.T, portal, cells *dat.File) record.Record {
	if p.inCell {
		return decodeStored(t, cells, p.id)
	}
	return decodeStored(t, portal, p.id)
}

func standIns(t *testing.T, name string) *dat.File {
	packed, err := os.ReadFile("testdata/" + name + ".gz")
	if err != nil {
		t.Fatal(err)
	}
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(unpacker)
	if err != nil {
		t.Fatal(err)
	}
	file, err := dat.FromBytes(name, data)
	if err != nil {
		t.Fatal(err)
	}
	return file
}
