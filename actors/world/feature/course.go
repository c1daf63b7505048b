package feature

import (
	"time"

	"acdream/actors/streamer/window"
	"acdream/content/id"
	"acdream/content/place"
)

// leadWithin is how near a border, in metres, the player has the window beyond it loaded.
const leadWithin = 64

// Course is where the player has come from and is about to go, as far as streaming cares. Each trip begins a new one.
type Course struct {
	// Landed says that the player is still in the landblock that a trip ended in.
	Landed bool
	Lead   window.Lead
	// Expected is where a server has been asked to teleport the player, and is given up at ExpectedUntil.
	Expected      id.Landblock
	ExpectedUntil time.Duration
	// RecallUntil is when a recall that has been asked for is given up.
	RecallUntil time.Duration
}

// Asked reports whether the player has asked for the next teleport, which is then no portal's.
func (c *Course) Asked(now time.Duration) bool { return now < max(c.ExpectedUntil, c.RecallUntil) }

// Follow takes in a step of the player's. A lead lasts while its border is near, so that pacing changes nothing.
func (c *Course) Follow(from, to place.Position) {
	if to.Cell.Landblock() != from.Cell.Landblock() {
		c.Landed, c.Lead = false, window.Lead{}
		return
	}
	along := func(lead int8, from, to float32) int8 {
		switch {
		case to > place.LandblockSide-leadWithin && (to > from || lead > 0):
			return 1
		case to < leadWithin && (to < from || lead < 0):
			return -1
		}
		return 0
	}
	if !to.Cell.Interior() {
		c.Lead = window.Lead{East: along(c.Lead.East, from.Origin.X, to.Origin.X), North: along(c.Lead.North, from.Origin.Y, to.Origin.Y)}
	}
}
