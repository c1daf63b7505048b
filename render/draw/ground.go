package draw

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/terrain"
)

// GroundVertices is the number of vertices in a landblock's triangles.
const GroundVertices = 8 * 8 * 6

// MaxGrounds is the most ground textures that a GroundVertex can name.
const MaxGrounds = 64

// GroundVertex is laid out as the terrain's vertex buffer is: 24 bytes.
type GroundVertex struct {
	X, Y   uint16 // in squares from the corner of the world
	Height float32
	Normal [3]int8
	Corner int8 // of its square: bit 0 for east, bit 1 for north
	// Paint is the base ground with the number of layers in its high byte, and
	// then each layer: six bits of ground, two of turns and eight of mask.
	Paint [6]uint16
}

// Neighbours are the steps to the landblocks that a landblock's normals depend on.
var Neighbours = [4][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// Triangulate makes a landblock's triangles. With the patches of its Neighbours,
// each nil if absent, the normals along a shared edge agree.
func Triangulate(out *[GroundVertices]GroundVertex, block id.Landblock, patch *terrain.Patch, around [4]*terrain.Patch) {
	var grid [81]GroundVertex
	for i := range grid {
		x, y := i/9, i%9
		n := geom.V(-slope(patch, around[0], around[1], i, x, 9), -slope(patch, around[2], around[3], i, y, 1), 1).Unit().Scale(127)
		grid[i] = GroundVertex{
			X: uint16(block.X()*8 + x), Y: uint16(block.Y()*8 + y), Height: patch.Heights[i],
			Normal: [3]int8{int8(n.X), int8(n.Y), int8(n.Z)},
		}
	}
	for square := range patch.Blends {
		corners := [6]int8{0, 1, 2, 1, 3, 2}
		if patch.Rising(square/8, square%8) {
			corners = [6]int8{0, 1, 3, 0, 3, 2}
		}
		paint := paintOf(&patch.Blends[square])
		for i, corner := range corners {
			v := grid[(square/8+int(corner&1))*9+square%8+int(corner>>1)]
			v.Corner, v.Paint = corner, paint
			out[square*6+i] = v
		}
	}
}

// slope returns the rise per metre at vertex i, which is number n along an axis
// on which vertices are step apart in Heights.
func slope(patch, before, after *terrain.Patch, i, n, step int) float32 {
	low, high, run := patch.Heights[i], patch.Heights[i], float32(0)
	if n > 0 {
		low, run = patch.Heights[i-step], run+place.CellSide
	} else if before != nil {
		low, run = before.Heights[i+7*step], run+place.CellSide
	}
	if n < 8 {
		high, run = patch.Heights[i+step], run+place.CellSide
	} else if after != nil {
		high, run = after.Heights[i-7*step], run+place.CellSide
	}
	return (high - low) / run
}

func paintOf(b *terrain.Blend) (paint [6]uint16) {
	var count uint16
	for _, layer := range [...]terrain.Layer{b.Overlays[0], b.Overlays[1], b.Overlays[2], b.Roads[0], b.Roads[1]} {
		if layer.Used {
			count++
			paint[count] = uint16(layer.Ground%MaxGrounds) | uint16(layer.Turns&3)<<6 | uint16(layer.Mask)<<8
		}
	}
	paint[0] = uint16(b.Base%MaxGrounds) | count<<8
	return paint
}
