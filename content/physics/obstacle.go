package physics

import "acdream/content/geom"

// capsule is the volume of a body: upright, with round ends.
type capsule struct {
	feet           geom.Vec3
	radius, height float32
}

// low returns the centre of the lower end. As on a server, it decides the cell.
func (c capsule) low() geom.Vec3 { return raised(c.feet, c.radius) }

func (c capsule) high() geom.Vec3 { return raised(c.feet, c.height-c.radius) }

func (c capsule) at(feet geom.Vec3) capsule { return capsule{feet, c.radius, c.height} }

func (c capsule) bounds() box { return box{c.low(), c.high()}.grow(c.radius) }

// contact is how deep a capsule is in something, and the way out. The normal is
// zero where no way is better than another.
type contact struct {
	normal geom.Vec3
	depth  float32
}

// support is where a capsule would stand on something: the height of its feet, and
// that of the spot which it touches. On an edge the spot is above the feet.
type support struct{ feet, touch float32 }

// roundedCylinder is an upright cylinder with rounded edges: every point within round of
// the cylinder. With no rounding it is a Setup's cylinder, and with nothing but
// rounding a Setup's sphere.
type roundedCylinder struct {
	base                  geom.Vec3
	radius, height, round float32
}

func (b roundedCylinder) bounds() box {
	side := geom.V(b.radius, b.radius, 0)
	return box{b.base.Sub(side), raised(b.base.Add(side), b.height)}.grow(b.round)
}

type obstacleKind uint8

const (
	faceKind obstacleKind = iota
	cylinderKind
	fenceKind // a square of land that may not be entered
	roomKind  // a cell that may not be
)

// obstacle is one simple solid near a body, in the space of the body's landblock.
type obstacle struct {
	kind     obstacleKind
	face     triangle
	cylinder roundedCylinder
	fence    box
	room     reachedCell
	barrier  bool // it is a house's
	leaving  bool // the body is within the face's solid, and so may pass it from behind
}

// touch returns the capsule's contact with the obstacle. Its depth is not
// positive if they are apart.
func (o *obstacle) touch(c capsule) contact {
	low, high := c.low(), c.high()
	switch o.kind {
	case faceKind:
		gap, near := o.face.gap(low, high, c.radius)
		if !near {
			return contact{}
		}
		return contact{gap.Unit(), c.radius - gap.Len()}
	case cylinderKind:
		b := o.cylinder
		out := flat(low.Sub(b.base))
		beside := out.Len() - b.radius
		above := max(0, low.Z-(b.base.Z+b.height)) + min(0, high.Z-b.base.Z)
		if above == 0 {
			return contact{out.Unit(), c.radius + b.round - beside}
		}
		gap := raised(out.Unit().Scale(max(0, beside)), above)
		return contact{gap.Unit(), c.radius + b.round - gap.Len()}
	case roomKind:
		return o.room.touch(low, c.radius)
	default:
		gap := flat(low.Sub(o.fence.nearest(low)))
		return contact{gap.Unit(), c.radius - gap.Len()}
	}
}

// letsOut reports whether the obstacle is a face that a capsule may pass from
// behind, because it starts in the face or in its solid. Any other stops it from both sides.
func (o *obstacle) letsOut(start capsule) bool {
	return o.kind == faceKind && o.face.ahead(start.low()) <= 0 && (o.leaving || o.touch(start).depth > 2*tolerance)
}

// rest returns where the capsule would stand if it were lowered onto the
// obstacle, unless it would miss or slide off. A ball whose top is below
// stepTop can be walked over, however steep its sides.
func (o *obstacle) rest(c capsule, stepTop float32) (support, bool) {
	switch o.kind {
	case faceKind:
		if o.face.normal.Z >= walkable {
			return o.face.rest(c.feet, c.radius)
		}
	case cylinderKind:
		b := o.cylinder
		reach, top := c.radius+b.round, b.base.Z+b.height
		beside := max(0, flat(c.feet.Sub(b.base)).Len()-b.radius)
		if beside >= reach {
			break
		}
		rise := geom.Sqrt(square(reach) - square(beside))
		if b.round == 0 || rise/reach >= walkable || top+b.round <= min(stepTop, b.base.Z+c.radius) {
			return support{feet: top + rise - c.radius, touch: top + rise*b.round/reach}, true
		}
	}
	return support{}, false
}
