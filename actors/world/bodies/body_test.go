package bodies

import (
	"math"
	"testing"

	"acdream/content/geom"
)

func TestAStaticSpinsByTheTickAndALiveObjectByTheSecond(t *testing.T) {
	for want, b := range map[float32]*body{90: {}, 3: {live: true}} {
		b.at.Frame, b.overlay.Spin = geom.At(geom.Vec3{}), geom.V(0, 0, -math.Pi/60)
		b.spin(1)
		if got := b.at.Rotation.Heading(); geom.Abs(got-want) > 0.01 {
			t.Errorf("it has turned %v degrees in a second, want %v", got, want)
		}
	}
}
