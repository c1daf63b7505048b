package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/roles"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/pak"
	"acdream/content/place"
	"acdream/render/feed"
	"acdream/render/loop"
	"acdream/render/scene"
	"acdream/tests/bench/baseline"
)

// contender is a design for streaming, as the render goroutine sees it.
type contender interface {
	teleport(to *place.Place) error
	// stream is a frame's share of the work, given how the last frame went.
	stream(last feed.Timing) error
	// progress is of the last teleport. Both parts count only what the renderer holds.
	progress() (canMove, complete bool)
	close() error
}

// pace is how frames follow one another.
type pace struct {
	name   string
	period time.Duration
}

// Nothing is drawn, because software GL would take the workers' cores. Each
// frame sleeps for drawTime instead, as it would wait for a fast card.
const drawTime = time.Millisecond

var (
	capped   = pace{"60 frames a second", time.Second / 60}
	uncapped = pace{"uncapped", 0}
)

// hub is a sealed dungeon, in the retail game as in the generated world. Runs
// begin there, so that no teleport pays for starting the client.
const hub id.Landblock = 0x0007

// patience is how long a teleport may take before the benchmark gives up.
const patience = time.Minute

// rig runs a contender's frames on a GL context of its own.
type rig struct {
	contender
	loop      *loop.Loop
	pace      pace
	lastFrame feed.Timing
	streaming []time.Duration // of each frame
}

// starter starts a contender that has nothing cached.
type starter func(*bench, *dat.Set, *pak.Reader, *loop.Loop) (contender, error)

func (b *bench) withRig(start starter, p pace, use func(*rig) error) error {
	return b.withWorld(func(dats *dat.Set, baked *pak.Reader) error {
		l, err := loop.OpenOffscreen(zap.NewNop())
		if err != nil {
			return err
		}
		defer l.Close()
		b.driver = l.Renderer.Info().Renderer
		c, err := start(b, dats, baked, l)
		if err != nil {
			return err
		}
		r := &rig{contender: c, loop: l, pace: uncapped}
		if err = r.visit(stop{place: new(place.In(hub))}, &trip{}); err == nil {
			r.pace, r.streaming = p, nil
			runtime.GC()
			err = use(r)
		}
		return errors.Join(err, l.Renderer.Err(), errors.Join(l.Renderer.Warnings()...), c.close())
	})
}

// frame is all that the render goroutine does. Profiles are searched for its name.
//
//go:noinline
func (r *rig) frame() error { return r.stream(r.lastFrame) }

// until runs frames until done says so, which it is asked after each one's streaming.
func (r *rig) until(done func() bool) error {
	for start := time.Now(); time.Since(start) < patience; {
		began := time.Now()
		if err := r.frame(); err != nil {
			return err
		}
		r.streaming = append(r.streaming, time.Since(began))
		last := done()
		time.Sleep(max(drawTime, r.pace.period-time.Since(began)))
		took := time.Since(began)
		if r.lastFrame = (feed.Timing{Took: took, Spare: took - drawTime}); last {
			return nil
		}
	}
	return fmt.Errorf("the window is not complete after %v", patience)
}

// trip is what teleports cost, added up.
type trip struct {
	count             int
	movable, complete time.Duration
	cpu               time.Duration // of the whole process; 0 where the system does not say
	allocated         uint64
}

func (t *trip) mean(total time.Duration) float64 { return ms(total) / float64(t.count) }

// visit teleports, adds the cost to t, and stays as long as the script does.
func (r *rig) visit(s stop, t *trip) error {
	began, cpu, allocated := time.Now(), cpuTime(), client.Allocated()
	if err := r.teleport(s.place); err != nil {
		return err
	}
	moved := false
	err := r.until(func() bool {
		canMove, complete := r.progress()
		if canMove && !moved {
			moved, t.movable = true, t.movable+time.Since(began)
		}
		if complete {
			t.count++
			t.complete += time.Since(began)
			t.cpu += cpuTime() - cpu
			t.allocated += client.Allocated() - allocated
		}
		return complete
	})
	if err != nil {
		return err
	}
	began = time.Now()
	return r.until(func() bool { return time.Since(began) >= s.dwell })
}

func (r *rig) lap(stops []stop) (t trip, err error) {
	for i := 0; i < len(stops) && err == nil; i++ {
		err = r.visit(stops[i], &t)
	}
	return t, err
}

// product is the client as play starts it: on the wall clock, and recording.
type product struct {
	*client.Client
	loop     *loop.Loop
	hooks    loop.Hooks
	recorder *recording.Recorder
	listen   func(scene.Apply) // optional; on World's goroutine

	center           atomic.Uint32
	sent             uint64        // World's goroutine counts the changes,
	centerAt         atomic.Uint64 // and notes which of them shows the centre
	applied          uint64
	arrived, settled <-chan view.Done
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
		View: msg.Configure{Radius: radius, FarRadius: farRadius, FOV: 60, TimeOfDay: 0.5},
	})
	if err != nil {
		return nil, errors.Join(err, p.recorder.Close())
	}
	p.hooks.Applied = func(m msg.Applied) error {
		p.applied = m.Count
		return p.Applied(m)
	}
	return p, nil
}

func (p *product) take(m kernel.Message) {
	if apply, ok := m.(msg.Apply); ok {
		p.sent++
		if put, ok := apply.Change.(scene.Put); ok && uint32(put.Block.ID) == p.center.Load() && put.Block.Detail == landblock.Near {
			p.centerAt.Store(p.sent)
		}
		if p.listen != nil {
			p.listen(apply.Change)
		}
	}
	p.loop.Feed.Take(m)
}

func (p *product) teleport(to *place.Place) (err error) {
	p.center.Store(uint32(to.Landblock))
	p.centerAt.Store(0)
	if p.arrived, err = p.Begin(command.Teleport{Place: *to}); err == nil {
		p.settled, err = p.Begin(command.Settle{})
	}
	return err
}

func (p *product) stream(last feed.Timing) error {
	newest := p.loop.Feed.Newest()
	return p.loop.Apply(p.hooks, last.Budget(newest == nil || newest.InPortalSpace))
}

func (p *product) progress() (canMove, complete bool) {
	return len(p.arrived) > 0 && p.applied >= p.centerAt.Load(), len(p.settled) > 0
}

func (p *product) close() error { return errors.Join(p.Err(), p.Close(), p.recorder.Close()) }

// rival is the baseline. It has the product's renderer, and its budget for a frame.
type rival struct{ *baseline.Client }

func startRival(_ *bench, dats *dat.Set, _ *pak.Reader, l *loop.Loop) (contender, error) {
	c, err := baseline.New(dats, radius, farRadius, l.Renderer.Apply)
	return rival{c}, err
}

func (r rival) teleport(to *place.Place) error {
	r.Teleport(to.Landblock, to.Landblock == hub)
	return nil
}

func (r rival) stream(last feed.Timing) error {
	return r.Stream(last.Budget(!r.CanMove()))
}

func (r rival) progress() (canMove, complete bool) { return r.CanMove(), r.Complete() }

func (r rival) close() error {
	r.Close()
	return nil
}

var contenders = [2]starter{startProduct, startRival}
