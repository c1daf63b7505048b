package feed

import "time"

const (
	budget = 2 * time.Millisecond
	// portalBudget applies while no world is shown, and so nothing can stutter.
	portalBudget = 12 * time.Millisecond
)

// Budget returns how long a frame may spend on changes. It is at least a quarter
// of the last frame, so that a slow renderer still keeps up.
func Budget(inPortalSpace bool, lastFrame time.Duration) time.Duration {
	if inPortalSpace {
		return max(portalBudget, lastFrame/4)
	}
	return max(budget, lastFrame/4)
}
