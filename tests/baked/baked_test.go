// Package baked_test holds whole worlds' paks against their DATs.
package baked_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"acdream/content/asset"
	"acdream/content/bake"
	"acdream/content/dat"
	"acdream/content/extract"
	"acdream/content/id"
	"acdream/content/mesh"
	"acdream/content/pak"
	"acdream/content/record"
	"acdream/content/texture"
	"acdream/content/worldgen"
	"acdream/tests/fixture"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openDATs(t *testing.T, dir string) *dat.Set {
	dats := must(dat.Open(dir))
	t.Cleanup(func() { _ = dats.Close() })
	return dats
}

// everyRef lists what a world's records can ask a pak for.
func everyRef(dats *dat.Set) (refs []asset.Ref) {
	add := func(key asset.Key) {
		if key != (asset.Key{}) {
			refs = append(refs, asset.Ref{Key: key})
		}
	}
	for _, file := range dats.Files() {
		for entry, err := range file.All() {
			switch which := must(entry, err).ID; record.KindOf(file.Kind(), which) {
			case record.KindGfxObj:
				add(asset.GfxObj(id.GfxObj(which)))
			case record.KindSetup:
				add(asset.Setup(id.Setup(which)))
			case record.KindSurface:
				add(must(texture.SurfaceKey(dats, must(record.ReadSurface(dats, id.Surface(which))))))
			case record.KindEnvCell:
				c := must(record.ReadEnvCell(dats, id.Cell(which)))
				refs = append(refs, asset.Ref{Key: asset.EnvCell(asset.GeometryOf(c.Environment, c.Room, c.Surfaces)), Cell: c.ID})
			}
		}
	}
	ground := must(record.ReadRegion(dats)).Textures
	for _, terrain := range ground.Terrains {
		if add(must(texture.Keyer(dats)(terrain.Texture))); terrain.DetailTexture != 0 {
			add(must(texture.Keyer(dats)(terrain.DetailTexture)))
		}
	}
	for _, masks := range [][]record.AlphaMap{ground.CornerMaps, ground.SideMaps, ground.RoadMaps} {
		for _, mask := range masks {
			add(must(texture.Keyer(dats)(mask.Texture)))
		}
	}
	return refs
}

func equalsExtraction(t *testing.T, dir string) pak.Info {
	dats := openDATs(t, dir)
	r, result, err := bake.Open(t.Context(), dats, pak.DefaultPath(t.TempDir()), true, bake.Options{})
	if err != nil || len(result.Failures) > 0 {
		t.Fatal(err, result)
	}
	x, seen := extract.New(dats), map[asset.Key]bool{}
	for _, ref := range everyRef(dats) {
		seen[ref.Key] = true
		loaded := must(r.Load(ref))
		// The broken Setups are baked like any other, but name parts that no pak can have.
		broken := ref.Key.Kind == asset.SetupMesh && slices.Contains(record.BrokenSetups[:], id.Setup(ref.Key.ID))
		extracted, flaw := x.Asset(ref)
		if broken && !errors.Is(flaw, dat.ErrNotFound) || !broken && flaw != nil {
			t.Fatalf("extracting %v gives the flaw %v", ref, flaw)
		}
		if !bytes.Equal(must(pak.Encode(ref.Key, loaded)), must(pak.Encode(ref.Key, extracted))) {
			t.Errorf("%v differs from direct extraction", ref)
		}
		if loaded.Mesh != nil && !broken {
			standsAlone(t, r, ref, loaded.Mesh)
		}
	}
	if n := r.Info().Blobs; n.GfxObjMesh+n.SetupMesh+n.EnvCellMesh+n.Texture != len(seen) {
		t.Errorf("the pak has %+v blobs for %d keys", n, len(seen))
	}
	if err := errors.Join(append(must(r.Verify(t.Context(), nil)), r.Close())...); err != nil {
		t.Error(err)
	}
	return result.Info
}

func standsAlone(t *testing.T, r *pak.Reader, ref asset.Ref, m *mesh.Mesh) {
	for _, key := range m.Needs() {
		if !must(r.Probe(asset.Ref{Key: key})) {
			t.Errorf("%v needs %v, which is not there", ref, key)
		}
	}
	for _, v := range m.Vertices {
		if v.Position.Sub(m.Bounds.Center).Len() > m.Bounds.Radius+1e-3 {
			t.Fatalf("%v reaches out of its bounds", ref)
		}
	}
	if ref.Key.Kind == asset.EnvCellMesh && len(m.Indices) == 0 {
		t.Errorf("%v has no walls", ref)
	}
}

func TestConformanceWorld(t *testing.T) {
	manifest := fixture.JSON[struct {
		Counts map[string]int `json:"counts"`
		Meshes int            `json:"distinct_env_cell_meshes"`
	}](t, "world/manifest.json")
	info := equalsExtraction(t, fixture.World(t))
	want := pak.Counts{
		GfxObjMesh: manifest.Counts["gfx_obj"], SetupMesh: manifest.Counts["setup"],
		EnvCellMesh: manifest.Counts["env_cell"], Texture: info.Blobs.Texture,
	}
	if info.Keys != want || info.Blobs.EnvCellMesh != manifest.Meshes {
		t.Errorf("got %+v, want the keys %+v and %d cell meshes", info, want, manifest.Meshes)
	}
}

func builtInWorld(t *testing.T) string {
	dir := t.TempDir()
	if err := worldgen.Generate(t.Context(), dir, worldgen.Options{}); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestBuiltInWorld(t *testing.T) {
	dir := builtInWorld(t)
	equalsExtraction(t, dir)
	t.Run("live objects", func(t *testing.T) { liveObjects(t, openDATs(t, dir)) })
}

func TestAnyWorkersGiveTheSameBytes(t *testing.T) {
	dats, path := openDATs(t, fixture.World(t)), pak.DefaultPath(t.TempDir())
	var first []byte
	for _, workers := range []int{1, 2, 7, 300} {
		must(bake.Bake(t.Context(), dats, path, bake.Options{Workers: workers}))
		if data := must(os.ReadFile(path)); first == nil {
			first = data
		} else if !bytes.Equal(data, first) {
			t.Errorf("%d workers give other bytes than one", workers)
		}
	}
}

// Meshes and textures are extracted by a bake, and by Pak for the records that a server has patched, which no bake has seen.
func TestOnlyBakingAndPatchesExtract(t *testing.T) {
	const extract = "acdream/content/extract "
	packages := func(field string, patterns ...string) (found []string) {
		list := must(exec.Command("go", append([]string{"list", "-f", "{{.ImportPath}} {{join ." + field + " ` `}} "}, patterns...)...).Output())
		for line := range strings.Lines(string(list)) {
			if name, others, _ := strings.Cut(line, " "); strings.Contains(others, extract) {
				found = append(found, name)
			}
		}
		return found
	}
	if users := packages("Imports", "acdream/actors/...", "acdream/content/...", "acdream/net/...", "acdream/render/...", "acdream/cmd/..."); !slices.Equal(users, []string{"acdream/actors/pakactor", "acdream/content/bake"}) {
		t.Errorf("extraction is used by %v", users)
	}
	if reach := packages("Deps", "acdream/actors/world/...", "acdream/actors/streamer/...", "acdream/actors/datactor", "acdream/actors/session", "acdream/net/...", "acdream/render/opengl", "acdream/render/hud"); reach != nil {
		t.Errorf("extraction is reached from %v", reach)
	}
}
