package replay_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/recording/checkpoints"
	"acdream/actors/recording/inspect"
	"acdream/actors/recording/playback"
	"acdream/actors/roles"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/snapshot"
	"acdream/actors/scenarios"
	"acdream/render/scene"
	"acdream/tests/worlds"
)

// seekable is a journal with a folder for its checkpoints.
type seekable struct {
	testing.TB
	content *roles.Content
	journal *recording.Journal
	dir     string
	limit   int64
}

func newSeekable(t testing.TB, view msg.Configure, length time.Duration) *seekable {
	content := worlds.BuiltIn(t)
	return &seekable{t, content, simulate(t, content, view, length), t.TempDir(), checkpoints.DefaultLimit}
}

// config is that of a new process: it shares nothing with any other but the folder.
func (s *seekable) config() playback.Config {
	store, err := checkpoints.Open(s.dir, s.limit, s.journal, recording.Content{})
	must(s, err)
	return playback.Config{Journal: s.journal, Roles: roles.All(s.content, 2), Store: store}
}

func (s *seekable) files() []string {
	files, err := filepath.Glob(filepath.Join(s.dir, "*"))
	must(s, err)
	return files
}

// seek counts the steps that it plays.
func (s *seekable) seek(config playback.Config, step kernel.Step) (p *playback.Player, played kernel.Step) {
	config.Watch = func(kernel.Envelope) { played++ }
	p = playback.New(config)
	must(s, p.Seek(step))
	return p, played
}

func TestCheckpoints(t *testing.T) {
	s := newSeekable(t, nearView, 50*time.Second)
	last, spacing := s.journal.Steps, s.config().Store.Spacing()
	first, played := s.seek(s.config(), last)
	if broken := first.Broken(); played != last || broken != nil || len(s.files()) != int(last/spacing) || len(s.files()) < 3 {
		t.Fatalf("the first pass played %d of %d steps, left %d files, and broke %v", played, last, len(s.files()), broken)
	}

	t.Run("give the state that a whole replay has", func(t *testing.T) {
		step := 3*spacing + 100
		restored, played := s.seek(s.config(), step)
		got, err := inspect.State(restored, step, nil)
		must(t, err)
		want, err := inspect.State(playback.New(playback.Config{Journal: s.journal, Roles: roles.All(s.content, 2)}), step, nil)
		must(t, err)
		if changes := snapshot.Changes(want, got, ""); played != 100 || len(changes) > 0 {
			t.Errorf("after %d steps: %v", played, changes[:min(len(changes), 5)])
		}
		must(t, restored.Run())
	})
	t.Run("are made again when damaged", func(t *testing.T) {
		for i, file := range s.files() {
			data, err := os.ReadFile(file)
			must(t, err)
			data[len(data)/2] ^= 1
			must(t, os.WriteFile(file, data[:len(data)>>(i%2*30)], 0o600))
		}
		config := s.config()
		core, logs := observer.New(zap.WarnLevel)
		config.Log = zap.New(core)
		if _, played := s.seek(config, last); played != last || logs.Len() != len(s.files()) {
			t.Errorf("it played %d of %d steps, with %d warnings", played, last, logs.Len())
		}
		if _, played := s.seek(s.config(), last); played != last%spacing {
			t.Errorf("the next seek played %d steps", played)
		}
	})
	t.Run("let explore start at a mark", func(t *testing.T) {
		mark, err := s.journal.Find("HALF")
		must(t, err)
		result, err := scenarios.Run(t.Context(), scenarios.Config{Content: s.content, From: s.journal, Start: mark, Store: s.config().Store}, 1, 2, nil)
		must(t, err)
		if result.Failed > 0 || result.DistinctOrders() != 2 || result.Steps < 2*uint64(mark) {
			t.Errorf("%d steps in %d orders: %+v", result.Steps, result.DistinctOrders(), result.Failures)
		}
	})
	t.Run("let a viewer step back without the renderer's noticing", func(t *testing.T) {
		var ledger scene.Ledger
		var shown time.Duration
		config, played := s.config(), 0
		config.Watch = func(kernel.Envelope) { played++ }
		config.Exit = func(e kernel.Envelope) {
			switch m := e.Message.(type) {
			case msg.Apply:
				must(t, ledger.Apply(m.Change))
			case msg.Draw:
				shown = m.Frame.Time
			}
		}
		v := playback.NewViewer(config)
		must(t, errors.Join(v.Seek(45*time.Second), v.Seek(40*time.Second)))
		played = 0
		must(t, v.Seek(v.Now()-msg.TickLength))
		if behind := v.Now() - shown; behind < 0 || behind >= msg.TickLength || played > 300 {
			t.Errorf("at %v it shows %v, after %d steps", v.Now(), shown, played)
		}
		must(t, errors.Join(v.Seek(0), v.Seek(30*time.Second)))
	})
	t.Run("stay within their limit", func(t *testing.T) {
		info, err := os.Stat(s.files()[0])
		must(t, err)
		other := newSeekable(t, nearView, 20*time.Second)
		other.dir, other.limit = s.dir, 3*info.Size()
		other.seek(other.config(), other.journal.Steps)
		var total int64
		for _, file := range s.files() {
			info, err := os.Stat(file)
			must(t, err)
			total += info.Size()
		}
		if kept := len(other.config().Store.Entries()); total > other.limit || kept == 0 {
			t.Errorf("%d bytes of %d, with %d of the newest journal's", total, other.limit, kept)
		}
	})
}

