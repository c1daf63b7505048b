// Package watch shows a replay in a window, with keys to pause, step, change
// speed and seek. The replay has a goroutine of its own, so the window stays
// alive through a long seek.
package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"iter"
	"slices"
	"sync/atomic"
	"time"

	"acdream/actors/msg"
	"acdream/actors/recording/playback"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/replay"
	"acdream/actors/view"
	"acdream/render/feed"
	"acdream/render/hud"
	"acdream/render/input"
	"acdream/render/loop"
	"acdream/render/scene"
)

// Keys describes the keys, for help.
const Keys = "Space pauses; , and . step; Up and Down change speed; Left and Right seek, further with Shift; " +
	"Page Up and Page Down go to marks; Home and End; a click on the timeline seeks; Escape closes"

const (
	shortSeek, longSeek = 10 * time.Second, time.Minute
	// maxLag is how many changes the renderer may be behind before the replay waits.
	maxLag = 4096
	// maxPass keeps a replay that is slower than its speed from falling ever further behind.
	maxPass = 100 * time.Millisecond
)

// deck is the replay's side of the window.
type deck struct {
	viewer  *playback.Viewer
	length  time.Duration
	marks   []journal.Entry
	presses chan input.Event
	seek    atomic.Pointer[hud.Seek] // the latest click on the timeline
	heard   chan view.Heard
	sent    uint64
	applied atomic.Uint64
	shown   atomic.Pointer[progress]
	failure error // the first; the window stays open on the last good step
}

// progress is what the window shows of a deck.
type progress struct {
	now          time.Duration
	title, state string
}

// Run shows a replay until the window is closed or ctx ends. It must be called on the main thread.
func Run(ctx context.Context, config playback.Config, size image.Point) error {
	marks, err := config.Journal.Marks()
	if err != nil {
		return err
	}
	screen, err := loop.OpenWindow("acdream replay", size, config.Log)
	if err != nil {
		return err
	}
	defer screen.Close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	d := &deck{length: config.Journal.Duration, marks: marks, presses: make(chan input.Event, 16), heard: make(chan view.Heard, 256)}
	config.Stop, config.Exit = ctx.Done(), func(out kernel.Envelope) {
		switch m := out.Message.(type) {
		case msg.Apply:
			d.sent++
		case view.Heard:
			select {
			case d.heard <- m:
			default: // more lines in one frame than the chat could show
			}
		}
		screen.Feed.Take(out.Message)
	}
	d.viewer = playback.NewViewer(config)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		d.play(ctx)
	}()

	shown, screens := "", d.screens()
	err = screen.Run(ctx, loop.Hooks{
		Applied: func(m msg.Applied) error {
			d.applied.Store(m.Count)
			return nil
		},
		Frame: func(events []input.Event) error {
			if slices.ContainsFunc(events, d.take) {
				stop()
			}
			d.serve(screens, events, screen)
			if p := d.shown.Load(); p != nil && p.title != shown {
				shown = p.title
				screen.Window.SetTitle(shown)
			}
			return nil
		},
		Overlay: func(world *feed.Frame, between float32) *scene.Overlay {
			return screens.Draw(screen.View(world, between))
		},
	})
	stop()
	<-ended
	return errors.Join(err, d.failure)
}

// take passes a key on to the replay, and reports whether the window is to close.
func (d *deck) take(e input.Event) (closing bool) {
	if e.Kind == input.KeyDown || e.Kind == input.KeyRepeat && e.Key != input.KeySpace {
		select {
		case d.presses <- e:
		default: // a key that is held through a long seek
		}
	}
	return e.Kind == input.Close || e.Kind == input.KeyDown && e.Key == input.KeyEscape
}

func (d *deck) play(ctx context.Context) {
	ticker := time.NewTicker(msg.TickLength / 4)
	defer ticker.Stop()
	for last := time.Now(); ; {
		var err error
		select {
		case <-ctx.Done():
			return
		case e := <-d.presses:
			err, last = d.press(e), time.Now()
		case now := <-ticker.C:
			if seek := d.seek.Swap(nil); seek != nil {
				err, now = d.viewer.Seek(seek.To), time.Now()
			} else if d.sent-d.applied.Load() < maxLag {
				err = d.viewer.Pass(min(max(now.Sub(last), 0), maxPass))
			}
			last = now
		}
		if d.failure == nil && !errors.Is(err, replay.ErrStopped) {
			d.failure = err
		}
		d.shown.Store(&progress{d.viewer.Now(), d.status(), d.state()})
	}
}

func (d *deck) press(e input.Event) error {
	v, leap := d.viewer, shortSeek
	if e.Mods&input.Shift != 0 {
		leap = longSeek
	}
	switch e.Key {
	case input.KeySpace:
		v.Paused = !v.Paused
	case input.KeyPeriod:
		return v.StepTick()
	case input.KeyComma:
		v.Paused = true
		return v.Seek(v.Now() - msg.TickLength)
	case input.KeyArrowUp:
		v.SetSpeed(v.Speed() * 2)
	case input.KeyArrowDown:
		v.SetSpeed(v.Speed() / 2)
	case input.KeyArrowRight:
		return v.Seek(v.Now() + leap)
	case input.KeyArrowLeft:
		return v.Seek(v.Now() - leap)
	case input.KeyHome:
		return v.Seek(0)
	case input.KeyEnd:
		return v.Seek(d.length)
	case input.KeyPageDown:
		return d.seekMark(slices.All(d.marks), 1)
	case input.KeyPageUp:
		return d.seekMark(slices.Backward(d.marks), -1)
	}
	return nil
}

// seekMark pauses at the first of the marks that lies in the given direction.
func (d *deck) seekMark(marks iter.Seq2[int, journal.Entry], direction int) error {
	for _, mark := range marks {
		if cmp.Compare(mark.Time, d.viewer.Now()) == direction {
			d.viewer.Paused = true
			return d.viewer.Seek(mark.Time)
		}
	}
	return nil
}

func (d *deck) status() string {
	return fmt.Sprintf("acdream replay: %v of %v, %s", d.viewer.Now().Truncate(time.Second), d.length.Truncate(time.Second), d.state())
}

func (d *deck) state() string {
	v := d.viewer
	switch step := v.Player().Last().Step; {
	case v.Player().Err() != nil:
		return fmt.Sprintf("it cannot go on after step %d; close the window to see why", step)
	case v.Now() == d.length:
		return fmt.Sprintf("ended at step %d", step)
	case v.Paused:
		return fmt.Sprintf("paused at step %d", step)
	}
	return fmt.Sprintf("speed %g", v.Speed())
}
