package scenarios_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"acdream/actors/practice"

	"github.com/google/go-cmp/cmp"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/recording/playback"
	"acdream/actors/roles"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/scenarios"
	"acdream/content/id"
	"acdream/tests/worlds"
)

// scenarioCount is how many take the seeds in turn.
const scenarioCount = 16

var keep = flag.String("keep", "", "save the journals of the planted bugs in this folder")

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t testing.TB, config scenarios.Config, first uint64, count int) explore.Result {
	t.Helper()
	result, err := scenarios.Run(t.Context(), config, first, count, nil)
	must(t, err)
	return result
}

func expectNoFailure(t testing.TB, r explore.Result) {
	t.Helper()
	for _, f := range r.Failures {
		t.Errorf("seed %d breaks %s: %s\n%q\n%q", f.Seed, f.Invariant, f.Detail, f.Inputs, f.Faults)
	}
}

func TestRealCode(t *testing.T) {
	config := scenarios.Config{Content: worlds.BuiltIn(t)}
	t.Run("holds", func(t *testing.T) {
		const count = 200
		r := run(t, config, 1, count)
		expectNoFailure(t, r)
		if r.Schedules != count || r.DistinctOrders() < count*9/10 {
			t.Errorf("%d schedules gave %d orders", r.Schedules, r.DistinctOrders())
		}
	})
	t.Run("pacing crosses the border, and comes back", func(t *testing.T) {
		var centers []id.Landblock
		watched := config
		watched.Alter = inWorld(swallow(func(m kernel.Message) bool {
			if focus, ok := m.(msg.Focus); ok {
				centers = append(centers, focus.Center)
			}
			return false
		}))
		returns := 0
		for seed := uint64(1); seed < 60*scenarioCount; seed += scenarioCount {
			centers = nil
			if run(t, watched, seed, 1); len(slices.Compact(centers)) >= 3 {
				returns++
			}
		}
		if returns < 50 {
			t.Errorf("only in %d of 60 runs", returns)
		}
	})
	t.Run("a seed decides all, however the seeds are shared out", func(t *testing.T) {
		whole, parts := run(t, config, 1000, 20), run(t, config, 1007, 13)
		parts.Add(run(t, config, 1000, 7))
		slices.Sort(whole.Orders)
		slices.Sort(parts.Orders)
		if diff := cmp.Diff(whole, parts); diff != "" {
			t.Error(diff)
		}
	})
}

// hunt returns the first failure of one kind within 500 schedules.
func hunt(t *testing.T, config scenarios.Config, invariant explore.Invariant) explore.Failure {
	t.Helper()
	e, err := scenarios.New(t.Context(), config)
	must(t, err)
	for seed := uint64(1); seed <= 500; seed++ {
		r, err := e.Run(t.Context(), seed, 1, nil)
		must(t, err)
		if len(r.Failures) > 0 && r.Failures[0].Invariant == invariant {
			return r.Failures[0]
		}
	}
	t.Fatalf("no schedule broke %s", invariant)
	return explore.Failure{}
}

func TestPlantedBugsAreFoundShrunkAndReplayed(t *testing.T) {
	content := worlds.BuiltIn(t)
	named, err := recording.ContentOf(content.DATs, content.Pak)
	must(t, err)
	for _, bug := range planted {
		t.Run(bug.name, func(t *testing.T) {
			f := hunt(t, scenarios.Config{Content: content, Named: named, Alter: bug.plant}, bug.breaks)
			t.Logf("seed %d (%s): %s\n%q\n%q", f.Seed, f.Scenario, f.Detail, f.Inputs, f.Faults)
			if len(f.Inputs) > 7 {
				t.Errorf("it was shrunk only to %d inputs", len(f.Inputs))
			}
			if *keep != "" {
				must(t, os.WriteFile(filepath.Join(*keep, bug.name+journal.Extension), f.Journal, 0o644))
			}
			j, err := recording.FromBytes(bug.name, f.Journal)
			must(t, err)
			expectReplayToBreak(t, content, j, bug.plant, bug.breaks)
			if again := run(t, scenarios.Config{Content: content, From: j, Faithful: 1, Alter: bug.plant}, 1, 1); again.Failed != 1 || again.Failures[0].Invariant != bug.breaks {
				t.Errorf("with the bug, its first schedule gives %+v", again.Failures)
			}
			expectNoFailure(t, run(t, scenarios.Config{Content: content, From: j, Faithful: 1}, 1, 6))
		})
	}
}

func expectReplayToBreak(t *testing.T, content *roles.Content, j *recording.Journal, plant func(*kernel.Role), want explore.Invariant) {
	t.Helper()
	all, err := practice.RolesOf(content, j.Header)
	must(t, err)
	for i := range all {
		plant(&all[i])
	}
	player := playback.New(playback.Config{Journal: j, Roles: all})
	must(t, player.Run())
	// A replay restores no checkpoint, and so acdream replay refuses to pass such a journal.
	if want == explore.RestoresAlike {
		return
	}
	if got := player.Broken(); got == nil || got.Invariant != want || got.Step > j.Steps {
		t.Errorf("the replay of %d steps gives %v", j.Steps, got)
	}
}

func BenchmarkSchedule(b *testing.B) {
	config := scenarios.Config{Content: worlds.BuiltIn(b)}
	b.ResetTimer()
	expectNoFailure(b, run(b, config, 1, b.N))
}
