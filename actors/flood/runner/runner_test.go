package runner_test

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

	"acdream/actors/client"
	"acdream/actors/flood/internal/flooders"
	"acdream/actors/flood/runner"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/recording/playback"
	"acdream/actors/roles"
	"acdream/tests/worlds"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func options(content *roles.Content, pattern flooders.Pattern, spawns, actors int) runner.Options {
	return runner.Options{
		Plan: flooders.Plan{Spawns: spawns, Actors: actors, Seed: 1, Pattern: pattern}, Teleports: runner.DefaultTeleports,
		Client: client.Options{Content: content, Workers: 2, View: msg.Configure{Radius: 2}},
	}
}

// small is a flood for a test.
func small(content *roles.Content, pattern flooders.Pattern) runner.Options {
	o := options(content, pattern, 3000, 100)
	o.Teleports, o.Client.View.Radius = 3, 1
	return o
}

func flood(t testing.TB, o runner.Options) *runner.Summary {
	t.Helper()
	s, err := runner.Run(t.Context(), o)
	check(t, err)
	if s.Sent != o.Plan.Spawns || s.Sent != s.Shown+s.Parked+s.Deleted || s.Shown == 0 || s.Lost+s.Duplicated+s.Misplaced > 0 {
		t.Fatalf("the flood ended with\n%v", s)
	}
	return s
}

func recorded(t *testing.T, o runner.Options) runner.Options {
	o.Record = &runner.Record{Path: filepath.Join(t.TempDir(), "flood.acj")}
	return o
}

// replayed replays a journal exactly, and returns its tally if it is of a direct flood.
func replayed(t *testing.T, content *roles.Content, path string) (*flooders.Tally, *playback.Player) {
	t.Helper()
	j, err := recording.Open(path)
	check(t, err)
	check(t, j.Short)
	rerun, err := runner.NewRerun(content, j.Header, nil)
	check(t, err)
	player := playback.New(playback.Config{Journal: j, Roles: rerun.Roles, Exit: rerun.Exit})
	check(t, player.Run())
	return rerun.Tally, player
}

func TestEachPatternBalancesAndReplays(t *testing.T) {
	content := worlds.Conformance(t)
	deletes := map[flooders.Pattern]int{flooders.Spread: 0, flooders.Login: 0, flooders.Crowd: 0, flooders.Churn: 1500, flooders.Reuse: 2600}
	for pattern, deleted := range deletes {
		t.Run(string(pattern), func(t *testing.T) {
			t.Parallel()
			o := recorded(t, small(content, pattern))
			s := flood(t, o)
			if s.Deleted != deleted || s.Teleports < o.Teleports || s.LatencyMaxMs == 0 {
				t.Errorf("the flood ended with\n%v", s)
			}
			tally, _ := replayed(t, content, s.Journal)
			if diff := cmp.Diff(&s.Tally, tally); diff != "" {
				t.Errorf("the replay's tally differs:\n%s", diff)
			}
		})
	}
}

// Timings are for the benchmarks. What is allocated is the same on any machine.
func TestASpawnCostsNoMoreAmongMany(t *testing.T) {
	content := worlds.Conformance(t)
	allocated := func(spawns int) (bytes, objects float64) {
		o := options(content, flooders.Crowd, spawns, 1000)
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
	o := recorded(t, small(content, flooders.Churn))
	o.Faults, o.Client.View = 150, msg.Configure{Radius: 2, FarRadius: 4}
	s := flood(t, o)
	if f := s.Faults; f.Panics+f.ReadErrors+f.Stalls != o.Faults || min(f.Panics, f.ReadErrors, f.Stalls) == 0 {
		t.Errorf("the faults were %+v", f)
	}
	if tally, _ := replayed(t, content, s.Journal); !cmp.Equal(&s.Tally, tally) {
		t.Errorf("the replay ended with %+v", tally)
	}
}

func TestClientsEndWithWhatTheServerSays(t *testing.T) {
	content := worlds.Conformance(t)
	for name, change := range map[string]func(*runner.Options){
		"one, on a bad network": func(o *runner.Options) {
			o.Plan.Pattern, o.Plan.Spawns, o.Clients, o.Loss = flooders.Spread, 1000, 1, 0.03
		},
		"one, with faults": func(o *runner.Options) { o.Plan.Pattern, o.Clients, o.Faults = flooders.Reuse, 1, 30 },
		"many":             func(o *runner.Options) { o.Plan.Actors, o.Clients, o.Duration = 10, 11, time.Second },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := recorded(t, small(content, flooders.Churn))
			o.Teleports = 2
			change(&o)
			replayed(t, content, flood(t, o).Journal)
		})
	}
}

func TestPastTheLimitTheRefusalIsClearCountedAndReplayed(t *testing.T) {
	content := worlds.Conformance(t)
	o := recorded(t, small(content, flooders.Login))
	o.Client.View.ObjectLimit = 2900
	s, err := runner.Run(t.Context(), o)
	if err == nil || !strings.Contains(err.Error(), "100 creates were refused") || !strings.Contains(err.Error(), "acdream replay") ||
		!strings.Contains(err.Error(), filepath.Base(o.Record.Path)) {
		t.Fatalf("the flood ended with %v", err)
	}
	if s.Refused != 100 || s.Lost != 0 || s.Shown+s.Parked != 2900 {
		t.Errorf("the flood ended with\n%v", s)
	}
	tally, player := replayed(t, content, s.Journal)
	last, err := player.Report()
	check(t, err)
	if tally.Refused != 100 || last.Refused != 100 || len(last.Chat) != 1 || !strings.Contains(last.Chat[0], "at most 2900 objects") {
		t.Errorf("the replay ended with %+v, %d refused, and the chat %q", tally, last.Refused, last.Chat)
	}
}

func TestAnInterruptEndsAFloodPromptly(t *testing.T) {
	content := worlds.Conformance(t)
	for clients := range 2 {
		o := options(content, flooders.Reuse, flooders.MaxSpawns, 10)
		ctx, interrupt := context.WithCancel(t.Context())
		o.Clients, o.Progress = clients, func(done, _ int) {
			if done > 0 {
				interrupt()
			}
		}
		if _, err := runner.Run(ctx, o); !errors.Is(err, context.Canceled) {
			t.Errorf("with %d clients it ended with %v", clients, err)
		}
	}
}
