package record

import (
	"unsafe"

	"acdream/content/geom"
)

// UV is a texture coordinate. V = 0 is the top row.
type UV struct{ U, V float32 }

// Vertex is a corner that polygons share.
type Vertex struct {
	Position, Normal geom.Vec3
	UVs              []UV // each polygon picks one; none for solid colours
	// Key is the number that the file gave the vertex: in retail files, its index.
	// Decoding turns every reference into an index, and encoding ignores Key.
	Key uint16
}

// UV returns the i'th coordinate, or zero if there is none.
func (v *Vertex) UV(i uint8) UV {
	if int(i) < len(v.UVs) {
		return v.UVs[i]
	}
	return UV{}
}

// PolygonMode says how a polygon is textured.
type PolygonMode uint8

// The bits of a PolygonMode.
const (
	WrapFront  PolygonMode = 1 << iota // the texture repeats; otherwise it is clamped
	WrapBack                           // the same, for TwoSurfaces
	NoFrontUVs                         // encoding sets this if FrontUVs is empty
	NoBackUVs                          // the same, for TwoSurfaces
)

// Sides says which sides of a polygon are drawn.
type Sides uint32

// The values of Sides.
const (
	OneSided    Sides = iota
	TwoSided          // the back has the front's surface and UVs
	TwoSurfaces       // the back has its own
)

// Polygon is a convex fan of vertices, anticlockwise from the front.
type Polygon struct {
	Vertices []uint16 // indices into Shape.Vertices
	// FrontUVs and BackUVs have an item for each vertex, to pass to Vertex.UV, or
	// are empty. For TwoSided, decoding fills in the back from the front.
	FrontUVs, BackUVs []uint8
	Sides             Sides
	// FrontSurface and BackSurface index the surfaces of the GfxObj or the EnvCell.
	// They are not checked, and are -1 or garbage on a side that is not drawn.
	FrontSurface, BackSurface int16
	Key                       uint16 // as Vertex.Key
	Mode                      PolygonMode
}

// Shape is the geometry of a GfxObj or of a room: polygons to draw and polygons to
// collide with, over the same vertices. Either set may be missing.
type Shape struct {
	Vertices        []Vertex
	Polygons        []Polygon
	DrawingBSP      BSP // over Polygons
	PhysicsPolygons []Polygon
	PhysicsBSP      BSP // over PhysicsPolygons
}

type vertexHeader struct {
	key, uvs         uint16
	position, normal geom.Vec3
}

type polygonHeader struct {
	key         uint16
	corners     uint8
	mode        PolygonMode
	sides       Sides
	front, back int16
}

// keys turns the numbers by which a file refers to the items of a list into indices.
type keys struct {
	count  int
	sparse map[uint16]uint16 // nil where the two are the same, as in all retail files
}

func keysOf[T any](c *codec, items []T, key func(*T) uint16) keys {
	k := keys{count: len(items)}
	if len(items) > 1<<16 {
		c.failf("%d vertices or polygons are more than 16 bits can number", len(items))
	}
	positional := true
	for i := range items {
		positional = positional && int(key(&items[i])) == i
	}
	if positional || c.writing || c.err != nil {
		return k
	}
	k.sparse = make(map[uint16]uint16, len(items))
	for i := range items {
		k.sparse[key(&items[i])] = uint16(i)
	}
	if len(k.sparse) < len(items) {
		k.sparse = nil // keys that repeat mean nothing; the game itself goes by position
	}
	return k
}

func (k keys) index(key uint16) (uint16, bool) {
	if k.sparse == nil {
		return key, int(key) < k.count
	}
	i, ok := k.sparse[key]
	return i, ok
}

// references is a list of n of the items that k numbers.
func (c *codec) references(list *[]uint16, n int, k keys, what string) {
	pooled(c, &c.shorts, list, n)
	for i, key := range *list {
		index, ok := k.index(key)
		if !ok {
			c.failf("there is no %s %d among %d", what, key, k.count)
			return
		}
		set(c, &(*list)[i], index)
	}
}

func (c *codec) vertexForm() {
	if form := value(c, uint32(1)); form != 1 {
		c.failf("the vertices are of type %d, not 1", form)
	}
}

func (c *codec) vertices(vertices *[]Vertex) keys {
	c.vertexForm()
	index := uint16(0)
	for v := range eachCounted(c, vertices, int(unsafe.Sizeof(vertexHeader{}))) {
		h := vertexHeader{index, uint16(len(v.UVs)), v.Position, v.Normal}
		field(c, &h)
		if !c.writing {
			v.Key, v.Position, v.Normal = h.key, h.position, h.normal
		}
		pooled(c, &c.uvs, &v.UVs, int(h.uvs))
		index++
	}
	return keysOf(c, *vertices, func(v *Vertex) uint16 { return v.Key })
}

func (c *codec) polygons(polygons *[]Polygon, n int, vertices keys) keys {
	index := uint16(0)
	for p := range each(c, polygons, n, int(unsafe.Sizeof(polygonHeader{}))) {
		h := polygonHeader{index, uint8(len(p.Vertices)), p.Mode, p.Sides, p.FrontSurface, p.BackSurface}
		if c.writing {
			h.mode |= PolygonMode(bit(uint32(NoFrontUVs), len(p.FrontUVs) == 0))
			h.mode |= PolygonMode(bit(uint32(NoBackUVs), p.Sides == TwoSurfaces && len(p.BackUVs) == 0))
			if p.Sides == TwoSided {
				h.back = -1
			}
		}
		field(c, &h)
		if !c.writing {
			p.Key, p.Mode, p.Sides, p.FrontSurface, p.BackSurface = h.key, h.mode, h.sides, h.front, h.back
		}
		c.references(&p.Vertices, int(h.corners), vertices, "vertex")
		if h.mode&NoFrontUVs == 0 {
			array(c, &p.FrontUVs, int(h.corners))
		}
		if h.sides == TwoSurfaces && h.mode&NoBackUVs == 0 {
			array(c, &p.BackUVs, int(h.corners))
		}
		if h.sides == TwoSided && !c.writing {
			p.BackSurface, p.BackUVs = p.FrontSurface, p.FrontUVs
		}
		index++
	}
	return keysOf(c, *polygons, func(p *Polygon) uint16 { return p.Key })
}
