// Package way finds a way for a walker by trying its steps in the physics. So it needs no
// prepared mesh, and knows of stairs, slopes, doorways and water whatever a walker finds of them.
package way

import (
	"container/heap"
	"slices"

	"acdream/content/geom"
	"acdream/content/physics"
	"acdream/content/place"
)

const (
	// maxTries bounds a search. It is about a square of 300 m.
	maxTries = 100_000
	greed    = 2 // by which what is left counts for more than what has been gone
	speed    = 4 // metres a second at which steps are tried
	storey   = 1.5
	shunned  = 2 // metres
)

// Goal is where a search leads.
type Goal struct {
	At     place.Position
	Within float32 // metres, on the level
	// AnyHeight is for ground that has yet to load.
	AnyHeight bool
}

// Reached reports whether a walker is there.
func (g Goal) Reached(at place.Position) bool {
	way := g.from(at)
	return geom.V(way.X, way.Y, 0).Len() <= g.Within && geom.Abs(way.Z) <= storey
}

func (g Goal) from(at place.Position) geom.Vec3 {
	way := g.At.In(at.Cell.Landblock()).Origin.Sub(at.Origin)
	if g.AnyHeight {
		way.Z = 0
	}
	return way
}

// Search is A* over a lattice, of which a step is tried only when its turn comes. It is plain data, and goes on a little at a time.
type Search struct {
	Goal Goal
	// Shun lists places to keep away from, such as portals.
	Shun []place.Position
	// Way is the places to walk to in turn, once the search is over. It is empty if there is none.
	// It ends short of the goal if it comes to the end of what is loaded.
	Way []place.Position

	walker physics.Body
	pitch  float32
	nodes  []node
	open   steps
	seen   map[spot]bool
	tries  int
	trail  []place.Position // what has been found, and has yet to be straightened
}

type node struct {
	at     place.Position
	parent int32
	gone   float32
}

// spot is a point of the lattice, from the walker's landblock.
type spot struct{ x, y, z int32 }

type step struct {
	score float32
	from  int32
	way   uint8
}

var directions = [...]spot{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}}

// Start begins a search. pitch is the lattice's, in metres.
func (s *Search) Start(walker physics.Body, pitch float32) {
	s.walker, s.pitch, s.seen = walker, pitch, map[spot]bool{}
	s.nodes, s.open, s.trail, s.Way, s.tries = nil, nil, nil, nil, 0
	s.add(node{at: walker.Position, parent: -1})
}

// Enclosed reports whether a search has failed because all that can be reached has been.
func (s *Search) Enclosed() bool { return len(s.open) == 0 }

// Advance tries about that many metres of walking, and reports whether the search is over.
func (s *Search) Advance(space *physics.Space, metres int) bool {
	for metres > 0 {
		switch {
		case len(s.trail) == 1:
			return true
		case len(s.trail) > 1:
			metres -= s.straighten(space)
		case len(s.open) == 0 || s.tries >= maxTries:
			return true
		default:
			next, _ := heap.Pop(&s.open).(step)
			metres -= s.try(space, next)
		}
	}
	return false
}

func (s *Search) spotOf(at place.Position) spot {
	p := at.In(s.walker.Cell.Landblock()).Origin
	round := func(v, pitch float32) int32 { return int32(geom.Floor(float32(v/pitch) + 0.5)) }
	return spot{round(p.X, s.pitch), round(p.Y, s.pitch), round(p.Z, storey)}
}

// aim returns where a step is meant to end, if the ground is level.
func (s *Search) aim(from place.Position, way uint8) place.Position {
	at, d := s.spotOf(from), directions[way]
	aim := from.In(s.walker.Cell.Landblock())
	aim.Origin.X, aim.Origin.Y = float32(float32(at.x+d.x)*s.pitch), float32(float32(at.y+d.y)*s.pitch)
	return place.Position{Cell: s.walker.Cell, Frame: aim}
}

