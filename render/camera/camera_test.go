package camera

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"acdream/content/geom"
)

var roughly = cmpopts.EquateApprox(0, 1e-4)

func TestLookAtFacesItsTargetUpright(t *testing.T) {
	for _, to := range []geom.Vec3{{X: 3, Y: -4, Z: 5}, {Y: 1}, {X: -1, Z: -9}, {Z: 1}} {
		eye := geom.V(10, 20, 30)
		view := New(LookAt(eye, eye.Add(to)).Rotation, 60, 1)
		if !cmp.Equal(view.Forward, to.Unit(), roughly) || geom.Abs(view.Right.Z) > 1e-4 {
			t.Errorf("towards %v: %+v", to, view)
		}
	}
}

func TestMatrixMapsTheNearPlanesCorner(t *testing.T) {
	view := New(geom.FromHeading(90), 90, 2)
	corner := geom.V(1, -2, 1).Scale(Near) // east, to the right and up
	for reversed, depth := range map[bool]float32{false: -1, true: 1} {
		m := view.Matrix(reversed)
		row := func(i int) float32 { return m[i]*corner.X + m[4+i]*corner.Y + m[8+i]*corner.Z + m[12+i] }
		if got := geom.V(row(0), row(1), row(2)).Scale(1 / row(3)); !cmp.Equal(got, geom.V(1, 1, depth), roughly) {
			t.Errorf("reversed %v: %v", reversed, got)
		}
	}
}

func TestCover(t *testing.T) {
	view := New(geom.NoRotation, 90, 1)
	door := []geom.Vec3{{}, {X: 1}, {X: 1, Z: 2}, {Z: 2}}
	if got := view.Cover(door, geom.V(0, 4, -1)); !cmp.Equal(got, Rect{0, -0.25, 0.25, 0.25}, roughly) {
		t.Errorf("a door ahead covers %v", got)
	}
	if got := view.Cover(door, geom.V(0, -4, -1)); !got.Empty() {
		t.Errorf("a door behind covers %v", got)
	}
	beside := []geom.Vec3{{Y: -2, Z: -1}, {Y: 2, Z: -1}, {Y: 2, Z: 1}, {Y: -2, Z: 1}}
	if got := view.Cover(beside, geom.Vec3{X: 1}); !cmp.Equal(got, Rect{0.5, -1, 1, 1}, roughly) {
		t.Errorf("a door that reaches behind the eye covers %v", got)
	}
}

func TestFrustumOfPartOfTheScreen(t *testing.T) {
	view := New(geom.NoRotation, 90, 1)
	right := view.Frustum(Rect{0.5, -1, 1, 1})
	for center, want := range map[geom.Vec3]bool{{X: 7, Y: 10}: true, {X: 4.5, Y: 10}: true, {Y: 10}: false, {X: 7, Y: -10}: false, {X: 7, Y: 10, Z: 13}: false} {
		if right.Sees(center, 1) != want {
			t.Errorf("a ball at %v: seen is not %v", center, want)
		}
	}
}
