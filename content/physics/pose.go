package physics

import (
	"acdream/content/geom"
	"acdream/content/record"
)

// jointedPart is one part of a Setup, in its own space.
type jointedPart struct {
	index int // among the Setup's parts
	shape *Shape
}

// NewJointedShape is NewSetupShape for a live object, whose parts go where its
// [Object.Pose] puts them. Cylinders and spheres do not follow the parts.
func NewJointedShape(setup *record.Setup, parts []*record.Shape) *Shape {
	s := NewSetupShape(setup, parts)
	for i, geometry := range parts {
		if geometry == nil || len(geometry.PhysicsBSP) == 0 {
			continue
		}
		part := &Shape{}
		part.addPart(geometry, geom.At(geom.Vec3{}), setup.Scale(i))
		part.finish()
		s.parts = append(s.parts, jointedPart{i, part})
	}
	return s
}

// Jointed reports whether the shape depends on the pose.
func (s *Shape) Jointed() bool { return s != nil && len(s.parts) > 0 }

// posed reports whether the object has a pose for each part that is solid.
func (o *Object) posed() bool {
	parts := o.Shape.parts
	return len(parts) > 0 && parts[len(parts)-1].index < len(o.Pose)
}

// farthest returns how far the object reaches from its origin, whichever way it is turned.
func (o *Object) farthest() (metres float32) {
	if !o.posed() {
		return float32(o.Shape.reach * o.Scale)
	}
	for _, part := range o.Shape.parts {
		if frame := o.Pose[part.index]; sane(frame) {
			metres = max(metres, frame.Origin.Len()+float32(part.shape.reach*o.Scale))
		}
	}
	return metres
}

// appendSolids adds the object, or each of its parts, where a frame puts it.
func (o *Object) appendSolids(solids []solid, at geom.Frame) []solid {
	if !o.posed() {
		return append(solids, newSolid(o.Shape, at, o.Scale))
	}
	at.Rotation = at.Rotation.Unit()
	for _, part := range o.Shape.parts {
		if frame := o.Pose[part.index]; sane(frame) {
			solids = append(solids, newSolid(part.shape, at.Mul(frame), o.Scale))
		}
	}
	return solids
}
