// Package world is WorldStateActor. It owns the loaded landblocks, the live
// objects, the player and logical time, and it alone talks to the renderer, so
// that apply messages have one order. It reads no file and never waits.
//
// This package only routes, and steps time. The game is in the features that
// features.go lists, and what they share is in package feature.
package world

import (
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/display"
	"acdream/actors/world/feature"
	"acdream/actors/world/player"
	"acdream/actors/world/population"
	"acdream/net/message"
)

// maxCatchUp is the most steps that one Tick runs. After a longer pause the
// rest of the time is skipped.
const maxCatchUp = 15

// Actor is WorldStateActor.
type Actor struct {
	state    *feature.State
	features []feature.Feature
	tasks    feature.Tasks
	view     view.View            // the last, whose sections the next may keep
	spawned  message.CreateObject // room for the msg.Spawn in hand
}

// New returns a world with the player in portal space, bound for nowhere yet.
func New() *Actor { return &Actor{state: feature.NewState(), features: newFeatures()} }

// Handle implements kernel.Actor.
func (a *Actor) Handle(ctx kernel.Context, m kernel.Message) {
	w := feature.World{State: a.state, Out: ctx}
	switch m := m.(type) {
	case msg.FromServer:
		a.hear(w, m.Message)
	case msg.Spawn:
		m.Expand(&a.spawned)
		a.hear(w, &a.spawned)
	default:
		a.route(w, m)
	}
	player.Arrive(w)
	w.Refocus()
	a.tasks.Poll(w, m)
	if w.Redraw {
		a.draw(w)
		a.tasks.Poll(w, nil)
	}
	// Last of all, so that a clock on logical time has heard of a command's end before it ticks again.
	if _, ok := m.(kernel.Tick); ok {
		ctx.Send(msg.Control, msg.Ticked{Now: w.Now, Busy: !w.Stream.Idle()})
	}
}

func (a *Actor) hear(w feature.World, m message.Message) {
	if both, ok := m.(*message.UpdatePositionAndMotion); ok {
		position, motion := both.Split()
		a.hear(w, position)
		a.hear(w, motion)
		return
	}
	awaited := w.TakeAnswer(m)
	if awaited {
		return
	}
	for _, f := range a.features {
		f.Hear(w, m)
	}
}

func (a *Actor) route(w feature.World, m kernel.Message) {
	stepped := false
	switch m := m.(type) {
	case kernel.Tick:
		stepped = step(w)
	case msg.Configure:
		w.Config = m
	case msg.Command:
		a.plan(w, m)
	case msg.Overhear:
		w.Server.Overheard, w.Avatar.Online = true, true
	case msg.SessionState:
		a.sessionChanged(w, m.Phase)
	case msg.Traffic:
		a.view.Traffic = m.Counts
	case msg.AskReport:
		r := a.Report()
		r.Timing = m.Timing
		w.Out.Send(msg.Control, msg.Reported{Report: r})
	case msg.Receipt:
		w.Out.Send(w.Out.Sender(), m)
	case msg.Quit:
		w.Quit, w.Trip = true, &feature.Trip{}
	}
	for _, f := range a.features {
		f.Handle(w, m)
	}
	if stepped {
		a.draw(w)
	}
}

func (a *Actor) plan(w feature.World, m msg.Command) {
	if closing, ok := m.Command.(command.Close); ok {
		for _, f := range a.features {
			if closer, ok := f.(feature.Closer); ok {
				closer.Close(w, closing.Object)
			}
		}
		w.Emit(view.Done{ID: m.ID})
		return
	}
	for _, f := range a.features {
		if task := f.Plan(m.Command); task != nil {
			a.tasks.Add(w.State, m.ID, task)
			return
		}
	}
	w.Emit(view.Done{ID: m.ID, Result: feature.Failf(command.Impossible, "the world does not carry out %.40q", m.Command.Verb()).Result})
}

func (a *Actor) sessionChanged(w feature.World, phase msg.Phase) {
	if phase != msg.InWorld && phase != msg.LoggingOff && !w.Server.Overheard {
		w.EndStay()
		for _, f := range a.features {
			f.Left()
		}
	}
	w.Avatar.Online = true
}

// step takes the steps that are due, and reports whether there were any. The player takes every
// one. The bodies, which may be thousands, take those that they have missed as one, or
// a world that is behind would fall further behind.
func step(w feature.World) bool {
	due := int((w.Out.Now() - w.Now) / msg.TickLength)
	w.Now += time.Duration(max(0, due-maxCatchUp)) * msg.TickLength
	steps := min(due, maxCatchUp)
	for n := 1; n <= steps; n++ {
		w.Now += msg.TickLength
		w.Awake += msg.TickLength
		player.Step(w)
		w.Refocus()
		switch n {
		case max(1, steps-1):
			display.Sync(w)
			w.Bodies.Advance(float32(n)*msg.TickSeconds, w.Avatar.Eye())
		case steps:
			display.SyncSelf(w.State)
			w.Bodies.Advance(msg.TickSeconds, w.Avatar.Eye())
		}
	}
	return due > 0
}

func (a *Actor) draw(w feature.World) {
	w.Redraw = false
	w.Out.Send(msg.Render, msg.Draw{Frame: display.Frame(w.State), View: a.View()})
}

// View returns the game as it stands.
func (a *Actor) View() *view.View {
	for _, f := range a.features {
		f.Show(a.state, &a.view)
	}
	return new(a.view)
}

// Report returns the world's state, without timing.
func (a *Actor) Report() *report.Report {
	v := a.View()
	v.Objects = population.List(a.state, *v.Objects)
	return report.New(v, &a.state.Log)
}
