package record

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/tests/fixture"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// spell writes bytes without the codec: an int is a word, a float64 is a float32,
// and a string is its bytes.
func spell(parts ...any) (data []byte) {
	for _, part := range parts {
		switch v := part.(type) {
		case int:
			part = uint32(v)
		case float64:
			part = float32(v)
		case string:
			part = []byte(v)
		}
		data = must(binary.Append(data, binary.LittleEndian, part))
	}
	return data
}

func decodeAsset(which id.Record, data []byte) (Record, error) {
	return Decode(KindOf(dat.Portal, which), dat.Record{File: "test.dat", ID: which, Data: data})
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

// triangle is a GfxObj of one solid-colour polygon, whose vertices have no UVs.
func triangle(lastCorner uint16, tree []byte) []byte {
	vertex := func(key uint16) []byte { return spell(key, uint16(0), float64(key), make([]byte, 20)) }
	return spell(0x01000001, 2, "\x01", 0x08000001, 1, 3, vertex(0), vertex(1), vertex(2), make([]byte, 12),
		"\x01", uint16(0), "\x03\x05", 0, []int16{0, -1}, []uint16{0, 1, lastCorner}, tree)
}

func terminal(tag string, polygon uint16) []byte {
	return spell(tag, bytes.Repeat([]byte{0xFF}, 16), make([]byte, 16), 1, polygon)
}

func TestSolidPolygonAndUnknownTagWithGarbagePlane(t *testing.T) {
	g := must(decodeAsset(0x01000001, triangle(2, terminal("ZYXW", 0)))).(*GfxObj)
	same(t, g.Polygons, []Polygon{{Vertices: []uint16{0, 1, 2}, BackSurface: -1, Mode: WrapFront | NoFrontUVs}})
	same(t, g.Vertices[2].UV(0), UV{})
	node := g.DrawingBSP[0]
	if len(g.DrawingBSP) != 1 || node.Tag.String() != "WXYZ" || node.Pos != NoChild || len(node.Polygons) != 1 {
		t.Errorf("tree = %+v", g.DrawingBSP)
	}
	if text := Describe(g); !json.Valid([]byte(text)) || !strings.Contains(text, `"d": "NaN"`) || !strings.Contains(text, `"front_uvs": []`) {
		t.Errorf("Describe = %s", text)
	}
}

func TestOnlyAnOpenLeafMayListGarbage(t *testing.T) {
	leaf := func(solid int) []byte {
		return spell(0x01000001, 1, "\x00", 1, 0, "\x00", "FAEL", 0, solid, make([]byte, 16), 1, uint16(0xCDCD), make([]byte, 12))
	}
	same(t, len(must(decodeAsset(0x01000001, leaf(0))).(*GfxObj).PhysicsBSP[0].Polygons), 0)
	if _, err := decodeAsset(0x01000001, leaf(1)); !errors.Is(err, dat.ErrCorrupt) {
		t.Errorf("a solid leaf: %v", err)
	}
}

func TestCountsInEveryForm(t *testing.T) {
	for n, stored := range map[int]string{0: "\x00", 0x7F: "\x7F", 0x80: "\x80\x80", 0x3FFF: "\xBF\xFF", 0x4000: "\xC0\x00\x00\x40", 0x012345: "\xC0\x01\x45\x23"} {
		data := spell(0x01000001, 0, stored, make([]uint32, n), 1, 0, make([]byte, 12))
		g := must(decodeAsset(0x01000001, data)).(*GfxObj)
		if len(g.Surfaces) != n || !bytes.Equal(must(Encode(g)), data) {
			t.Errorf("a count of %d reads as %d, or is written otherwise", n, len(g.Surfaces))
		}
	}
}

func TestHooksThatOtherReadersGetWrong(t *testing.T) {
	hooks := func(pad string) []byte {
		return spell(0x03000001, 2, 0, 1, 4,
			5, 1, "\x07", uint16(0x0BB4), pad,
			5, -1, "\x08", uint16(0x8001), uint16(0x4321), pad, pad, pad,
			26, 0, 0x32000001, -1, 1.0, 2.0, 3.0, 0.5, 0.0, 0.0, 0.25, 9,
			21, 0, 0x0A000001, 0.5, 3.0, 1.0)
	}
	a := must(decodeAsset(0x03000001, hooks("\xCD"))).(*Animation)
	same(t, a.Frames[0].Hooks, []Hook{
		{HookReplacePart, Forward, ReplacePart{7, 0x01000BB4}},
		{HookReplacePart, Backward, ReplacePart{8, 0x01014321}},
		{HookCreateBlockingParticle, BothWays, CreateEmitter{0x32000001, -1, geom.Frame{Origin: geom.V(1, 2, 3), Rotation: geom.Quat{W: 0.5, Z: 0.25}}, 9}},
		{HookSoundTweaked, BothWays, TweakedSound{Wave: 0x0A000001, Probability: 0.5, Priority: 3, Volume: 1}},
	})
	same(t, must(Encode(a)), hooks("\x00"))
}

func TestText(t *testing.T) {
	long := strings.Repeat("x", 0x10002)
	for stored, want := range map[string]string{
		"\x01\x00\x00\xCD":                "",
		"\x04\x00It\x92s\xCD\xCD":         "It’s",
		"\x06\x00Rainy\x00":               "Rainy",
		"\xFF\xFF\x02\x00\x01\x00" + long: long,
	} {
		var got string
		c := codec{data: []byte(stored)}
		c.text(&got)
		if got != want || c.err != nil || c.left() != 0 {
			t.Errorf("%.20q reads as %.20q with %d bytes left: %v", stored, got, c.left(), c.err)
		}
	}
}

func TestBadRecordsAreRefusedCheaply(t *testing.T) {
	endless := bytes.Repeat(spell("nnPB", make([]byte, 16)), 200_000)
	for name, c := range map[string]struct {
		id   id.Record
		data []byte
		says string
	}{
		"another's id":    {0x04000001, spell(0x04000002, 0), "calls itself 0x04000002"},
		"left over":       {0x04000001, spell(0x04000001, 0, "x"), "offset 8 of 9: 1 bytes are left over"},
		"absurd count":    {0x04000001, spell(0x04000001, 0xFFFFFFFF), "count of 4294967295"},
		"too many items":  {0x34000001, spell(0x34000001, MaxCount+1, make([]byte, 9<<20)), "over the limit"},
		"count too large": {0x09000001, spell(0x09000001, 0, 0, 1_000_000), "needs more"},
		"frames by parts": {0x03000001, spell(0x03000001, 0, 60_000, 60_000, make([]byte, 300_000)), "needs more"},
		"endless tree":    {0x01000001, triangle(2, endless), "levels deep"},
		"no such vertex":  {0x01000001, triangle(3, terminal("LOPB", 0)), "no vertex 3"},
		"no such polygon": {0x01000001, triangle(2, terminal("LOPB", 1)), "no polygon 1"},
		"unknown hook":    {0x33000001, spell(0x33000001, 1, 0, 0, 27, 0), "hook of type 27"},
		"huge image":      {0x06000001, spell(0x06000001, 0, 1<<30, 1<<30, 21, 0), "over the limit"},
		"short image":     {0x06000001, spell(0x06000001, 0, 2, 2, 21, 4, 0), "take 16 bytes, not 4"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r, err := decodeAsset(c.id, c.data)
		runtime.ReadMemStats(&after)
		if r != nil || !errors.Is(err, dat.ErrCorrupt) || !strings.Contains(err.Error(), c.says) ||
			!strings.HasPrefix(err.Error(), "test.dat: record "+c.id.String()) {
			t.Errorf("%s: %v", name, err)
		}
		if cost := after.TotalAlloc - before.TotalAlloc; cost > 4<<20 {
			t.Errorf("%s cost %d bytes", name, cost)
		}
	}
}

func TestEncodeRefusesWhatCannotBeReadBack(t *testing.T) {
	for says, r := range map[string]Record{
		"lacks node 0":      &GfxObj{Shape: Shape{Polygons: []Polygon{{}}}},
		"levels deep":       &GfxObj{Shape: Shape{DrawingBSP: BSP{{Pos: 1}, {Pos: 1}}}},
		"do not suit":       &GfxObj{Shape: Shape{DrawingBSP: BSP{{Tag: TagPortal}}}},
		"1 items where 2":   &Setup{Parts: make([]id.GfxObj, 2), Scales: make([]geom.Vec3, 1)},
		"300 items":         &EnvCell{Surfaces: make([]id.Surface, 300)},
		"must be between":   &EnvCell{Environment: 0x0D010000},
		"takes a record.Sp": &PhysicsScript{Steps: []ScriptStep{{Hook: Hook{Type: HookSetOmega, Effect: Ramp{}}}}},
		"Windows-1252":      &Region{Name: "世界"},
	} {
		if _, err := Encode(r); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestRestPose(t *testing.T) {
	pose := func(key uint32) Placement {
		return Placement{key, Pose{Parts: []geom.Frame{geom.At(geom.V(float32(key), 0, 1))}}}
	}
	s := Setup{Parts: make([]id.GfxObj, 1), Placements: []Placement{pose(3), pose(0), pose(101)}}
	same(t, s.RestPose(), pose(101).Parts)
	s.Placements = s.Placements[:2]
	same(t, s.RestPose(), pose(0).Parts)
	s.Placements = nil
	same(t, s.RestPose(), []geom.Frame{geom.At(geom.Vec3{})})
}

func TestChoices(t *testing.T) {
	set := PaletteSet{Palettes: []id.Palette{1, 2, 3, 4}}
	same(t, []id.Palette{set.Shade(0), set.Shade(0.5), set.Shade(1), set.Shade(1.1), set.Shade(math.NaN())}, []id.Palette{1, 2, 4, 0, 0})
	table := PhysicsScriptTable{Events: []ScriptEvent{{4, []ScriptChoice{{0, 1}, {0.5, 2}, {1, 3}}}}}
	same(t, []id.PhysicsScript{table.Script(4, 0), table.Script(4, 0.6), table.Script(4, 2), table.Script(5, 0)}, []id.PhysicsScript{1, 3, 0, 0})
}

// Landblock 0100's first room has the id of a GfxObj, and its info a wrong count.
func TestReadersGoToTheRightFile(t *testing.T) {
	dir := t.TempDir()
	mesh, room := &GfxObj{ID: 0x01000100}, &EnvCell{ID: 0x01000100, Environment: 0x0D000001}
	for kind, records := range map[dat.Kind][]Record{
		dat.Portal:   {mesh, &Palette{ID: 0x04000001, Colors: make([]Color, 4)}},
		dat.Language: nil,
		dat.Cell:     {room, &EnvCell{ID: 0x01000105, Environment: 0x0D000001}, &LandBlockInfo{ID: 0x0100FFFE, NumCells: 1}},
	} {
		w := must(dat.Create(filepath.Join(dir, kind.FileName()), kind, 1))
		for _, r := range records {
			same(t, Write(w, r), nil)
		}
		same(t, errors.Join(w.Add(0x02000200, []byte("bad")), w.Close()), nil)
	}
	set := must(dat.Open(dir))
	defer func() { same(t, set.Close(), nil) }()
	same(t, must(ReadGfxObj(set, 0x01000100)), mesh)
	same(t, must(ReadEnvCell(set, 0x01000100)), room)
	same(t, must(set.Cells(0x0100)), []id.Cell{0x01000100, 0x01000105})
	if _, err := ReadGfxObj(set, 0x01000105); !errors.Is(err, dat.ErrNotFound) {
		t.Errorf("a room read as a GfxObj: %v", err)
	}
	if _, err := ReadSurface(set, 0x04000001); !errors.Is(err, dat.ErrCorrupt) {
		t.Errorf("a palette read as a Surface: %v", err)
	}
	report := must(Verify(t.Context(), []*dat.File{set.File(dat.Cell)}))
	if f := report.Failures; report.Records != 4 || report.Skipped != 1 || len(f) != 1 || f[0].ID != 0x02000200 || f[0].File != "client_cell_1.dat" {
		t.Errorf("Verify = %+v", report)
	}
}

// samples returns the conformance world's records, by kind.
func samples(t testing.TB) (byKind [len(kinds)][]dat.Record) {
	for _, kind := range []dat.Kind{dat.Portal, dat.Cell} {
		file := must(dat.FromBytes(kind.FileName(), fixture.Bytes(t, "world/"+kind.FileName())))
		for entry, err := range file.All() {
			k := KindOf(kind, must(entry, err).ID)
			byKind[k] = append(byKind[k], must(file.ReadEntry(entry)))
		}
	}
	byKind[Unknown] = nil
	return byKind
}

func TestEveryCutIsRefused(t *testing.T) {
	for kind, records := range samples(t) {
		for _, stored := range records[:min(len(records), 8)] {
			for step := 1 + len(stored.Data)/300; len(stored.Data) >= step; {
				stored.Data = stored.Data[:len(stored.Data)-step]
				if r, err := Decode(Kind(kind), stored); r != nil || !errors.Is(err, dat.ErrCorrupt) {
					t.Fatalf("%v cut to %d bytes: %v", stored.ID, len(stored.Data), err)
				}
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for kind, records := range samples(f) {
		slices.SortStableFunc(records, func(a, b dat.Record) int { return len(a.Data) - len(b.Data) })
		for _, stored := range records[:min(len(records), 3)] {
			f.Add(uint8(kind), uint32(stored.ID), stored.Data)
		}
	}
	f.Fuzz(func(t *testing.T, number uint8, which uint32, data []byte) {
		kind := Kind(int(number) % len(kinds))
		r, err := Decode(kind, dat.Record{ID: id.Record(which), Data: data})
		if kind == KindGfxObj {
			front, frontErr := loadIn[solid](&Scratch{}, dat.Record{ID: id.Record(which), Data: data}, nil)
			if err == nil && (frontErr != nil || len(front.shape.PhysicsBSP) != len(r.(*GfxObj).PhysicsBSP)) {
				t.Fatalf("a sound GfxObj gives other physics when read for them alone: %v", frontErr)
			}
		}
		if err != nil {
			if r != nil || !errors.Is(err, dat.ErrCorrupt) && !errors.Is(err, dat.ErrUnsupported) {
				t.Fatalf("a half-filled record, or an error of the wrong kind: %v", err)
			}
			return
		}
		again := must(Decode(kind, dat.Record{ID: id.Record(which), Data: must(Encode(r))}))
		same(t, IDOf(again), id.Record(which))
	})
}

func BenchmarkDecode(b *testing.B) {
	for kind, records := range samples(b) {
		if len(records) == 0 {
			continue
		}
		b.Run(Kind(kind).String(), func(b *testing.B) {
			b.ReportAllocs()
			size := 0
			for b.Loop() {
				size = 0
				for _, stored := range records {
					must(Decode(Kind(kind), stored))
					size += len(stored.Data)
				}
			}
			b.SetBytes(int64(size))
		})
	}
}
