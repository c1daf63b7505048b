package playback

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/report"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/replay"
	"acdream/actors/runtime/sim"
	"acdream/content/asset"
	"acdream/render/scene"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// toyWorld asks Dat for a read at each tick, and holds one asset at a time.
type toyWorld struct {
	ticks, acked uint64
	outcomes     []string
	bug          func(ctx kernel.Context, tick uint64) (skip bool)
}

func (w *toyWorld) Describe() string { return fmt.Sprintf("%d ticks, %d acked", w.ticks, w.acked) }

func (w *toyWorld) Handle(ctx kernel.Context, m kernel.Message) {
	switch m := m.(type) {
	case kernel.Tick:
		if w.ticks++; w.bug != nil && w.bug(ctx, w.ticks) {
			return
		}
		ctx.Send(msg.Dat, msg.Cancel{Ticket: msg.Ticket(ctx.Rand().Uint64()), Job: msg.RegionJob{}})
		if w.ticks > 1 {
			ctx.Send(msg.Render, msg.Apply{Change: scene.Free{Key: asset.Key{ID: w.ticks - 1}}})
		}
		ctx.Send(msg.Render, msg.Apply{Change: scene.Upload{Key: asset.Key{ID: w.ticks}}})
	case msg.Applied:
		w.acked = m.Count
	case msg.Answer:
		w.outcomes = append(w.outcomes, m.Result.Outcome.String())
	case kernel.Crashed:
		w.outcomes = append(w.outcomes, "crash")
	case msg.AskReport:
		ctx.Send(msg.Control, msg.Reported{Report: &report.Report{Chat: w.outcomes, Timing: m.Timing}})
	}
}

type toyDat struct{}

func (toyDat) Handle(ctx kernel.Context, _ kernel.Message) {
	status := msg.Attempt(ctx, func() msg.Status { return msg.Status{} })
	ctx.Send(msg.World, msg.Answer{Job: msg.RegionJob{}, Result: msg.Result{Status: status}})
}

func toys(bug func(kernel.Context, uint64) bool) []kernel.Role {
	return []kernel.Role{
		{Address: msg.World, New: func() kernel.Actor { return &toyWorld{bug: bug} }},
		{Address: msg.Dat, Overseer: msg.World, Restarts: 9, New: func() kernel.Actor { return toyDat{} }},
	}
}

// recorded is four ticks, a second apart, of which the second has a failed read
// and the third a panic. Step 1 is the first tick, and step 5 the second.
func recorded(t *testing.T, cut bool) *recording.Journal {
	var file bytes.Buffer
	w := journal.NewWriter(&file, msg.Vocabulary, journal.Header{Seed: 7})
	s := sim.New(sim.Config{Vocabulary: msg.Vocabulary, Roles: toys(nil), Seed: 7, Recorder: w})
	for i, fault := range []kernel.Fault{{}, {Read: msg.Status{Outcome: msg.Failed}.Failure()}, {Panic: true}, {}} {
		must(t, s.Input(msg.Clock, msg.World, kernel.Tick{Now: time.Duration(i+1) * time.Second}))
		s.Move(msg.World, kernel.Fault{})
		s.Move(msg.World, kernel.Fault{})
		s.Move(msg.Dat, fault)
		must(t, s.Settle())
	}
	if w.Flush(); !cut {
		must(t, errors.Join(s.Input(msg.Control, msg.World, msg.Mark{}), s.Input(msg.Control, msg.World, msg.AskReport{Timing: report.Timing{Frames: 5}})))
		must(t, errors.Join(s.Settle(), w.Close()))
	}
	j, err := recording.FromBytes("toy", file.Bytes())
	must(t, err)
	return j
}

func expectReport(t *testing.T, p *Player, outcomes string, frames int) {
	t.Helper()
	r, err := p.Report()
	must(t, err)
	if got := strings.Join(r.Chat, " "); got != outcomes || r.Timing.Frames != frames {
		t.Errorf("outcomes %q and %d frames, want %q and %d", got, r.Timing.Frames, outcomes, frames)
	}
}

func TestAReplayRepeatsFaultsAndEndsWithTheRunsReport(t *testing.T) {
	p := New(Config{Journal: recorded(t, false), Roles: toys(nil)})
	must(t, p.Run())
	expectReport(t, p, "loaded failed crash loaded", 5)
}

