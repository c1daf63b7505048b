package app

import (
	"errors"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/host"
	"acdream/actors/runtime/kernel"
	"acdream/render/chart"
	"acdream/render/hud"
	"acdream/render/settings"
)

// carryOut does what the screens ask for. Whatever reads, writes or waits goes to the run's background.
func (f *frontEnd) carryOut(request hud.Request) error {
	w := f.window
	switch request := request.(type) {
	case hud.Answer:
		select {
		case w.answers <- request:
		default: // more answers to a screen that has had one
		}
		return nil
	case hud.Prefer:
		return f.prefer(request.Preferences)
	}
	// The window closes too, and also between runs.
	if request == (hud.Run{Command: command.Quit{}}) {
		f.quit()
	}
	r := f.run
	if r == nil {
		return nil
	}
	switch request := request.(type) {
	case hud.Input:
		return r.Client.Send(request.Message)
	case hud.Run:
		return r.Give(request.Command, w.tell)
	case hud.DrawChart:
		r.background.Go(func() {
			drawn, err := chart.Draw(r.Context(), r.plan.Client.Content.DATs)
			w.post(func(f *frontEnd) { f.hud.SetChart(drawn, err) })
		})
	case hud.Measure:
		actors, gauges := r.Client.Host(), f.surface.Gauges()
		gauges.Mailboxes = mailboxes(actors)
		f.hud.SetGauges(gauges)
		return errors.Join(actors.Input(msg.Control, msg.Dat, msg.AskCache{}), actors.Input(msg.Control, msg.Pak, msg.AskCache{}))
	}
	return nil
}

func mailboxes(actors *host.Host) (all []hud.Mailbox) {
	for _, a := range [...]kernel.Address{msg.World, msg.Session, msg.Streamer, msg.Dat, msg.Pak} {
		all = append(all, hud.Mailbox{Name: msg.AddressName(a), Load: actors.Load(a)})
		if a != msg.Dat && a != msg.Pak {
			continue
		}
		workers := hud.Mailbox{Name: "   workers"}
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
