package build

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/worldgen/shape"
)

var v = geom.V

const tolerance = 0.001

// The four ways that a wall can face.
var (
	north, east = v(0, 1, 0), v(1, 0, 0)
	south, west = v(0, -1, 0), v(-1, 0, 0)
	compass     = [4]geom.Vec3{north, east, south, west}
)

// The ways that a floor and a ceiling face.
var up, down = shape.Up, shape.Up.Neg()

// rect is a part of a wall, as one who faces the wall sees it.
type rect struct{ left, right, low, high float32 }

// mirrored returns a part of an upright wall as it is seen from the other side.
func (r rect) mirrored() rect { return rect{-r.right, -r.left, r.low, r.high} }

func (r rect) overlap(o rect) (rect, bool) {
	r = rect{max(r.left, o.left), min(r.right, o.right), max(r.low, o.low), min(r.high, o.high)}
	return r, r.right-r.left > tolerance && r.high-r.low > tolerance
}

// without returns rectangles that cover all of r but the holes.
func (r rect) without(holes ...rect) (pieces []rect) {
	if len(holes) == 0 {
		return []rect{r}
	}
	hole, ok := r.overlap(holes[0])
	if !ok {
		return r.without(holes[1:]...)
	}
	for _, piece := range []rect{
		{r.left, hole.left, r.low, r.high}, {hole.right, r.right, r.low, r.high},
		{hole.left, hole.right, r.low, hole.low}, {hole.left, hole.right, hole.high, r.high},
	} {
		if _, ok := piece.overlap(r); ok {
			pieces = append(pieces, piece.without(holes[1:]...)...)
		}
	}
	return pieces
}

// wall is a rectangle that faces along normal: an upright one, a floor or a ceiling.
type wall struct {
	normal geom.Vec3
	offset float32 // of its plane, along the normal
	rect
}

// axes returns the directions of a wall's right and high. The right of a level one is east.
func axes(normal geom.Vec3) (right, high geom.Vec3) {
	if normal.Z != 0 {
		return east, normal.Cross(east)
	}
	return up.Cross(normal), up
}

// wallOf returns the side of a box that has a normal, facing into the box or out of it.
func wallOf(low, high, normal geom.Vec3, inward bool) wall {
	span := func(axis geom.Vec3) (float32, float32) {
		return min(low.Dot(axis), high.Dot(axis)), max(low.Dot(axis), high.Dot(axis))
	}
	w := wall{normal: normal}
	across, along := axes(normal)
	w.left, w.right = span(across)
	w.low, w.high = span(along)
	if behind, ahead := span(normal); inward {
		w.offset = behind
	} else {
		w.offset = ahead
	}
	return w
}

// at returns the point that is u along the wall, z up it and out in front of it.
func (w wall) at(u, z, out float32) geom.Vec3 {
	right, high := axes(w.normal)
	return right.Scale(u).Add(high.Scale(z)).Add(w.normal.Scale(w.offset + out))
}

func (w wall) corners(r rect, out float32) []geom.Vec3 {
	return []geom.Vec3{w.at(r.left, r.low, out), w.at(r.right, r.low, out), w.at(r.right, r.high, out), w.at(r.left, r.high, out)}
}

// relief adds a part of the wall that stands out from it.
func (w wall) relief(m *shape.Mesh, paint shape.Paint, r rect, out float32) {
	w.raised(m, paint, out, w.corners(r, 0)...)
}

// raised adds an outline on the wall as a prism with no back.
func (w wall) raised(m *shape.Mesh, paint shape.Paint, out float32, outline ...geom.Vec3) {
	back := len(m.Faces)
	m.Prism(paint, w.normal.Scale(out), outline...)
	m.Faces = slices.Delete(m.Faces, back, back+1)
}

func (w wall) picture(m *shape.Mesh, paint shape.Paint, r rect, out float32) {
	c := w.corners(r, out)
	m.Picture(paint, c[0].Lerp(c[2], 0.5), c[1].Sub(c[0]).Scale(0.5), c[3].Sub(c[0]).Scale(0.5))
}

// against returns the frame of something that has its back to the wall.
func (w wall) against(u, z float32) geom.Frame {
	return geom.Frame{Origin: w.at(u, z, 0), Rotation: geom.FromHeading(w.normal.Heading())}
}