func TestWorldIsAskedForAReportWhereTheRunHadNone(t *testing.T) {
	p := New(Config{Journal: recorded(t, true), Roles: toys(nil)})
	must(t, p.Run())
	expectReport(t, p, "loaded failed crash loaded", 0)

	p = New(Config{Journal: recorded(t, false), Roles: toys(nil)})
	must(t, p.RunUntil(5))
	if states := p.States(); !slices.Equal(states, []State{{"world", "2 ticks, 0 acked"}}) {
		t.Errorf("at step 5: %v", states)
	}
	expectReport(t, p, "loaded", 0)
	if p.Run() == nil || p.Last().Step != 5 {
		t.Error("the replay went on after a step that the run did not have")
	}
}

func TestAReplayBlamesTheFirstHandlerThatSentSomethingElse(t *testing.T) {
	for want, bug := range map[string]func(kernel.Context, uint64) bool{
		"step 5, in what world sent\n  handling: clock#2 > world  Tick\n  changed:  world#3 > dat  Cancel/RegionJob  cause 5": func(ctx kernel.Context, tick uint64) bool {
			return tick == 2 && ctx.Rand().Uint64() == 0
		},
		"removed:  world#3 > dat  Cancel": func(_ kernel.Context, tick uint64) bool { return tick == 2 },
		"added:    world#3 > socket  Transmit": func(ctx kernel.Context, tick uint64) bool {
			if tick == 2 {
				ctx.Send(msg.Socket, msg.Transmit{})
			}
			return false
		},
	} {
		p := New(Config{Journal: recorded(t, false), Roles: toys(bug)})
		d, ok := errors.AsType[*replay.Difference](p.Run())
		if !ok || d.Step != 5 || p.Last().Step != 5 || !strings.Contains(d.Error(), want) {
			t.Errorf("got %v\nwant %s", p.Err(), want)
		}
	}
}

func TestAMessageThatTheRunNeverHadIsADifference(t *testing.T) {
	for _, unfinished := range []bool{false, true} {
		var file bytes.Buffer
		w := journal.NewWriter(&file, msg.Vocabulary, journal.Header{Unfinished: unfinished})
		w.Delivered(kernel.Envelope{From: msg.Clock, To: msg.World, Seq: 1, Message: kernel.Tick{}})
		must(t, w.Close())
		j, err := recording.FromBytes("toy", file.Bytes())
		must(t, err)
		if err := New(Config{Journal: j, Roles: toys(nil)}).Run(); unfinished != (err == nil) || err != nil && !strings.Contains(err.Error(), "added:    world#1 > dat") {
			t.Errorf("unfinished %v: %v", unfinished, err)
		}
		if New(Config{Journal: j}).Run() == nil {
			t.Error("a step went to an actor that is not there")
		}
	}
}

func TestInputsOnlyRunsChangedCodeWithItsOwnRenderer(t *testing.T) {
	p := New(Config{Journal: recorded(t, false), InputsOnly: true, Roles: toys(func(ctx kernel.Context, _ uint64) bool {
		ctx.Send(msg.Socket, msg.Transmit{})
		return false
	})})
	must(t, p.Run())
	if expectReport(t, p, "loaded loaded loaded loaded", 5); p.States()[0].State != "4 ticks, 7 acked" {
		t.Error(p.States())
	}
}

func TestAViewerKeepsItsRendererRight(t *testing.T) {
	var renderer scene.Ledger
	changes := 0
	j := recorded(t, false)
	v := NewViewer(Config{Journal: j, Roles: toys(nil), Exit: func(e kernel.Envelope) {
		if m, ok := e.Message.(msg.Apply); ok {
			changes++
			must(t, renderer.Apply(m.Change))
		}
	}})
	expect := func(what string, err error, held uint64, sent int) {
		t.Helper()
		must(t, err)
		if got := renderer.Undo(); !slices.Equal(got, []scene.Apply{scene.Free{Key: asset.Key{ID: held}}}) || changes != sent {
			t.Errorf("%s: it holds %v after %d changes", what, got, changes)
		}
		changes = 0
	}
	expect("a second", v.Pass(time.Second), 1, 1)
	expect("past the end", v.Seek(time.Hour), 4, 2)
	expect("back", v.Seek(2*time.Second-msg.TickLength), 1, 2)
	expect("nowhere", v.Seek(time.Second), 1, 0)
	v.SetSpeed(2)
	expect("faster", v.Pass(time.Second-msg.TickLength/4), 2, 2)
	expect("one tick", v.StepTick(), 3, 2)
	expect("paused", v.Pass(time.Hour), 3, 0)
	if marks, err := j.Marks(); err != nil || len(marks) != 1 || marks[0].Time != 4*time.Second {
		t.Errorf("marks %v, %v", marks, err)
	}
}
