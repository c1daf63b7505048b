package physics

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/record"
	"acdream/content/rules"
)

// Shape is what one model collides with. The nil Shape is not solid, and has the
// size of a human.
type Shape struct {
	triangles []triangle
	index     tree // of triangles
	interiors []interior
	cylinders []roundedCylinder
	parts     []jointedPart // the same polygons again, for an Object with a Pose
	bounds    box
	reach     float32 // from the origin to the farthest corner of bounds
	size      Size
	extent    rules.Extent
}

// interior tells the inside of a part from the outside, which its faces alone do
// only for what is near them.
type interior struct {
	bsp    record.BSP
	frame  geom.Frame
	scale  geom.Vec3
	bounds box
}

// NewShape returns the shape of a GfxObj.
func NewShape(geometry *record.Shape) *Shape {
	s := &Shape{size: Human()}
	s.addPart(geometry, geom.At(geom.Vec3{}), cube(1))
	s.finish()
	return s
}

// NewSetupShape returns the shape of a Setup at rest, given the geometry of each
// part, which may be nil. As in the game, that is the parts' physics polygons if
// any part has a physics tree; else the cylinders; else the spheres.
func NewSetupShape(setup *record.Setup, parts []*record.Shape) *Shape {
	s := &Shape{size: sizeOf(setup), extent: rules.Extent{Radius: setup.Radius, Height: setup.Height}}
	pose := setup.RestPose()
	for i, part := range parts {
		if part != nil && i < len(pose) {
			s.addPart(part, pose[i], setup.Scale(i))
		}
	}
	switch {
	case len(s.interiors) > 0:
	case len(setup.Cylinders) > 0:
		for _, c := range setup.Cylinders {
			s.cylinders = append(s.cylinders, roundedCylinder{base: c.Base, radius: c.Radius, height: c.Height})
		}
	default:
		for _, ball := range setup.Spheres {
			s.cylinders = append(s.cylinders, roundedCylinder{base: ball.Center, round: ball.Radius})
		}
	}
	s.cylinders = slices.DeleteFunc(s.cylinders, func(b roundedCylinder) bool {
		return !(min(b.radius, b.height, b.round) >= 0 && b.base.Len()+b.radius+b.height+b.round < 1e6)
	})
	s.finish()
	return s
}

// sizeOf goes by the spheres, which are what the game moves a creature with. A
// Setup's own radius is for reach, and would not fit through a door.
func sizeOf(setup *record.Setup) Size {
	size := Size{Radius: Human().Radius, Height: setup.Height, StepUp: setup.StepUp, StepDown: setup.StepDown}
	switch {
	case len(setup.Spheres) > 0:
		size.Radius, size.Height = setup.Spheres[0].Radius, 0
		for _, ball := range setup.Spheres {
			size.Height = max(size.Height, ball.Center.Z+ball.Radius)
		}
	case len(setup.Cylinders) > 0:
		size.Radius, size.Height = setup.Cylinders[0].Radius, setup.Cylinders[0].Height
	default:
		return Human()
	}
	return size.usable()
}

// addPart takes the polygons that the physics tree lists. The game finds them
// only through the tree, so any others stop nothing.
func (s *Shape) addPart(part *record.Shape, frame geom.Frame, scale geom.Vec3) {
	if len(part.PhysicsBSP) == 0 {
		return
	}
	listed := make([]bool, len(part.PhysicsPolygons))
	for i := range part.PhysicsBSP {
		for _, polygon := range part.PhysicsBSP[i].Polygons {
			listed[polygon] = true
		}
	}
	frame.Rotation = frame.Rotation.Unit()
	bounds := noBox
	s.triangles = slices.Grow(s.triangles, 2*len(listed)) // most polygons have four corners
	var corners []geom.Vec3
	for i, polygon := range part.PhysicsPolygons {
		if !listed[i] {
			continue
		}
		corners = corners[:0]
		for _, vertex := range polygon.Vertices {
			corners = append(corners, frame.Apply(part.Vertices[vertex].Position.Mul(scale)))
		}
		if scale.X*scale.Y*scale.Z < 0 {
			slices.Reverse(corners)
		}
		s.triangles = appendFan(s.triangles, corners)
		bounds = bounds.join(boxAround(corners...))
	}
	s.interiors = append(s.interiors, interior{part.PhysicsBSP, frame, scale, bounds})
}

func (s *Shape) finish() {
	s.index = newTree(len(s.triangles), func(i int) box { return boxAround(s.triangles[i].corners[:]...) })
	s.bounds = s.index.bounds()
	for _, b := range s.cylinders {
		s.bounds = s.bounds.join(b.bounds())
		// A cylinder stays upright when its model tilts.
		s.reach = max(s.reach, b.base.Len()+b.radius+b.height+b.round)
	}
	if b := s.index.bounds(); b != noBox {
		s.reach = b.join(box{b.max.Neg(), b.min.Neg()}).max.Len()
	}
}

// Solid reports whether the shape stops anything.
func (s *Shape) Solid() bool { return s != nil && s.bounds != noBox }

// Size returns the size of a body with this shape, at some scale.
func (s *Shape) Size(scale float32) Size {
	size := Human()
	if s != nil {
		size = s.size
	}
	if !saneScale(scale) {
		return size
	}
	return Size{size.Radius * scale, size.Height * scale, size.StepUp * scale, size.StepDown * scale}
}

// contains reports whether a point in the model's space is in a solid leaf.
func (in *interior) contains(p geom.Vec3) bool {
	if !in.bounds.overlaps(box{p, p}) {
		return false
	}
	p = in.frame.Local(p)
	p = geom.V(p.X/in.scale.X, p.Y/in.scale.Y, p.Z/in.scale.Z)
	node := &in.bsp[0]
	for !node.IsLeaf() {
		child := node.Pos
		if node.Plane.Distance(p) < 0 {
			child = node.Neg
		}
		if child == record.NoChild {
			return false
		}
		node = &in.bsp[child]
	}
	return node.Solid
}
