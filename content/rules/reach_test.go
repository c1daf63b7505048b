package rules

import (
	"testing"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
)

func TestTheGapIsMeasuredAsOnAServer(t *testing.T) {
	spot := func(block id.Landblock, at geom.Vec3) place.Position {
		return place.Position{Cell: block.Cell(1), Frame: geom.At(at)}
	}
	human := Placed{spot(0xA9B4, geom.V(190, 50, 0)), Extent{0.5, 2}}
	for way, want := range map[geom.Vec3]float32{
		{X: 5}:           4,
		{X: 1.2, Z: 1.6}: 1,         // on a slope
		{X: 12, Z: 5}:    12.369317, // above the head
		{X: 3, Z: -4}:    5,         // and below the feet
		{X: 0.5}:         -2.0615528,
	} {
		to := Placed{spot(0xAAB4, geom.V(way.X-2, 50, way.Z)), Extent{0.5, 1}}
		if got := human.Gap(to); geom.Abs(got-want) > 1e-4 {
			t.Errorf("at %v the gap is %v, want %v", way, got, want)
		}
	}
}
