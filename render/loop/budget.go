package loop

import (
	"time"

	"acdream/render/upload"
)

// frameBudget is what a frame may give to changes, at 60 frames a second or more.
var frameBudget = upload.Cost{Bytes: 4 << 20, Calls: 600}

const (
	// portalShare is how many times as much it gives while no world is shown, and so nothing can stutter.
	portalShare = 2
	// mostShares bounds what a frame makes up for a slow one.
	mostShares = 8
)

// Budget returns what a frame may spend on changes. A renderer whose last frame took
// longer spends more in each, and so keeps up.
func Budget(took time.Duration, inPortalSpace bool) upload.Cost {
	shares := max(1, int(took/(time.Second/60)))
	if inPortalSpace {
		shares *= portalShare
	}
	shares = min(shares, mostShares)
	return upload.Cost{Bytes: shares * frameBudget.Bytes, Calls: shares * frameBudget.Calls}
}
