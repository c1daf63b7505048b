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
	Turns  uint8 // quarter turns of the mask
}

// Art lists the textures that every Patch of a region refers to.
type Art struct {
	Grounds []Ground
	Masks   []asset.Key // the value is in the red channel
}

// Ground is the texture of one terrain type.
type Ground struct {
	Texture asset.Key
	Tiling  uint32   // repeats across one cell
	Color   [4]uint8 // RGBA for maps
}
