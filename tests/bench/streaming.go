package main

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"acdream/render/scene"

	"acdream/content/place"
)

// route runs both contenders over the route, at each pace.
func (b *bench) route() error {
	stops, err := stopsOf(routeScript)
	if err != nil {
		return err
	}
	for _, p := range []pace{capped, uncapped} {
		var all [2]frames
		var trips [2]trip
		for i, start := range contenders[:goroutines] {
			err := b.withRig(start, p, func(r *rig) (err error) {
				trips[i], err = r.lap(stops)
				all[i] = r.frames
				return err
			})
			if err != nil {
				return err
			}
		}
		p99 := [...]frameCost{all[ours].percentile(99), all[theirs].percentile(99)}
		less := ratio(p99[theirs].took, p99[ours].took)
		b.judge("Streaming's time in a frame, p99, "+p.name, "20 times less", less >= 20, "%v; %v: %.1f times less", p99[ours], p99[theirs], less)
		b.note("  the worst frame", "%v; %v", all[ours].percentile(100), all[theirs].percentile(100))
		b.note("  a stop's view is final after", "%.0f ms, %.0f ms", trips[ours].mean(trips[ours].final), trips[theirs].mean(trips[theirs].final))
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
	var all trips
	for _, p := range []pace{capped, uncapped} {
		if all, err = b.firstVisits(stops, p, false); err != nil {
			return err
		}
		b.judgeTeleports(&all, p.name, 6)
	}
	if all[ours].cpu > 0 {
		b.note("  CPU time", "%s", all.means(func(t *trip) time.Duration { return t.cpu }))
	}
	uploaded := all[ours].uploaded / len(stops)
	b.note("  bytes uploaded", "%.1f MB, %.1f MB", megabytes(uploaded), megabytes(all[theirs].uploaded/len(stops)))
	b.note("  the limit: copying ours once", "%.1f ms", ms(copyingTime(uploaded)))
	allocated := [...]uint64{all[ours].allocated / uint64(len(stops)), all[theirs].allocated / uint64(len(stops))}
	if all, err = b.firstVisits(stops, capped, true); err == nil {
		b.judgeTeleports(&all, capped.name+", files not in memory", 4)
	} else if !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	share := ratio(allocated[ours], allocated[theirs])
	b.judge("Bytes allocated for a teleport", "at most 0.2", share <= 0.2, "%.0f MB, %.0f MB: %.2f", megabytes(allocated[ours]), megabytes(allocated[theirs]), share)
	return nil
}

// trips has one for each contender.
type trips [len(contenders)]trip

// means gives a figure of ours and of the baseline's.
func (all *trips) means(of func(*trip) time.Duration) string {
	return fmt.Sprintf("%.0f ms, %.0f ms", all[ours].mean(of(&all[ours])), all[theirs].mean(of(&all[theirs])))
}

func (b *bench) judgeTeleports(all *trips, how string, target float64) {
	final := func(t *trip) time.Duration { return t.final }
	movable := func(t *trip) time.Duration { return t.movable }
	shown := func(t *trip) time.Duration { return t.shown }
	gain := func(of func(*trip) time.Duration) float64 { return ratio(of(&all[theirs]), of(&all[ours])) }
	b.judge("Cold teleport until the view is final, "+how, fmt.Sprintf("%v times faster", target), gain(final) >= target,
		"%s: %.1f times faster", all.means(final), gain(final))
	b.judge("  until the player can move", "10 times sooner", gain(movable) >= 10, "%s: %.1f times sooner", all.means(movable), gain(movable))
	b.note("  until the destination is shown", "%s: %.1f times sooner", all.means(shown), gain(shown))
	plain := &all[goroutines]
	share := ratio(all[ours].final, plain.final)
	b.judge("  against plain goroutines", "at most 1.15 times", share <= 1.15, "%.2f times their %.0f ms", share, plain.mean(plain.final))
}

// copyingTime returns the median time to copy so many bytes, between memory that is already in use.
func copyingTime(bytes int) time.Duration {
	from, to := slices.Repeat([]byte{1}, bytes), slices.Repeat([]byte{2}, bytes)
	times := make([]time.Duration, 9)
	for i := range times {
		began := time.Now()
		copy(to, from)
		times[i] = time.Since(began)
	}
	return percentile(times, 50)
}

// firstVisits takes the contenders in turn at each stop, so that all meet the same
// weather, and checks that they end with the same assets.
func (b *bench) firstVisits(stops []stop, p pace, fromDisk bool) (all trips, err error) {
	files, err := b.files()
	if err != nil {
		return all, err
	}
	for _, s := range stops {
		var held [len(contenders)]scene.Resources
		for i, start := range contenders {
			if fromDisk {
				if err := evict(files); err != nil {
					return all, err
				}
			}
			err := b.withRig(start, p, func(r *rig) error {
				err := r.visit(stop{place: s.place}, &all[i])
				held[i] = r.held()
				return err
			})
			if err != nil {
				return all, err
			}
		}
		// The baseline is spared all that moves, and only the product has a player and the sky's effects.
		if held[theirs].Bytes > held[goroutines].Bytes || held[goroutines].Bytes > held[ours].Bytes || ratio(held[goroutines].Bytes, held[ours].Bytes) < 0.8 {
			return all, fmt.Errorf("at %v the contenders hold %+v", s.place.Landblock, held)
		}
	}
	return all, nil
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
	for i, start := range contenders[:goroutines] {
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
			if r.frames = nil; lap == 2 || lap == 20 {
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
