package app

import (
	"context"
	"time"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/render/feed"
	"acdream/render/hud"
	"acdream/render/input"
	"acdream/render/scene"
	"acdream/render/screens"
	"acdream/render/settings"
)

// frontEnd is all that the render goroutine owns of a window.
type frontEnd struct {
	window  *window
	surface surface
	hud     *hud.HUD
	quit    context.CancelFunc
	run     *run // nil between runs

	prefs   settings.Preferences
	view    msg.Configure
	looking bool
	inWorld bool

	unfocused         bool
	screen, character string // the names in the title
}

func newFrontEnd(w *window, on surface, view msg.Configure) *frontEnd {
	f := &frontEnd{window: w, surface: on, view: view, prefs: w.settings.Get().Preferences}
	display := &f.prefs.Display
	display.Radius, display.FarRadius, display.FOV = view.Radius, view.FarRadius, float64(view.FOV)
	f.hud = hud.New(f.prefs, on.Clipboard)
	f.hud.Show(&screens.Progress{Title: "Starting", Final: true})
	on.SetVSync(display.VSync)
	on.SetFullScreen(display.FullScreen)
	f.setGraphics(f.prefs.Graphics)
	return f
}

func (f *frontEnd) show(screen screens.Screen) {
	f.screen = ""
	if screen != nil {
		f.screen = ": " + screen.Name()
	}
	f.hud.Show(screen)
	f.retitle()
	f.window.log.Debug("showing", zap.String("screen", title+f.screen))
}

func (f *frontEnd) retitle() {
	if f.screen == "" && f.character != "" {
		f.surface.SetTitle(f.character + " - " + title)
	} else {
		f.surface.SetTitle(title + f.screen)
	}
}

func (f *frontEnd) applied(m msg.Applied) error {
	if f.run == nil {
		return nil
	}
	return f.run.Client.Applied(m)
}

// handle comes before each frame.
func (f *frontEnd) handle(events []input.Event) error {
	for _, do := range f.window.takePosts() {
		do(f)
	}
	for _, e := range events {
		if e.Kind == input.FocusLost || e.Kind == input.FocusGained {
			f.unfocused = e.Kind == input.FocusLost
			f.setVolumes()
		}
	}
	for _, request := range f.hud.Handle(events) {
		if err := f.carryOut(request); err != nil {
			return err
		}
	}
	if looking := f.hud.Looking(); looking != f.looking {
		f.looking = looking
		f.surface.CaptureCursor(looking)
	}
	return nil
}

func (f *frontEnd) overlay(world *feed.Frame, between float32) *scene.Overlay {
	if inWorld := !world.InPortalSpace; inWorld != f.inWorld {
		f.inWorld = inWorld
		f.window.log.Debug("showing", zap.Bool("world", inWorld))
	}
	frame := f.surface.View(world, between)
	frame.Clock = time.Now()
	if frame.Game != nil && frame.Game.Character.Name != f.character {
		f.character = frame.Game.Character.Name
		f.retitle()
	}
	return f.hud.Draw(frame)
}
