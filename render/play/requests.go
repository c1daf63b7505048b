package play

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/content/output"
	"acdream/render/chart"
	"acdream/render/hud"
	"acdream/render/settings"
)

// firstTypedCommand keeps the ids of the player's commands apart from a script's.
const firstTypedCommand command.ID = 1 << 32

// carryOut does what the screens ask for. It is on the render goroutine, so
// whatever reads, writes or waits goes to one of the run's errands.
func (w *Window) carryOut(request hud.Request) error {
	switch request := request.(type) {
	case hud.Answer:
		select {
		case w.answers <- request:
		default: // more answers to a screen that has had one
		}
		return nil
	case hud.Prefer:
		return w.prefer(request.Preferences)
	}
	if request == (hud.Run{Command: command.Quit{}}) {
		w.quit()
	}
	r := w.run
	if r == nil {
		return nil
	}
	switch request := request.(type) {
	case hud.Input:
		return r.client.Send(request.Message)
	case hud.Run:
		return w.command(r, request.Command)
	case hud.DrawChart:
		r.errands.Go(func() {
			drawn, err := chart.Draw(r.live, r.Client.Content.DATs)
			w.post(func() { w.hud.SetChart(drawn, err) })
		})
	case hud.Measure:
		w.hud.SetGauges(w.measure(r))
		actors := r.client.Host()
		return errors.Join(actors.Input(msg.Control, msg.Dat, msg.AskCache{}), actors.Input(msg.Control, msg.Pak, msg.AskCache{}))
	}
	return nil
}

func (w *Window) command(r *run, c command.Command) error {
	switch c := c.(type) {
	case command.Quit:
	case command.LogOff:
		return r.client.ToSession(msg.LogOff{})
	case command.ChangeWorld:
		r.leave(leaving(AnotherWorld))
	case command.Screenshot:
		r.errands.Go(func() { w.saved(w.screenshot()) })
	case command.Saver:
		name, _ := c.File()
		r.errands.Go(func() { w.saved(name, r.do(r.live, c)) })
	case command.Mark:
		if r.Client.Recorder == nil {
			w.Tell("this run is not recorded, so there is nothing to mark", nil)
		} else {
			w.Tell("this moment is marked in the journal", nil)
		}
		return r.client.Send(msg.Mark(c))
	default:
		w.lastCommand++
		return r.client.Send(msg.Command{ID: w.lastCommand, Command: c})
	}
	return nil
}

func (w *Window) saved(path string, err error) {
	if err != nil {
		w.Tell("nothing was saved", err)
	} else {
		w.Tell("saved as "+`"`+path+`"`, nil)
	}
}

// screenshot saves in the player's Pictures folder if there is one, and else in the home folder.
func (w *Window) screenshot() (path string, err error) {
	picture, err := w.loop.Screenshot()
	if err != nil {
		return "", err
	}
	dir, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(filepath.Join(dir, "Pictures")); err == nil && info.IsDir() {
		dir = filepath.Join(dir, "Pictures")
	}
	path = filepath.Join(dir, time.Now().Format("acdream-20060102-150405.000.png"))
	return path, output.Screenshot.WritePicture(path, picture)
}

func (w *Window) measure(r *run) hud.Gauges {
	actors := r.client.Host()
	g := w.loop.Gauges()
	for _, a := range [...]kernel.Address{msg.World, msg.Session, msg.Streamer, msg.Dat, msg.Pak} {
		g.Mailboxes = append(g.Mailboxes, hud.Mailbox{Name: msg.AddressName(a), Load: actors.Load(a)})
		if a != msg.Dat && a != msg.Pak {
			continue
		}
		workers := hud.Mailbox{Name: "   workers"}
		for n := range msg.MaxWorkers {
			load := actors.Load(msg.Worker(a, n))
			workers.Depth, workers.Handled = workers.Depth+load.Depth, workers.Handled+load.Handled
			workers.Deepest = max(workers.Deepest, load.Deepest)
		}
		g.Mailboxes = append(g.Mailboxes, workers)
	}
	return g
}

// prefer applies preferences at once, and keeps them.
func (w *Window) prefer(prefs settings.Preferences) error {
	was, is := w.prefs.Display, prefs.Display
	if prefs.Graphics != w.prefs.Graphics {
		w.setGraphics(prefs.Graphics)
	}
	w.prefs = prefs
	w.loop.Window.SetVSync(is.VSync)
	w.loop.Window.SetFullScreen(is.FullScreen)
	w.Settings.Update(func(s *settings.Settings) {
		// What a flag or a variable gave is kept only once the player changes it.
		kept := s.Display
		s.Preferences = prefs
		s.Display.Radius = ifChanged(was.Radius, is.Radius, kept.Radius)
		s.Display.FarRadius = ifChanged(was.FarRadius, is.FarRadius, kept.FarRadius)
		s.Display.FOV = ifChanged(was.FOV, is.FOV, kept.FOV)
	})
	before := w.View
	w.View.Radius, w.View.FarRadius, w.View.FOV = is.Radius, is.FarRadius, float32(is.FOV)
	if w.run == nil || w.View == before {
		return nil
	}
	return w.run.client.Send(w.View)
}

func (w *Window) setGraphics(g settings.Graphics) {
	if err := w.loop.Renderer.SetQuality(g.Quality()); err != nil {
		w.Tell("the graphics settings could not all be applied", err)
	}
}

func ifChanged[T comparable](was, is, otherwise T) T {
	if was != is {
		return is
	}
	return otherwise
}

// hear passes on to the screens what the actors say. It is on an actor's goroutine.
func (w *Window) hear(m kernel.Message) {
	switch m := m.(type) {
	case view.Heard:
		w.post(func() { w.hud.Hear(m) })
	case msg.Cache:
		w.post(func() { w.hud.SetCache(m) })
	case view.Done:
		if m.ID > firstTypedCommand && m.Code != command.OK {
			w.post(func() { w.hud.Warn(m.Words) })
		}
	}
}
