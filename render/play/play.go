// Package play is one run of the client from start to end, in a window or not.
// In a window it joins the screens to the actors, the files and the server.
package play

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/actors/script"
	"acdream/actors/view"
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
	Opening []command.Command
	// Script, unless it is nil, ends the run when it ends.
	Script []script.Line
	// Size is that of the window or, with none, of pictures.
	Size image.Point
}

// Screens says what the player may do in a window, beyond playing.
type Screens struct {
	// Characters shows the character list, and lets the player log off to it.
	Characters bool
	// LogIn asks for what Account lacks, and again after a refusal. It needs Characters.
	LogIn bool
	// ChangeWorld offers AnotherWorld in the menu.
	ChangeWorld bool
}

// Next is what the player wants after a run.
type Next uint8

// The wishes.
const (
	Nothing Next = iota
	AnotherWorld
	Alone // the same world, with no server
)

// leaving is the cause of a run's end, where that is the player's wish.
type leaving Next

func (leaving) Error() string { return "the player has left" }

// run is a run in progress.
type run struct {
	Options
	client *client.Client
	loop   *loop.Loop // nil where nothing is drawn
	next   Next

	window  *Window // nil without one, and so is the rest
	screens Screens
	live    context.Context
	leave   context.CancelCauseFunc
	errands sync.WaitGroup
}

// Run plays until the script ends, the player leaves or ctx ends. The report is
// of the world just before that, and may come with an error. Run belongs on the
// main thread. By its return the workers and then GL have stopped.
func Run(ctx context.Context, options Options) (last *report.Report, err error) {
	if !options.Headless {
		window := WindowOptions{Size: options.Size, Log: options.Client.Log, View: options.Client.View}
		err = InWindow(ctx, window, func(ctx context.Context, w *Window) (err error) {
			last, _, err = w.Play(ctx, options, Screens{})
			return err
		})
		return last, err
	}
	r := &run{Options: options}
	if r.takesPictures() {
		if r.loop, err = loop.OpenOffscreen(r.Client.Log); err != nil {
			return nil, err
		}
		defer r.loop.Close()
	}
	if err := r.start(); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.client.Close()) }()
	if r.loop == nil {
		return r.direct(ctx)
	}
	return r.directBesideLoop(ctx)
}

// Play is Run in a window that is open already, and with the window's View. By
// its return the workers have stopped, and GL holds nothing of the run's content.
func (w *Window) Play(ctx context.Context, options Options, screens Screens) (last *report.Report, next Next, err error) {
	r := &run{Options: options, window: w, screens: screens, loop: w.loop}
	r.live, r.leave = context.WithCancelCause(ctx)
	defer r.leave(nil)
	view := make(chan msg.Configure, 1)
	if w.call(func() { view <- w.View }); len(view) == 0 {
		return nil, Nothing, loop.ErrStopped
	}
	r.Client.View = <-view
	if err := r.start(); err != nil {
		return nil, Nothing, err
	}
	w.call(func() {
		w.run = r
		w.hud.Abilities.LogOff, w.hud.Abilities.ChangeWorld = screens.Characters, screens.ChangeWorld
	})
	if !screens.Characters {
		w.show(nil)
	}
	last, err = r.direct(r.live)

	w.call(func() { w.run = nil })
	r.leave(nil)
	r.errands.Wait()
	err = errors.Join(err, r.client.Close())
	reset := make(chan error, 1)
	if w.call(func() { w.hud.Forget(); reset <- w.loop.Reset() }); len(reset) > 0 {
		err = errors.Join(err, <-reset)
	}
	return last, r.next, err
}

func (r *run) start() (err error) {
	log := r.Client.Log
	if r.loop != nil {
		r.Client.Render = r.loop.Feed.Take
	}
	r.Client.Logical = r.Headless && r.Account == nil
	r.Client.Listen = func(m kernel.Message) {
		if heard, ok := m.(view.Heard); ok {
			log.Named("chat").Info(heard.Text)
		}
		if r.window != nil {
			r.window.hear(m)
		}
	}
	side := 2*r.Client.View.Radius + 1
	log.Info("streaming", zap.Int("radius", r.Client.View.Radius), zap.String("window", fmt.Sprintf("%dx%[1]d", side)),
		zap.Int("landblocks", side*side), zap.Int("far_radius", r.Client.View.FarRadius))
	r.client, err = client.Start(r.Client)
	return err
}

func (o *Options) takesPictures() bool {
	isShot := func(c command.Command) bool { return c.Verb() == command.Shot{}.Verb() }
	return slices.ContainsFunc(o.Opening, isShot) || slices.ContainsFunc(o.Script, func(l script.Line) bool { return isShot(l.Command) })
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
	drawErr := r.loop.Run(drawing, loop.Hooks{Applied: r.client.Applied})
	leave()
	<-drawing.Done()
	return last, errors.Join(drawErr, err)
}