func (s *Search) add(n node) {
	s.seen[s.spotOf(n.at)] = true
	s.nodes = append(s.nodes, n)
	for way := range uint8(len(directions)) {
		if aim := s.aim(n.at, way); !s.seen[s.spotOf(aim)] {
			heap.Push(&s.open, step{n.gone + between(n.at, aim).Len() + float32(greed*s.Goal.from(aim).Len()), int32(len(s.nodes) - 1), way})
		}
	}
}

func between(from, to place.Position) geom.Vec3 {
	return to.In(from.Cell.Landblock()).Origin.Sub(from.Origin)
}

// try returns its cost in metres.
func (s *Search) try(space *physics.Space, next step) int {
	from := s.nodes[next.from]
	aim := s.aim(from.at, next.way)
	if s.seen[s.spotOf(aim)] {
		return 0
	}
	s.tries++
	ahead := place.Outdoors(aim.Cell.Landblock(), geom.At(aim.Origin.Add(between(from.at, aim).Scale(2)))).Cell.Landblock()
	if !from.at.Cell.Interior() && !space.Has(ahead) && !space.Has(s.Goal.At.Cell.Landblock()) && from.at.Cell.Landblock() != s.walker.Cell.Landblock() {
		s.finish(next.from)
		return 1
	}
	if at, ok := s.walk(space, from.at, aim); ok && !s.seen[s.spotOf(at)] {
		s.add(node{at, next.from, from.gone + between(from.at, at).Len()})
		if s.Goal.Reached(at) {
			s.finish(int32(len(s.nodes) - 1))
		}
	}
	return 1
}

// walk goes straight for a place, and returns where that ends.
func (s *Search) walk(space *physics.Space, from, to place.Position) (place.Position, bool) {
	b := s.walker
	b.Position, b.OnGround = from, true
	for range 3 { // a slope shortens a stride
		way := between(b.Position, to)
		way.Z = 0
		if way.Len() < 0.1 {
			break
		}
		space.Step(&b, way.Unit().Scale(speed), 0, way.Len()/speed)
	}
	return b.Position, b.OnGround && !slices.ContainsFunc(s.Shun, func(p place.Position) bool {
		d := between(b.Position, p).Len()
		return d < shunned && d < between(from, p).Len()
	})
}

func (s *Search) finish(last int32) {
	for ; last >= 0; last = s.nodes[last].parent {
		s.trail = append(s.trail, s.nodes[last].at)
	}
	slices.Reverse(s.trail)
}

// straighten moves the trail's next corner to the Way, and returns what that has cost.
func (s *Search) straighten(space *physics.Space) (metres int) {
	to := 1
	for _, far := range [...]int{12, 6, 3} {
		far = min(far, len(s.trail)-1)
		metres += far
		if far > 1 && s.clear(space, s.trail[0], s.trail[far]) {
			to = far
			break
		}
	}
	s.trail = s.trail[to:]
	s.Way = append(s.Way, s.trail[0])
	return metres
}

// clear reports whether a straight line can be walked with nothing brushed.
func (s *Search) clear(space *physics.Space, from, to place.Position) bool {
	way, at := between(from, to), from
	parts := int(way.Len()) + 1
	for i := 1; i <= parts; i++ {
		aim := from
		aim.Origin = aim.Origin.Add(way.Scale(float32(i) / float32(parts)))
		reached, ok := s.walk(space, at, aim)
		if miss := between(reached, aim); !ok || geom.V(miss.X, miss.Y, 0).Len() > 0.15 {
			return false
		}
		at = reached
	}
	return geom.Abs(between(at, to).Z) < 0.3
}

// steps is a heap.
type steps []step

func (q *steps) Len() int           { return len(*q) }
func (q *steps) Less(i, j int) bool { return (*q)[i].score < (*q)[j].score }
func (q *steps) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }

func (q *steps) Push(v any) {
	next, _ := v.(step)
	*q = append(*q, next)
}

func (q *steps) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
