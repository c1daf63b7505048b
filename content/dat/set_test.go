package dat

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"acdream/content/id"
)

// writeSet gives the file of each kind one more record than the last, and fills
// each record with the kind.
func writeSet(t *testing.T, dir string) string {
	check(t, os.MkdirAll(dir, 0o755))
	for kind := range kindCount {
		w := must(Create(filepath.Join(dir, kind.FileName()), kind, 10+int(kind)))
		for i := range id.Record(kind + 1) {
			check(t, w.Add(0x01000100+i, []byte{byte(kind)}))
		}
		check(t, w.Close())
	}
	return dir
}

func openSet(t *testing.T, dir string) *Set {
	t.Helper()
	s, err := Open(dir)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func TestLookupOrderAndIDSpaces(t *testing.T) {
	s := openSet(t, writeSet(t, t.TempDir()))
	for kind := range kindCount {
		if got := must(s.Read(0x01000100 + id.Record(kind))); Kind(got.Data[0]) != kind {
			t.Errorf("%v came from %s, not the %v file", got.ID, got.File, kind)
		}
	}
	if got := must(s.ReadCell(0x01000100)); Kind(got.Data[0]) != Cell {
		t.Errorf("a cell came from %s", got.File)
	}
	_, err := s.ReadAsset(0x01000103)
	wantError(t, err, ErrNotFound, "0x01000103", Portal.FileName())
	if must(s.HasAsset(0x01000103)) || !must(s.Has(0x01000103)) {
		t.Error("a cell counts as an asset, or not at all")
	}
	if cells := must(s.Cells(0x0100)); !slices.Equal(cells, []id.Cell{0x01000100, 0x01000101, 0x01000102, 0x01000103}) {
		t.Errorf("Cells = %v", cells)
	}
	if got := s.Iterations(); got != [4]int{10, 11, 12, 13} {
		t.Errorf("Iterations = %v", got)
	}
	if n := testing.AllocsPerRun(100, func() { must(s.Has(0x01000103)); must(s.Has(77)) }); n != 0 {
		t.Errorf("lookups allocate %v times", n)
	}
	check(t, s.Close(), s.Close())
	_, err = s.Read(0x01000100)
	wantError(t, err, ErrClosed)
}

func TestFolderAsPeopleGiveIt(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	dir := writeSet(t, filepath.Join(home, "Documents", "Asheron's Call"))
	want := must(openSet(t, dir).SampledFingerprint())
	for kind, name := range map[Kind]string{Portal: "CLIENT_PORTAL.DAT", Cell: "Client_Cell_1.dat", Language: "client_local_Deutsch.dat"} {
		check(t, os.Rename(filepath.Join(dir, kind.FileName()), filepath.Join(dir, name)), os.Chmod(filepath.Join(dir, name), 0o444))
	}
	link := filepath.Join(home, "link")
	check(t, os.Symlink(dir, link), os.Chmod(dir, 0o555))
	t.Cleanup(func() { check(t, os.Chmod(dir, 0o755)) })
	for _, typed := range []string{
		dir, dir + "/", `"` + dir + `"`, "'" + dir + "'", dir + `"`, "  " + dir + " \r\n", link, link + "/",
		"~/Documents/Asheron's Call", `"~/link/"`, home + `/Documents/Asheron\'s\ Call`, "'" + home + `/Documents/Asheron'\''s Call'`,
		filepath.Join(dir, "CLIENT_PORTAL.DAT"), filepath.Join(dir, "client_portal.dat"),
	} {
		if s := openSet(t, typed); must(s.SampledFingerprint()) != want || s.Dir() != dir && s.Dir() != link {
			t.Errorf("%q gives other files, in %s", typed, s.Dir())
		}
	}
	if !slices.Contains(UsualDirs(), dir) {
		t.Errorf("UsualDirs = %q", UsualDirs())
	}
}

func TestHighResIsOptional(t *testing.T) {
	dir := writeSet(t, t.TempDir())
	check(t, os.Remove(filepath.Join(dir, HighRes.FileName())))
	s := openSet(t, dir)
	if s.File(HighRes) != nil || len(s.Files()) != 3 || Kind(must(s.ReadAsset(0x01000101)).Data[0]) != Language {
		t.Errorf("files = %v", s.Files())
	}
}

func TestBadFoldersAreNamedForWhatTheyAre(t *testing.T) {
	old := make([]byte, 4096)
	le.PutUint32(old[oldHeaderOffset:], magic)
	portal, cell, highRes := Portal.FileName(), Cell.FileName(), HighRes.FileName()
	copyAs := func(from, to string) func() error {
		return func() error { return os.WriteFile(to, must(os.ReadFile(from)), 0o644) }
	}
	for _, c := range []struct {
		spoil func() error
		kind  error
		words []string
	}{
		{func() error { return os.Remove(cell) }, fs.ErrNotExist, []string{cell}},
		{func() error { return os.Truncate(portal, 5000) }, ErrCorrupt, []string{portal, "half-copied", "5000"}},
		{func() error { return os.Truncate(portal, 0) }, ErrCorrupt, []string{portal, "half-copied"}},
		{func() error { return os.Truncate(highRes, 2000) }, ErrCorrupt, []string{highRes, "remove it"}},
		// Some programs make a file its full size first, and then fill it.
		{func() error { check(t, os.Truncate(cell, 1100)); return os.Truncate(cell, 1<<20) }, ErrCorrupt, []string{cell, "half-copied"}},
		{func() error { return os.WriteFile(cell, []byte(strings.Repeat("<html>", 999)), 0o644) }, ErrCorrupt, []string{cell, "not a DAT"}},
		{func() error { return os.WriteFile(portal, old, 0o644) }, ErrUnsupported, []string{portal, "pre-2005"}},
		{func() error { check(t, os.Remove(portal)); return os.WriteFile("PORTAL.DAT", old, 0o644) }, ErrUnsupported, []string{"PORTAL.DAT", "pre-2005"}},
		{copyAs(cell, portal), ErrUnsupported, []string{portal, "renamed", cell}},
		{copyAs(highRes, portal), ErrUnsupported, []string{portal, "renamed", highRes}},
		{func() error { check(t, os.Remove(cell)); return os.Mkdir(cell, 0o755) }, ErrUnsupported, []string{cell, "folder"}},
	} {
		t.Chdir(writeSet(t, t.TempDir()))
		check(t, c.spoil())
		_, err := Open(".")
		wantError(t, err, c.kind, c.words...)
	}
	_, err := Open("nowhere")
	wantError(t, err, fs.ErrNotExist, "nowhere", portal)
}

func TestTheSampledFingerprintSeesSomeEdits(t *testing.T) {
	dir := writeSet(t, t.TempDir())
	fingerprint := func() uint64 {
		s := must(Open(dir))
		defer func() { check(t, s.Close()) }()
		return must(s.SampledFingerprint())
	}
	edit := func(what string, kind Kind, at func(*File) uint32) {
		before, path := fingerprint(), filepath.Join(dir, kind.FileName())
		f, handle := must(OpenFile(path)), must(os.OpenFile(path, os.O_WRONLY, 0))
		offset := at(f)
		must(handle.WriteAt([]byte{f.data[offset] + 1}, int64(offset)))
		check(t, handle.Close(), f.Close())
		if fingerprint() == before {
			t.Errorf("a change to %s goes unseen", what)
		}
	}
	edit("one byte of a small file", Cell, func(f *File) uint32 { return firstBlock + f.header.BlockSize + linkSize })
	for _, kind := range []Kind{Portal, Cell} {
		check(t, os.Truncate(writeFile(t, filepath.Join(dir, kind.FileName()), kind, 200), SmallFile+1))
	}
	edit("a date in a large file's leaf", Portal, func(f *File) uint32 {
		var root node
		check(t, f.loadNode(&root, f.header.Root, 0))
		return root.branch(1) + linkSize + entriesOffset + 16
	})
	edit("a large cell file's free list", Cell, func(*File) uint32 { return headerOffset + 28 })
}
