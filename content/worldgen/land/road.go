package land

import (
	"container/heap"

	"acdream/content/geom"
	"acdream/content/worldgen/noise"
)

// Pave lays a straight road between two vertices in one row or column.
func (m *Map) Pave(from, to geom.Vec3) {
	steps := int(to.Sub(from).Len()/spacing + 0.5)
	for i := range steps + 1 {
		m.vertices[m.nearest(from.Lerp(to, float32(i)/float32(max(1, steps))))].road = true
	}
}

// Road lays the road between two points that climbs least, and keeps off water
// and tended land. It reports whether there is a way.
func (m *Map) Road(from, to geom.Vec3) bool {
	start, goal := m.nearest(from), m.nearest(to)
	goalX, goalY := m.metres(goal)
	type visit struct {
		cost     float32
		previous int
	}
	seen := map[int]visit{start: {}}
	for open := (&frontier{{start, 0}}); open.Len() > 0; {
		here := (*open)[0].vertex
		heap.Pop(open)
		if here == goal {
			for ; here != start; here = seen[here].previous {
				m.vertices[here].road = true
			}
			return true
		}
		for i := range 9 {
			dx, dy := i/3-1, i%3-1
			next := m.index(here/m.side+dx, here%m.side+dy)
			v := m.vertices[next]
			if next == here || next != goal && (v.inland < 30 || v.tended) {
				continue
			}
			x, y := m.metres(next)
			run := float32(spacing * noise.Hypot(float32(dx), float32(dy)))
			grade := (v.height - m.vertices[here].height) / run
			cost := seen[here].cost + float32(run*(1.4+float32(40*grade*grade)+float32(0.4*m.seed.Fork(4).Fractal(x, y, 150, 1))))
			if old, ok := seen[next]; !ok || cost < old.cost {
				seen[next] = visit{cost, here}
				heap.Push(open, pathEnd{next, cost + noise.Hypot(x-goalX, y-goalY)})
			}
		}
	}
	return false
}

type pathEnd struct {
	vertex   int
	estimate float32
}

// frontier is a heap of leads, the most promising first.
type frontier []pathEnd

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].estimate < f[j].estimate }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }

func (f *frontier) Push(x any) {
	if l, ok := x.(pathEnd); ok {
		*f = append(*f, l)
	}
}

func (f *frontier) Pop() any {
	*f = (*f)[:len(*f)-1]
	return nil
}
