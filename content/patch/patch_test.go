package patch

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/tests/fixture"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func history(t testing.TB) []Change {
	packed, err := dat.Deflate([]byte("second"))
	must(t, err)
	return []Change{
		{Revision: &Revision{File: dat.Portal, Iteration: 9, Records: []Record{{ID: 0x0E000002, Data: []byte("dropped")}}}},
		{Reset: true},
		{Revision: &Revision{File: dat.Portal, Iteration: 5, Records: []Record{{ID: 0x0E000001, Data: []byte("first")}}}},
		{Revision: &Revision{File: dat.Portal, Iteration: 6, Records: []Record{{0x0E000001, true, packed}}, Purged: []id.Record{record.RegionID}}},
		{Revision: &Revision{File: dat.Cell, Iteration: 7, Purged: []id.Record{0xA9B40101, 0x01DFFFFF}}},
		{Landblock: &Landblock{ID: 0xA9B4, Records: []Record{{ID: 0xA9B4FFFF, Data: []byte("terrain")}, {ID: 0xA9B40107}}}},
		{Revision: &Revision{File: dat.Cell, Iteration: 7, Purged: []id.Record{0xA9B40101}}}, // from a second client
	}
}

func checkHistory(t *testing.T, set *Set) {
	t.Helper()
	dats, err := dat.Open(fixture.World(t))
	must(t, err)
	defer func() { must(t, dats.Close()) }()
	v := View{dats, set}
	if got, err := v.ReadAsset(0x0E000001); err != nil || string(got.Data) != "second" {
		t.Errorf("the patched asset is %q, %v", got.Data, err)
	}
	for _, gone := range []id.Record{record.RegionID, 0x0E000002} {
		has, err := v.HasAsset(gone)
		if _, readErr := v.ReadAsset(gone); has || err != nil || !errors.Is(readErr, dat.ErrNotFound) {
			t.Errorf("%v: %v, %v, %v", gone, has, err, readErr)
		}
	}
	cells, err := v.Cells(0xA9B4)
	if _, readErr := v.ReadCell(0xA9B40101); err != nil || !slices.Equal(cells, []id.Cell{0xA9B40107}) || !errors.Is(readErr, dat.ErrNotFound) {
		t.Errorf("the replaced landblock has %v, %v, and its old cell %v", cells, err, readErr)
	}
	if _, err := v.ReadCell(0x01DF0100); err != nil || !set.Stale(0x01DF) || set.Stale(0xA9B4) || set.Iteration(dat.Portal) != 6 {
		t.Errorf("the stale landblock gives %v in %+v", err, set)
	}
}

func TestASetLiesOverTheDATsAndNeverChanges(t *testing.T) {
	changes := history(t)
	var sets []*Set
	var set *Set
	for _, c := range changes {
		set = set.With(c)
		sets = append(sets, set)
	}
	checkHistory(t, set)
	if atOnce := (*Set)(nil).With(changes...); atOnce.Hash != set.Hash {
		t.Error("the same changes at once give another hash")
	}
	if sets[1] != nil || sets[2].HasAsset(record.RegionID) || !sets[4].Stale(0xA9B4) || sets[4].LandblockHash(0xA9B4) != 0 {
		t.Error("a later change shows in an earlier set")
	}
	if sets[2].AssetHash() == sets[3].AssetHash() || sets[3].AssetHash() != set.AssetHash() || sets[4].Hash == sets[5].Hash {
		t.Error("the hashes do not follow the changes")
	}
}

// The file holds every later build to format 1, so it is never made again.
func TestFormat1StillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/format1.acp")
	must(t, err)
	set, err := Decode(data)
	must(t, err)
	checkHistory(t, set)

	data[len(magic)] = 2
	if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), "format 2") {
		t.Errorf("a newer format gives %v", err)
	}
}

func TestAJournalCannotNameAFileElsewhere(t *testing.T) {
	for _, name := range []string{"../format1.acp", "testdata/format1.acp", "/dev/zero", ""} {
		if _, err := (Ref{Name: name, Bytes: 1}).Load("."); err == nil || !strings.Contains(err.Error(), "is no store") {
			t.Errorf("%q gives %v", name, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range history(f) {
		frame, err := Frame(c)
		must(f, err)
		f.Add(frame[frameSize:])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		if _, used := SplitFrames(body); used > len(body) {
			t.Fatalf("%d of %d bytes were used", used, len(body))
		}
		set, err := Decode(append(Header(), frameOf(body)...))
		if err != nil || set == nil {
			return
		}
		for _, block := range set.landblocks {
			for _, r := range block.records {
				if slices.ContainsFunc(r.CellsNamed(), func(c id.Cell) bool { return !c.Interior() }) {
					t.Errorf("%v names a cell that is not a room", r.ID)
				}
			}
		}
	})
}
