package conformance

import (
	"reflect"
	"slices"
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
	set := fixture.Open(t, fixture.World(t))
	var scratch record.Scratch
	var copies, originals []*record.Shape
	for range 2 {
		for entry, err := range set.File(dat.Portal).All() {
			if err != nil {
				t.Fatal(err)
			}
			switch record.KindOf(dat.Portal, entry.ID) {
			case record.KindGfxObj:
				got, err := scratch.Solid(set, id.GfxObj(entry.ID))
				if err != nil {
					t.Fatal(err)
				}
				copies, originals = append(copies, got), append(originals, &decodeStored(t, set.File(dat.Portal), entry.ID).(*record.GfxObj).Shape)
			case record.KindEnvironment:
				got, err := scratch.Environment(set, id.Environment(entry.ID))
				if err != nil || !reflect.DeepEqual(record.Record(got), decodeStored(t, set.File(dat.Portal), entry.ID)) {
					t.Errorf("%v differs (%v)", entry.ID, err)
				}
			}
		}
	}
	if !slices.ContainsFunc(copies, func(s *record.Shape) bool { return len(s.PhysicsBSP) > 0 }) {
		t.Fatal("no GfxObj has physics")
	}
	for i := range copies {
		if !cmp.Equal(physics.NewShape(copies[i]), physics.NewShape(originals[i]), cmp.Exporter(func(reflect.Type) bool { return true }), cmpopts.EquateEmpty()) {
			t.Errorf("shape %d collides otherwise than its copy", i)
		}
	}
}
