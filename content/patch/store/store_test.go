package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/patch"
	"acdream/tests/fixture"
)

type folder struct {
	*testing.T
	dir  string
	dats *dat.Set
}

func newFolder(t *testing.T) folder {
	return folder{t, filepath.Join(t.TempDir(), "patches"), fixture.Open(t, fixture.World(t))}
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) open() (*Store, patch.Ref) {
	s, ref, err := Open(f.dir, "[::1]:9000", f.dats)
	f.must(err)
	return s, ref
}

func revision(n uint32) patch.Change {
	return patch.Change{Revision: &patch.Revision{File: dat.Portal, Iteration: n, Records: []patch.Record{{ID: id.Record(n), Data: make([]byte, 100)}}}}
}

func (f folder) expect(ref patch.Ref, last uint32) {
	f.Helper()
	set, err := ref.Load(f.dir)
	f.must(err)
	for n := uint32(1); n <= last+1; n++ {
		if set.HasAsset(id.Record(n)) != (n <= last) {
			f.Errorf("a store of %d revisions is wrong about the one numbered %d", last, n)
		}
	}
}

func TestClientsShareAStoreAndItsPastStaysReadable(t *testing.T) {
	f := newFolder(t)
	one, none := f.open()
	two, _ := f.open()
	if _, err := os.Stat(f.dir); none != (patch.Ref{}) || err == nil {
		t.Fatalf("before any patch there is %+v, and a folder", none)
	}
	f.must(one.Add(t.Context(), revision(1)))
	_, early := f.open()
	f.must(two.Add(t.Context(), revision(1)))
	f.must(two.Add(t.Context(), revision(2)))
	f.must(one.Add(t.Context(), revision(3)))
	_, late := f.open()
	f.must(one.Add(t.Context(), patch.Change{Reset: true}))
	_, reset := f.open()
	f.expect(early, 1)
	f.expect(late, 3)
	f.expect(reset, 0)
	if _, other, err := Open(f.dir, "[::1]:9010", f.dats); err != nil || other != (patch.Ref{}) {
		t.Errorf("another server has %+v, %v", other, err)
	}
}

func TestDamageCostsOnlyWhatFollowsIt(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"cut off": func(data []byte) []byte { return data[:len(data)-30] },
		"changed": func(data []byte) []byte { data[len(data)-30]++; return data },
		"zeroed":  func(data []byte) []byte { return append(data[:len(data)-130], make([]byte, 4096)...) },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			s, _ := f.open()
			f.must(s.Add(t.Context(), revision(1)))
			f.must(s.Add(t.Context(), revision(2)))
			data, err := os.ReadFile(s.path)
			f.must(err)
			f.must(os.WriteFile(s.path, damage(data), 0o600))
			s, ref := f.open()
			f.expect(ref, 1)
			f.must(s.Add(t.Context(), revision(2)))
			_, ref = f.open()
			f.expect(ref, 2)
		})
	}
}

func TestAStoreNeverGetsAGapAndNoOtherFileIsWritten(t *testing.T) {
	f := newFolder(t)
	s, _ := f.open()
	fresh, _ := f.open()
	f.must(s.Add(t.Context(), revision(1)))
	f.must(os.Remove(s.path))
	if err := s.Add(t.Context(), revision(2)); err == nil || !strings.Contains(err.Error(), "deleted") {
		t.Errorf("adding to a deleted store gives %v", err)
	}
	const letter = "a letter that someone left here"
	f.must(os.WriteFile(s.path, []byte(letter), 0o600))
	_, _, openErr := Open(f.dir, "[::1]:9000", f.dats)
	addErr := fresh.Add(t.Context(), revision(1))
	if data, err := os.ReadFile(s.path); openErr == nil || addErr == nil || err != nil || string(data) != letter {
		t.Errorf("another file gives %v and %v, and is now %q", openErr, addErr, data)
	}
}
