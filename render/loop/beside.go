package loop

import (
	"context"
	"errors"
	"image"

	"acdream/actors/report"
)

// RunBeside is Run for as long as work takes on another goroutine. Drawing outlasts ctx, so
// that work can end in good order. If drawing fails, that ends work's context.
func (l *Loop) RunBeside(ctx context.Context, hooks Hooks, work func(context.Context) error) error {
	working, stopWork := context.WithCancelCause(ctx)
	drawing, stopDrawing := context.WithCancel(context.WithoutCancel(ctx))
	var workErr error
	go func() {
		defer stopDrawing()
		workErr = work(working)
	}()
	drawErr := l.Run(drawing, hooks)
	stopWork(drawErr)
	<-drawing.Done()
	if errors.Is(workErr, drawErr) {
		return workErr
	}
	return errors.Join(drawErr, workErr)
}

// Stopped is closed once Run has returned.
func (l *Loop) Stopped() <-chan struct{} { return l.stopped }

// Display is a Loop as a client.Display.
type Display struct {
	Loop *Loop
	// Size is that of a Shot. Zero means the window's.
	Size image.Point
}

func (d Display) Shot() (*image.NRGBA, error)       { return d.Loop.ask(shot{size: d.Size}) }
func (d Display) Screenshot() (*image.NRGBA, error) { return d.Loop.ask(shot{overlay: true}) }
func (d Display) FillTiming(t *report.Timing)       { d.Loop.Frames.Fill(t) }
