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
	offsets  arena[uint32]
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

// rest returns an empty list with all the room that is left, to append to and then claim.
func (a *arena[T]) rest() []T { return a.all[a.used:a.used] }

// claim takes a list that began as rest. If it has outgrown the arena, a larger one follows.
func (a *arena[T]) claim(list []T) []T {
	a.used += len(list)
	if a.used > len(a.all) {
		a.all, a.used = make([]T, 2*a.used), 0
	}
	return slices.Clip(list)
}

// Environment is ReadEnvironment.
func (s *Scratch) Environment(src Source, which id.Environment) (*Environment, error) {
	return loadAssetIn[Environment](s, src, KindEnvironment, which.Record())
}

// RenderSurface is ReadRenderSurface.
func (s *Scratch) RenderSurface(src Source, which id.RenderSurface) (*RenderSurface, error) {
	return loadAssetIn[RenderSurface](s, src, KindRenderSurface, which.Record())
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
	s.offsets.used, s.vertices.used, s.polygons.used, s.nodes.used = 0, 0, 0, 0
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
