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
	// Alone shrinks the window to its centre, and keeps nothing else.
	Alone bool
}

// Want returns the detail that a landblock should have, given what it has.
func (w Window) Want(block id.Landblock, has landblock.Detail) landblock.Detail {
	d := w.Center.Distance(block)
	switch {
	case w.Alone && d > 0:
		return None
	case d <= w.Radius, has == landblock.Near && d <= w.Radius+slack:
		return landblock.Near
	case d <= w.FarRadius, has != None && d <= w.FarRadius+slack && w.FarRadius > w.Radius:
		return landblock.Far
	}
	return None
}

// Visible reports whether a landblock lies in the square of full detail.
func (w Window) Visible(block id.Landblock) bool { return w.Want(block, None) == landblock.Near }

// Blocks yields every landblock of both squares, clipped at the world's edge.
func (w Window) Blocks() iter.Seq[id.Landblock] {
	r := max(w.Radius, w.FarRadius)
	if w.Alone {
		r = 0
	}
	return func(yield func(id.Landblock) bool) {
		for x := w.Center.X() - r; x <= w.Center.X()+r; x++ {
			for y := w.Center.Y() - r; y <= w.Center.Y()+r; y++ {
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
