package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestFunctionsAgreeWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	check := func(name string, got float32, want float64) {
		t.Helper()
		if math.Abs(float64(got)-want) > 1e-7*max(1, math.Abs(want)) {
			t.Fatalf("%s = %v, want %v", name, got, want)
		}
	}
	for range 20000 {
		a, b := random.Float32()*200-100, random.Float32()*6-3
		sin, cos := Sincos(a)
		check("sin", sin, math.Sin(float64(a)))
		check("cos", cos, math.Cos(float64(a)))
		check("atan2", Atan2(b*30, a), math.Atan2(float64(b*30), float64(a)))
		check("pow", Pow(Abs(a), b), math.Pow(float64(Abs(a)), float64(b)))
	}
}

func TestHeadingRunsClockwiseFromNorth(t *testing.T) {
	if east := FromHeading(90).Rotate(V(0, 1, 0)); east.Sub(V(1, 0, 0)).Len() > 1e-6 {
		t.Errorf("heading 90 faces %v, want east", east)
	}
	for _, heading := range []float32{0, 45, 180, 359} {
		if got := FromHeadingPitch(heading, 30).Heading(); Abs(got-heading) > 1e-3 {
			t.Errorf("heading %v came back as %v", heading, got)
		}
	}
}

func TestFramesComposeAndInvert(t *testing.T) {
	parent := Frame{V(1, 2, 3), FromHeadingPitch(70, 20)}
	child := Frame{V(-4, 0, 1), FromHeading(200)}
	p := V(5, 6, 7)
	both := parent.Mul(child)
	if d := both.Apply(p).Sub(parent.Apply(child.Apply(p))).Len(); d > 1e-4 {
		t.Errorf("composition is %v off", d)
	}
	if d := both.Local(both.Apply(p)).Sub(p).Len(); d > 1e-4 {
		t.Errorf("the inverse is %v off", d)
	}
}
