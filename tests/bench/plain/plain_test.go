package plain

import (
	"errors"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"acdream/actors/streamer/window"
	"acdream/content/bake"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/render/scene"
	"acdream/tests/bench/baseline"
	"acdream/tests/fixture"
)

// The two share no code that decides what a window needs, so neither can skip work unnoticed.
func TestItHoldsWhatTheBaselineDoes(t *testing.T) {
	dats := fixture.Open(t, fixture.World(t))
	baked, _, err := bake.Open(t.Context(), dats, filepath.Join(t.TempDir(), "test.pak"), true, bake.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer baked.Close() //nolint:errcheck // only read
	var mu sync.Mutex
	var ours, theirs scene.Ledger
	s, errOurs := New(dats, baked, 3, func(change scene.Apply) {
		mu.Lock()
		defer mu.Unlock()
		if err := ours.Apply(change); err != nil {
			t.Error(err)
		}
	})
	rival, errTheirs := baseline.New(dats, 1, 2, theirs.Apply)
	if err := errors.Join(errOurs, errTheirs); err != nil {
		t.Fatal(err)
	}
	defer rival.Close()
	s.Still = true
	for _, center := range []id.Landblock{0xA9B4, 0x5050, 0xA9B4} {
		err := s.Load(window.Window{Center: center, Radius: 1, FarRadius: 2}, func(*landblock.Landblock) {}, func() {})
		for rival.Teleport(center, false); err == nil && !rival.Complete(); time.Sleep(time.Millisecond) {
			err = rival.Stream(time.Second)
		}
		if err != nil || ours.Resources() != theirs.Resources() || ours.Resources().Textures == 0 {
			t.Fatalf("at %v it holds %+v, and the baseline %+v: %v", center, ours.Resources(), theirs.Resources(), err)
		}
	}
}
