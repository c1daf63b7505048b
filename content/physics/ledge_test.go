package physics

import (
	"fmt"
	"testing"

	"acdream/content/geom"
)

func TestAShortDropIsAStepAndALongOneALedge(t *testing.T) {
	for height, want := range map[float32]geom.Vec3{1.4: {X: 56}, 1.6: {X: 50.24, Z: 1.6}, 30: {X: 50.24, Z: 30}} {
		s := field(slab(geom.V(0, 0, 0), geom.V(50, 100, height)))
		b := standing(t, s, 48, 50, height)
		if airborne := run(t, s, b, 4, 0, 2); airborne > 0 {
			t.Errorf("from %v m it was in the air for %d ticks", height, airborne)
		}
		wantAt(t, b.Position, want.X, 50, want.Z)
	}
}

// bridge is 2 m wide, runs north, and is made of planks with gaps between them.
func bridge() *Space {
	var planks []Static
	for i := range 40 {
		planks = append(planks, slab(geom.V(49, 40+float32(i), 4.9), geom.V(51, 40.9+float32(i), 5)))
	}
	return field(planks...)
}

func TestAWalkerSlidesAlongALedgeAndLeavesItByJumping(t *testing.T) {
	for _, speed := range []float32{1, 4, 18} {
		t.Run(fmt.Sprint(speed), func(t *testing.T) {
			s := bridge()
			b := standing(t, s, 50, 45.5, 5)
			airborne := run(t, s, b, speed, speed, 18/speed)
			if b.Origin.Y < 62.5 || geom.Abs(b.Origin.X-51.24) > 0.02 {
				t.Errorf("slid to %v", b.Origin)
			}
			// The far corner holds it.
			airborne += run(t, s, b, speed, speed, 30/speed)
			if airborne > 0 {
				t.Errorf("in the air for %d ticks", airborne)
			}
			wantAt(t, b.Position, 51.17, 80.07, 5)

			s.Step(b, geom.V(2, 0, 0), 3, tick)
			run(t, s, b, 0, 0, 3)
			if !b.OnGround || b.Origin.Z > 0.01 {
				t.Errorf("a jump ended at %v", b.Origin)
			}
		})
	}
}

func TestWhatIsNotAWalkerWithAFloorStillFalls(t *testing.T) {
	s := bridge()
	b := standing(t, s, 50, 45.5, 5)
	b.WalksOffLedges = true
	run(t, s, b, 4, 0, 2)
	wantAt(t, b.Position, 58, 45.5, 0)

	s.SetObject(1, Object{Shape: post(2, 5), Position: spot(20, 20, 0)})
	b = standing(t, s, 20, 20, 5)
	run(t, s, b, 4, 0, 2)
	wantAt(t, b.Position, 22.24, 20, 5)
	s.RemoveObject(1)
	run(t, s, b, 0, 0, 2)
	wantAt(t, b.Position, 22.24, 20, 0)
}

func TestASteepSlopeIsALedgeFromAbove(t *testing.T) {
	cliff := spaceOf(Plan{ID: home, Terrain: ground(func(column, _ int) float32 { return -30 * float32(max(0, column-2)) })})
	bank := field(slab(geom.V(0, 0, 0), geom.V(48, 100, 1.4)), static([]geom.Vec3{{X: 48, Z: 1.4}, {X: 49}, {X: 49, Y: 100}, {X: 48, Y: 100, Z: 1.4}}))
	for s, want := range map[*Space]geom.Vec3{cliff: {X: 48}, bank: {X: 48.24, Z: 1.4}} {
		b := standing(t, s, 40, 20, want.Z)
		if airborne := run(t, s, b, 4, 4, 15); airborne > 0 {
			t.Errorf("in the air for %d ticks", airborne)
		}
		if geom.Abs(b.Origin.Y-80) > 0.3 {
			t.Errorf("slid to %v", b.Origin)
		}
		wantAt(t, b.Position, want.X, b.Origin.Y, want.Z)
	}
}
