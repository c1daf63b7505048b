package objects

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"acdream/content/id"
)

func TestTheIndexAgreesWithAMapAndKeepsNothingEmpty(t *testing.T) {
	random, x, want := rand.New(rand.NewPCG(5, 6)), newIndex(), map[id.Object]handle{}
	// The runs cross the edges of pages, books and cases, and both ends of the guids.
	starts := []id.Object{0, bookSize - 20, 0x80000000 - 20, 0xFFFFFFFF - 39}
	for step := range handle(20000) {
		guid := starts[random.IntN(len(starts))] + id.Object(random.IntN(40))
		if got := x.find(guid); got != want[guid] {
			t.Fatalf("step %d: %v finds %d, want %d", step, guid, got, want[guid])
		}
		switch filling := step/1000%2 == 0; {
		case want[guid] == 0 && filling:
			x.put(guid, step+1)
			want[guid] = step + 1
		case want[guid] != 0 && !filling:
			if got := x.take(guid); got != want[guid] {
				t.Fatalf("step %d: %v gave up %d, want %d", step, guid, got, want[guid])
			}
			delete(want, guid)
		}
		if step%100 == 0 && !slices.Equal(x.appendGUIDs(nil), slices.Sorted(maps.Keys(want))) {
			t.Fatalf("step %d: it lists %v", step, x.appendGUIDs(nil))
		}
	}
	for guid := range want {
		x.take(guid)
	}
	if len(x.cases) != 0 {
		t.Errorf("an empty index has %d cases", len(x.cases))
	}
}
