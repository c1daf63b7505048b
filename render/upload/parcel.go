// Package upload does all the work of changing what a renderer holds but for the GL
// calls. A Worker finds room for meshes, terrain and textures in a few large buffers and
// arrays, copies them into mapped memory, and sends the render goroutine parcels of calls to make.
//
// A texture comes with its small levels. Its large ones are read when a view samples
// them, and make way for others within a limit.
package upload

import (
	"acdream/content/asset"
	"acdream/content/terrain"
	"acdream/content/texture"
	"acdream/render/draw"
	"acdream/render/scene"
)

// A renderer lends its Worker so many crates, each of this size.
const (
	Crates     = 16
	CrateBytes = 1 << 20
)

// Crate is a staging buffer, and its memory while that is mapped.
type Crate struct {
	Name  uint32
	Bytes []byte
}

// Driver is what the Worker needs to know of the graphics driver.
type Driver struct {
	MaxSide, MaxLayers int
	DXT                bool
	// Persistent says that GL can read one part of a crate while another is being filled.
	Persistent bool
}

// Cost is what some calls take of a frame.
type Cost struct{ Bytes, Calls int }

// Plus returns the sum of two costs.
func (c Cost) Plus(o Cost) Cost { return Cost{c.Bytes + o.Bytes, c.Calls + o.Calls} }

// Within reports whether a cost is no more than a budget.
func (c Cost) Within(budget Cost) bool { return c.Bytes <= budget.Bytes && c.Calls <= budget.Calls }

// Parcel is a step from one drawable state to the next. A renderer carries out its
// fields in their order, with no frame in between. It holds at most a crate of bytes.
type Parcel struct {
	Buffers []Buffer // to make
	Arrays  []Array  // likewise
	Crate   *Crate   // what spans and strips copy from; nil if there are none
	Spans   []Span
	Strips  []Strip
	Changes []func(*draw.Store)
	Land    *Land         // if it is to be painted anew
	Gone    []draw.Handle // buffers and arrays to delete
	// Last says that the crate is to be lent again, once GL has read it.
	Last bool

	Cost Cost
	State
	// Refused is the changes that were out of order. Flaws is what cannot be drawn as it should.
	Refused, Flaws []error
	// Drained answers Worker.Drain.
	Drained bool
}

// State is how things stand after a parcel.
type State struct {
	Applied   uint64 // changes so far
	Resources scene.Resources
	Bytes     int  // of the buffers and arrays, in use
	Large     int  // of the arrays of large levels, in use or not
	Busy      bool // some terrain is yet to follow its landblock
}

// Buffer holds either terrain, or the vertices and indices of meshes.
type Buffer struct {
	Handle  draw.Handle
	Bytes   int
	Terrain bool
}

// Shape is what all the layers of an array have in common.
type Shape struct {
	Format        texture.Format
	Width, Height int // of the first level
	Levels        int
	// Holes says that clear pixels are black, as in DXT1, and darken the filtered ones beside them.
	Holes bool
}

// LevelSize returns the width and height of a level.
func (s Shape) LevelSize(level int) (width, height int) {
	return max(s.Width>>level, 1), max(s.Height>>level, 1)
}

// Bytes returns the size of one layer.
func (s Shape) Bytes() (total int) {
	for level := range s.Levels {
		total += s.Format.Size(s.LevelSize(level))
	}
	return total
}

// Array holds textures of one shape.
type Array struct {
	Handle draw.Handle
	Shape
	Layers int
}

// Span copies bytes from the crate to a buffer.
type Span struct {
	Buffer          draw.Handle
	From, To, Bytes int
}

// Strip copies some rows of a level, in a run of layers, from the crate to an array.
type Strip struct {
	Array                           draw.Handle
	Level, Layer, Layers, Row, Rows int
	From, Bytes                     int
}

// Land is the terrain's art, or nil, and where its textures lie for the time of one parcel.
type Land struct {
	Art      *terrain.Art
	Textures map[asset.Key]Painted
}

// Painted is one of the terrain's textures.
type Painted struct {
	draw.Layered
	LongerSide int
}
