package geom

import "math"

// The series below are summed in float64 far past float32's precision, so the
// results are as good as the standard library's once rounded.

// Radians converts from degrees.
func Radians(degrees float32) float32 { return float32(float64(degrees) * (math.Pi / 180)) }

// Degrees converts from radians.
func Degrees(radians float32) float32 { return float32(float64(radians) * (180 / math.Pi)) }

// WrapDegrees brings an angle into [0, 360).
func WrapDegrees(degrees float32) float32 {
	d := float64(degrees)
	wrapped := float32(d - float64(360*math.Floor(d/360)))
	if wrapped >= 360 {
		return 0
	}
	return wrapped
}

// Sincos returns the sine and the cosine of an angle in radians.
func Sincos(radians float32) (sin, cos float32) {
	quarters := math.Round(float64(radians) / (math.Pi / 2))
	x := float64(radians) - float64(quarters*(math.Pi/2))
	xx := float64(x * x)
	s, c := 1.0, 1.0
	for n := 12; n > 0; n -= 2 {
		s = 1 - float64(float64(xx*s)/float64(n*(n+1)))
		c = 1 - float64(float64(xx*c)/float64(n*(n-1)))
	}
	sin, cos = float32(s*x), float32(c)
	switch quarters - float64(4*math.Floor(quarters/4)) {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Atan2 returns the angle of the point (x, y) from the x axis, in radians.
func Atan2(y, x float32) float32 {
	ax, ay := float64(Abs(x)), float64(Abs(y))
	if ax == 0 && ay == 0 {
		return 0
	}
	// Halving the angle twice brings the tangent under 0.2.
	t := min(ax, ay) / max(ax, ay)
	for range 2 {
		t /= 1 + math.Sqrt(1+float64(t*t))
	}
	angle := float64(4 * oddSeries(t, -float64(t*t)))
	if ay > ax {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		angle = -angle
	}
	return float32(angle)
}

// Pow returns base to the power exponent. A base that is not positive gives 0.
func Pow(base, exponent float32) float32 {
	if base <= 0 {
		return 0
	}
	fraction, twos := math.Frexp(float64(base))
	t := (fraction - 1) / (fraction + 1)
	log := float64(2*oddSeries(t, float64(t*t))) + float64(float64(twos)*math.Ln2)

	power := max(-200, min(200, float64(log*float64(exponent))))
	whole := math.Round(power / math.Ln2)
	rest := power - float64(whole*math.Ln2)
	sum := 1.0
	for n := 13; n > 0; n-- {
		sum = 1 + float64(float64(rest*sum)/float64(n))
	}
	if math.IsNaN(sum) {
		return float32(sum)
	}
	return float32(math.Ldexp(sum, int(whole)))
}

// oddSeries sums t(1 + q/3 + q²/5 + …): atan t for q = -t², atanh t for q = t².
func oddSeries(t, q float64) float64 {
	sum := 0.0
	for _, term := range [...]float64{1. / 25, 1. / 23, 1. / 21, 1. / 19, 1. / 17, 1. / 15, 1. / 13, 1. / 11, 1. / 9, 1. / 7, 1. / 5, 1. / 3, 1} {
		sum = term + float64(q*sum)
	}
	return float64(t * sum)
}
