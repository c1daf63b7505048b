package geom

// Quat is a rotation. The game's files and messages put W first.
type Quat struct{ W, X, Y, Z float32 }

// NoRotation leaves a model facing north, along +y.
var NoRotation = Quat{W: 1}

// AxisAngle returns the rotation about a unit axis, anticlockwise seen from its tip.
func AxisAngle(axis Vec3, radians float32) Quat {
	sin, cos := Sincos(radians / 2)
	v := axis.Scale(sin)
	return Quat{cos, v.X, v.Y, v.Z}
}

// FromHeading returns the upright rotation that faces degrees clockwise from north.
func FromHeading(degrees float32) Quat { return AxisAngle(Vec3{Z: 1}, -Radians(degrees)) }

// FromHeadingPitch is FromHeading, tilted pitch degrees above the horizon.
func FromHeadingPitch(heading, pitch float32) Quat {
	return FromHeading(heading).Mul(AxisAngle(Vec3{X: 1}, Radians(pitch)))
}

// Facing returns the rotation that points forward along a way, with no roll.
func Facing(way Vec3) Quat {
	return FromHeadingPitch(way.Heading(), Degrees(Atan2(way.Z, V(way.X, way.Y, 0).Len())))
}

func (q Quat) axis() Vec3 { return Vec3{q.X, q.Y, q.Z} }

func (q Quat) dot(o Quat) float32 { return float32(q.W*o.W) + q.axis().Dot(o.axis()) }

// Mul returns the rotation that applies o, then q.
func (q Quat) Mul(o Quat) Quat {
	a, b := q.axis(), o.axis()
	v := b.Scale(q.W).Add(a.Scale(o.W)).Add(a.Cross(b))
	return Quat{float32(q.W*o.W) - a.Dot(b), v.X, v.Y, v.Z}
}

// Inverse returns the rotation that undoes the unit rotation q.
func (q Quat) Inverse() Quat { return Quat{q.W, -q.X, -q.Y, -q.Z} }

// Rotate turns v by the unit rotation q.
func (q Quat) Rotate(v Vec3) Vec3 {
	t := q.axis().Cross(v).Scale(2)
	return v.Add(t.Scale(q.W)).Add(q.axis().Cross(t))
}

// Unit returns q at length 1, or NoRotation if q is zero or not finite.
func (q Quat) Unit() Quat {
	n := Sqrt(q.dot(q))
	if n == 0 || !Finite(n) {
		return NoRotation
	}
	return Quat{q.W / n, q.X / n, q.Y / n, q.Z / n}
}

// Lerp returns the rotation the fraction t of the short way from q to o.
func (q Quat) Lerp(o Quat, t float32) Quat {
	if q.dot(o) < 0 {
		o = Quat{-o.W, -o.X, -o.Y, -o.Z}
	}
	v := q.axis().Lerp(o.axis(), t)
	return Quat{Lerp(q.W, o.W, t), v.X, v.Y, v.Z}.Unit()
}

// Heading returns where q faces, in degrees clockwise from north, in [0, 360).
func (q Quat) Heading() float32 { return q.Rotate(Vec3{Y: 1}).Heading() }

// Finite reports whether no component is infinite or NaN.
func (q Quat) Finite() bool { return Finite(q.W) && q.axis().Finite() }

// Frame places a model: rotated, then moved to Origin.
type Frame struct {
	Origin   Vec3
	Rotation Quat
}

// At returns the frame at origin with no rotation.
func At(origin Vec3) Frame { return Frame{origin, NoRotation} }

// Apply takes a point from the frame's own space to its parent's.
func (f Frame) Apply(p Vec3) Vec3 { return f.Rotation.Rotate(p).Add(f.Origin) }

// Local takes a point from the parent's space to the frame's own.
func (f Frame) Local(p Vec3) Vec3 { return f.Rotation.Inverse().Rotate(p.Sub(f.Origin)) }

// Mul returns child, which is given in f's space, in the space of f's parent.
func (f Frame) Mul(child Frame) Frame {
	return Frame{f.Apply(child.Origin), f.Rotation.Mul(child.Rotation)}
}

// Lerp returns the frame the fraction t of the way from f to o.
func (f Frame) Lerp(o Frame, t float32) Frame {
	return Frame{f.Origin.Lerp(o.Origin, t), f.Rotation.Lerp(o.Rotation, t)}
}

// Finite reports whether no component is infinite or NaN.
func (f Frame) Finite() bool { return f.Origin.Finite() && f.Rotation.Finite() }
