package objects

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"acdream/content/id"
)

func TestAnIndexIsAMapByGUID(t *testing.T) {
	x, want, random := newIndex(), map[id.Object]*Object{}, rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		// They lie round zero, and so at both ends of the guids.
		guid := id.Object(random.IntN(4*pageSize)) - 2*pageSize
		if want[guid] == nil && random.IntN(4) == 0 {
			want[guid] = &Object{GUID: guid}
			x.add(want[guid])
		} else if random.IntN(2) == 0 {
			delete(want, guid)
			x.remove(guid)
		}
		if x.get(guid) != want[guid] || x.count != len(want) || !slices.Equal(x.guids(), slices.Sorted(maps.Keys(want))) {
			t.Fatalf("after %v it has %v", guid, x.guids())
		}
	}
	for guid := range want {
		x.remove(guid)
	}
	if len(x.pages) > 0 {
		t.Errorf("%d empty pages are kept", len(x.pages))
	}
}
