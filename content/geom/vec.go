// Package geom is the vector arithmetic of the world: x points east, y north
// and z up, in metres.
//
// Every result is the same on every processor. Go may fuse a*b+c into one
// instruction with one rounding, so each product here is rounded by an explicit
// conversion, and the package has its own trigonometry: the standard library's
// is compiled with fusing allowed.
package geom

import "math"

// Vec3 is a point or a direction.
type Vec3 struct{ X, Y, Z float32 }

// V returns the vector (x, y, z).
func V(x, y, z float32) Vec3 { return Vec3{x, y, z} }

// Add returns v+o.
func (v Vec3) Add(o Vec3) Vec3 { return Vec3{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }

// Sub returns v-o.
func (v Vec3) Sub(o Vec3) Vec3 { return Vec3{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }

// Neg returns -v.
func (v Vec3) Neg() Vec3 { return Vec3{-v.X, -v.Y, -v.Z} }

// Scale returns v times s.
func (v Vec3) Scale(s float32) Vec3 {
	return Vec3{float32(v.X * s), float32(v.Y * s), float32(v.Z * s)}
}

// Mul returns the product of v and o, axis by axis.
func (v Vec3) Mul(o Vec3) Vec3 {
	return Vec3{float32(v.X * o.X), float32(v.Y * o.Y), float32(v.Z * o.Z)}
}

// Dot returns the dot product.
func (v Vec3) Dot(o Vec3) float32 {
	return float32(v.X*o.X) + float32(v.Y*o.Y) + float32(v.Z*o.Z)
}

// Cross returns the cross product.
func (v Vec3) Cross(o Vec3) Vec3 {
	return Vec3{
		float32(v.Y*o.Z) - float32(v.Z*o.Y),
		float32(v.Z*o.X) - float32(v.X*o.Z),
		float32(v.X*o.Y) - float32(v.Y*o.X),
	}
}

// Len returns the length of v.
func (v Vec3) Len() float32 { return Sqrt(v.Dot(v)) }

// Unit returns v at length 1, or the zero vector if v has no direction.
func (v Vec3) Unit() Vec3 {
	n := v.Len()
	if n == 0 {
		return Vec3{}
	}
	return Vec3{v.X / n, v.Y / n, v.Z / n}
}

// Lerp returns the point the fraction t of the way from v to o.
func (v Vec3) Lerp(o Vec3, t float32) Vec3 { return v.Add(o.Sub(v).Scale(t)) }

// Finite reports whether no axis is infinite or NaN.
func (v Vec3) Finite() bool { return Finite(v.X) && Finite(v.Y) && Finite(v.Z) }

// Array returns v as [x, y, z], the form that JSON output uses.
func (v Vec3) Array() [3]float32 { return [3]float32{v.X, v.Y, v.Z} }

// Heading returns the direction of v in degrees clockwise from north, in [0, 360).
func (v Vec3) Heading() float32 { return WrapDegrees(Degrees(Atan2(v.X, v.Y))) }

// Sphere is a ball.
type Sphere struct {
	Center Vec3
	Radius float32
}

// Plane is the set of points p with Normal·p + D = 0.
type Plane struct {
	Normal Vec3
	D      float32
}

// Distance returns how far p lies in front of the plane; it is negative behind.
func (pl Plane) Distance(p Vec3) float32 { return pl.Normal.Dot(p) + pl.D }

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float32) bool { return Abs(x) <= math.MaxFloat32 }

// Abs returns the magnitude of x.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Sqrt returns the square root, which IEEE 754 makes exact everywhere.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Floor returns the greatest whole number that is not above x.
func Floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// Lerp returns the number the fraction t of the way from a to b.
func Lerp(a, b, t float32) float32 { return a + float32((b-a)*t) }
