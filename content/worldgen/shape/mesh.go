// Package shape is a modelling kit: it builds meshes from boxes, beams and
// turned forms, and makes records of them, with their BSP trees.
package shape

import (
	"acdream/content/geom"
	"acdream/content/id"
)

// Paint is a surface and how it is laid on.
type Paint struct {
	Surface id.Surface
	// Tile is the metres that one repeat of the texture covers. It is 0 for a
	// solid colour, whose polygons have no UVs.
	Tile float32
}

// Corner is one point of a face.
type Corner struct {
	At, Normal geom.Vec3
	U, V       float32
}

// Face is a flat, convex polygon, anticlockwise from its front.
type Face struct {
	Corners []Corner
	Paint   Paint
	Clamped bool
	// Back, if it has a surface, makes the face show from behind too.
	Back Paint
}

// Mesh is what is drawn of a model, and what of it is solid.
type Mesh struct {
	Faces  []Face
	solids []solid
}

// Up is the z axis.
var Up = geom.V(0, 0, 1)

// Placed returns the upright frame at (x, y, z) that faces heading.
func Placed(x, y, z, heading float32) geom.Frame {
	return geom.Frame{Origin: geom.V(x, y, z), Rotation: geom.FromHeading(heading)}
}

// Around returns the level unit vector that is the fraction turn of the way round from +x.
func Around(turn float32) geom.Vec3 {
	sin, cos := geom.Sincos(geom.Radians(turn * 360))
	return geom.V(cos, sin, 0)
}

// PlaneOf returns the plane of a polygon, which faces the side from which its points run anticlockwise.
func PlaneOf(points []geom.Vec3) geom.Plane {
	var normal geom.Vec3
	for i := 2; i < len(points); i++ {
		normal = normal.Add(points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0])))
	}
	normal = normal.Unit()
	return geom.Plane{Normal: normal, D: -normal.Dot(points[0])}
}

// axes returns the directions of a texture's right and up on a face.
func axes(normal geom.Vec3) (right, up geom.Vec3) {
	right = geom.V(1, 0, 0)
	if geom.Abs(normal.Z) < 0.999 {
		right = Up.Cross(normal).Unit()
	}
	return right, normal.Cross(right)
}

// Polygon adds a face. Its texture stands upright, and lines up with that of
// every other face in the same plane.
func (m *Mesh) Polygon(paint Paint, points ...geom.Vec3) {
	normal := PlaneOf(points).Normal
	right, up := axes(normal)
	corners := make([]Corner, len(points))
	for i, p := range points {
		corners[i] = Corner{At: p, Normal: normal}
		if paint.Tile != 0 {
			corners[i].U, corners[i].V = p.Dot(right)/paint.Tile, -p.Dot(up)/paint.Tile
		}
	}
	m.Faces = append(m.Faces, Face{Corners: corners, Paint: paint})
}

// Picture adds a rectangle that shows its texture once. Right and up reach
// from its middle to its edges.
func (m *Mesh) Picture(paint Paint, middle, right, up geom.Vec3) {
	normal := right.Cross(up).Unit()
	low, high := middle.Sub(up), middle.Add(up)
	m.Faces = append(m.Faces, Face{Paint: paint, Clamped: true, Corners: []Corner{
		{low.Sub(right), normal, 0, 1}, {low.Add(right), normal, 1, 1},
		{high.Add(right), normal, 1, 0}, {high.Sub(right), normal, 0, 0},
	}})
}

// Card is a Picture that is seen from both sides.
func (m *Mesh) Card(paint Paint, middle, right, up geom.Vec3) {
	m.Picture(paint, middle, right, up)
	m.Picture(paint, middle, right.Neg(), up)
}

// prism returns the faces of base swept along a vector. Base faces the way of the sweep.
func prism(along geom.Vec3, base []geom.Vec3) [][]geom.Vec3 {
	n := len(base)
	faces := [][]geom.Vec3{make([]geom.Vec3, n), make([]geom.Vec3, n)}
	for i, p := range base {
		next := base[(i+1)%n]
		faces[0][n-1-i], faces[1][i] = p, p.Add(along)
		faces = append(faces, []geom.Vec3{p, next, next.Add(along), p.Add(along)})
	}
	return faces
}

// Prism adds a convex base swept along a vector. Base faces the way of the sweep.
func (m *Mesh) Prism(paint Paint, along geom.Vec3, base ...geom.Vec3) {
	for _, face := range prism(along, base) {
		m.Polygon(paint, face...)
	}
}

