package main

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"acdream/content/place"
)

// route runs both contenders over the route, at each pace.
func (b *bench) route() error {
	stops, err := stopsOf(routeScript)
	if err != nil {
		return err
	}
	for _, p := range []pace{capped, uncapped} {
		var frames [2][]time.Duration
		var trips [2]trip
		for i, start := range contenders {
			err := b.withRig(start, p, func(r *rig) (err error) {
				trips[i], err = r.lap(stops)
				frames[i] = r.streaming
				return err
			})
			if err != nil {
				return err
			}
		}
		ours, theirs := percentile(frames[0], 99), percentile(frames[1], 99)
		b.judge("Streaming's time in a frame, p99, "+p.name, "20 times less", ratio(theirs, ours) >= 20,
			"%.2f ms, %.2f ms: %.1f times less", ms(ours), ms(theirs), ratio(theirs, ours))
		b.note("  the worst frame", "%.2f ms, %.2f ms", ms(slices.Max(frames[0])), ms(slices.Max(frames[1])))
		b.note("  a stop's window is complete after", "%.0f ms, %.0f ms", trips[0].mean(trips[0].complete), trips[1].mean(trips[1].complete))
	}
	return nil
}

// cold teleports a fresh client to each place of the route.
func (b *bench) cold() error {
	stops, err := stopsOf(routeScript)
	if err != nil {
		return err
	}
	seen := map[place.Place]bool{}
	stops = slices.DeleteFunc(stops, func(s stop) bool {
		again := seen[*s.place]
		seen[*s.place] = true
		return again
	})
	stops = slices.Repeat(stops, rounds)
	var trips [2]trip
	for _, p := range []pace{capped, uncapped} {
		if trips, err = b.firstVisits(stops, p, false); err != nil {
			return err
		}
		b.judgeTeleports(trips, p.name)
	}
	if trips[0].cpu > 0 {
		b.note("  CPU time", "%.0f ms, %.0f ms", trips[0].mean(trips[0].cpu), trips[1].mean(trips[1].cpu))
	}
	ours, theirs := trips[0].allocated/uint64(len(stops)), trips[1].allocated/uint64(len(stops))
	if trips, err = b.firstVisits(stops, uncapped, true); err == nil {
		b.judgeTeleports(trips, "uncapped, files not in memory")
	} else if !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	b.judge("Bytes allocated for a teleport", "at most 0.2", ratio(ours, theirs) <= 0.2,
		"%.0f MB, %.0f MB: %.2f", megabytes(ours), megabytes(theirs), ratio(ours, theirs))
	return nil
}

func (b *bench) judgeTeleports(trips [2]trip, how string) {
	ours, theirs := &trips[0], &trips[1]
	faster, share := ratio(theirs.complete, ours.complete), ratio(ours.movable, ours.complete)
	b.judge("Cold teleport until complete, "+how, "3 times faster", faster >= 3,
		"%.0f ms, %.0f ms: %.1f times faster", ours.mean(ours.complete), theirs.mean(theirs.complete), faster)
	b.judge("  until the player can move", "at most 0.2 of that", share <= 0.2,
		"%.0f ms, %.0f ms: %.2f of ours", ours.mean(ours.movable), theirs.mean(theirs.movable), share)
}

// firstVisits takes the contenders in turn at each stop, so that both meet the same
// weather, and checks that they leave the renderer holding the same.
func (b *bench) firstVisits(stops []stop, p pace, fromDisk bool) (trips [2]trip, err error) {
	files, err := b.files()
	if err != nil {
		return trips, err
	}
	for _, s := range stops {
		var held [2]int
		for i, start := range contenders {
			if fromDisk {
				if err := evict(files); err != nil {
					return trips, err
				}
			}
			err := b.withRig(start, p, func(r *rig) error {
				err := r.visit(stop{place: s.place}, &trips[i])
				held[i] = r.loop.Renderer.Stats().Bytes
				return err
			})
			if err != nil {
				return trips, err
			}
		}
		// The product also loads the player, and whatever else moves.
		if held[1] > held[0] || ratio(held[1], held[0]) < 0.8 {
			return trips, fmt.Errorf("at %v acdream uploads %d bytes, and the baseline %d", s.place.Landblock, held[0], held[1])
		}
	}
	return trips, nil
}

// locks runs the route with every wait profiled. The baseline shows that the search finds them.
func (b *bench) locks() error {
	stops, err := stopsOf(routeScript)
	if err != nil {
		return err
	}
	runtime.SetBlockProfileRate(1)
	runtime.SetMutexProfileFraction(1)
	defer runtime.SetBlockProfileRate(0)
	defer runtime.SetMutexProfileFraction(0)
	var waits [2]int64
	for i, start := range contenders {
		before := waitsIn((*rig).frame)
		if err := b.withRig(start, uncapped, func(r *rig) error { _, err := r.lap(hurried(stops)); return err }); err != nil {
			return err
		}
		waits[i] = waitsIn((*rig).frame) - before
	}
	b.judge("Lock waits on the render goroutine", "none", waits[0] == 0, "%d, %d", waits[0], waits[1])
	return nil
}

// hurried returns the stops without their waits.
func hurried(stops []stop) []stop {
	quick := make([]stop, len(stops))
	for i, s := range stops {
		quick[i].place = s.place
	}
	return quick
}

// laps compares what is held after 2 laps of the route and after 20.
func (b *bench) laps() error {
	stops, err := stopsOf(routeScript)
	if err != nil {
		return err
	}
	return b.withRig(startProduct, uncapped, func(r *rig) error {
		var heap, gpu []int
		for lap := 1; lap <= 20; lap++ {
			if _, err := r.lap(hurried(stops)); err != nil {
				return err
			}
			if r.streaming = nil; lap == 2 || lap == 20 {
				stats := r.loop.Renderer.Stats()
				heap, gpu = append(heap, liveHeap()), append(gpu, stats.Bytes+stats.FixedBytes)
			}
		}
		judge := func(what string, bytes []int) {
			growth := 100 * (ratio(bytes[1], bytes[0]) - 1)
			b.judge(what+" after 20 laps, against 2", "within 2%", math.Abs(growth) <= 2,
				"%.1f MB against %.1f MB: %+.1f%%", megabytes(bytes[1]), megabytes(bytes[0]), growth)
		}
		judge("Heap", heap)
		judge("GPU bytes", gpu)
		return nil
	})
}

func liveHeap() int {
	collect()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
