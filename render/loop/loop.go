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

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/render/feed"
	"acdream/render/input"
	"acdream/render/opengl"
	"acdream/render/scene"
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
	ledger  client.Headless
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
	l.Feed, l.shots, l.stopped = feed.New(), make(chan shot, 1), make(chan struct{})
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
func (l *Loop) Reset() (err error) {
	for _, change := range l.ledger.Undo() {
		err = errors.Join(err, l.Renderer.Apply(change))
	}
	l.ledger, l.Feed = client.Headless{}, feed.New()
	return err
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
		case <-l.Feed.Wake():
			err = l.Apply(hooks, time.Hour)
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
	var last feed.Timing
	empty := &feed.Frame{Frame: &scene.Frame{InPortalSpace: true}, Came: l.opened}
	done := ctx.Done()
	for began, checked := time.Now(), time.Now(); ; began = began.Add(last.Took) {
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
		applying := time.Now()
		if err := l.Apply(hooks, last.Budget(frame.InPortalSpace)); err != nil {
			return err
		}
		last.Spare = time.Since(applying)
		if len(l.shots) > 0 {
			if err := l.shoot(hooks, <-l.shots); err != nil {
				return err
			}
		}
		if l.Window.Minimised() {
			time.Sleep(unseenPause)
			last.Took = time.Since(began)
			continue
		}
		if hooks.Overlay != nil {
			l.overlay = hooks.Overlay(frame, between)
			l.Renderer.Overlay(l.overlay)
		}
		width, height := l.Window.Size()
		l.Renderer.Draw(frame.Frame, between, width, height)
		drawn := time.Now()
		l.Window.Swap()
		last = feed.Timing{Took: time.Since(began), Spare: last.Spare + time.Since(drawn)}
		l.Frames.add(last.Took)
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

// Apply makes changes until none waits or the time is spent. It makes at least
// one. It is for a caller that paces its own frames in place of Run.
func (l *Loop) Apply(hooks Hooks, allowed time.Duration) error {
	var applied msg.Applied
	for began := time.Now(); applied.Count == 0 || time.Since(began) < allowed; {
		change := l.Feed.Next()
		if change == nil {
			break
		}
		var err error
		if applied, err = l.ledger.Apply(msg.Apply{Change: change}); err != nil {
			return err
		}
		if err := l.Renderer.Apply(change); err != nil {
			l.log.Warn("a placeholder stands for what cannot be drawn", zap.Error(err))
		}
	}
	if applied.Count == 0 {
		return nil
	}
	return hooks.Applied(applied)
}

func (l *Loop) shoot(hooks Hooks, s shot) error {
	if err := l.Apply(hooks, time.Hour); err != nil {
		return err
	}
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
	return nil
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
