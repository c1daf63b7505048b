package app

import (
	"context"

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
	name := title
	if screen != nil {
		name += ": " + screen.Name()
	}
	f.hud.Show(screen)
	f.surface.SetTitle(name)
	f.window.log.Debug("showing", zap.String("screen", name))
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
	return f.hud.Draw(f.surface.View(world, between))
}
