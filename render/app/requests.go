package app

import (
	"errors"

	"go.uber.org/zap"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/host"
	"acdream/actors/runtime/kernel"
	"acdream/render/chart"
	"acdream/render/icons"
	"acdream/render/panels"
	"acdream/render/screens"
	"acdream/render/settings"
)

// carryOut does what the screens ask for. Whatever reads, writes or waits goes to the run's background.
func (f *frontEnd) carryOut(request panels.Request) error {
	w := f.window
	switch request := request.(type) {
	case screens.Answer:
		select {
		case w.answers <- request:
		default: // more answers to a screen that has had one
		}
		return nil
	case panels.Copy:
		f.surface.SetClipboard(request.Text)
		w.notify(panels.Toast{Words: "Copied."})
	case panels.Prefer:
		return f.prefer(request.Preferences)
	}
	// The window closes too, and also between runs.
	if request == (panels.Run{Command: command.Quit{}}) {
		f.quit()
	}
	r := f.run
	if r == nil {
		return nil
	}
	switch request := request.(type) {
	case panels.Input:
		if keys, _ := request.Message.(msg.Steer); r.plan.Pilot != nil && (keys.Forward != 0 || keys.Right != 0 || keys.Turn != 0 || keys.Jump) {
			r.plan.Pilot.Yield()
		}
		return r.Client.Send(request.Message)
	case panels.Run:
		return r.Give(request.Command, w.tell)
	case panels.DrawChart:
		r.background.Go(func() {
			drawn, err := chart.Draw(r.Context(), r.records(request.Patches))
			w.notify(panels.Chart{Chart: drawn, Err: err})
		})
	case panels.DrawPlan:
		r.background.Go(func() {
			drawn, err := chart.DrawPlan(r.records(request.Patches), request.Landblock, request.Level)
			w.notify(panels.Plan{Plan: drawn, Err: err})
		})
	case panels.LoadIcons:
		r.background.Go(func() {
			loaded, err := icons.Load(r.records(request.Patches), request.IDs)
			if err != nil {
				w.log.Warn("some icons cannot be shown", zap.Error(err))
			}
			w.notify(panels.Icons{Loaded: loaded, Patches: request.Patches})
		})
	case panels.Measure:
		actors, gauges := r.Client.Host(), f.surface.Gauges()
		gauges.Mailboxes = mailboxes(actors)
		f.hud.Notify(gauges)
		return errors.Join(actors.Input(msg.Control, msg.Dat, msg.AskCache{}), actors.Input(msg.Control, msg.Pak, msg.AskCache{}))
	}
	return nil
}

func mailboxes(actors *host.Host) (all []panels.Mailbox) {
	for _, a := range [...]kernel.Address{msg.World, msg.Session, msg.Streamer, msg.Dat, msg.Pak} {
		all = append(all, panels.Mailbox{Name: msg.AddressName(a), Load: actors.Load(a)})
		if a != msg.Dat && a != msg.Pak {
			continue
		}
		workers := panels.Mailbox{Name: "   workers"}
		for n := range msg.MaxWorkers {
			load := actors.Load(msg.Worker(a, n))
			workers.Depth, workers.Handled = workers.Depth+load.Depth, workers.Handled+load.Handled
			workers.Deepest = max(workers.Deepest, load.Deepest)
		}
		all = append(all, workers)
	}
	return all
}

// prefer applies preferences at once, and keeps them.
func (f *frontEnd) prefer(prefs settings.Preferences) error {
	was, is := f.prefs.Display, prefs.Display
	if prefs.Graphics != f.prefs.Graphics {
		f.setGraphics(prefs.Graphics)
	}
	f.prefs = prefs
	f.setVolumes()
	f.surface.SetVSync(is.VSync)
	f.surface.SetFullScreen(is.FullScreen)
	f.window.settings.Update(func(s *settings.Settings) {
		// What a flag or a variable gave is kept only once the player changes it.
		kept := s.Display
		s.Preferences = prefs
		s.Display.Radius = ifChanged(was.Radius, is.Radius, kept.Radius)
		s.Display.FarRadius = ifChanged(was.FarRadius, is.FarRadius, kept.FarRadius)
		s.Display.FOV = ifChanged(was.FOV, is.FOV, kept.FOV)
	})
	before := f.view
	f.view.Radius, f.view.FarRadius, f.view.FOV = is.Radius, is.FarRadius, float32(is.FOV)
	if f.run == nil || f.view == before {
		return nil
	}
	return f.run.Client.Send(f.view)
}

func (f *frontEnd) setGraphics(g settings.Graphics) {
	if err := f.surface.SetQuality(g.Quality()); err != nil {
		f.window.tell("the graphics settings could not all be applied", err)
	}
}

func ifChanged[T comparable](was, is, otherwise T) T {
	if was != is {
		return is
	}
	return otherwise
}
