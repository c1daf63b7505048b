// Package loop is the render goroutine. It applies the world's changes within a
// budget for each frame, draws the newest frame, and never waits for an actor.
//
// Open, Run and Close belong to one goroutine that is locked to its thread.
package loop

import (
	"cmp"
	"context"
	"errors"
	"image"
	"time"
	"unsafe"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/render/feed"
	"acdream/render/input"
	"acdream/render/opengl"
	"acdream/render/scene"
	"acdream/render/upload"
	"acdream/render/window"
)

// unseenPause paces a minimised window, whose swaps may not wait for the display.
const unseenPause = 20 * time.Millisecond

// ErrStopped answers a request for a picture after Run has returned.
var ErrStopped = errors.New("the renderer has stopped")

// Loop owns the window, if there is one, and every GL object.
type Loop struct {
	Window   *window.Window // nil offscreen
	Renderer *opengl.Renderer
	Feed     *feed.Feed
	Frames   FrameTimes

	log     *zap.Logger
	opened  time.Time
	context interface{ Close() }
	applied uint64         // as last acknowledged
	overlay *scene.Overlay // as last drawn
	shots   chan shot
	stopped chan struct{}
}

type shot struct {
	size    image.Point
	overlay bool
	answer  chan<- shotResult
}

type shotResult struct {
	picture *image.NRGBA
	err     error
}

// OpenWindow opens a window to draw in.
func OpenWindow(title string, size image.Point, log *zap.Logger) (*Loop, error) {
	w, err := window.Open(title, size.X, size.Y)
	if err != nil {
		return nil, err
	}
	return open(&Loop{Window: w, context: w, log: log, opened: time.Now()}, w.ProcAddress)
}

// OpenOffscreen opens a loop that draws only the pictures that its Display is asked for.
func OpenOffscreen(log *zap.Logger) (*Loop, error) {
	o, err := window.OpenOffscreen()
	if err != nil {
		return nil, err
	}
	return open(&Loop{context: o, log: log}, o.ProcAddress)
}

func open(l *Loop, procAddress func(string) unsafe.Pointer) (*Loop, error) {
	var err error
	if l.Renderer, err = opengl.New(procAddress); err != nil {
		l.context.Close()
		return nil, err
	}
	l.Feed, l.shots, l.stopped = feed.New(l.Renderer.Queue), make(chan shot, 1), make(chan struct{})
	info := l.Renderer.Info()
	l.log.Info("drawing", zap.String("renderer", info.Renderer), zap.String("version", info.Version))
	return l, nil
}

// Close deletes every GL object, and then the window. Closing twice is safe.
func (l *Loop) Close() {
	l.logWarnings()
	l.Renderer.Close()
	l.context.Close()
}

// Reset frees all that one run of the client left, and starts a new Feed for the
// next. Call it on the render goroutine, once nothing sends to the old Feed.
func (l *Loop) Reset() error {
	l.applied, l.Feed = 0, feed.New(l.Renderer.Queue)
	return l.Renderer.Reset()
}

// Hooks is what Run calls, on the render goroutine. None may block.
type Hooks struct {
	// Applied acknowledges the changes so far.
	Applied func(msg.Applied) error
	// Frame takes what the player has done, before each frame of a window is drawn.
	Frame func(events []input.Event) error
	// Overlay, if set, returns what to show over a frame of a window.
	Overlay func(world *feed.Frame, between float32) *scene.Overlay
}

// Run serves the feed until ctx ends or something fails. It may be called once.
func (l *Loop) Run(ctx context.Context, hooks Hooks) error {
	defer close(l.stopped)
	if l.Window != nil {
		return l.runWindow(ctx, hooks)
	}
	for {
		var err error
		select {
		case <-ctx.Done():
			return nil
		case <-l.Renderer.Ready():
			err = l.finish(hooks)
		case s := <-l.shots:
			err = l.shoot(hooks, s)
		}
		if err != nil {
			return err
		}
	}
}

