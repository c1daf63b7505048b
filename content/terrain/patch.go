// Package terrain builds the ground of a landblock: its heights, the diagonal
// of each cell, and how textures and roads blend across it.
package terrain

import "acdream/content/asset"

// Patch is the ground of one landblock. Near and far landblocks have the same
// Patch, so their edges always meet. It is never changed once it is made.
type Patch struct {
	Heights [81]float32 // metres, indexed x*9+y
	Words   [81]uint16  // each vertex's road, terrain type and scene bits, as the DAT has them
	// Diagonals has bit x*8+y set where that cell is cut from south-west to
	// north-east, and clear where it is cut from south-east to north-west.
	Diagonals uint64
	Blends    [64]Blend // indexed x*8+y
}

// Blend is how one 24 m cell is painted: Base, each overlay on it, then the road.
// Both road layers have the same ground, and show it by 1 - mask0*mask1, which is
// the same as painting one after the other.
type Blend struct {
	Base     uint8 // index into Art.Grounds
	Overlays [3]Layer
	Roads    [2]Layer
}

// Layer paints a ground texture through a mask. Where the mask is 0 the layer
// shows, and where it is 255 what is below stays.
type Layer struct {
	Used   bool
	Ground uint8 // index into Art.Grounds
	Mask   uint8 // index into Art.Masks
	Turns  uint8 // quarter turns of the mask, anticlockwise seen from above
}

// UV returns where to sample a texture for a point in a cell, given as fractions
// of the cell east and north. V = 0 is the top row, which lies to the north of an
// unturned texture. A mask takes its layer's Turns and is clamped; a ground takes
// no turns, is multiplied by its Tiling, and repeats.
func UV(east, north float32, turns uint8) (u, v float32) {
	u, v = east, 1-north
	for range turns % 4 {
		u, v = 1-v, u
	}
	return u, v
}

// Art lists the textures that every Patch of a region refers to.
type Art struct {
	Grounds []Ground
	Masks   []asset.Key // the value is in the red channel
	// Detail is a fine grain that is laid over all ground near the eye, by its
	// alpha. It may be zero. DetailTiling is its repeats across one cell.
	Detail       asset.Key
	DetailTiling uint32
	// Problems has a line for each texture that the DATs lack. Its key is zero.
	Problems []string
}

// Ground is the texture of one terrain type.
type Ground struct {
	Texture asset.Key
	Tiling  uint32   // repeats across one cell
	Color   [4]uint8 // RGBA for maps
	Water   bool
}
