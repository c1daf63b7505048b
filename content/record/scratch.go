package record

import (
	"slices"

	"acdream/content/dat"
	"acdream/content/id"
)

// maxScratch is the largest record whose memory is kept for the next.
const maxScratch = 2 << 20

// Scratch decodes records into memory that it uses again, for a caller that keeps
// little of each. What it returns is good until its next call. It belongs to one
// goroutine, and the zero Scratch is ready.
type Scratch struct {
	data     []byte
	shorts   []uint16
	uvs      []UV
	vertices arena[Vertex]
	polygons arena[Polygon]
	nodes    arena[BSPNode]
}

// arena hands out pieces of one slice, with whatever they held before.
type arena[T any] struct {
	all  []T
	used int
}

func (a *arena[T]) take(n int) []T {
	if a.used+n > len(a.all) {
		a.all, a.used = make([]T, max(n, 2*len(a.all))), 0
	}
	a.used += n
	return a.all[a.used-n : a.used : a.used]
}

// GfxObj is ReadGfxObj.
func (s *Scratch) GfxObj(src Source, which id.GfxObj) (*GfxObj, error) {
	return loadAssetIn[GfxObj](s, src, KindGfxObj, which.Record())
}

// Environment is ReadEnvironment.
func (s *Scratch) Environment(src Source, which id.Environment) (*Environment, error) {
	return loadAssetIn[Environment](s, src, KindEnvironment, which.Record())
}

// readAsset is src.ReadAsset for a nil Scratch.
func (s *Scratch) readAsset(src Source, which id.Record) (dat.Record, error) {
	set, ok := src.(*dat.Set)
	if s == nil || !ok {
		return src.ReadAsset(which)
	}
	return s.keep(set.ReadAssetInto(s.data, which))
}

func (s *Scratch) keep(stored dat.Record, err error) (dat.Record, error) {
	if size := cap(stored.Data); size > cap(s.data) && size <= maxScratch {
		s.data = stored.Data
	}
	return stored, err
}

// codec returns one that reads data. With a nil Scratch, it allocates what it reads.
func (s *Scratch) codec(data []byte) codec {
	if s == nil || len(data) > maxScratch {
		return codec{data: data}
	}
	s.vertices.used, s.polygons.used, s.nodes.used = 0, 0, 0
	// No record holds more of them than fit in its bytes.
	s.shorts, s.uvs = slices.Grow(s.shorts, len(data)/2), slices.Grow(s.uvs, len(data)/8)
	return codec{data: data, scratch: s, shorts: s.shorts[:cap(s.shorts)], uvs: s.uvs[:cap(s.uvs)]}
}

// zeroed returns a new list of n items.
func zeroed[T any](s *Scratch, n int) []T {
	if s != nil {
		for _, candidate := range [...]any{&s.vertices, &s.polygons} {
			if a, ok := candidate.(*arena[T]); ok {
				items := a.take(n)
				clear(items)
				return items
			}
		}
	}
	return make([]T, n)
}

// Physics returns a copy of what a shape collides with, which shares no memory
// with it. Its polygons have only their vertices, and those only their positions.
func (s *Shape) Physics() *Shape {
	own := &Shape{PhysicsPolygons: make([]Polygon, len(s.PhysicsPolygons)), PhysicsBSP: slices.Clone(s.PhysicsBSP)}
	lists := 0
	for i := range s.PhysicsPolygons {
		lists += len(s.PhysicsPolygons[i].Vertices)
	}
	for i := range s.PhysicsBSP {
		lists += len(s.PhysicsBSP[i].Polygons)
	}
	pool := make([]uint16, 0, lists)
	clone := func(list []uint16) []uint16 {
		pool = append(pool, list...)
		return pool[len(pool)-len(list) : len(pool) : len(pool)]
	}
	moved, used := make([]int32, len(s.Vertices)), int32(0) // each vertex's new index, plus one
	for i := range s.PhysicsPolygons {
		corners := clone(s.PhysicsPolygons[i].Vertices)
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
			own.Vertices[to-1].Position = s.Vertices[i].Position
		}
	}
	for i := range own.PhysicsBSP {
		own.PhysicsBSP[i].Polygons = clone(own.PhysicsBSP[i].Polygons)
	}
	return own
}
