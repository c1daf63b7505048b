// Package window says which landblocks are wanted around a viewer, and which
// are kept once they are loaded.
package window

import (
	"iter"

	"acdream/content/id"
	"acdream/content/landblock"
)

// The limits of the radii, in landblocks.
const (
	MaxRadius    = 8
	MaxFarRadius = 32
)

// slack is how far past its radius a loaded landblock is kept, so that pacing
// over a border loads nothing twice.
const slack = 2

// None is the detail of a landblock that is not loaded, or not wanted.
const None landblock.Detail = 0

// Window is a square in full detail within a square of terrain.
type Window struct {
	Center            id.Landblock
	Radius, FarRadius int
	Lead              Lead
	// Alone shrinks the window to its centre, and keeps nothing else.
	Alone bool
}

// Lead is -1, 0 or 1 to the east and to the north. Both squares reach one landblock
// farther that way, so that a viewer who crosses a border there finds them loaded.
type Lead struct{ East, North int8 }

// beyond returns how far a landblock lies from the centre, or from where that leads.
func (w Window) beyond(block id.Landblock) int {
	along := func(away int, lead int8) int { return min(max(away, -away), max(away-int(lead), int(lead)-away)) }
	return max(along(block.X()-w.Center.X(), w.Lead.East), along(block.Y()-w.Center.Y(), w.Lead.North))
}

// Want returns the detail that a landblock should have, given what it has.
func (w Window) Want(block id.Landblock, has landblock.Detail) landblock.Detail {
	d, led := w.Center.Distance(block), w.beyond(block)
	switch {
	case w.Alone && d > 0:
		return None
	case led <= w.Radius, has == landblock.Near && d <= w.Radius+slack:
		return landblock.Near
	case led <= w.FarRadius, has != None && d <= w.FarRadius+slack && w.FarRadius > w.Radius:
		return landblock.Far
	}
	return None
}

// Visible reports whether a landblock lies in the square of full detail.
func (w Window) Visible(block id.Landblock) bool { return w.Want(block, None) == landblock.Near }

// Blocks yields every landblock of both squares, clipped at the world's edge.
func (w Window) Blocks() iter.Seq[id.Landblock] {
	r, east, north := max(w.Radius, w.FarRadius), int(w.Lead.East), int(w.Lead.North)
	if w.Alone {
		r, east, north = 0, 0, 0
	}
	return func(yield func(id.Landblock) bool) {
		for x := w.Center.X() - r + min(east, 0); x <= w.Center.X()+r+max(east, 0); x++ {
			for y := w.Center.Y() - r + min(north, 0); y <= w.Center.Y()+r+max(north, 0); y++ {
				if block, ok := id.LandblockAt(x, y); ok && !yield(block) {
					return
				}
			}
		}
	}
}

// Rank orders loading: the square of the distance from the centre. It puts the
// corners of the square of full detail before any of the far ring.
func (w Window) Rank(block id.Landblock) int {
	dx, dy := block.X()-w.Center.X(), block.Y()-w.Center.Y()
	if !w.Visible(block) {
		return dx*dx + dy*dy + 2*MaxRadius*MaxRadius
	}
	return dx*dx + dy*dy
}
