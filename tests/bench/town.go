package main

import (
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"

	"acdream/content/asset"

	"acdream/content/geom"
	"acdream/content/landblock"
	"acdream/render/draw"
	"acdream/render/scene"
)

// The picture is small because software GL fills it. Its size changes no draw call.
const width, height = 320, 180

const steadyFrames = 20

// steadyFrame is frame with the drawing left in.
//
//go:noinline
func (r *rig) steadyFrame() error {
	_, err := r.frame()
	r.loop.Renderer.Draw(r.loop.Feed.Newest().Frame, 0.5, width, height)
	return err
}

// town stands still in the dense town.
func (b *bench) town() error {
	stops, err := stopsOf(townScript)
	if err != nil {
		return err
	}
	var mu sync.Mutex
	var changes []scene.Apply
	p := &product{listen: func(change scene.Apply, _ uint64) {
		mu.Lock()
		defer mu.Unlock()
		changes = append(changes, change)
	}}
	return b.withRig(p.start, uncapped, func(r *rig) error {
		// Software would take minutes over a card's filtering.
		if err := r.loop.Renderer.SetQuality(scene.Quality{}); err != nil {
			return err
		}
		// Fires and fountains take a while to have all their particles.
		if err := r.visit(stop{stops[0].place, 3 * time.Second}, &trip{}); err != nil {
			return err
		}
		if err := b.steady(r); err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		frame := r.loop.Feed.Newest().Frame
		b.note("CPU time to cull and sort a frame of the town", "%.2f ms", ms(listingTime(changes, frame)))
		return b.tenfold(r, changes, frame)
	})
}

func (b *bench) steady(r *rig) error {
	defer func(usual int) { runtime.MemProfileRate = usual }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	var made [2]int64 // while buffers grow, and then with that
	for i := range made {
		for range steadyFrames {
			if err := r.steadyFrame(); err != nil {
				return err
			}
		}
		made[i] = allocationsIn((*rig).steadyFrame)
	}
	if made[0] == 0 {
		return errors.New("the heap profile does not show the first frame's buffers, so it cannot be trusted")
	}
	b.judge("Allocations in a steady frame", "none", made[1] == made[0], "%d in %d frames", made[1]-made[0], steadyFrames)
	return nil
}

// listingTime returns the median time that a frame takes before it calls GL.
func listingTime(changes []scene.Apply, frame *scene.Frame) time.Duration {
	store, bounds := draw.NewStore(), map[asset.Key]geom.Sphere{}
	for _, change := range changes {
		switch c := change.(type) {
		case scene.Upload:
			if c.Mesh != nil {
				store.Add(draw.NewMesh(c.Key, c.Mesh, draw.Stretch{Buffer: 1}, 0))
				bounds[c.Key] = c.Mesh.Bounds
			} else if c.Texture != nil {
				store.Add(draw.NewTexture(c.Key, draw.Layered{Array: 1}))
			}
		case scene.Put:
			store.Put(draw.NewBlock(c.Block, bounds))
			store.SetGround(c.Block.ID, draw.Stretch{Buffer: 1})
		case scene.Drop:
			store.Drop(c.ID)
		}
	}
	builder := draw.NewBuilder(store)
	builder.Shadows = true
	times := make([]time.Duration, 200)
	for i := range times {
		began := time.Now()
		builder.Build(frame, 0.5, float32(width)/height, height)
		times[i] = time.Since(began)
	}
	return percentile(times, 50)
}

// tenfold draws the town again with ten of everything, a little apart.
func (b *bench) tenfold(r *rig, changes []scene.Apply, frame *scene.Frame) error {
	renderer := r.loop.Renderer
	renderer.Draw(frame, 1, width, height)
	before := renderer.Stats()
	for _, change := range changes {
		put, ok := change.(scene.Put)
		if !ok || put.Block.ID == hub {
			continue
		}
		crowded := *put.Block
		crowded.Placements = make([]landblock.Placement, 0, 10*len(put.Block.Placements))
		for _, p := range put.Block.Placements {
			for range 10 {
				crowded.Placements = append(crowded.Placements, p)
				p.Frame.Origin = p.Frame.Origin.Add(geom.V(0.1, 0.1, 0))
			}
		}
		renderer.Queue(scene.Put{Block: &crowded})
	}
	if _, err := renderer.Finish(); err != nil {
		return err
	}
	busy := *frame
	busy.Parts = slices.Repeat(frame.Parts, 10)
	renderer.Draw(&busy, 1, width, height)
	after := renderer.Stats()
	more := 100 * (ratio(after.DrawCalls, before.DrawCalls) - 1)
	b.judge("Draw calls with 10 times the instances", "at most 10% more", more <= 10,
		"%d for %d instances, %d for %d: %+.1f%%", before.DrawCalls, before.Instances, after.DrawCalls, after.Instances, more)
	return nil
}
