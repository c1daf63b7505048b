package record

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"acdream/content/id"
)

// Solid returns what a GfxObj collides with, in memory of its own. Its polygons
// have only their vertices, and those only their positions. What is only drawn is
// most of the record, and is neither decoded nor checked: that is left to the bake.
func (s *Scratch) Solid(src Source, which id.GfxObj) (*Shape, error) {
	r, err := loadAssetIn[solid](s, src, KindGfxObj, which.Record())
	if err != nil {
		return nil, err
	}
	return r.shape, nil
}

// solid is the front of a GfxObj, up to the end of its physics. It is only ever read.
type solid struct {
	GfxObj
	shape *Shape
}

func (r *solid) layout(c *codec) {
	r.shape = &Shape{}
	if r.layoutHead(c)&hasPhysics != 0 {
		offsets, vertices := c.skimVertices()
		r.layoutPhysics(c, vertices)
		if c.err == nil {
			r.keep(c.data, offsets)
		}
	}
	c.at = len(c.data)
}

// skimVertices passes over a list of vertices, and returns where each begins.
func (c *codec) skimVertices() ([]uint32, keys) {
	const header, uv = int(unsafe.Sizeof(vertexHeader{})), int(unsafe.Sizeof(UV{}))
	c.vertexForm()
	n := count[uint32](c, 0)
	if !c.expect(0, n, header) {
		return nil, keys{}
	}
	var offsets []uint32
	if c.scratch != nil {
		offsets = c.scratch.offsets.take(n)
	} else {
		offsets = make([]uint32, n)
	}
	for i := range offsets {
		size := header
		if size <= c.left() {
			size += uv * int(binary.LittleEndian.Uint16(c.data[c.at+int(unsafe.Offsetof(vertexHeader{}.uvs)):]))
		}
		if size > c.left() {
			c.failf("the record ends within vertex %d", i)
			return nil, keys{}
		}
		offsets[i], c.at = uint32(c.at), c.at+size
	}
	return offsets, keysOf(c, offsets, func(at *uint32) uint16 { return binary.LittleEndian.Uint16(c.data[*at:]) })
}

// keep copies the physics into shape, with the vertices that it uses.
func (r *solid) keep(data []byte, offsets []uint32) {
	own := r.shape
	own.PhysicsPolygons, own.PhysicsBSP = make([]Polygon, len(r.PhysicsPolygons)), slices.Clone(r.PhysicsBSP)
	lists := 0
	for i := range r.PhysicsPolygons {
		lists += len(r.PhysicsPolygons[i].Vertices)
	}
	for i := range r.PhysicsBSP {
		lists += len(r.PhysicsBSP[i].Polygons)
	}
	pool := make([]uint16, 0, lists)
	clone := func(list []uint16) []uint16 {
		pool = append(pool, list...)
		return pool[len(pool)-len(list) : len(pool) : len(pool)]
	}
	moved, used := make([]int32, len(offsets)), int32(0) // each vertex's new index, plus one
	for i := range r.PhysicsPolygons {
		corners := clone(r.PhysicsPolygons[i].Vertices)
		for j, vertex := range corners {
			if moved[vertex] == 0 {
				used++
				moved[vertex] = used
			}
			corners[j] = uint16(moved[vertex] - 1)
		}
		own.PhysicsPolygons[i].Vertices = corners
	}
	own.Vertices = make([]Vertex, used)
	for i, to := range moved {
		if to > 0 {
			position := data[uintptr(offsets[i])+unsafe.Offsetof(vertexHeader{}.position):]
			copy(bytesOf(&own.Vertices[to-1].Position, 1), position)
		}
	}
	for i := range own.PhysicsBSP {
		own.PhysicsBSP[i].Polygons = clone(own.PhysicsBSP[i].Polygons)
	}
}
