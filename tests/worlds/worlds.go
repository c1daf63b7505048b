// Package worlds opens whole worlds, baked and ready for the actors, for tests.
package worlds

import (
	"testing"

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

// BuiltIn returns the built-in world. It takes a second or two to make, so let subtests share it.
func BuiltIn(t testing.TB) *roles.Content {
	t.Helper()
	dir := t.TempDir()
	if err := worldgen.Generate(t.Context(), dir, worldgen.Options{}); err != nil {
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
