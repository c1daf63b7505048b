// Package play is one run of the client from start to end, in a window or not.
package play

import (
	"context"
	"errors"
	"image"
	"slices"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/script"
	"acdream/render/controls"
	"acdream/render/input"
	"acdream/render/loop"
)

// Options describes a run.
type Options struct {
	// Client's Logical, Render and Listen are set by Run.
	Client   client.Options
	Headless bool
	// Account is whom to play as. With none, the run is offline.
	Account *client.Account
	// Opening is carried out first: offline, it must put the player somewhere.
	Opening []script.Command
	// Script, unless it is nil, ends the run when it ends.
	Script []script.Line
	// Size is that of the window or, with none, of pictures.
	Size image.Point
}

// run is a run in progress.
type run struct {
	Options
	client *client.Client
	loop   *loop.Loop // nil where nothing is drawn
}

// Run plays until the script ends, the player leaves or ctx ends. The report is
// of the world just before that, and may come with an error. Run belongs on the
// main thread. By its return the workers and then GL have stopped.
func Run(ctx context.Context, options Options) (last *report.Report, err error) {
	r := &run{Options: options}
	log := r.Client.Log
	switch {
	case !r.Headless:
		r.loop, err = loop.OpenWindow("acdream", r.Size, log)
	case r.takesPictures():
		r.loop, err = loop.OpenOffscreen(log)
	}
	if err != nil {
		return nil, err
	}
	if r.loop != nil {
		defer r.loop.Close()
		r.Client.Render = r.loop.Feed.Take
	}
	r.Client.Logical = r.Headless && r.Account == nil
	r.Client.Listen = func(m msg.Message) {
		if heard, ok := m.(msg.Heard); ok {
			log.Named("chat").Info(heard.Text)
		}
	}
	side := 2*r.Client.View.Radius + 1
	log.Info("streaming", zap.Int("radius", r.Client.View.Radius), zap.String("window", sizeOf(side)),
		zap.Int("landblocks", side*side), zap.Int("far_radius", r.Client.View.FarRadius))
	if r.client, err = client.Start(r.Client); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.client.Close()) }()
	if r.loop == nil {
		return r.direct(ctx)
	}
	return r.directBesideLoop(ctx)
}

func (o *Options) takesPictures() bool {
	return slices.ContainsFunc(o.Opening, func(c script.Command) bool { return c.Verb == script.Shot }) ||
		slices.ContainsFunc(o.Script, func(l script.Line) bool { return l.Verb == script.Shot })
}

// directBesideLoop keeps drawing until the director has logged off.
func (r *run) directBesideLoop(ctx context.Context) (*report.Report, error) {
	playing, leave := context.WithCancel(ctx)
	defer leave()
	drawing, stopDrawing := context.WithCancel(context.Background())
	defer stopDrawing()
	var last *report.Report
	var err error
	go func() {
		defer stopDrawing()
		last, err = r.direct(playing)
	}()
	keys := controls.New()
	drawErr := r.loop.Run(drawing, loop.Hooks{
		Applied: r.client.Applied,
		Frame:   func(events []input.Event) error { return r.steer(keys, events, leave) },
	})
	leave()
	<-drawing.Done()
	return last, errors.Join(drawErr, err)
}

func (r *run) steer(keys *controls.Controls, events []input.Event, leave func()) error {
	looking := keys.Looking()
	for _, e := range events {
		if e.Kind == input.Close {
			leave()
		}
		if command, ok := keys.Handle(e); ok {
			if err := r.client.Send(msg.Command{Command: command}); err != nil {
				return err
			}
		}
	}
	if keys.Looking() != looking {
		r.loop.Window.CaptureCursor(!looking)
	}
	return keys.Flush(r.client.Send)
}
