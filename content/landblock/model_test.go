package landblock

import (
	"slices"
	"testing"

	"acdream/content/id"
	"acdream/content/record"
)

func TestAChangedPartChangesWhatIsSolid(t *testing.T) {
	world := openWorld(t)
	placements := load(world, town, Near).Placements
	solid := id.GfxObj(placements[slices.IndexFunc(placements, func(p Placement) bool { return p.Role == Building })].Model)
	hollow, setup := &record.GfxObj{ID: 0x0100FF01}, &record.Setup{ID: 0x0200FF01, Parts: []id.GfxObj{solid}}
	world.put(hollow)
	world.put(setup)
	loader := must(NewLoader(world))
	for part, want := range map[id.GfxObj]bool{solid: true, hollow.ID: false} {
		if got := must(loader.Shape(id.Model(setup.ID), part)).Solid(); got != want {
			t.Errorf("with the part %v, solid is %v", part, got)
		}
	}
}
