package baseline

import (
	"testing"
	"time"
)

func TestAFrameGivesChangesWhatItCanSpare(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		last   Timing
		portal bool
		want   time.Duration
	}{
		"a quick frame with no cap":  {Timing{Took: 3 * ms}, false, 2 * ms},
		"a light frame, capped":      {Timing{Took: 16 * ms, Spare: 14 * ms}, false, 7 * ms},
		"a heavy frame, capped":      {Timing{Took: 16 * ms, Spare: 2 * ms}, false, 4 * ms},
		"a light frame, capped low":  {Timing{Took: 30 * ms, Spare: 28 * ms}, false, 8 * ms},
		"a renderer that is slow":    {Timing{Took: 200 * ms, Spare: 150 * ms}, false, 50 * ms},
		"nothing shown that may lag": {Timing{Took: 16 * ms, Spare: 2 * ms}, true, 12 * ms},
	} {
		if got := c.last.Budget(c.portal); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}
