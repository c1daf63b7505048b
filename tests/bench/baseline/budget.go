package baseline

import "time"

const (
	leastBudget = 2 * time.Millisecond
	// spareBudget bounds what is taken of spare time, since the next frame may have less.
	spareBudget = 8 * time.Millisecond
	// portalBudget applies while no world is shown, and so nothing can stutter.
	portalBudget = 12 * time.Millisecond
)

// Timing is how a frame spent its time.
type Timing struct {
	Took time.Duration
	// Spare is the part that drawing did not need: making changes, and waiting for the display.
	Spare time.Duration
}

// Budget returns how long the frame after this one may spend on changes: half of
// the spare time, which delays no picture, or a quarter of the frame, so that a
// slow renderer still keeps up.
func (last Timing) Budget(inPortalSpace bool) time.Duration {
	least := leastBudget
	if inPortalSpace {
		least = portalBudget
	}
	return max(least, min(last.Spare/2, spareBudget), last.Took/4)
}
