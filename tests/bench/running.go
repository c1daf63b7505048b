package main

import (
	"slices"
	"sync"
	"time"

	"acdream/actors/command"
	"acdream/actors/streamer/window"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/place"
	"acdream/render/scene"
)

const borders = 10

// watchedLand is the landblocks that a renderer holds, from the changes that it was sent and the count that it has made.
type watchedLand struct {
	mu      sync.Mutex
	waiting []landChange
	held    map[id.Landblock]landblock.Detail
}

type landChange struct {
	number uint64
	block  id.Landblock
	detail landblock.Detail
}

func (l *watchedLand) listen(change scene.Apply, number uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch c := change.(type) {
	case scene.Put:
		l.waiting = append(l.waiting, landChange{number, c.Block.ID, c.Block.Detail})
	case scene.Drop:
		l.waiting = append(l.waiting, landChange{number, c.ID, window.None})
	}
}

// lacking returns the landblocks of the window around a centre that are not held as it wants them.
func (l *watchedLand) lacking(center id.Landblock, applied uint64) (lacked []id.Landblock) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for ; len(l.waiting) > 0 && l.waiting[0].number <= applied; l.waiting = l.waiting[1:] {
		l.held[l.waiting[0].block] = l.waiting[0].detail
	}
	w := window.Window{Center: center, Radius: radius, FarRadius: farRadius}
	for block := range w.Blocks() {
		if l.held[block] < w.Want(block, window.None) {
			lacked = append(lacked, block)
		}
	}
	return lacked
}

// running goes north through the dense town. It flies, at several times the speed of any runner, since no tree stops that.
func (b *bench) running() error {
	stops, err := stopsOf(townScript)
	if err != nil {
		return err
	}
	town := stops[0].place.Landblock
	start, _ := id.LandblockAt(town.X(), town.Y()-borders/2)
	land := &watchedLand{held: map[id.Landblock]landblock.Detail{}}
	p := &product{listen: land.listen}
	return b.withRig(p.start, capped, func(r *rig) error {
		if err := r.visit(stop{place: new(place.In(start))}, &trip{}); err != nil {
			return err
		}
		for _, c := range []command.Command{command.View{Viewpoint: command.Flight}, command.Pitch{}, command.Move{Direction: command.Forward, Duration: patience}} {
			if _, err := p.Begin(c); err != nil {
				return err
			}
		}
		var gaps [][]id.Landblock
		overBudget := 0
		r.frames = nil
		err := r.until(func(stages) bool {
			here := p.loop.Feed.Newest().Origin
			gaps = append(gaps, land.lacking(here, p.applied.Count))
			if !r.frames[len(r.frames)-1].Within(p.budget) {
				overBudget++
			}
			return here.Y() >= start.Y()+borders
		})
		if err != nil {
			return err
		}
		// Open sea never comes, and all else has a second later.
		frames := r.frames
		if err := r.rest(time.Second); err != nil {
			return err
		}
		land.lacking(start, p.applied.Count)
		missing := 0
		for _, lacked := range gaps {
			if slices.ContainsFunc(lacked, func(block id.Landblock) bool { _, comes := land.held[block]; return comes }) {
				missing++
			}
		}
		b.judge("Running across ten borders", "no frame with ground missing, and none over budget", missing+overBudget == 0,
			"%d and %d of %d frames", missing, overBudget, len(frames))
		b.note("  the worst frame", "%v", frames.percentile(100))
		return nil
	})
}
