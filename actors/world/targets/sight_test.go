package targets

import (
	"slices"
	"testing"

	"acdream/actors/view"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/content/terrain"
)

func TestARidgeHidesNamesUntilTheCameraRisesAboveIt(t *testing.T) {
	const home, people = id.Landblock(0xA9B4), 10
	ridge := &terrain.Patch{}
	for row := range 9 {
		ridge.Heights[2*9+row] = 6
	}
	space := physics.NewSpace()
	space.Add(physics.NewBlock(physics.Plan{ID: home, Terrain: ridge}))
	var f Feature
	var last *view.Targets
	hiddenFrom := func(height float32) int {
		var list []view.Thing
		for n := range people {
			list = append(list, view.Thing{GUID: id.Object(n + 1), Kind: view.Person, InSight: true, To: geom.V(72, float32(20+n), 0), Height: 2})
		}
		f.screen(space, place.Outdoors(home, geom.At(geom.V(24, 20, height))), list, last)
		last = &view.Targets{Things: slices.Clone(list)}
		return len(slices.DeleteFunc(list, func(t view.Thing) bool { return !t.Screened }))
	}
	got := []int{hiddenFrom(2), hiddenFrom(2)}
	for range people / sightLinesPerView {
		got = append(got, hiddenFrom(14))
	}
	if want := []int{10, 10, 8, 6, 4, 2, 0}; !slices.Equal(got, want) {
		t.Errorf("%v are hidden, want %v", got, want)
	}
}
