// Package camera is the arithmetic of a view: its projection, and what lies
// within it. Points are given from the eye, along the world's axes, so they
// stay small and exact in the far corner of the world.
package camera

import "acdream/content/geom"

// Near is the distance in metres at which drawing starts. It never ends.
const Near = 0.1

// LookAt returns the upright camera frame at eye that faces target.
func LookAt(eye, target geom.Vec3) geom.Frame {
	to := target.Sub(eye)
	pitch := geom.Degrees(geom.Atan2(to.Z, geom.V(to.X, to.Y, 0).Len()))
	return geom.Frame{Origin: eye, Rotation: geom.FromHeadingPitch(to.Heading(), pitch)}
}

// View is a camera's direction and its field of view.
type View struct {
	Right, Forward, Up geom.Vec3
	TanX, TanY         float32 // of half the field of view, across and up
}

// New returns the view of a camera that looks along its +y axis. The field of
// view is vertical, in degrees, and 60 if it makes no sense.
func New(rotation geom.Quat, fov, aspect float32) View {
	if !(fov > 0 && fov < 180) {
		fov = 60
	}
	rotation = rotation.Unit()
	sin, cos := geom.Sincos(geom.Radians(fov / 2))
	return View{
		Right: rotation.Rotate(geom.Vec3{X: 1}), Forward: rotation.Rotate(geom.Vec3{Y: 1}), Up: rotation.Rotate(geom.Vec3{Z: 1}),
		TanX: sin / cos * aspect, TanY: sin / cos,
	}
}

// Matrix returns the projection to clip space, column by column. Depth runs from
// -1 at Near to 1 at infinity or, if reversed, from 1 to 0, which suits a
// floating-point depth buffer.
func (v *View) Matrix(reversed bool) [16]float32 {
	x, y, z, w := v.Right.Scale(1/v.TanX), v.Up.Scale(1/v.TanY), v.Forward, v.Forward
	var offset float32 = -2 * Near
	if reversed {
		z, offset = geom.Vec3{}, Near
	}
	return [16]float32{x.X, y.X, z.X, w.X, x.Y, y.Y, z.Y, w.Y, x.Z, y.Z, z.Z, w.Z, 0, 0, offset, 0}
}

// Rect is a part of the screen, which runs from -1 to 1 both ways, y up.
type Rect struct{ Left, Bottom, Right, Top float32 }

// Screen is the whole picture, and Nowhere the Rect that adds nothing to a Union.
var (
	Screen  = Rect{-1, -1, 1, 1}
	Nowhere = Rect{1, 1, -1, -1}
)

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return !(r.Left < r.Right && r.Bottom < r.Top) }

// Intersect returns what is in both r and o.
func (r Rect) Intersect(o Rect) Rect {
	return Rect{max(r.Left, o.Left), max(r.Bottom, o.Bottom), min(r.Right, o.Right), min(r.Top, o.Top)}
}

// Union returns the least Rect around r and o.
func (r Rect) Union(o Rect) Rect {
	return Rect{min(r.Left, o.Left), min(r.Bottom, o.Bottom), max(r.Right, o.Right), max(r.Top, o.Top)}
}

// Cover returns the part of the screen around a polygon, whose corners are
// given less offset. An opening counts however close to the eye it is.
func (v *View) Cover(polygon []geom.Vec3, offset geom.Vec3) Rect {
	if len(polygon) < 3 {
		return Nowhere
	}
	const front = 1e-4
	project := func(p geom.Vec3) geom.Vec3 {
		p = p.Add(offset)
		return geom.V(p.Dot(v.Right)/v.TanX, p.Dot(v.Up)/v.TanY, p.Dot(v.Forward))
	}
	cover := Nowhere
	add := func(x, y float32) { cover = cover.Union(Rect{x, y, x, y}) }
	last := project(polygon[len(polygon)-1])
	for _, corner := range polygon {
		next := project(corner)
		if (last.Z > front) != (next.Z > front) {
			cut := last.Lerp(next, (front-last.Z)/(next.Z-last.Z))
			add(cut.X/front, cut.Y/front)
		}
		if next.Z > front {
			add(next.X/next.Z, next.Y/next.Z)
		}
		last = next
	}
	return cover.Intersect(Screen)
}

// Frustum is the inward normals of four planes through the eye.
type Frustum [4]geom.Vec3

// Frustum returns the space that is seen through a part of the screen.
func (v *View) Frustum(r Rect) Frustum {
	return Frustum{
		v.Right.Sub(v.Forward.Scale(r.Left * v.TanX)).Unit(),
		v.Forward.Scale(r.Right * v.TanX).Sub(v.Right).Unit(),
		v.Up.Sub(v.Forward.Scale(r.Bottom * v.TanY)).Unit(),
		v.Forward.Scale(r.Top * v.TanY).Sub(v.Up).Unit(),
	}
}

// Sees reports whether a ball may reach into the frustum. One that is not a
// number does not.
func (f *Frustum) Sees(center geom.Vec3, radius float32) bool {
	return f[0].Dot(center) >= -radius && f[1].Dot(center) >= -radius &&
		f[2].Dot(center) >= -radius && f[3].Dot(center) >= -radius
}
