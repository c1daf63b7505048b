// Package mesh is the finished form of a model, ready for upload. A Mesh is
// never changed once it is made.
package mesh

import (
	"unsafe"

	"acdream/content/asset"
	"acdream/content/geom"
)

// Vertex is laid out as the vertex buffer is: 32 bytes. V = 0 is a texture's top row.
type Vertex struct {
	Position geom.Vec3
	Normal   geom.Vec3
	U, V     float32
}

// Blend is how a material's pixels meet what is behind them.
type Blend uint8

// The ways to blend.
const (
	Opaque             Blend = iota
	CutOut                   // pixels of low alpha are left out
	Translucent              // mixed by alpha
	Additive                 // added, weighted by alpha
	InverseTranslucent       // mixed by one less alpha
	InverseAdditive          // added, weighted by one less alpha
	PlainAdditive            // added whole, whatever the alpha

	LastBlend = PlainAdditive
)

// Material is a Surface record as one side of some polygons uses it.
type Material struct {
	Texture    asset.Key // zero for a solid colour
	Color      [4]uint8  // RGBA that multiplies the texture; alpha holds the translucency
	Luminosity float32   // light that the surface has of itself, 0 to 1
	Diffuse    float32   // share of outside light that it gives back, 0 to 1
	Blend      Blend
	Wrap       bool // the texture repeats; otherwise it is clamped
}

// Batch is a run of indices that share a material. Triangles are anticlockwise
// from the front and backs are culled: a two-sided polygon is there twice.
type Batch struct {
	First, Count uint32
	Material     Material
}

// Part places a GfxObj mesh within a Setup: scaled, then put in Frame.
type Part struct {
	Mesh  asset.Key
	Frame geom.Frame
	Scale geom.Vec3
}

// Level is one detail level of a GfxObj. The first level whose Distance the
// viewer is within is drawn in the mesh's place.
type Level struct {
	Mesh     asset.Key // zero draws nothing
	Distance float32   // metres, for a model of scale 1
	Facing   uint32    // the DegradeInfo's mode: whether and how the level turns to the viewer
}

// Mesh is triangles (a GfxObj or a cell's shell) or parts (a Setup).
type Mesh struct {
	Vertices []Vertex
	Indices  []uint32
	Batches  []Batch
	Parts    []Part
	Levels   []Level
	Bounds   geom.Sphere
	Hash     uint64 // of the payload; stands for the mesh in a journal
}

// Bytes returns the size of the vertex and index buffers.
func (m *Mesh) Bytes() int { return len(m.Vertices)*int(unsafe.Sizeof(Vertex{})) + len(m.Indices)*4 }

// Needs returns the other assets that drawing m takes. It may repeat a key, or
// hold m's own.
func (m *Mesh) Needs() []asset.Key {
	var keys []asset.Key
	add := func(key asset.Key) {
		if key != (asset.Key{}) {
			keys = append(keys, key)
		}
	}
	for _, batch := range m.Batches {
		add(batch.Material.Texture)
	}
	for _, part := range m.Parts {
		add(part.Mesh)
	}
	for _, level := range m.Levels {
		add(level.Mesh)
	}
	return keys
}
