package physics

import "acdream/content/geom"

// solid is a Shape in its place.
type solid struct {
	shape  *Shape
	frame  geom.Frame
	scale  float32
	bounds box
	shell  bool // the outside of a building
	key    staticKey
}

func newSolid(shape *Shape, frame geom.Frame, scale float32) solid {
	frame.Rotation = frame.Rotation.Unit()
	s := solid{shape: shape, frame: frame, scale: scale, bounds: noBox}
	if b := shape.index.bounds(); b != noBox {
		s.bounds = b.scale(scale).placed(frame)
	}
	for _, b := range shape.cylinders {
		s.bounds = s.bounds.join(s.placeCylinder(b).bounds())
	}
	return s
}

func (s *solid) place(t triangle) triangle {
	for i, corner := range t.corners {
		t.corners[i] = s.frame.Apply(corner.Scale(s.scale))
	}
	t.normal = s.frame.Rotation.Rotate(t.normal)
	return t
}

func (s *solid) placeCylinder(b roundedCylinder) roundedCylinder {
	sizes := geom.V(b.radius, b.height, b.round).Scale(s.scale)
	return roundedCylinder{s.frame.Apply(b.base.Scale(s.scale)), sizes.X, sizes.Y, sizes.Z}
}

// appendObstacles adds the pieces of the solid that may be within area. A body
// that is leaving the solid starts within it.
func (s *solid) appendObstacles(obstacles []obstacle, area box, leaving bool) []obstacle {
	for _, b := range s.shape.cylinders {
		b = s.placeCylinder(b)
		if b.bounds().overlaps(area) {
			obstacles = append(obstacles, obstacle{kind: cylinderKind, cylinder: b})
		}
	}
	local := area.shift(s.frame.Origin.Neg()).placed(geom.Frame{Rotation: s.frame.Rotation.Inverse()}).scale(1 / s.scale)
	for i := range s.shape.index.within(local) {
		obstacles = append(obstacles, obstacle{kind: faceKind, face: s.place(s.shape.triangles[i]), leaving: leaving})
	}
	return obstacles
}

// contains reports whether a point is within the solid's polygons.
func (s *solid) contains(p geom.Vec3) bool {
	p = s.frame.Local(p).Scale(1 / s.scale)
	for i := range s.shape.interiors {
		if s.shape.interiors[i].contains(p) {
			return true
		}
	}
	return false
}
