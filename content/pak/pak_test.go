package pak

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/zeebo/xxh3"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/mesh"
	"acdream/content/texture"
)

const room asset.Geometry = 0xFEDCBA9876543210

var (
	source   = Source{Iterations{2072, 982, 497, 994}, 0x1122334455667788}
	gfxRef   = asset.Ref{Key: asset.GfxObj(0x01000001)}
	setupRef = asset.Ref{Key: asset.Setup(0x02000001)}
	cellRef  = asset.Ref{Key: asset.EnvCell(room), Cell: 0xA9B40100}
	plainRef = asset.Ref{Key: asset.Image(0x06000001, 0x04000002, true)}
	noiseRef = asset.Ref{Key: asset.Image(0x06000002, 0, false)}
	refs     = []asset.Ref{gfxRef, setupRef, cellRef, plainRef, noiseRef}
)

// samples returns an asset for each of refs. One image has two large levels.
func samples() []Asset {
	triangle := mesh.Mesh{
		Vertices: []mesh.Vertex{{Position: geom.V(1, 2, 3), Normal: geom.V(0, 0, 1), U: 0.25, V: 0.5}, {U: 1}, {V: 1}},
		Indices:  []uint32{0, 1, 2},
		Batches: []mesh.Batch{{Count: 3, Material: mesh.Material{
			Texture: plainRef.Key, Color: [4]uint8{1, 2, 3, 4}, Luminosity: 0.25, Diffuse: 0.75, Blend: mesh.CutOut, Wrap: true,
		}}},
		Bounds: geom.Sphere{Center: geom.V(4, 5, 6), Radius: 7},
	}
	degraded := triangle
	degraded.Levels = []mesh.Level{{Mesh: gfxRef.Key, Distance: 75, Facing: 5}, {Distance: 1000, Facing: 1}}
	noise := make([]byte, 64)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	return []Asset{
		{Mesh: &degraded},
		{Mesh: &mesh.Mesh{Parts: []mesh.Part{{Mesh: gfxRef.Key, Frame: geom.At(geom.V(1, 2, 3)), Scale: geom.V(4, 5, 6)}}}},
		{Mesh: &triangle},
		{Image: &texture.Image{Format: texture.RGBA8, Width: 128, Height: 2, Levels: [][]byte{bytes.Repeat([]byte{9}, 1024), bytes.Repeat([]byte{8}, 256), make([]byte, 128), make([]byte, 64)}}},
		{Image: &texture.Image{Format: texture.DXT5, Width: 8, Height: 8, Levels: [][]byte{noise}}},
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %q", err, want)
	}
}

// write makes a pak of the samples, in which cells cells have the room's mesh.
func write(t testing.TB, cells int) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "test.pak"))
	check(t, err)
	w := NewWriter(file, source, "a test")
	for i, a := range samples() {
		blob, err := Pack(refs[i].Key, a)
		check(t, err)
		check(t, w.Add(blob))
	}
	for i := range cells {
		check(t, w.Alias(cellRef.Cell+id.Cell(2*i), room))
	}
	_, err = w.Finish(3)
	check(t, errors.Join(err, file.Close()))
	return file.Name()
}

