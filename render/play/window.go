package play

import (
	"context"
	"errors"
	"image"
	"sync"

	"go.uber.org/zap"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/render/feed"
	"acdream/render/hud"
	"acdream/render/input"
	"acdream/render/loop"
	"acdream/render/scene"
	"acdream/render/settings"
)

const title = "acdream"

// WindowOptions describes a window.
type WindowOptions struct {
	Size image.Point
	Log  *zap.Logger
	// View is how the world is viewed at first. Flags may have made it differ from Settings.
	View msg.Configure
	// Settings is where the player's choices go. With none they last as long as the window.
	Settings *settings.Store
}

// Window is an open window with its screens, in which runs may follow one
// another. Its exported methods belong to the goroutine that InWindow starts.
type Window struct {
	WindowOptions
	loop    *loop.Loop
	quit    context.CancelFunc
	stopped <-chan struct{}
	answers chan hud.Answer

	// The render goroutine only tries this lock, so it never waits for it.
	mu    sync.Mutex
	posts []func()

	// The rest belongs to the render goroutine, as does View.
	hud         *hud.HUD
	prefs       settings.Preferences
	run         *run // nil between runs
	lastCommand command.ID
	looking     bool
	inWorld     bool
}

// InWindow opens a window, and draws it while work runs on another goroutine.
// Closing the window ends work's context, which is no error. InWindow belongs on the main thread.
func InWindow(ctx context.Context, options WindowOptions, work func(context.Context, *Window) error) error {
	if options.Settings == nil {
		options.Settings = settings.Open("")
	}
	screen, err := loop.OpenWindow(title, options.Size, options.Log)
	if err != nil {
		return err
	}
	defer screen.Close()
	working, quit := context.WithCancel(ctx)
	defer quit()
	drawing, stopDrawing := context.WithCancel(context.Background())
	defer stopDrawing()
	w := &Window{
		WindowOptions: options, loop: screen, quit: quit, stopped: drawing.Done(), answers: make(chan hud.Answer, 16),
		prefs: options.Settings.Get().Preferences, lastCommand: firstTypedCommand,
	}
	display := &w.prefs.Display
	display.Radius, display.FarRadius, display.FOV = w.View.Radius, w.View.FarRadius, float64(w.View.FOV)
	w.hud = hud.New(w.prefs, screen.Window.Clipboard)
	w.hud.Show(&hud.Progress{Title: "Starting", Final: true})
	screen.Window.SetVSync(display.VSync)
	screen.Window.SetFullScreen(display.FullScreen)
	w.setGraphics(w.prefs.Graphics)

	var tasks sync.WaitGroup
	tasks.Go(w.keepSettings)
	tasks.Go(func() {
		defer stopDrawing()
		err = work(working, w)
	})
	drawErr := screen.Run(drawing, loop.Hooks{Applied: w.applied, Frame: w.handle, Overlay: w.overlay})
	quit()
	stopDrawing()
	tasks.Wait()
	return errors.Join(drawErr, err)
}

// post has the render goroutine do something before its next frame. Any goroutine may call it.
func (w *Window) post(do func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.posts = append(w.posts, do)
}

// call is post, and waits until it is done or never will be.
func (w *Window) call(do func()) {
	done := make(chan struct{})
	w.post(func() {
		defer close(done)
		do()
	})
	select {
	case <-done:
	case <-w.stopped:
	}
}

// show puts a screen in place of the world; nil goes back to the world.
func (w *Window) show(screen hud.Screen) {
	w.post(func() {
		name := title
		if screen != nil {
			name += ": " + screen.Name()
		}
		w.hud.Show(screen)
		w.loop.Window.SetTitle(name)
		w.Log.Debug("showing", zap.String("screen", name))
	})
}

// ask shows a screen and waits for its answer. It gives up when ctx ends, or when unless does.
func (w *Window) ask(ctx context.Context, screen hud.Screen, unless <-chan struct{}) (answer hud.Answer, answered bool) {
	for w.show(screen); ; {
		select {
		case answer := <-w.answers:
			if answer.To == screen {
				return answer, true
			}
		case <-unless:
			return hud.Answer{}, false
		case <-ctx.Done():
			return hud.Answer{}, false
		}
	}
}

// Tell shows words on any screen, and logs them. Any goroutine may call it.
func (w *Window) Tell(words string, err error) {
	if err != nil {
		w.Log.Warn(words, zap.Error(err))
		words += ": " + err.Error()
	} else {
		w.Log.Info(words)
	}
	w.post(func() { w.hud.Toast(hud.Sentence(words)) })
}

// keepSettings saves each change, the last one too.
func (w *Window) keepSettings() {
	if w.Settings.Problem != nil {
		w.Tell("the default settings are in use, and none will be saved until this is mended", w.Settings.Problem)
	}
	for open := true; open; {
		select {
		case <-w.Settings.Changed():
		case <-w.stopped:
			if open = false; len(w.Settings.Changed()) == 0 {
				return
			}
		}
		if err := w.Settings.Save(); err != nil {
			w.Tell("the settings are not saved", err)
		}
	}
}

func (w *Window) applied(m msg.Applied) error {
	if w.run == nil {
		return nil
	}
	return w.run.client.Applied(m)
}

func (w *Window) handle(events []input.Event) error {
	if w.mu.TryLock() {
		posts := w.posts
		w.posts = nil
		w.mu.Unlock()
		for _, do := range posts {
			do()
		}
	}
	for _, request := range w.hud.Handle(events) {
		if err := w.carryOut(request); err != nil {
			return err
		}
	}
	if looking := w.hud.Looking(); looking != w.looking {
		w.looking = looking
		w.loop.Window.CaptureCursor(looking)
	}
	return nil
}

func (w *Window) overlay(world *feed.Frame, between float32) *scene.Overlay {
	if w.inWorld == world.InPortalSpace {
		w.inWorld = !w.inWorld
		w.Log.Debug("showing", zap.Bool("world", w.inWorld))
	}
	return w.hud.Draw(w.loop.View(world, between))
}
