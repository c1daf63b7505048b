// Package landblock assembles all that stands in one landblock from the DATs,
// so that applying it reads nothing. A Landblock is never changed once it is
// made. Every frame and point in it is in metres from its south-west corner.
package landblock

import (
	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/content/terrain"
)

// Detail is how much of a landblock is loaded.
type Detail uint8

// The levels of detail.
const (
	Far  Detail = iota + 1 // terrain only
	Near                   // everything
)

// Landblock is a loaded landblock.
type Landblock struct {
	ID      id.Landblock
	Detail  Detail
	Terrain *terrain.Patch
	// Sealed marks a dungeon with no way out to the land above it, whose
	// neighbours are unrelated dungeons. Its terrain is not drawn.
	Sealed     bool
	Placements []Placement
	Lively     []int32 // the indices of the Placements that are Animated or Scripted
	Cells      []Cell  // sorted by id
	Lights     []Light
	// Collision is nil in a Far landblock.
	Collision *physics.Block
	// Arrival is the place that LoadArrival made it for, or nil if it is whole.
	Arrival *place.Place
	// Problems lists the records that could not be used, each once.
	Problems []Problem
	Hash     uint64 // of the content; stands for the landblock in a journal

	needs []asset.Ref // worked out by Load, since the renderer asks during a frame
}

// Problem is a missing or corrupt record that the rest of its landblock can do
// without. A model keeps its placements, so that a placeholder shows.
type Problem struct {
	Record  id.Record `json:"id"`
	Message string    `json:"error"`
}

// Role is why a model stands in a landblock.
type Role uint8

// The roles.
const (
	Static    Role = iota + 1 // listed by the LandBlockInfo
	Building                  // likewise, with portals to interior cells
	Scenery                   // generated from the terrain
	Furniture                 // listed by an interior cell
)

// Placement is one model that never leaves its place.
type Placement struct {
	Role  Role
	Model id.Model
	Mesh  asset.Key
	Cell  id.Cell // the interior cell that lists it, or zero outdoors
	Frame geom.Frame
	Scale float32
	// Animated marks a Setup with a default animation, or a script that fades, lights or
	// scales it. The world poses it on every tick, so the renderer leaves it out of the landblock's still models.
	Animated bool
	// Scripted marks a Setup with a default physics script, such as a fire.
	Scripted bool
}

// Cell is an interior cell: a room, or a piece of a dungeon.
type Cell struct {
	ID          id.Cell
	Mesh        asset.Key
	Frame       geom.Frame
	Bounds      geom.Sphere
	SeenOutside bool
	Portals     []Portal
	Visible     []id.Cell // the cells that can be seen from this one
}

// Portal is an opening in a cell's shell.
type Portal struct {
	To      id.Cell    // zero where it leads outdoors
	Plane   geom.Plane // its normal points into the cell that has the portal
	Polygon []geom.Vec3
}

// Light is a lamp of one of the placements.
type Light struct {
	Cell      id.Cell // zero outdoors
	Position  geom.Vec3
	Color     [3]float32
	Intensity float32
	Falloff   float32 // metres at which it gives no more light
}
