package main

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"acdream/render/draw"
	"acdream/render/upload"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/pak"
	"acdream/content/place"
	"acdream/render/loop"
	"acdream/render/scene"
	"acdream/tests/bench/baseline"
)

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
	lastFrame baseline.Timing
	frames    frames
}

// frameCost is what streaming took of a frame.
type frameCost struct {
	took time.Duration
	upload.Cost
}

func (f frameCost) String() string {
	return fmt.Sprintf("%.2f ms, %.1f MB, %d calls", ms(f.took), megabytes(f.Bytes), f.Calls)
}

type frames []frameCost

// percentile takes that of each figure by itself.
func (all frames) percentile(percent int) frameCost {
	var times []time.Duration
	var bytes, calls []int
	for _, f := range all {
		times, bytes, calls = append(times, f.took), append(bytes, f.Bytes), append(calls, f.Calls)
	}
	return frameCost{percentile(times, percent), upload.Cost{Bytes: percentile(bytes, percent), Calls: percentile(calls, percent)}}
}

func (b *bench) withRig(start starter, p pace, use func(*rig) error) error {
	return b.withWorld(func(dats *dat.Set, baked *pak.Reader) error {
		l, err := loop.OpenOffscreen(zap.NewNop())
		if err != nil {
			return err
		}
		defer l.Close()
		b.driver = l.Renderer.Info().Renderer
		// A card's filtering decides which texture levels a view samples.
		if err := l.Renderer.SetQuality(scene.Quality{Anisotropy: draw.MaxAnisotropy}); err != nil {
			return err
		}
		c, err := start(b, dats, baked, l)
		if err != nil {
			return err
		}
		r := &rig{contender: c, loop: l, pace: uncapped}
		if err = r.visit(stop{place: new(place.In(hub))}, &trip{}); err == nil {
			r.pace, r.frames = p, nil
			runtime.GC()
			err = use(r)
		}
		return errors.Join(err, l.Renderer.Err(), errors.Join(l.Renderer.Warnings()...), c.close())
	})
}

// frame is all that the render goroutine does for streaming. Profiles are searched for its name.
//
//go:noinline
func (r *rig) frame() (upload.Cost, error) { return r.stream(r.lastFrame) }

// until runs frames until done says so, which it is asked after each one's streaming.
func (r *rig) until(done func(stages) bool) error {
	for start := time.Now(); time.Since(start) < patience; {
		began := time.Now()
		cost, err := r.frame()
		if err != nil {
			return err
		}
		r.frames = append(r.frames, frameCost{time.Since(began), cost})
		last := done(r.look())
		time.Sleep(max(drawTime, r.pace.period-time.Since(began)))
		took := time.Since(began)
		if r.lastFrame = (baseline.Timing{Took: took, Spare: took - drawTime}); last {
			return nil
		}
	}
	return fmt.Errorf("the view is not final after %v", patience)
}

func (r *rig) rest(duration time.Duration) error {
	began := time.Now()
	return r.until(func(stages) bool { return time.Since(began) >= duration })
}

// trip is what teleports cost, added up.
type trip struct {
	count                 int
	movable, shown, final time.Duration
	cpu                   time.Duration // of the whole process; 0 where the system does not say
	allocated             uint64
	uploaded              int
}

func (t *trip) mean(total time.Duration) float64 { return ms(total) / float64(t.count) }

// visit teleports, adds the cost to t, and stays as long as the script does.
func (r *rig) visit(s stop, t *trip) error {
	began, cpu, allocated := time.Now(), cpuTime(), client.Allocated()
	if err := r.teleport(s.place); err != nil {
		return err
	}
	shown, held, changed := false, r.held(), began
	err := r.until(func(now stages) bool {
		// It takes a frame or two more to learn that the last change was the last.
		spent := r.frames[len(r.frames)-1].Cost
		if t.uploaded += spent.Bytes; spent != (upload.Cost{}) || r.held() != held || !shown {
			held, changed = r.held(), time.Now()
		}
		if now.shown && !shown {
			shown, t.shown = true, t.shown+time.Since(began)
		}
		if now.final {
			t.count++
			t.movable += now.movable.Sub(began)
			t.final += changed.Sub(began)
			t.cpu += cpuTime() - cpu
			t.allocated += client.Allocated() - allocated
		}
		return now.final
	})
	if err != nil {
		return err
	}
	return r.rest(s.dwell)
}

func (r *rig) lap(stops []stop) (t trip, err error) {
	for i := 0; i < len(stops) && err == nil; i++ {
		err = r.visit(stops[i], &t)
	}
	return t, err
}