func (l *Loop) runWindow(ctx context.Context, hooks Hooks) error {
	var events []input.Event
	var took time.Duration
	empty := &feed.Frame{Frame: &scene.Frame{InPortalSpace: true}, Came: l.opened}
	done := ctx.Done()
	for began, checked := time.Now(), time.Now(); ; began = began.Add(took) {
		select {
		case <-done:
			return nil
		default:
		}
		events = l.Window.Poll(events[:0])
		if err := hooks.Frame(events); err != nil {
			return err
		}
		empty.Time = time.Since(empty.Came)
		frame := cmp.Or(l.Feed.Newest(), empty)
		between := min(1, float32(time.Since(frame.Came))/float32(msg.TickLength))
		if _, err := l.Stream(hooks, Budget(took, l.Renderer.Veils(frame.Frame))); err != nil {
			return err
		}
		if len(l.shots) > 0 {
			if err := l.shoot(hooks, <-l.shots); err != nil {
				return err
			}
		}
		if l.Window.Minimised() {
			time.Sleep(unseenPause)
			took = time.Since(began)
			continue
		}
		if hooks.Overlay != nil {
			l.overlay = hooks.Overlay(frame, between)
			l.Renderer.Overlay(l.overlay)
		}
		width, height := l.Window.Size()
		l.Renderer.Draw(frame.Frame, between, width, height)
		l.Window.Swap()
		took = time.Since(began)
		l.Frames.add(took)
		if began.Sub(checked) > time.Second {
			checked = began
			l.logWarnings()
			if err := l.Renderer.Err(); err != nil {
				return err
			}
		}
	}
}

func (l *Loop) logWarnings() {
	for _, warning := range l.Renderer.Warnings() {
		l.log.Warn("drawing goes on after a fault", zap.Error(warning))
	}
}

// Stream makes the changes that fit a budget, and returns what they took. It is
// exported for a caller that paces its own frames in place of Run.
func (l *Loop) Stream(hooks Hooks, budget upload.Cost) (upload.Cost, error) {
	progress, err := l.Renderer.Stream(budget)
	if err != nil {
		return progress.Spent, err
	}
	return progress.Spent, l.acknowledge(hooks, progress)
}

// finish makes every change that has been queued.
func (l *Loop) finish(hooks Hooks) error {
	progress, err := l.Renderer.Finish()
	if err != nil {
		return err
	}
	return l.acknowledge(hooks, progress)
}

func (l *Loop) acknowledge(hooks Hooks, progress opengl.Progress) error {
	if progress.Applied == l.applied {
		return nil
	}
	l.applied = progress.Applied
	return hooks.Applied(msg.Applied{Count: progress.Applied, Resources: progress.Resources})
}

func (l *Loop) shoot(hooks Hooks, s shot) error {
	newest := l.Feed.Newest()
	if newest == nil {
		s.answer <- shotResult{err: errors.New("there is nothing to take a picture of yet")}
		return nil
	}
	if s.size == (image.Point{}) && l.Window != nil {
		s.size.X, s.size.Y = l.Window.Size()
	}
	if !s.overlay {
		l.Renderer.Overlay(nil)
		defer l.Renderer.Overlay(l.overlay)
	}
	picture, err := l.Renderer.Capture(newest.Frame, 1, s.size.X, s.size.Y)
	s.answer <- shotResult{picture, err}
	return l.finish(hooks)
}

// ask has the render goroutine take a picture, and so belongs to any other.
func (l *Loop) ask(s shot) (*image.NRGBA, error) {
	answer := make(chan shotResult, 1)
	s.answer = answer
	for requests := l.shots; ; requests = nil {
		select {
		case requests <- s:
		case result := <-answer:
			return result.picture, result.err
		case <-l.stopped:
			return nil, ErrStopped
		}
	}
}
