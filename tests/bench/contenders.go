package main

import (
	"errors"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/roles"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/streamer/window"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/pak"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/render/loop"
	"acdream/render/opengl"
	"acdream/render/scene"
	"acdream/render/upload"
	"acdream/tests/bench/baseline"
	"acdream/tests/bench/plain"
)

// contender is a design for streaming, as the render goroutine sees it.
type contender interface {
	teleport(to *place.Place) error
	// stream is a frame's share of the work, given how the last frame went.
	stream(last baseline.Timing) (upload.Cost, error)
	// look is the part of drawing that streaming depends on, and then says how far the last teleport has come.
	look() stages
	held() scene.Resources
	close() error
}

// stages is how far a teleport has come.
type stages struct {
	movable time.Time // zero until the player can move
	shown   bool      // the renderer holds the destination, and portal space has ended
	final   bool      // it holds the whole window, nothing else, and all that the view samples
}

// starter starts a contender that has nothing cached.
type starter func(*bench, *dat.Set, *pak.Reader, *loop.Loop) (contender, error)

// The contenders, in the order of a row's figures.
const (
	ours = iota
	theirs
	goroutines
)

var contenders = [...]starter{ours: startProduct, theirs: startRival, goroutines: startPlain}

// The view whose texture levels are streamed.
const viewWidth, viewHeight, fieldOfView = 1920, 1080, 60

// product is the client as play starts it: on the wall clock, and recording.
type product struct {
	*client.Client
	loop     *loop.Loop
	hooks    loop.Hooks
	recorder *recording.Recorder
	listen   func(change scene.Apply, number uint64) // optional; on World's goroutine

	center  atomic.Uint32
	sent    uint64 // changes, as World's goroutine counts them
	applied msg.Applied
	budget  upload.Cost // of the last frame
	arrived atomic.Pointer[time.Time]
	settled chan error
}

func startProduct(b *bench, dats *dat.Set, baked *pak.Reader, l *loop.Loop) (contender, error) {
	return (&product{}).start(b, dats, baked, l)
}

func (p *product) start(b *bench, dats *dat.Set, baked *pak.Reader, l *loop.Loop) (contender, error) {
	content, err := roles.NewContent(dats, baked)
	if err != nil {
		return nil, err
	}
	p.loop = l
	p.recorder, err = recording.Start(recording.Header{Header: journal.Header{Origin: "bench"}}, recording.Options{Dir: filepath.Join(b.scratch, "journals")})
	if err != nil {
		return nil, err
	}
	p.Client, err = client.Start(client.Options{
		Content: content, Workers: client.DefaultWorkers(), Recorder: p.recorder, Render: p.take,
		View: msg.Configure{Radius: radius, FarRadius: farRadius, FOV: fieldOfView, TimeOfDay: 0.5},
	})
	if err != nil {
		return nil, errors.Join(err, p.recorder.Close())
	}
	p.hooks.Applied = func(m msg.Applied) error {
		p.applied = m
		return p.Applied(m)
	}
	return p, nil
}

func (p *product) take(m kernel.Message) {
	switch m := m.(type) {
	case msg.Apply:
		if p.sent++; p.listen != nil {
			p.listen(m.Change, p.sent)
		}
	case msg.Draw:
		if player := m.View.Player; !player.InPortalSpace && uint32(player.Position.Cell.Landblock()) == p.center.Load() {
			p.arrived.CompareAndSwap(nil, new(time.Now()))
		}
	}
	p.loop.Feed.Take(m)
}

// await carries out a command, and returns when it has ended.
func (p *product) await(c command.Command) error {
	done, err := p.Begin(c)
	if err != nil {
		return err
	}
	select {
	case <-done:
		return nil
	case <-time.After(patience):
		return errors.New(string(c.Verb()) + " does not end")
	}
}

func (p *product) teleport(to *place.Place) error {
	p.center.Store(uint32(to.Landblock))
	p.arrived.Store(nil)
	arrived, err := p.Begin(command.Teleport{Place: *to})
	if err != nil {
		return err
	}
	settled := make(chan error, 1)
	p.settled = settled
	go func() {
		<-arrived
		// A shot ends once a frame of the settled world is on its way.
		settled <- errors.Join(p.await(command.Settle{}), p.await(command.Shot{}))
	}()
	return nil
}

func (p *product) stream(last baseline.Timing) (upload.Cost, error) {
	newest := p.loop.Feed.Newest()
	p.budget = loop.Budget(last.Took, newest == nil || p.loop.Renderer.Veils(newest.Frame))
	return p.loop.Stream(p.hooks, p.budget)
}

