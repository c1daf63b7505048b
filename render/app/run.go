package app

import (
	"context"
	"errors"
	"sync"

	"acdream/render/audio"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/content/patch"
	"acdream/render/loop"
)

// offers says what the player may do in a run, beyond playing.
type offers struct {
	// characters shows the character list, and lets the player log off to it.
	characters bool
	// login asks for what the account lacks, and again after a refusal. It needs characters.
	login       bool
	changeWorld bool
}

// next is what the player wants after a run.
type next uint8

const (
	nothing next = iota
	anotherWorld
	alone // the same world, with no server
)

// errAlone ends a run at the login screen.
var errAlone = errors.New("the player wants to explore alone")

// run is a client.Run in the window.
type run struct {
	*client.Run
	plan    client.Plan
	speaker *audio.Speaker
	// background is the work that the screens have asked for. It ends with Context.
	background sync.WaitGroup
}

// records returns the run's DATs, as a server has patched them.
func (r *run) records(patches *patch.Set) *patch.View {
	return &patch.View{DATs: r.plan.Client.Content.DATs, Patches: patches}
}

// play is one run. By its return the workers have stopped, and GL holds nothing of the run's content.
func play(ctx context.Context, w *window, plan client.Plan, offer offers) (last *report.Report, then next, err error) {
	var device audio.Device
	attached := w.call(func(f *frontEnd) {
		plan.Client.View, device = f.view, f.surface.Speakers
		plan.Client.Render, plan.Display = f.surface.Attach()
	})
	if !attached {
		return nil, nothing, loop.ErrStopped
	}
	speaker := audio.Start(device, plan.Client.Content.DATs, w.soundFailed)
	defer speaker.Close()
	plan.InWindow, plan.Client.Listen = true, func(m kernel.Message) { hear(w, speaker, m) }
	r := &run{plan: plan, speaker: speaker}
	if r.Run, err = client.StartRun(ctx, plan); err != nil {
		return nil, nothing, err
	}
	w.call(func(f *frontEnd) {
		f.run = r
		f.setVolumes()
		f.hud.Abilities.LogOff, f.hud.Abilities.ChangeWorld = offer.characters, offer.changeWorld
	})

	var ending error
	if offer.characters {
		ending = newLogin(w, r, offer.login).play()
	} else {
		w.show(nil)
		ending = r.Follow()
	}
	if errors.Is(ending, client.ErrChangeWorld) {
		then = anotherWorld
	} else if errors.Is(ending, errAlone) {
		then, ending = alone, nil
	}
	if state, _ := r.Client.Session(); state.Phase >= msg.InWorld {
		w.show(loggingOff())
	}
	last, err = r.Finish(ending)

	w.call(func(f *frontEnd) { f.run = nil })
	err = errors.Join(err, r.Close())
	r.background.Wait()
	w.call(func(f *frontEnd) {
		f.hud.Forget()
		err = errors.Join(err, f.surface.Reset())
	})
	return last, then, err
}

// hear passes on to the panels what the actors say, less the ends of a script's commands. It is on an actor's goroutine.
func hear(w *window, speaker *audio.Speaker, m kernel.Message) {
	switch m := m.(type) {
	case view.Done:
		if client.WasGiven(m.ID) {
			w.notify(m)
		}
	case view.Sounded:
		speaker.Play(m.Cue, m.Patches)
	case view.Heard:
		w.notify(m)
		if !w.settings.Get().Chat.Log {
			break
		}
		if err := logChat(m.Text); err != nil {
			w.toldOfChatLog.Do(func() { w.tell("the chat is not being logged", err) })
		}
	case view.Event, msg.Cache:
		w.notify(m)
	}
}