// BenchmarkSeek replays an hour, and then reaches 100 of its steps, each as a new process would.
func BenchmarkSeek(b *testing.B) {
	s := newSeekable(b, msg.Configure{Radius: 2, FarRadius: 8, FOV: 60}, time.Hour)
	timed := func(work func()) time.Duration {
		runtime.GC()
		began := time.Now()
		work()
		return time.Since(began)
	}
	for b.Loop() {
		whole := timed(func() {
			must(b, playback.New(playback.Config{Journal: s.journal, Roles: roles.All(s.content, 2)}).Run())
		})
		firstPass := timed(func() { s.seek(s.config(), s.journal.Steps) })
		var seeks, stepsBack []time.Duration
		for random := rand.New(rand.NewPCG(1, 2)); len(seeks) < 100; {
			seeks = append(seeks, timed(func() { s.seek(s.config(), 1+kernel.Step(random.Uint64N(uint64(s.journal.Steps)))) }))
		}
		config := s.config()
		config.Exit = func(kernel.Envelope) {}
		viewer := playback.NewViewer(config)
		must(b, viewer.Seek(40*time.Minute))
		for range 600 {
			stepsBack = append(stepsBack, timed(func() { must(b, viewer.Seek(viewer.Now()-msg.TickLength)) }))
		}
		slices.Sort(seeks)
		slices.Sort(stepsBack)
		var size int64
		for _, file := range s.files() {
			info, err := os.Stat(file)
			must(b, err)
			size += info.Size()
		}
		b.Logf("%d steps in %d bytes. A whole replay takes %v, and %v as it saves %d bytes of checkpoints. A seek takes %v, and at worst %v. A tick back takes %v, and at worst %v.",
			s.journal.Steps, s.journal.Bytes, whole, firstPass, size, seeks[50], seeks[99], stepsBack[300], stepsBack[599])
		b.ReportMetric(time.Hour.Seconds()/whole.Seconds(), "x-game-time")
		b.ReportMetric(whole.Seconds()/seeks[50].Seconds(), "x-median-seek")
		b.ReportMetric(whole.Seconds()/seeks[99].Seconds(), "x-slowest-seek")
		if whole < 20*seeks[99] {
			b.Errorf("the slowest seek is not 20 times quicker than a whole replay")
		}
	}
	b.ReportMetric(0, "ns/op")
}