func (p *product) look() (s stages) {
	settled, newest := len(p.settled) > 0, p.loop.Feed.Newest()
	if at := p.arrived.Load(); at != nil {
		s.movable = *at
	}
	if newest == nil {
		return s
	}
	p.loop.Renderer.Look(newest.Frame, 1, viewWidth, viewHeight)
	s.shown = !s.movable.IsZero() && uint32(newest.Awaits.Landblock()) == p.center.Load() && !p.loop.Renderer.Veils(newest.Frame)
	s.final = s.shown && settled && p.loop.Renderer.Final()
	return s
}

func (p *product) held() scene.Resources { return p.applied.Resources }

func (p *product) close() (err error) {
	if len(p.settled) > 0 {
		err = <-p.settled
	}
	return errors.Join(err, p.Err(), p.Close(), p.recorder.Close())
}

// rival is the baseline, with its own uploads and budget.
type rival struct {
	*baseline.Client
	uploads *baseline.Uploads
	center  id.Landblock
	movable time.Time
}

func startRival(_ *bench, dats *dat.Set, _ *pak.Reader, _ *loop.Loop) (_ contender, err error) {
	r := &rival{uploads: baseline.NewUploads()}
	r.Client, err = baseline.New(dats, radius, farRadius, func(change scene.Apply) error {
		r.uploads.Apply(change, r.center)
		if put, ok := change.(scene.Put); ok && put.Block.ID == r.center {
			r.movable = time.Now()
		}
		return nil
	})
	return r, err
}

func (r *rival) teleport(to *place.Place) error {
	r.center, r.movable = to.Landblock, time.Time{}
	r.Teleport(to.Landblock, to.Landblock == hub)
	return nil
}

func (r *rival) stream(last baseline.Timing) (upload.Cost, error) {
	r.uploads.Bytes, r.uploads.Calls = 0, 0
	err := r.Stream(last.Budget(!r.CanMove()))
	return upload.Cost{Bytes: r.uploads.Bytes, Calls: r.uploads.Calls}, err
}

func (r *rival) look() stages { return stages{r.movable, r.CanMove(), r.Complete()} }

func (r *rival) held() scene.Resources { return r.Held() }

func (r *rival) close() error {
	r.Close()
	return nil
}

// unadorned is plain goroutines on our pak and renderer. It looks from where the player's head would be.
type unadorned struct {
	streamer *plain.Streamer
	renderer *opengl.Renderer
	progress opengl.Progress

	queued, centerAt atomic.Uint64
	arrival          atomic.Pointer[arrival]
	loaded           chan error
}

type arrival struct {
	at    time.Time
	frame scene.Frame
}

func startPlain(_ *bench, dats *dat.Set, baked *pak.Reader, l *loop.Loop) (_ contender, err error) {
	u := &unadorned{renderer: l.Renderer}
	// As many as the product's Dat and Pak have together, or one for each core.
	u.streamer, err = plain.New(dats, baked, max(2*client.DefaultWorkers(), runtime.GOMAXPROCS(0)), func(change scene.Apply) {
		u.queued.Add(1)
		u.renderer.Queue(change)
	})
	return u, err
}

func (u *unadorned) teleport(to *place.Place) error {
	u.centerAt.Store(0)
	u.arrival.Store(nil)
	loaded := make(chan error, 1)
	u.loaded = loaded
	built := func(block *landblock.Landblock) {
		eye := block.Resolve(*to)
		eye.Origin.Z += physics.Human().Height
		camera := scene.Camera{Motion: scene.Still(eye.Frame), Cell: eye.Cell, FOV: fieldOfView}
		u.arrival.Store(&arrival{time.Now(), scene.Frame{Origin: block.ID, Camera: camera, Range: farRadius * place.LandblockSide}})
	}
	w := window.Window{Center: to.Landblock, Radius: radius, FarRadius: farRadius, Alone: to.Landblock == hub}
	go func() { loaded <- u.streamer.Load(w, built, func() { u.centerAt.Store(u.queued.Load()) }) }()
	return nil
}

func (u *unadorned) shown() bool {
	at := u.centerAt.Load()
	return at > 0 && u.progress.Applied >= at
}

func (u *unadorned) stream(last baseline.Timing) (_ upload.Cost, err error) {
	u.progress, err = u.renderer.Stream(loop.Budget(last.Took, !u.shown()))
	return u.progress.Spent, err
}

func (u *unadorned) look() stages {
	a := u.arrival.Load()
	if a == nil {
		return stages{}
	}
	u.renderer.Look(&a.frame, 1, viewWidth, viewHeight)
	return stages{a.at, u.shown(), len(u.loaded) > 0 && u.progress.Applied == u.queued.Load() && u.renderer.Final()}
}

func (u *unadorned) held() scene.Resources { return u.progress.Resources }

func (u *unadorned) close() error { return <-u.loaded }
