package stress

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"

	"acdream/actors/cast"
	"acdream/actors/client"
	"acdream/actors/journal"
	"acdream/actors/msg"
	"acdream/actors/replay"
	"acdream/actors/stress"
	"acdream/actors/stress/swarm"
	"acdream/tests/worlds"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func options(content *cast.Content, pattern swarm.Pattern, spawns, actors int) stress.Options {
	return stress.Options{
		Plan: swarm.Plan{Spawns: spawns, Actors: actors, Seed: 1, Pattern: pattern}, Teleports: stress.DefaultTeleports,
		Client: client.Options{Content: content, Workers: 2, View: msg.Configure{Radius: 2}},
	}
}

// small is a flood for a test.
func small(content *cast.Content, pattern swarm.Pattern) stress.Options {
	o := options(content, pattern, 3000, 100)
	o.Teleports, o.Client.View.Radius = 3, 1
	return o
}

func flood(t testing.TB, o stress.Options) *stress.Summary {
	t.Helper()
	s, err := stress.Run(t.Context(), o)
	check(t, err)
	if s.Sent != o.Plan.Spawns || s.Sent != s.Shown+s.Parked+s.Deleted || s.Shown == 0 || s.Lost+s.Duplicated+s.Misplaced > 0 {
		t.Fatalf("the flood ended with\n%v", s)
	}
	return s
}

func recorded(t *testing.T, o stress.Options) stress.Options {
	o.Record = &stress.Record{Path: filepath.Join(t.TempDir(), "flood.acj")}
	return o
}

// replayed replays a journal exactly, and returns its books if it is of a direct flood.
func replayed(t *testing.T, content *cast.Content, path string) (*swarm.Books, *replay.Player) {
	t.Helper()
	j, err := journal.Open(path)
	check(t, err)
	check(t, j.Short)
	rerun, err := stress.NewRerun(content, j.Header, nil)
	check(t, err)
	player := replay.New(replay.Config{Journal: j, Roles: rerun.Roles, Exit: rerun.Exit})
	check(t, player.Run())
	return rerun.Books, player
}

func TestEachPatternBalancesAndReplays(t *testing.T) {
	content := worlds.Conformance(t)
	deletes := map[swarm.Pattern]int{swarm.Spread: 0, swarm.Login: 0, swarm.Crowd: 0, swarm.Churn: 1500, swarm.Reuse: 2600}
	for pattern, deleted := range deletes {
		t.Run(string(pattern), func(t *testing.T) {
			t.Parallel()
			o := recorded(t, small(content, pattern))
			s := flood(t, o)
			if s.Deleted != deleted || s.Teleports < o.Teleports || s.LatencyMaxMs == 0 {
				t.Errorf("the flood ended with\n%v", s)
			}
			books, _ := replayed(t, content, s.Journal)
			if diff := cmp.Diff(&s.Books, books); diff != "" {
				t.Errorf("the replay's books differ:\n%s", diff)
			}
		})
	}
}

// Timings are for the benchmarks. What is allocated is the same on any machine.
func TestASpawnCostsNoMoreAmongMany(t *testing.T) {
	content := worlds.Conformance(t)
	allocated := func(spawns int) (bytes, objects float64) {
		o := options(content, swarm.Crowd, spawns, 1000)
		o.Teleports, o.Client.View.Radius = 0, 0
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s := flood(t, o)
		runtime.ReadMemStats(&after)
		// Each guest may finish its last step, and adds a receipt. The rest is the observer's.
		if most := o.Plan.Actors*(o.Plan.Credit()+2) + 1000; s.DeepestMailbox > int64(most) {
			t.Errorf("%d messages waited for %s, and credit allows %d", s.DeepestMailbox, s.DeepestActor, most)
		}
		return float64(after.TotalAlloc - before.TotalAlloc), float64(after.Mallocs - before.Mallocs)
	}
	const step = 20_000
	bytes1, objects1 := allocated(step)
	bytes2, objects2 := allocated(4 * step)
	// A million spawns fit in 1 GB even if nothing were collected, and the allocator is not called much.
	if bytes, objects := (bytes2-bytes1)/(3*step), (objects2-objects1)/(3*step); bytes > 1000 || objects > 4 {
		t.Errorf("a further spawn takes %.0f bytes in %.1f allocations", bytes, objects)
	}
}

func TestFaultsLoseNothingAndReplay(t *testing.T) {
	content := worlds.Conformance(t)
	o := recorded(t, small(content, swarm.Churn))
	o.Faults, o.Client.View = 150, msg.Configure{Radius: 2, FarRadius: 4}
	s := flood(t, o)
	if f := s.Faults; f.Panics+f.ReadErrors+f.Stalls != o.Faults || min(f.Panics, f.ReadErrors, f.Stalls) == 0 {
		t.Errorf("the faults were %+v", f)
	}
	if books, _ := replayed(t, content, s.Journal); !cmp.Equal(&s.Books, books) {
		t.Errorf("the replay ended with %+v", books)
	}
}

func TestClientsEndWithWhatTheServerSays(t *testing.T) {
	content := worlds.Conformance(t)
	for name, change := range map[string]func(*stress.Options){
		"one, on a bad network": func(o *stress.Options) {
			o.Plan.Pattern, o.Plan.Spawns, o.Clients, o.Loss = swarm.Spread, 1000, 1, 0.03
		},
		"one, with faults": func(o *stress.Options) { o.Plan.Pattern, o.Clients, o.Faults = swarm.Reuse, 1, 30 },
		"many":             func(o *stress.Options) { o.Plan.Actors, o.Clients, o.Duration = 10, 11, time.Second },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := recorded(t, small(content, swarm.Churn))
			o.Teleports = 2
			change(&o)
			replayed(t, content, flood(t, o).Journal)
		})
	}
}

func TestPastTheLimitTheRefusalIsClearCountedAndReplayed(t *testing.T) {
	content := worlds.Conformance(t)
	o := recorded(t, small(content, swarm.Login))
	o.Client.View.ObjectLimit = 2900
	s, err := stress.Run(t.Context(), o)
	if err == nil || !strings.Contains(err.Error(), "100 creates were refused") || !strings.Contains(err.Error(), "acdream replay") ||
		!strings.Contains(err.Error(), filepath.Base(o.Record.Path)) {
		t.Fatalf("the flood ended with %v", err)
	}
	if s.Refused != 100 || s.Lost != 0 || s.Shown+s.Parked != 2900 {
		t.Errorf("the flood ended with\n%v", s)
	}
	books, player := replayed(t, content, s.Journal)
	last, err := player.Report()
	check(t, err)
	if books.Refused != 100 || last.Refused != 100 || len(last.Chat) != 1 || !strings.Contains(last.Chat[0], "at most 2900 objects") {
		t.Errorf("the replay ended with %+v, %d refused, and the chat %q", books, last.Refused, last.Chat)
	}
}

func TestAnInterruptEndsAFloodPromptly(t *testing.T) {
	content := worlds.Conformance(t)
	for clients := range 2 {
		o := options(content, swarm.Reuse, swarm.MaxSpawns, 10)
		ctx, interrupt := context.WithCancel(t.Context())
		o.Clients, o.Progress = clients, func(done, _ int) {
			if done > 0 {
				interrupt()
			}
		}
		if _, err := stress.Run(ctx, o); !errors.Is(err, context.Canceled) {
			t.Errorf("with %d clients it ended with %v", clients, err)
		}
	}
}
