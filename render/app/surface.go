package app

import (
	"context"
	"image"
	"io"

	"acdream/render/audio"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/runtime/kernel"
	"acdream/render/feed"
	"acdream/render/loop"
	"acdream/render/panels"
	"acdream/render/scene"
)

// surface is the system's window and the renderer that draws in it.
type surface interface {
	RunBeside(ctx context.Context, hooks loop.Hooks, work func(context.Context) error) error
	Stopped() <-chan struct{}

	// The rest belongs to the render goroutine.

	// Attach returns what a run is drawn by, and Reset frees all that the run has left.
	Attach() (render func(kernel.Message), display client.Display)
	Reset() error
	View(world *feed.Frame, between float32) panels.Frame
	Gauges() panels.Gauges
	SetQuality(scene.Quality) error
	SetTitle(string)
	SetVSync(bool)
	SetFullScreen(bool)
	CaptureCursor(bool)
	Clipboard() string
	SetClipboard(string)
	Speakers(io.Reader) (io.Closer, error)
}

// desktop is the real surface.
type desktop struct{ *loop.Loop }

func openDesktop(size image.Point, log *zap.Logger) (desktop, error) {
	opened, err := loop.OpenWindow(title, size, log)
	return desktop{opened}, err
}

func (d desktop) Attach() (func(kernel.Message), client.Display) {
	return d.Feed.Take, loop.Display{Loop: d.Loop}
}

func (d desktop) SetQuality(q scene.Quality) error           { return d.Renderer.SetQuality(q) }
func (d desktop) SetTitle(title string)                      { d.Window.SetTitle(title) }
func (d desktop) SetVSync(on bool)                           { d.Window.SetVSync(on) }
func (d desktop) SetFullScreen(on bool)                      { d.Window.SetFullScreen(on) }
func (d desktop) CaptureCursor(on bool)                      { d.Window.CaptureCursor(on) }
func (desktop) Speakers(stream io.Reader) (io.Closer, error) { return audio.System(stream) }
func (d desktop) SetClipboard(text string)                   { d.Window.SetClipboard(text) }
func (d desktop) Clipboard() string                          { return d.Window.Clipboard() }
