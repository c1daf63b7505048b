package stage

import (
	"math"
	"testing"

	"acdream/actors/world/objects"
	"acdream/content/geom"
)

func TestAStaticSpinsByTheTickAndALiveObjectByTheSecond(t *testing.T) {
	for want, f := range map[float32]*figure{90: {}, 3: {glance: glanceAt(&objects.Object{})}} {
		f.at.Frame, f.overlay.Spin = geom.At(geom.Vec3{}), geom.V(0, 0, -math.Pi/60)
		f.spin(1)
		if got := f.at.Rotation.Heading(); geom.Abs(got-want) > 0.01 {
			t.Errorf("it has turned %v degrees in a second, want %v", got, want)
		}
	}
}
