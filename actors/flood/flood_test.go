package flood_test

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"acdream/actors/flood"
	"acdream/tests/fixture"
	"acdream/tests/worlds"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func options(t *testing.T, step flood.Actor) flood.Options {
	dir := fixture.World(t)
	worlds.Open(t, dir)
	return flood.Options{Spawns: 300, Actors: 7, DatDir: dir, NewActor: func(int) flood.Actor { return step }}
}

func TestAnActorOfOnesOwnReplaysOnlyAsItWas(t *testing.T) {
	o := options(t, func(w *flood.World) {
		made := w.Create(w.Nearby())
		if w.Rand().IntN(3) == 0 {
			w.Delete(made)
			w.Revive(made, w.Nearby())
		}
	})
	o.Journal = filepath.Join(t.TempDir(), "own.acj")
	live, err := flood.Run(t.Context(), o)
	if err != nil || live.Sent < o.Spawns || live.Deleted == 0 || live.Sent != live.Shown+live.Parked+live.Deleted {
		t.Fatalf("it ended with %+v, %v", live, err)
	}
	live.PerSecond = 0
	if again, err := flood.Replay(t.Context(), o); err != nil || again != live {
		t.Errorf("the replay ended with %+v, %v", again, err)
	}
	o.NewActor = func(int) flood.Actor { return func(w *flood.World) { w.Create(flood.Position{}) } }
	if _, err := flood.Replay(t.Context(), o); err == nil || !strings.Contains(err.Error(), "differs") {
		t.Errorf("with another actor the replay ended with %v", err)
	}
	o.NewActor = nil
	if _, err := flood.Replay(t.Context(), o); err == nil || !strings.Contains(err.Error(), "NewActor") {
		t.Errorf("with no actor the replay ended with %v", err)
	}
}

func TestAFaultyActorIsAnErrorAndNoCrash(t *testing.T) {
	o := options(t, nil)
	for want, step := range map[string]flood.Actor{
		"did not create":            func(w *flood.World) { w.Delete(7) },
		"it has deleted":            func(w *flood.World) { o := w.Create(w.Nearby()); w.Delete(o); w.Move(o, w.Nearby()) },
		"it has not deleted":        func(w *flood.World) { w.Revive(w.Create(w.Nearby()), w.Nearby()) },
		"not on the map":            func(w *flood.World) { w.Create(flood.Position{X: float32(math.NaN())}) },
		"without creating anything": func(*flood.World) {},
	} {
		o.Actors, o.NewActor = 1, func(int) flood.Actor { return step }
		for o.Clients = range 2 {
			if _, err := flood.Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("with %d clients it ended with %v, want %q", o.Clients, err, want)
			}
		}
	}
}
