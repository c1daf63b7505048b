// Package worlds opens whole worlds, baked and ready for the actors, for tests.
package worlds

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"

	"acdream/actors/roles"
	"acdream/content/gamefiles"
	"acdream/content/worldgen"
	"acdream/tests/fixture"
)

// Conformance returns the world that DatReaderWriter wrote.
func Conformance(t testing.TB) *roles.Content {
	t.Helper()
	return Open(t, fixture.World(t))
}

// builtIn is the files of the built-in world and its pak, which take a second or two to make.
var builtIn = sync.OnceValues(func() (_ fstest.MapFS, err error) {
	dir, err := os.MkdirTemp("", "acdream-world-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := worldgen.Generate(context.Background(), dir, worldgen.Options{}); err != nil {
		return nil, err
	}
	baked, err := gamefiles.Location{DatDir: dir}.Open(context.Background(), gamefiles.Options{Bake: true})
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	files := fstest.MapFS{}
	for _, entry := range entries {
		data, readErr := os.ReadFile(filepath.Join(dir, entry.Name()))
		files[entry.Name()], err = &fstest.MapFile{Data: data}, errors.Join(err, readErr)
	}
	return files, errors.Join(err, baked.Close())
})

// BuiltIn returns a copy of the built-in world.
func BuiltIn(t testing.TB) *roles.Content {
	t.Helper()
	dir := t.TempDir()
	files, err := builtIn()
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return Open(t, dir)
}

// Open returns the world in a folder, baking it if need be, and closes it when the test ends.
func Open(t testing.TB, dir string) *roles.Content {
	t.Helper()
	files, err := gamefiles.Location{DatDir: dir}.Open(t.Context(), gamefiles.Options{Bake: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := files.Close(); err != nil {
			t.Error(err)
		}
	})
	content, err := roles.NewContent(files.DATs, files.Pak)
	if err != nil {
		t.Fatal(err)
	}
	return content
}
