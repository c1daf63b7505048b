package physics

import (
	"testing"

	"acdream/content/geom"
)

func TestWallsAndHillsHideWhatIsBehindThem(t *testing.T) {
	yard := field(slab(geom.V(30, 10, 0), geom.V(30.1, 30, 3)), slab(geom.V(30, 40, 0), geom.V(31, 50, 1)))
	yard.SetObject(1, Object{Shape: post(0.5, 2), Position: spot(35, 45, 0)})
	yard.SetObject(2, Object{Shape: NewShape(geometry(sides(geom.V(-1, -1, 0), geom.V(1, 1, 3))...)), Position: spot(30, 60, 0), Scale: 1})
	hill := spaceOf(Plan{ID: home, Terrain: ground(func(column, _ int) float32 { return map[int]float32{2: 6}[column] })})
	for name, c := range map[string]struct {
		space      *Space
		eye, point geom.Vec3
		want       bool
	}{
		"through a wall":               {yard, geom.V(20, 20, 2), geom.V(40, 20, 2), false},
		"through it from behind":       {yard, geom.V(40, 20, 2), geom.V(20, 20, 2), false},
		"short of it":                  {yard, geom.V(20, 20, 2), geom.V(29.9, 20, 2), true},
		"over a counter, past a post":  {yard, geom.V(20, 45, 2), geom.V(40, 45, 1.5), true},
		"through a live object":        {yard, geom.V(20, 60, 2), geom.V(40, 60, 2), false},
		"through a hill":               {hill, geom.V(24, 20, 2), geom.V(72, 20, 2), false},
		"over it":                      {hill, geom.V(24, 20, 12), geom.V(72, 20, 2), true},
		"in at a door":                 {house(), geom.V(40, 50, 1.5), geom.V(51, 50, 1.5), true},
		"in through the wall":          {house(), geom.V(51, 60, 1.5), geom.V(51, 50, 1.5), false},
		"out at the door":              {house(), geom.V(51, 50, 1.5), geom.V(40, 50, 1.5), true},
		"out through the wall":         {house(), geom.V(51, 50, 1.5), geom.V(51, 60, 1.5), false},
		"into land that is not loaded": {yard, geom.V(5, 5, 2), geom.V(-20, 5, 2), true},
	} {
		if got := c.space.Sees(c.space.Locate(spot(c.eye.X, c.eye.Y, c.eye.Z)), c.point, 9); got != c.want {
			t.Errorf("%s: seen is %v", name, got)
		}
	}
	if !yard.Sees(spot(20, 60, 2), geom.V(30, 60, 2), 2) {
		t.Error("an object hides itself")
	}
}
