package physics

import (
	"math"

	"acdream/content/geom"
)

// triangle is a piece of a physics polygon. Its corners run anticlockwise seen
// from the front, the only side that can be stood on.
type triangle struct {
	corners [3]geom.Vec3
	normal  geom.Vec3
}

// appendFan cuts a convex polygon into triangles, leaving out those with no area.
func appendFan(triangles []triangle, polygon []geom.Vec3) []triangle {
	for i := 2; i < len(polygon); i++ {
		a, b, c := polygon[0], polygon[i-1], polygon[i]
		cross := b.Sub(a).Cross(c.Sub(a))
		if size := cross.Len(); size > 1e-7 && geom.Finite(size) {
			triangles = append(triangles, triangle{[3]geom.Vec3{a, b, c}, cross.Unit()})
		}
	}
	return triangles
}

// ahead returns how far p lies in front of the triangle's plane.
func (t *triangle) ahead(p geom.Vec3) float32 { return t.normal.Dot(p.Sub(t.corners[0])) }

// covers reports whether p lies straight before, on or behind the triangle.
func (t *triangle) covers(p geom.Vec3) bool {
	a := t.corners[2]
	for _, b := range t.corners {
		if b.Sub(a).Cross(p.Sub(a)).Dot(t.normal) < 0 {
			return false
		}
		a = b
	}
	return true
}

func (t *triangle) centre() geom.Vec3 {
	return t.corners[0].Lerp(t.corners[1], 0.5).Lerp(t.corners[2], 1.0/3)
}

// under returns the point of the triangle's plane that is straight below or above p.
func (t *triangle) under(p geom.Vec3) geom.Vec3 { return raised(p, -t.ahead(p)/t.normal.Z) }

// nearestFromAbove returns the point of the triangle that is nearest to p on the map.
func (t *triangle) nearestFromAbove(p geom.Vec3) geom.Vec3 {
	if spot := t.under(p); t.covers(spot) {
		return spot
	}
	var nearest geom.Vec3
	least, a := float32(math.MaxFloat32), t.corners[2]
	for _, b := range t.corners {
		spot := a.Lerp(b, along(flat(b.Sub(a)), flat(p.Sub(a))))
		if way := flat(spot.Sub(p)); way.Dot(way) < least {
			nearest, least = spot, way.Dot(way)
		}
		a = b
	}
	return nearest
}

// crossed reports whether the way from one point to another goes through the
// triangle from its front.
func (t *triangle) crossed(from, to geom.Vec3) bool {
	before, after := t.ahead(from), t.ahead(to)
	return before > 0 && after <= 0 && t.covers(from.Lerp(to, before/(before-after)))
}

// gap returns the shortest way from the triangle to an upright segment, or false
// if its plane alone is farther than limit.
func (t *triangle) gap(low, high geom.Vec3, limit float32) (geom.Vec3, bool) {
	lowAhead, highAhead := t.ahead(low), t.ahead(high)
	if min(lowAhead, highAhead) > limit || max(lowAhead, highAhead) < -limit {
		return geom.Vec3{}, false
	}
	if t.crossed(low, high) || t.crossed(high, low) {
		return geom.Vec3{}, true
	}
	best, bestSquared := geom.Vec3{}, float32(math.MaxFloat32)
	consider := func(way geom.Vec3) {
		if squared := way.Dot(way); squared < bestSquared {
			best, bestSquared = way, squared
		}
	}
	if t.covers(low) {
		consider(t.normal.Scale(lowAhead))
	}
	if t.covers(high) {
		consider(t.normal.Scale(highAhead))
	}
	a := t.corners[2]
	for _, b := range t.corners {
		onEdge := a.Lerp(b, along(flat(b.Sub(a)), flat(low.Sub(a))))
		if z := clamp(onEdge.Z, low.Z, high.Z); z != onEdge.Z {
			onEdge = a.Lerp(b, along(b.Sub(a), geom.V(low.X, low.Y, z).Sub(a)))
		}
		consider(geom.V(low.X, low.Y, clamp(onEdge.Z, low.Z, high.Z)).Sub(onEdge))
		a = b
	}
	return best, true
}

// along returns the fraction of edge at which it comes closest to p. Both start
// at the same point.
func along(edge, p geom.Vec3) float32 {
	squared := edge.Dot(edge)
	if squared < 1e-12 {
		return 0
	}
	return clamp(edge.Dot(p)/squared, 0, 1)
}

// rest lowers a ball down the upright line through p until it touches the
// triangle, which faces upwards.
func (t *triangle) rest(p geom.Vec3, radius float32) (best support, found bool) {
	centre := raised(p, (radius-t.ahead(p))/t.normal.Z)
	if t.covers(centre) {
		return support{feet: centre.Z - radius, touch: centre.Z - float32(radius*t.normal.Z)}, true
	}
	a := t.corners[2]
	for _, b := range t.corners {
		if s, ok := restOnEdge(p, radius, a, b); ok && (!found || s.feet > best.feet) {
			best, found = s, true
		}
		a = b
	}
	return best, found
}

// restOnEdge works in the upright plane of the edge, which cuts a circle from the ball.
func restOnEdge(p geom.Vec3, radius float32, a, b geom.Vec3) (support, bool) {
	edge, toBall := b.Sub(a), flat(p.Sub(a))
	run := flat(edge).Len()
	if run < 1e-6 {
		return support{}, false
	}
	circleSquared := square(radius) - square(edge.Cross(toBall).Z/run)
	if circleSquared < 0 {
		return support{}, false
	}
	ballAt := edge.Dot(toBall) / run
	touchAt := clamp(ballAt+geom.Sqrt(circleSquared)*edge.Z/edge.Len(), 0, run)
	riseSquared := circleSquared - square(touchAt-ballAt)
	if riseSquared < 0 {
		return support{}, false
	}
	touch := geom.Lerp(a.Z, b.Z, touchAt/run)
	return support{feet: touch + geom.Sqrt(riseSquared) - radius, touch: touch}, true
}
