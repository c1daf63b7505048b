package physics

import (
	"testing"

	"acdream/content/geom"
	"acdream/content/record"
)

func TestTheGapIsMeasuredAsOnAServer(t *testing.T) {
	// What collides is larger than the Setup's radius, and does not count.
	chest := NewSetupShape(&record.Setup{Radius: 0.25, Height: 0.5, Spheres: []geom.Sphere{{Radius: 3}}}, nil).Extent(2)
	human := Placed{spot(190, 50, 0), Extent{0.5, 2}}
	for way, want := range map[geom.Vec3]float32{
		{X: 5}:           4,
		{X: 1.2, Z: 1.6}: 1,         // on a slope
		{X: 12, Z: 5}:    12.369317, // above the head
		{X: 3, Z: -4}:    5,         // and below the feet
		{X: 0.5}:         -2.0615528,
	} {
		to := Placed{spot(way.X-2, 50, way.Z), chest}
		to.Cell = east.Cell(1)
		if got := human.Gap(to); geom.Abs(got-want) > 1e-4 {
			t.Errorf("at %v the gap is %v, want %v", way, got, want)
		}
	}
}
