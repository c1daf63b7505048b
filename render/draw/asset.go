package draw

import (
	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/mesh"
)

// Handle is the renderer's name for a buffer or a texture array. Zero is none.
type Handle uint32

// Stretch is where vertices lie in a buffer.
type Stretch struct {
	Buffer      Handle
	FirstVertex int32
}

// Layered is where a texture lies in an array.
type Layered struct {
	Array Handle
	Layer int32
	// Side is the shorter edge of the finest level that is there, or Whole.
	Side int32
}

// Whole is the Side of a texture that has no finer level to give.
const Whole = 1 << 20

// Asset is a mesh or a texture that is ready for a Store. Any goroutine may make one.
type Asset struct {
	key     asset.Key
	removed bool

	// Of a texture. wanted is its index among the Wants of the list with the stamp seen.
	layered Layered
	seen    uint64
	wanted  int

	stretch Stretch
	bounds  geom.Sphere
	batches []batch
	parts   []part
	levels  []level
	blended bool // some batch is translucent or additive

	// scroll is added to its texture coordinates in the list with the stamp slid.
	slid   uint64
	scroll [2]float32

	// groups holds, for plain instances and for dyed ones, the mesh's group in the list with that stamp.
	groups [2][layerCount]struct {
		stamp uint64
		index int32
	}
}

type batch struct {
	mesh.Batch
	texture link
	grain   grain
}

type part struct {
	mesh link
	at   Transform
}

type level struct {
	mesh     link
	distance float32
	facing   uint32
}

// link is a key that remembers what it last found, to spare a frame the lookups.
type link struct {
	key   asset.Key
	found *Asset
}

// NewTexture returns a texture that lies at a place.
func NewTexture(key asset.Key, at Layered) *Asset { return &Asset{key: key, layered: at} }

// NewMesh keeps none of a mesh's vertices. firstIndex is where its indices begin in the
// buffer. The mesh with the zero key is drawn for live parts that name none.
func NewMesh(key asset.Key, m *mesh.Mesh, at Stretch, firstIndex uint32) *Asset {
	a := &Asset{key: key, stretch: at, bounds: m.Bounds, batches: make([]batch, 0, len(m.Batches))}
	for _, b := range m.Batches {
		if b.Count > 0 {
			made := batch{b, link{key: b.Material.Texture}, grainOf(m, &b)}
			made.First += firstIndex
			a.batches = append(a.batches, made)
			a.blended = a.blended || b.Material.Blend >= mesh.Translucent
		}
	}
	for _, p := range m.Parts {
		if p.Mesh != (asset.Key{}) {
			a.parts = append(a.parts, part{link{key: p.Mesh}, transformOf(p.Frame, p.Scale)})
		}
	}
	for _, l := range m.Levels {
		a.levels = append(a.levels, level{link{key: l.Mesh}, l.Distance, l.Facing})
	}
	return a
}
