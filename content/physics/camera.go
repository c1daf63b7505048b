package physics

import (
	"acdream/content/geom"
	"acdream/content/place"
)

const longestSweep = 200 // metres

// Eye returns where a camera goes that wants to be at offset from a pivot, which
// is height metres above the body's feet. The camera is a ball that travels from
// the body through the pivot, and stops short of the first thing in its way other
// than a creature. The position has the right cell, and the body's rotation.
func (s *Space) Eye(b *Body, height float32, offset geom.Vec3, radius float32) place.Position {
	size := b.Size.usable()
	ball := b.Position
	if !sane(b.Frame) || !geom.Finite(height+offset.Len()+radius) {
		return ball
	}
	// The ball starts on the point that decides the body's cell.
	radius = clamp(radius, 0.05, size.Radius)
	ball.Origin.Z += size.Radius - radius
	for _, way := range [...]geom.Vec3{{Z: height - size.Radius}, offset} {
		ball = s.sweep(b, ball, way, radius)
	}
	ball.Origin.Z += radius
	return ball
}

// sweep moves a ball, whose origin is its lowest point, as far along way as it goes.
func (s *Space) sweep(b *Body, ball place.Position, way geom.Vec3, radius float32) place.Position {
	direction := way.Unit()
	for left := min(way.Len(), longestSweep); left > 0; left -= radius {
		from := capsule{ball.Origin, radius, 2 * radius}
		area := from.bounds().grow(radius + tolerance)
		if !s.near.gather(ball.Cell, query{core: area, wide: area, self: b.Self, objects: true, afloat: true}) {
			ball.Origin = ball.Origin.Add(direction.Scale(left))
			return s.locate(ball, radius)
		}
		// A wader's camera starts under the water, but does not go back into it.
		if top, _, ok := s.near.terrain(from); ok && top-from.feet.Z > tolerance {
			s.near.query.afloat = false
		}
		to, whole := s.near.advance(from, direction.Scale(min(left, radius)))
		if at, ok := s.near.position(to, ball.Rotation); ok {
			ball = at
		}
		if !whole {
			break
		}
	}
	return ball
}

// advance moves a capsule straight ahead, and reports whether it got all the way.
func (n *surroundings) advance(from capsule, way geom.Vec3) (capsule, bool) {
	open := func(to capsule) bool {
		_, hit := n.deepest(to, &from)
		return !hit && n.passable(from, to)
	}
	if to := from.at(from.feet.Add(way)); open(to) {
		return to, true
	}
	// Halving finds the stop to within a millimetre or so, and so the camera glides.
	best := from
	for range 8 {
		way = way.Scale(0.5)
		if to := best.at(best.feet.Add(way)); open(to) {
			best = to
		}
	}
	return best, false
}
