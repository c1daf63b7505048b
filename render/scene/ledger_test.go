package scene

import (
	"testing"

	"acdream/content/asset"
	"acdream/content/landblock"
	"acdream/content/mesh"
)

func TestTheLedgerRefusesChangesOutOfOrder(t *testing.T) {
	key := asset.GfxObj(0x01000001)
	upload := Upload{Key: key, Mesh: &mesh.Mesh{Indices: make([]uint32, 3)}}
	put := Put{&landblock.Landblock{ID: 7, Placements: []landblock.Placement{{Mesh: key}}}}
	var ledger Ledger
	for i, step := range []struct {
		change Apply
		ok     bool
	}{{put, false}, {Free{key}, false}, {Drop{7}, false}, {upload, true}, {upload, false}, {put, true}, {put, true}, {Free{key}, false}} {
		if err := ledger.Apply(step.change); (err == nil) != step.ok {
			t.Errorf("step %d, %T: %v", i, step.change, err)
		}
	}
	if got := ledger.Resources(); got != (Resources{Meshes: 1, Bytes: 12}) {
		t.Errorf("it holds %+v", got)
	}
	for _, change := range ledger.Undo() {
		if err := ledger.Apply(change); err != nil {
			t.Error(err)
		}
	}
	if got := ledger.Resources(); got != (Resources{}) {
		t.Errorf("after undoing it holds %+v", got)
	}
}
