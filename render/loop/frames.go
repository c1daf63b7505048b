package loop

import (
	"sync/atomic"
	"time"

	"acdream/actors/report"
)

const frameBucket = 100 * time.Microsecond

// FrameTimes counts how long frames take. The render goroutine adds to it with
// no lock and no allocation, and any goroutine may read it.
type FrameTimes struct {
	buckets [10_000]atomic.Uint32 // the last holds all that is longer
	worst   atomic.Int64
}

func (f *FrameTimes) add(took time.Duration) {
	f.buckets[min(int(took/frameBucket), len(f.buckets)-1)].Add(1)
	f.worst.Store(max(f.worst.Load(), int64(took)))
}

// Fill puts the frame times so far into a report's timing.
func (f *FrameTimes) Fill(t *report.Timing) {
	t.Frames = 0
	for i := range f.buckets {
		t.Frames += int(f.buckets[i].Load())
	}
	if t.Frames == 0 {
		return
	}
	worst := time.Duration(f.worst.Load())
	milliseconds := func(d time.Duration) float64 { return report.Milliseconds(min(d, worst)) }
	percentile := func(percent int) float64 {
		seen := 0
		for i := range f.buckets {
			seen += int(f.buckets[i].Load())
			if seen*100 >= t.Frames*percent {
				return milliseconds(time.Duration(i+1) * frameBucket)
			}
		}
		return milliseconds(worst)
	}
	t.FrameP50Ms, t.FrameP99Ms, t.FrameWorstMs = percentile(50), percentile(99), milliseconds(worst)
}
