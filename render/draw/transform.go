package draw

import "acdream/content/geom"

// Transform is a model's scaled axes, and its origin.
type Transform struct{ X, Y, Z, Origin geom.Vec3 }

var unscaled = geom.V(1, 1, 1)

func transformOf(f geom.Frame, scale geom.Vec3) Transform {
	w, x, y, z := f.Rotation.W, f.Rotation.X, f.Rotation.Y, f.Rotation.Z
	return Transform{
		geom.V(1-2*(y*y+z*z), 2*(x*y+w*z), 2*(x*z-w*y)).Scale(scale.X),
		geom.V(2*(x*y-w*z), 1-2*(x*x+z*z), 2*(y*z+w*x)).Scale(scale.Y),
		geom.V(2*(x*z+w*y), 2*(y*z-w*x), 1-2*(x*x+y*y)).Scale(scale.Z),
		f.Origin,
	}
}

func (t *Transform) turn(v geom.Vec3) geom.Vec3 {
	return geom.V(t.X.X*v.X+t.Y.X*v.Y+t.Z.X*v.Z, t.X.Y*v.X+t.Y.Y*v.Y+t.Z.Y*v.Z, t.X.Z*v.X+t.Y.Z*v.Y+t.Z.Z*v.Z)
}

func (t *Transform) mul(child *Transform) Transform {
	return Transform{t.turn(child.X), t.turn(child.Y), t.turn(child.Z), t.turn(child.Origin).Add(t.Origin)}
}

// sphere returns a ball that holds s once it is transformed.
func (t *Transform) sphere(s geom.Sphere) geom.Sphere {
	stretch := geom.Sqrt(max(t.X.Dot(t.X), t.Y.Dot(t.Y), t.Z.Dot(t.Z)))
	return geom.Sphere{Center: t.turn(s.Center).Add(t.Origin), Radius: s.Radius * stretch}
}

// The modes of a DegradeInfo that turn a model to the viewer.
const (
	faceFully = 2 + iota
	faceAboutX
	faceAboutY
	faceAboutZ
)

// face turns the model's front to an eye at the origin. That is its -y side, but -z
// for one that spins about x, and -x for one that spins about y.
func (t *Transform) face(mode uint32) {
	away := t.Origin.Unit()
	x, y, z := t.X.Unit(), t.Y.Unit(), t.Z.Unit()
	switch mode {
	case faceFully:
		if x = away.Cross(geom.Vec3{Z: 1}).Unit(); x == (geom.Vec3{}) {
			x = geom.Vec3{X: 1}
		}
		y, z = away, x.Cross(away)
	case faceAboutX:
		y = away.Cross(x).Unit()
		z = x.Cross(y)
	case faceAboutY:
		z = away.Cross(y).Unit()
		x = y.Cross(z)
	case faceAboutZ:
		x = away.Cross(z).Unit()
		y = z.Cross(x)
	}
	if x.Cross(y) != (geom.Vec3{}) { // else it is seen along its axis
		t.X, t.Y, t.Z = x.Scale(t.X.Len()), y.Scale(t.Y.Len()), z.Scale(t.Z.Len())
	}
}