func open(t testing.TB, path string) *Reader {
	t.Helper()
	r, err := Open(path)
	check(t, err)
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func edit(t testing.TB, path string, change func(data []byte, h *header)) {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	h, _ := view[header](data, 1)
	change(data, &h[0])
	check(t, os.WriteFile(path, data, 0o644))
}

// reseal makes the CRCs of an edited pak right again, as far as they can be found.
func reseal(data []byte) {
	if len(data) < headerSize {
		return
	}
	heads, _ := view[header](data, 1)
	h := &heads[0]
	h.CRC = h.sum()
	if _, err := parseHeader(data[:headerSize], int64(len(data))); err != nil {
		return
	}
	start, _, _ := h.layout()
	t := newTable[entry](data[start:], h.assets())
	for number := range pagesFor[entry](t.rows) {
		rows, _ := t.rowsIn(number)
		for i, e := range rows {
			if e.Offset < h.BlobEnd && e.Offset+uint64(e.Size) <= h.BlobEnd {
				rows[i].Hash = xxh3.Hash(data[e.Offset:][:e.Size])
			}
		}
		sum := pageSum(t.page(number), number)
		copy(t.page(number)[pageBody:], bytesOf(&sum))
	}
}

func entries(data []byte, h *header) []entry {
	start, _, _ := h.layout()
	rows, _ := view[entry](data[start:], h.assets())
	return rows
}

func holdsSamples(t *testing.T, r *Reader) {
	t.Helper()
	for i, want := range samples() {
		got, err := r.Load(refs[i])
		check(t, err)
		payload, err := Encode(refs[i].Key, want)
		check(t, err)
		if want.Mesh != nil {
			want.Mesh.Hash = xxh3.Hash(payload)
		} else {
			want.Image.Hash = xxh3.Hash(payload)
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%v:\n%s", refs[i].Key, diff)
		}
	}
	faults, err := r.Verify(t.Context(), nil)
	check(t, errors.Join(append(faults, err)...))
}

func TestRoundTrip(t *testing.T) {
	r := open(t, write(t, 1000))
	holdsSamples(t, r)
	want := Info{Format, BakeVersion, "a test", source.Iterations, "0x1122334455667788", 5 * pageSize, Counts{1, 1, 1000, 2}, Counts{1, 1, 1, 2}, 3}
	if diff := cmp.Diff(want, r.Info()); diff != "" {
		t.Error(diff)
	}
	rows, _ := r.assets.rowsIn(0)
	if plain, noise := rows[3], rows[4]; plain.LargeSize != 1024+256 || plain.Large+plain.LargeSize != plain.Offset || plain.Offset+uint64(plain.Size) != noise.Offset {
		t.Errorf("the images' blobs should lie together, after the large levels: %+v, %+v", plain, noise)
	}
}

// Each sample was written by the first build of its format. Players keep their paks,
// so a later build either reads one as it was meant, or has it baked again.
func TestEachFormat(t *testing.T) {
	for format := 1; format < Format; format++ {
		path := fmt.Sprintf("testdata/format%d.pak", format)
		_, err := Open(path)
		wantError(t, err, ErrOtherVersion)
		if advice := Explain(err, "ac", path).Error(); !strings.Contains(advice, "acdream bake --dat-dir ac --pak "+path) {
			t.Errorf("format %d is refused with %q", format, advice)
		}
	}
	holdsSamples(t, open(t, fmt.Sprintf("testdata/format%d.pak", Format)))
}

func TestProbe(t *testing.T) {
	path := write(t, 1000)
	edit(t, path, func(data []byte, h *header) { clear(data[headerSize:h.BlobEnd]) })
	r := open(t, path)
	allocations := testing.AllocsPerRun(1, func() {
		for i := -2; i < 2002; i++ {
			found, err := r.Probe(asset.Ref{Key: cellRef.Key, Cell: cellRef.Cell + id.Cell(i)})
			if want := i >= 0 && i < 2000 && i%2 == 0; found != want || err != nil {
				t.Fatalf("cell %d: got %v, %v", i, found, err)
			}
		}
	})
	if allocations != 0 {
		t.Errorf("probes allocated %v times", allocations)
	}
	if found, err := r.Probe(asset.Ref{Key: asset.Setup(0x01000001)}); found || err != nil {
		t.Errorf("a GfxObj's id as a Setup: got %v, %v", found, err)
	}
}

func TestLoadFailures(t *testing.T) {
	tests := []struct {
		name   string
		change func(data []byte, rows []entry)
		ref    asset.Ref
		want   error
	}{
		{"no such key", nil, asset.Ref{Key: asset.GfxObj(0x01000002)}, ErrMissing},
		{"no such kind", nil, asset.Ref{Key: asset.Key{Kind: asset.DyedTexture, ID: plainRef.Key.ID}}, ErrMissing},
		{"no such cell", nil, asset.Ref{Key: cellRef.Key, Cell: 0xA9B40101}, ErrMissing},
		{"wrong alias", nil, asset.Ref{Key: asset.EnvCell(room + 1), Cell: cellRef.Cell}, ErrCorrupt},
		{"wrong type", func(_ []byte, e []entry) { e[1].Offset, e[1].Size = e[4].Offset, e[4].Size }, setupRef, ErrCorrupt},
		{"wrong identity", func(d []byte, e []entry) { d[e[4].Offset+8]++ }, noiseRef, ErrCorrupt},
		{"wrong image size", func(d []byte, e []entry) { d[e[4].Offset+20] = 16 }, noiseRef, ErrCorrupt},
		{"huge blob", func(_ []byte, e []entry) { e[0].Size = 1 << 31 }, gfxRef, ErrCorrupt},
		{"blob outside", func(_ []byte, e []entry) { e[0].Offset = 1<<64 - 1 }, gfxRef, ErrCorrupt},
		{"large levels outside", func(_ []byte, e []entry) { e[3].Large = 1<<64 - 1 }, plainRef, ErrCorrupt},
		{"large levels too short", func(_ []byte, e []entry) { e[3].LargeSize-- }, plainRef, ErrCorrupt},
		{"too long", func(_ []byte, e []entry) { e[3].Size++ }, plainRef, ErrCorrupt},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			path := write(t, 1)
			if test.change != nil {
				edit(t, path, func(data []byte, h *header) { test.change(data, entries(data, h)); reseal(data) })
			}
			got, err := open(t, path).Load(test.ref)
			wantError(t, err, test.want)
			if got != (Asset{}) || !strings.Contains(err.Error(), test.ref.Key.String()) {
				t.Errorf("got %v, %q", got, err)
			}
		})
	}
}

