// Package watch shows a run that nobody plays, in a window: a replay, with keys to pause,
// step, change speed and seek, or a flood. The run has a goroutine of its own, so the
// window stays alive through a long seek.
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
	"acdream/render/input"
	"acdream/render/loop"
	"acdream/render/panels"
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

// replayer is the replay's side of the window.
type replayer struct {
	viewer  *playback.Viewer
	length  time.Duration
	marks   []journal.Entry
	presses chan input.Event
	seek    atomic.Pointer[panels.Seek] // the latest click on the timeline
	heard   chan view.Heard
	sent    uint64
	applied atomic.Uint64
	shown   atomic.Pointer[progress]
	failure error // the first; the window stays open on the last good step
}

// progress is what the window shows of a replayer.
type progress struct {
	now          time.Duration
	title, state string
}

// Replay shows a replay until the window is closed or ctx ends. It must be called on the main thread.
func Replay(ctx context.Context, config playback.Config, size image.Point) error {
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

	r := &replayer{length: config.Journal.Duration, marks: marks, presses: make(chan input.Event, 16), heard: make(chan view.Heard, 256)}
	config.Stop, config.Exit = ctx.Done(), func(out kernel.Envelope) {
		switch m := out.Message.(type) {
		case msg.Apply:
			r.sent++
		case view.Heard:
			select {
			case r.heard <- m:
			default: // more lines in one frame than the chat could show
			}
		}
		screen.Feed.Take(out.Message)
	}
	r.viewer = playback.NewViewer(config)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		r.play(ctx)
	}()

	shown, screens := "", r.newHUD()
	err = screen.Run(ctx, loop.Hooks{
		Applied: func(m msg.Applied) error {
			r.applied.Store(m.Count)
			return nil
		},
		Frame: func(events []input.Event) error {
			for _, e := range events {
				r.forward(e)
				if e.Kind == input.Close || e.Kind == input.KeyDown && e.Key == input.KeyEscape {
					stop()
				}
			}
			r.updateHUD(screens, events, screen)
			if p := r.shown.Load(); p != nil && p.title != shown {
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
	return errors.Join(err, r.failure)
}

// forward passes a key on to the replay.
func (r *replayer) forward(e input.Event) {
	if e.Kind == input.KeyDown || e.Kind == input.KeyRepeat && e.Key != input.KeySpace {
		select {
		case r.presses <- e:
		default: // a key that is held through a long seek
		}
	}
}

func (r *replayer) play(ctx context.Context) {
	ticker := time.NewTicker(msg.TickLength / 4)
	defer ticker.Stop()
	for last := time.Now(); ; {
		var err error
		select {
		case <-ctx.Done():
			return
		case e := <-r.presses:
			err, last = r.press(e), time.Now()
		case now := <-ticker.C:
			if seek := r.seek.Swap(nil); seek != nil {
				err, now = r.viewer.Seek(seek.To), time.Now()
			} else if r.sent-r.applied.Load() < maxLag {
				err = r.viewer.Pass(min(max(now.Sub(last), 0), maxPass))
			}
			last = now
		}
		if r.failure == nil && !errors.Is(err, replay.ErrStopped) {
			r.failure = err
		}
		r.shown.Store(&progress{r.viewer.Now(), r.status(), r.state()})
	}
}

func (r *replayer) press(e input.Event) error {
	v, distance := r.viewer, shortSeek
	if e.Mods&input.Shift != 0 {
		distance = longSeek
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
		return v.Seek(v.Now() + distance)
	case input.KeyArrowLeft:
		return v.Seek(v.Now() - distance)
	case input.KeyHome:
		return v.Seek(0)
	case input.KeyEnd:
		return v.Seek(r.length)
	case input.KeyPageDown:
		return r.seekMark(slices.All(r.marks), 1)
	case input.KeyPageUp:
		return r.seekMark(slices.Backward(r.marks), -1)
	}
	return nil
}

// seekMark pauses at the first of the marks that lies in the given direction.
func (r *replayer) seekMark(marks iter.Seq2[int, journal.Entry], direction int) error {
	for _, mark := range marks {
		if cmp.Compare(mark.Time, r.viewer.Now()) == direction {
			r.viewer.Paused = true
			return r.viewer.Seek(mark.Time)
		}
	}
	return nil
}

func (r *replayer) status() string {
	return fmt.Sprintf("acdream replay: %v of %v, %s", r.viewer.Now().Truncate(time.Second), r.length.Truncate(time.Second), r.state())
}

func (r *replayer) state() string {
	v := r.viewer
	switch step := v.Player().Last().Step; {
	case v.Player().Err() != nil:
		return fmt.Sprintf("it cannot go on after step %d; close the window to see why", step)
	case v.Now() == r.length:
		return fmt.Sprintf("ended at step %d", step)
	case v.Paused:
		return fmt.Sprintf("paused at step %d", step)
	}
	return fmt.Sprintf("speed %g", v.Speed())
}
