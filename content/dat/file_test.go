package dat

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"acdream/content/id"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err, kind error, words ...string) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Fatalf("got %v, want %v", err, kind)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q does not say %q", err, word)
		}
	}
}

// payload has sizes on both sides of the edges of one and two cell blocks.
func payload(record id.Record) []byte {
	sizes := []int{0, 1, 251, 252, 253, 504, 505, 90}
	return bytes.Repeat([]byte{byte(record) | 1}, sizes[record/2%8])
}

// writeFile writes the records 2, 4, ... 2n, last first.
func writeFile(t testing.TB, path string, kind Kind, n int) string {
	t.Helper()
	w := must(Create(path, kind, 7))
	for record := id.Record(2 * n); record > 0; record -= 2 {
		check(t, w.Add(record, payload(record)))
	}
	check(t, w.Close())
	return path
}

func tempFile(t testing.TB, n int) string {
	return writeFile(t, filepath.Join(t.TempDir(), "test.dat"), Cell, n)
}

func open(t testing.TB, path string) *File {
	f := must(OpenFile(path))
	t.Cleanup(func() { check(t, f.Close()) })
	return f
}

func ids(f *File, first, last id.Record) (list []id.Record, _ error) {
	for entry, err := range f.Range(first, last) {
		if err != nil {
			return list, err
		}
		list = append(list, entry.ID)
	}
	return list, nil
}

func TestWrittenFilesReadBack(t *testing.T) {
	// With the iteration record, these fill one, two and three levels to their edges.
	for _, n := range []int{0, 60, 61, 122, 123, 3842, 3843, 5000} {
		f := open(t, tempFile(t, n))
		for record := id.Record(1); record <= id.Record(2*n+1); record++ {
			got, err := f.Read(record)
			if record%2 == 1 {
				wantError(t, err, ErrNotFound)
			} else if err != nil || !bytes.Equal(got.Data, payload(record)) {
				t.Fatalf("%d records: %v: %v", n, record, err)
			}
		}
		if all := must(ids(f, 0, IterationID)); len(all) != n+1 || !slices.IsSorted(all) {
			t.Errorf("%d records are listed as %d", n+1, len(all))
		}
		checkBalanced(t, f, f.header.Root, 0, must(f.leafDepth()))
		free, blocks := f.header.FreeHead, uint32(1)
		for ; free != f.header.FreeTail; blocks++ {
			free = le.Uint32(f.data[free:]) - freeBit
		}
		if blocks != f.header.FreeCount || le.Uint32(f.data[free:]) != freeBit || int(f.header.FileSize) != len(f.data) {
			t.Errorf("the header does not fit the file: %+v", f.header)
		}
	}
}

func checkBalanced(t *testing.T, f *File, offset uint32, depth, leaves int) {
	var n node
	check(t, f.loadNode(&n, offset, depth))
	if n.leaf() != (depth == leaves) || depth > 0 && n.count < nodeEntries/2 {
		t.Fatalf("a node at depth %d of %d has %d entries", depth, leaves, n.count)
	}
	for i := uint32(0); !n.leaf() && i <= n.count; i++ {
		checkBalanced(t, f, n.branch(i), depth+1, leaves)
	}
}

func TestRangeHasBothEnds(t *testing.T) {
	f := open(t, tempFile(t, 4000))
	for first := id.Record(1); first < 7800; first += 7 {
		last := first + first%150
		var want []id.Record
		for record := first + first%2; record <= last; record += 2 {
			want = append(want, record)
		}
		if got := must(ids(f, first, last)); !slices.Equal(got, want) {
			t.Fatalf("%v to %v = %v", first, last, got)
		}
	}
}