func TestWriterRefuses(t *testing.T) {
	for name, change := range map[string]func(*mesh.Mesh){
		"index past the vertices": func(m *mesh.Mesh) { m.Indices[2] = 3 },
		"batch past the indices":  func(m *mesh.Mesh) { m.Batches[0].First = 1 },
		"a Setup as a part":       func(m *mesh.Mesh) { m.Parts = []mesh.Part{{Mesh: setupRef.Key}} },
	} {
		a := samples()[0]
		change(a.Mesh)
		if _, err := Pack(gfxRef.Key, a); err == nil {
			t.Errorf("%s was packed", name)
		}
	}
	if _, err := Pack(plainRef.Key, samples()[0]); err == nil {
		t.Error("a mesh was packed as a texture")
	}
	w := NewWriter(nil, source, "")
	if w.Alias(2, room) != nil || w.Alias(2, room) == nil || w.Alias(1, room) == nil {
		t.Error("only ascending cells may be added")
	}
}

func TestBadPageCostsOnlyItsKeys(t *testing.T) {
	const pages = 5
	each := perPage[alias]()
	for bad := range 1 << pages {
		path := write(t, pages*each)
		edit(t, path, func(data []byte, h *header) {
			_, start, _ := h.layout()
			for page := range pages {
				data[int(start)+page*pageSize] ^= byte(bad >> page & 1)
			}
		})
		r := open(t, path)
		for page := range pages {
			cell := cellRef.Cell + id.Cell(2*(page*each+7))
			found, err := r.Probe(asset.Ref{Key: cellRef.Key, Cell: cell})
			_, between := r.Probe(asset.Ref{Key: cellRef.Key, Cell: cell + 1})
			if hit := bad>>page&1 == 1; found == hit || errors.Is(err, ErrCorrupt) != hit || errors.Is(between, ErrCorrupt) != hit {
				t.Fatalf("bad pages %05b, page %d: got %v, %v, %v", bad, page, found, err, between)
			}
		}
	}
}

func TestEveryByteIsCovered(t *testing.T) {
	path := write(t, 2)
	data, err := os.ReadFile(path)
	check(t, err)
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	check(t, err)
	for offset, b := range data {
		_, err := file.WriteAt([]byte{b ^ 1<<(offset%8)}, int64(offset))
		check(t, err)
		if r, err := Open(path); err == nil {
			faults, err := r.Verify(t.Context(), nil)
			check(t, errors.Join(err, r.Close()))
			if len(faults) == 0 {
				t.Fatalf("a changed bit at offset %d went unnoticed", offset)
			}
		} else if !Mendable(err) {
			t.Fatalf("offset %d: %v", offset, err)
		}
		_, err = file.WriteAt([]byte{b}, int64(offset))
		check(t, err)
	}
	check(t, file.Close())
}

