package scenarios_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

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
		for seed := uint64(1); seed < 300; seed += 5 {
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

// hunt returns the first failure of one kind within 2,000 schedules.
func hunt(t *testing.T, config scenarios.Config, invariant explore.Invariant) explore.Failure {
	t.Helper()
	e, err := scenarios.New(config)
	must(t, err)
	for seed := uint64(1); seed <= 2000; seed++ {
		r, err := e.Run(t.Context(), seed, 1, nil)
		must(t, err)
		if len(r.Failures) > 0 && r.Failures[0].Invariant == invariant {
			return r.Failures[0]
		}
	}
	t.Fatalf("2,000 schedules did not break %s", invariant)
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
			if len(f.Inputs) > 6 {
				t.Errorf("it was shrunk only to %d inputs", len(f.Inputs))
			}
			if *keep != "" {
				must(t, os.WriteFile(filepath.Join(*keep, bug.name+journal.Extension), f.Journal, 0o644))
			}
			j, err := recording.FromBytes(bug.name, f.Journal)
			must(t, err)
			all := roles.All(content, j.Header.Workers)
			for i := range all {
				bug.plant(&all[i])
			}
			player := playback.New(playback.Config{Journal: j, Roles: all})
			if must(t, player.Run()); player.Last().Step != j.Steps || j.Steps == 0 {
				t.Errorf("the replay ended at step %d of %d", player.Last().Step, j.Steps)
			}
			expectNoFailure(t, run(t, scenarios.Config{Content: content, From: j}, 1, 4))
		})
	}
	t.Run("from a journal's inputs", func(t *testing.T) {
		bug := planted[0]
		config := scenarios.Config{Content: content, Alter: bug.plant}
		config.From, err = recording.FromBytes(bug.name, hunt(t, config, bug.breaks).Journal)
		must(t, err)
		if f := hunt(t, config, bug.breaks); f.Scenario != "recorded inputs" {
			t.Errorf("it was found in %q", f.Scenario)
		}
	})
}

func BenchmarkSchedule(b *testing.B) {
	config := scenarios.Config{Content: worlds.BuiltIn(b)}
	b.ResetTimer()
	expectNoFailure(b, run(b, config, 1, b.N))
}
