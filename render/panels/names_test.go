package panels

import (
	"testing"

	"acdream/actors/view"
	"acdream/content/geom"
)

func TestANameBehindAWallIsDrawnOnlyWhileSelected(t *testing.T) {
	p, at := &names{}, geom.V(96, 101, 0)
	r := newRig(t, p)
	for _, c := range []struct {
		screened, selected bool
		plates             int
	}{{false, false, 1}, {true, false, 0}, {true, true, 1}} {
		baker := view.Thing{GUID: 1, Name: "Baker", Kind: view.Person, From: at, To: at, Height: 2, InSight: true, Screened: c.screened}
		r.Game.Targets = &view.Targets{Things: []view.Thing{baker}}
		if c.selected {
			r.Game.Targets.Selected = baker.GUID
		}
		if r.draw(); len(p.plates) != c.plates {
			t.Errorf("%+v: %d names are drawn", c, len(p.plates))
		}
	}
}