func TestCutAtAnyLength(t *testing.T) {
	path := write(t, 2)
	for size := int64(3*pageSize - 1); size >= 0; size-- {
		check(t, os.Truncate(path, size))
		_, err := Open(path)
		wantError(t, err, ErrDamaged)
	}
}

func TestCutWhileOpen(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file be cut")
	}
	for _, size := range []int64{0, 300, pageSize, pageSize + 50, 2*pageSize + 5} {
		path := write(t, 2)
		r := open(t, path)
		before, err := r.Load(cellRef)
		check(t, err)
		check(t, os.Truncate(path, size))
		_, err = r.Load(cellRef)
		wantError(t, err, ErrCorrupt)
		_, err = r.Probe(cellRef)
		wantError(t, err, ErrCorrupt)
		if faults, err := r.Verify(t.Context(), nil); len(faults) == 0 {
			wantError(t, err, ErrCorrupt)
		}
		check(t, r.Close())
		if diff := cmp.Diff(samples()[2].Mesh.Vertices, before.Mesh.Vertices); diff != "" {
			t.Error(diff)
		}
	}
}

func TestCloseWithReadsInFlight(t *testing.T) {
	path := write(t, 2)
	for range 20 {
		r := open(t, path)
		var started, finished sync.WaitGroup
		for _, ref := range refs {
			started.Add(1)
			finished.Go(func() {
				_, err := r.Load(ref)
				started.Done()
				for ; err == nil; runtime.Gosched() {
					_, err = r.Load(ref)
				}
				if !errors.Is(err, ErrClosed) {
					t.Error(err)
				}
			})
		}
		started.Wait()
		check(t, r.Close())
		finished.Wait()
		wantError(t, r.file.Close(), os.ErrClosed)
		wantError(t, r.Close(), ErrClosed)
	}
}

func TestVerifyCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := open(t, write(t, 2)).Verify(ctx, func(int, int) { cancel() })
	wantError(t, err, context.Canceled)
}

func FuzzReader(f *testing.F) {
	path := write(f, 2)
	seed, err := os.ReadFile(path)
	check(f, err)
	f.Add(seed)
	f.Add(seed[:headerSize])
	f.Fuzz(func(t *testing.T, input []byte) {
		data := append(make([]byte, 0, len(input)+16), input...)
		reseal(data)
		check(t, os.WriteFile(path, data, 0o644))
		r, err := Open(path)
		if err != nil {
			return
		}
		for _, ref := range refs {
			if _, err := r.Load(ref); err != nil && !errors.Is(err, ErrMissing) {
				wantError(t, err, ErrCorrupt)
			}
		}
		_, err = r.Verify(t.Context(), nil)
		check(t, errors.Join(err, r.Close()))
	})
}

func FuzzPayload(f *testing.F) {
	for i, a := range samples() {
		payload, err := Encode(refs[i].Key, a)
		check(f, err)
		f.Add(payload)
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		for _, ref := range refs {
			if a, err := decode(ref.Key, bytes.Clone(input), 0); err == nil {
				for level := 0; a.Image != nil && level < a.Image.FirstSmall(); level++ {
					a.Image.Levels[level] = make([]byte, a.Image.Format.Size(a.Image.LevelSize(level)))
				}
				again, err := Encode(ref.Key, a)
				check(t, err)
				if len(again) != len(input) {
					t.Fatalf("%d bytes were read as an asset of %d", len(input), len(again))
				}
			}
		}
	})
}

// BenchmarkOpen shows that opening does not grow with the number of keys.
func BenchmarkOpen(b *testing.B) {
	for name, cells := range map[string]int{"800 keys": 800, "800,000 keys": 800_000} {
		b.Run(name, func(b *testing.B) {
			path := write(b, cells)
			for b.Loop() {
				r, err := OpenFor(path, source)
				check(b, err)
				check(b, r.Close())
			}
		})
	}
}

func BenchmarkProbe(b *testing.B) {
	r, ref := open(b, write(b, 800_000)), cellRef
	for i := 0; b.Loop(); i++ {
		ref.Cell = cellRef.Cell + id.Cell(i*7919%1_600_000)
		if _, err := r.Probe(ref); err != nil {
			b.Fatal(err)
		}
	}
}