func TestWriterLeavesNothingAfterAFault(t *testing.T) {
	dir := t.TempDir()
	w := must(Create(filepath.Join(dir, "twice.dat"), Portal, 1))
	check(t, w.Add(5, nil), w.Add(5, nil))
	if err := w.Close(); err == nil || !strings.Contains(err.Error(), "0x00000005: added twice") {
		t.Errorf("Close = %v", err)
	}
	w = must(Create(filepath.Join(dir, "aborted.dat"), Portal, 1))
	check(t, w.Abort(), w.Abort())
	wantError(t, w.Add(1, nil), ErrClosed)
	if left := must(os.ReadDir(dir)); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func compressedFile(t testing.TB, data []byte) []byte {
	path := filepath.Join(t.TempDir(), "zlib.dat")
	w := must(Create(path, Portal, 1))
	check(t, w.AddCompressed(9, data), w.Close())
	return must(os.ReadFile(path))
}

func TestCompressedEntries(t *testing.T) {
	data := bytes.Repeat([]byte("Dereth "), 1000)
	image := compressedFile(t, data)
	f := must(FromBytes("zlib.dat", image))
	entry, _, err := f.Lookup(9)
	check(t, err)
	if !entry.Compressed() || entry.Size > 200 || !bytes.Equal(must(f.Read(9)).Data, data) {
		t.Fatalf("did not come back from %+v", entry)
	}
	stored := image[entry.Offset+linkSize:][:entry.Size]
	for _, size := range []uint32{6999, 7001, MaxRecordSize, 0xFFFFFFFF} {
		le.PutUint32(stored, size)
		_, err = f.Read(9)
		wantError(t, err, ErrCorrupt, "zlib.dat", "0x00000009")
	}
	le.PutUint32(stored, 7000)
	stored[len(stored)-1]++
	_, err = f.Read(9)
	wantError(t, err, ErrCorrupt, "checksum")
}

func TestIterationWithRunsAndSingles(t *testing.T) {
	var raw []byte
	for _, word := range []int32{107, -100, 1, 105, 106, 200, -4, 300} {
		raw = le.AppendUint32(raw, uint32(word))
	}
	got := must(parseIteration(raw))
	if got.Count != 107 || !bytes.Equal(got.Raw, raw) || !slices.Equal(got.Runs, []Run{{1, 100}, {105, 1}, {106, 1}, {200, 1}, {300, 4}}) {
		t.Errorf("got %+v", got)
	}
	_, err := parseIteration(raw[:8])
	wantError(t, err, ErrCorrupt)
}

func TestShortRunsAreWrittenAsRuns(t *testing.T) {
	path, runs := filepath.Join(t.TempDir(), "runs.dat"), []Run{{1, 1}, {5, 2}, {300, 4}}
	check(t, must(CreateWithRuns(path, Portal, runs)).Close())
	want := must(binary.Append(nil, le, []int32{7, -1, 1, -2, 5, -4, 300}))
	if got := open(t, path).Iteration(); !bytes.Equal(got.Raw, want) || !slices.Equal(got.Runs, runs) {
		t.Errorf("got %+v", got)
	}
	if _, err := Create(path, Portal, 0); err == nil {
		t.Error("a file with no patches was made")
	}
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestDamageIsNamedAndCheap(t *testing.T) {
	clean := must(os.ReadFile(tempFile(t, 2000)))
	f := must(FromBytes("", clean))
	const victim = 12 // three blocks, and the sixth entry of the first leaf
	entry, _, err := f.Lookup(victim)
	var root node
	check(t, err, f.loadNode(&root, f.header.Root, 0))
	leaf := root.branch(0)
	sizeAt := leaf + 256 + linkSize + 5*entrySize + 12
	for name, words := range map[string]map[uint32]uint32{
		"looping chain":      {entry.Offset: entry.Offset},
		"long looping chain": {entry.Offset: entry.Offset, sizeAt: 500_000},
		"chain ends early":   {entry.Offset: 0},
		"chain leaves file":  {entry.Offset: 0x7FFFFF00},
		"chain into free":    {entry.Offset: f.header.FreeHead},
		"absurd size":        {sizeAt: 0xFFFFFFFF},
		"absurd count":       {leaf + linkSize + countOffset: 62},
		"looping node":       {leaf: leaf},
		"looping tree":       {f.header.Root + linkSize: f.header.Root},
		"branch leaves file": {f.header.Root + linkSize: 0xFFFFFFFC},
	} {
		t.Run(name, func(t *testing.T) {
			image := bytes.Clone(clean)
			for at, word := range words {
				le.PutUint32(image[at:], word)
			}
			damaged := must(FromBytes("bad.dat", image))
			var err error
			if cost := allocated(func() { _, err = damaged.Read(victim) }); cost > 50_000 {
				t.Errorf("refusing cost %d bytes", cost)
			}
			wantError(t, err, ErrCorrupt, "bad.dat", "0x0000000C")
			must(damaged.Read(3000))
		})
	}

	image := bytes.Clone(clean)
	le.PutUint32(image[f.header.Root+linkSize+4:], leaf)
	_, err = ids(must(FromBytes("bad.dat", image)), 0, IterationID)
	wantError(t, err, ErrCorrupt, "out of order")
}

func TestFileCutShortWhileOpen(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: Windows refuses to cut a mapped file")
	}
	// A cut within the last page makes no fault, only zeros.
	for _, lose := range []int64{300, 20_000, 1 << 30} {
		path := tempFile(t, 301)
		f := open(t, path)
		check(t, os.Truncate(path, max(int64(len(f.data))-lose, 0)))
		_, err := f.Read(4)
		wantError(t, err, ErrIO, "cut short", "0x00000004")
		_, err = ids(f, 0, IterationID)
		wantError(t, err, ErrIO)
	}
}

func FuzzFile(f *testing.F) {
	f.Add(must(os.ReadFile(tempFile(f, 3))))
	f.Add(must(os.ReadFile(tempFile(f, 62))))
	f.Add(compressedFile(f, make([]byte, 5000)))
	f.Fuzz(func(t *testing.T, image []byte) {
		refused := func(err error) bool {
			if err != nil && !errors.Is(err, ErrCorrupt) && !errors.Is(err, ErrUnsupported) {
				t.Fatalf("an error of the wrong kind: %v", err)
			}
			return err != nil
		}
		file, err := FromBytes("fuzz.dat", image)
		if refused(err) {
			return
		}
		for entry, err := range file.All() {
			if refused(err) {
				return
			}
			if got, err := file.ReadEntry(entry); !refused(err) && !entry.Compressed() && len(got.Data) != int(entry.Size) {
				t.Fatalf("%d bytes for %+v", len(got.Data), entry)
			}
			_, _, err = file.Lookup(entry.ID + 1)
			refused(err)
		}
	})
}

func BenchmarkLookup(b *testing.B) {
	const n = 200_000
	f, record := open(b, tempFile(b, n)), id.Record(0)
	for b.Loop() {
		record = (record + 7919*2) % (2 * n)
		if _, found, err := f.Lookup(record + 2); !found {
			b.Fatal(record, err)
		}
	}
}

func FuzzIteration(f *testing.F) {
	f.Add(appendIteration(nil, []Run{{1, 100}, {105, 1}}))
	f.Add([]byte{1, 0, 0, 0, 1, 0, 0, 0})
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := parseIteration(data)
		if err != nil || len(data) > maxIterationSize/2 {
			return
		}
		if again, err := parseIteration(appendIteration(nil, first.Runs)); err != nil || !slices.Equal(again.Runs, first.Runs) {
			t.Errorf("%v is read back as %v: %v", first.Runs, again.Runs, err)
		}
	})
}