func footprint(low, high geom.Vec3) (geom.Vec3, []geom.Vec3) {
	return geom.V(0, 0, high.Z-low.Z), []geom.Vec3{low, geom.V(high.X, low.Y, low.Z), geom.V(high.X, high.Y, low.Z), geom.V(low.X, high.Y, low.Z)}
}

// Box adds the box between two corners.
func (m *Mesh) Box(paint Paint, low, high geom.Vec3) {
	along, base := footprint(low, high)
	m.Prism(paint, along, base...)
}

// Post adds a box that stands on foot.
func (m *Mesh) Post(paint Paint, foot geom.Vec3, width, depth, height float32) {
	half := geom.V(width, depth, 0).Scale(0.5)
	m.Box(paint, foot.Sub(half), foot.Add(half).Add(geom.V(0, 0, height)))
}

// Beam adds a square timber between two points.
func (m *Mesh) Beam(paint Paint, from, to geom.Vec3, width float32) {
	right, up := axes(to.Sub(from).Unit())
	right, up = right.Scale(width/2), up.Scale(width/2)
	m.Prism(paint, to.Sub(from), from.Sub(right).Sub(up), from.Add(right).Sub(up), from.Add(right).Add(up), from.Sub(right).Add(up))
}

// Add adds a copy of another mesh, placed in frame.
func (m *Mesh) Add(other *Mesh, frame geom.Frame) {
	for _, face := range other.Faces {
		corners := make([]Corner, len(face.Corners))
		for i, c := range face.Corners {
			corners[i] = Corner{frame.Apply(c.At), frame.Rotation.Rotate(c.Normal), c.U, c.V}
		}
		face.Corners = corners
		m.Faces = append(m.Faces, face)
	}
	for _, s := range other.solids {
		m.solids = append(m.solids, s.moved(frame))
	}
}

// Put adds a copy of another mesh, moved to a point.
func (m *Mesh) Put(other *Mesh, at geom.Vec3) { m.Add(other, geom.At(at)) }

// Edit changes every corner of what is drawn, and returns m.
func (m *Mesh) Edit(change func(*Corner)) *Mesh {
	for _, face := range m.Faces {
		for i := range face.Corners {
			change(&face.Corners[i])
		}
	}
	return m
}

// Stretch scales what is drawn, axis by axis, and returns m.
func (m *Mesh) Stretch(x, y, z float32) *Mesh {
	return m.Edit(func(c *Corner) {
		c.At, c.Normal = c.At.Mul(geom.V(x, y, z)), c.Normal.Mul(geom.V(1/x, 1/y, 1/z)).Unit()
	})
}

// Reversed returns the faces as they are seen from behind, lit as from the front.
func (m *Mesh) Reversed() *Mesh {
	back := &Mesh{}
	for _, face := range m.Faces {
		corners := make([]Corner, len(face.Corners))
		for i, c := range face.Corners {
			corners[len(corners)-1-i] = c
		}
		face.Corners = corners
		back.Faces = append(back.Faces, face)
	}
	return back
}

// Backed gives every face a back, and returns m.
func (m *Mesh) Backed(back Paint) *Mesh {
	for i := range m.Faces {
		m.Faces[i].Back = back
	}
	return m
}

// Bounds returns a sphere round what is drawn.
func (m *Mesh) Bounds() geom.Sphere {
	var points []geom.Vec3
	for _, face := range m.Faces {
		points = append(points, face.points()...)
	}
	return enclose(points)
}

func (f Face) points() []geom.Vec3 {
	points := make([]geom.Vec3, len(f.Corners))
	for i, c := range f.Corners {
		points[i] = c.At
	}
	return points
}

func enclose(points []geom.Vec3) geom.Sphere {
	if len(points) == 0 {
		return geom.Sphere{}
	}
	low, high := points[0], points[0]
	for _, p := range points {
		low = geom.V(min(low.X, p.X), min(low.Y, p.Y), min(low.Z, p.Z))
		high = geom.V(max(high.X, p.X), max(high.Y, p.Y), max(high.Z, p.Z))
	}
	ball := geom.Sphere{Center: low.Lerp(high, 0.5)}
	for _, p := range points {
		ball.Radius = max(ball.Radius, p.Sub(ball.Center).Len()+tolerance)
	}
	return ball
}
