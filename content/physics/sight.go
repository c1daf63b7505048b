package physics

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
)

// sightStride is how much of a line of sight is looked at at once, in metres.
const sightStride = 2

// Sees reports whether no polygon and no hill lies between an eye and a point of an
// object. The point is given in the eye's landblock. Trunks, posts and creatures are too
// thin to hide anything, and so is whatever is not loaded.
func (s *Space) Sees(eye place.Position, point geom.Vec3, of id.Object) bool {
	way := point.Sub(eye.Origin)
	if !sane(eye.Frame) || !(way.Len() <= longestSweep) {
		return false
	}
	direction := way.Unit()
	for left := way.Len(); left > 0; left -= sightStride {
		from, to := capsule{feet: eye.Origin}, capsule{feet: eye.Origin.Add(direction.Scale(min(left, sightStride)))}
		area := boxAround(from.feet, to.feet).grow(tolerance)
		if !s.near.gather(eye.Cell, query{core: area, wide: area, self: of, objects: true}) {
			return true
		}
		next, hasCell := s.near.position(to, eye.Rotation)
		if !hasCell || s.near.blocksSight(from, to) {
			return false
		}
		eye = next
	}
	return true
}

// blocksSight reports whether a stride of a line of sight goes through a polygon, or ends under the ground.
func (n *surroundings) blocksSight(from, to capsule) bool {
	for i := range n.obstacles {
		if o := &n.obstacles[i]; o.kind == faceKind && (o.face.crossed(from.feet, to.feet) || o.face.crossed(to.feet, from.feet)) {
			return true
		}
	}
	height, _, outdoors := n.terrain(to)
	return outdoors && to.feet.Z < height
}
