package conformance

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/physics"
	"acdream/content/record"
	"acdream/tests/fixture"
)

// A Scratch must leave nothing of one record in the next, and nothing of itself in a copy.
func TestAScratchDecodesAsAFreshReadDoes(t *testing.T) {
	set := openDatSet(t, fixture.World(t))
	var scratch record.Scratch
	var copies, originals []*record.Shape
	for range 2 {
		for entry, err := range set.File(dat.Portal).All() {
			var got record.Record
			kind := record.KindOf(dat.Portal, entry.ID)
			switch {
			case err != nil:
			case kind == record.KindGfxObj:
				got, err = scratch.GfxObj(set, id.GfxObj(entry.ID))
			case kind == record.KindEnvironment:
				got, err = scratch.Environment(set, id.Environment(entry.ID))
			default:
				continue
			}
			if err != nil {
				t.Fatal(err)
			}
			want := decodeStored(t, set.File(dat.Portal), entry.ID)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%v differs", entry.ID)
			}
			if g, ok := got.(*record.GfxObj); ok && len(g.PhysicsBSP) > 0 {
				copies, originals = append(copies, g.Physics()), append(originals, &want.(*record.GfxObj).Shape)
			}
		}
	}
	if len(copies) == 0 {
		t.Fatal("no GfxObj has physics")
	}
	for i := range copies {
		if !cmp.Equal(physics.NewShape(copies[i]), physics.NewShape(originals[i]), cmp.Exporter(func(reflect.Type) bool { return true }), cmpopts.EquateEmpty()) {
			t.Errorf("shape %d collides otherwise than its copy", i)
		}
	}
}
