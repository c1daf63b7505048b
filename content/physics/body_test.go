package physics

import (
	"math"
	"testing"

	"acdream/content/geom"
	"acdream/content/record"
	"acdream/content/terrain"
)

func TestFeetFollowTheTerrain(t *testing.T) {
	hills := ground(func(column, row int) float32 { return float32((column*7 + row*row*3) % 13) })
	s := spaceOf(Plan{ID: home, Terrain: hills})
	b := standing(t, s, 5, 5, -50)
	for range 1200 {
		s.Step(b, capped(flat(geom.V(185, 155, 0).Sub(b.Origin)).Scale(1/tick), 8), 0, tick)
		if height, _ := hills.Ground(b.Origin.X, b.Origin.Y); !b.OnGround || geom.Abs(b.Origin.Z-height-hover) > 1e-4 {
			t.Fatalf("at %v over ground at %v", b.Origin, height)
		}
	}
	wantAt(t, b.Position, 185, 155, b.Origin.Z)
	if b.Cell != home.Cell(7*8+6+1) {
		t.Errorf("in cell %v", b.Cell)
	}
}

// ACE's own movement, on a slope of 22°, covers 0.85 of its level distance uphill, and all of it downhill.
func TestOnlyAClimbIsSlower(t *testing.T) {
	const rise = 0.41
	s := spaceOf(Plan{ID: home, Terrain: ground(func(column, _ int) float32 { return rise * 24 * float32(column) })})
	for _, c := range []struct{ speedX, speedY, x, y float32 }{{5, 0, 108.56, 100}, {-5, 0, 90, 100}, {0, 5, 100, 110}} {
		b := standing(t, s, 100, 100, 0)
		run(t, s, b, c.speedX, c.speedY, 2)
		wantAt(t, b.Position, c.x, c.y, rise*c.x)
	}
}

func TestWhatCanBeClimbed(t *testing.T) {
	ledge := func(height float32) Static { return slab(geom.V(50, 0, 0), geom.V(70, 100, height)) }
	var stairs []Static
	for i := range 20 {
		stairs = append(stairs, slab(geom.V(50+0.3*float32(i), 0, 0), geom.V(70, 100, 0.3*float32(i+1))))
	}
	unlisted := geometry(sides(geom.V(50, 0, 0), geom.V(70, 100, 5))[westSide])
	unlisted.PhysicsBSP = record.BSP{{Tag: record.TagLeaf}}
	ball := func(radius, z float32) []Static {
		shape := NewSetupShape(&record.Setup{Spheres: []geom.Sphere{{Radius: radius}}}, nil)
		return []Static{{Shape: shape, Frame: geom.At(geom.V(50, 50, z)), Scale: 1}}
	}
	for name, c := range map[string]struct {
		statics []Static
		x, z    float32
	}{
		"a step":                     {[]Static{ledge(0.58)}, 57, 0.58},
		"a ledge":                    {[]Static{ledge(0.85)}, 49.52, 0},
		"a table":                    {[]Static{slab(geom.V(50, 0, 0.65), geom.V(70, 100, 0.75))}, 57, 0.75},
		"a stump as high as a table": {[]Static{{Shape: post(3, 0.75), Frame: geom.At(geom.V(56, 50, 0)), Scale: 1}}, 52.52, 0},
		"stairs":                     {stairs, 57, 6},
		"a step under a lintel":      {[]Static{ledge(0.5), slab(geom.V(45, 0, 1.9), geom.V(70, 100, 3))}, 49.52, 0},
		"a low beam":                 {[]Static{slab(geom.V(50, 0, 1.2), geom.V(51, 100, 3))}, 49.52, 0},
		"a ramp of 45°":              {[]Static{static(ramp(10))}, 53.4, 3.6}, // at half the speed
		"a ramp of 55°":              {[]Static{static(ramp(14.3))}, 49.75, 0},
		"a tree at twice its size":   {[]Static{{Shape: post(0.5, 4), Frame: geom.At(geom.V(50, 50, 0)), Scale: 2}}, 48.52, 0},
		"a stump":                    {[]Static{{Shape: post(3, 0.5), Frame: geom.At(geom.V(56, 50, 0)), Scale: 1}}, 57, 0.5},
		"a boulder":                  {ball(1, 1), 48.52, 0},
		"a pebble":                   {ball(0.15, 0.15), 57, 0},
		"a polygon not in the BSP":   {[]Static{{Shape: NewShape(unlisted), Frame: geom.At(geom.Vec3{}), Scale: 1}}, 57, 0},
		"the back of a polygon":      {[]Static{static(sides(geom.V(0, 0, 0), geom.V(50, 100, 5))[eastSide])}, 49.52, 0},
		"the underside of a ramp":    {[]Static{static([]geom.Vec3{{X: 40, Z: 10}, {X: 50}, {X: 50, Y: 100}, {X: 40, Y: 100, Z: 10}})}, 47.96, 0},
		"a kerb with a steep face":   {[]Static{ledge(0.5), static([]geom.Vec3{{X: 49.85}, {X: 50, Z: 0.5}, {X: 50, Y: 100, Z: 0.5}, {X: 49.85, Y: 100}})}, 57, 0.5},
	} {
		t.Run(name, func(t *testing.T) {
			s := field(c.statics...)
			for i := range s.blocks[home].solids {
				s.blocks[home].solids[i].shape.interiors = nil // an open face has no inside
			}
			b := standing(t, s, 45, 50, 0)
			for range 90 {
				s.Step(b, geom.V(4, 0, 0), 0, tick)
				if !b.OnGround {
					t.Fatalf("left the ground at %v", b.Origin)
				}
			}
			wantAt(t, b.Position, c.x, 50, c.z)
		})
	}
}

func TestARunnerStepsHigherThanAWalker(t *testing.T) {
	for _, c := range []struct {
		speed, height float32
		climbs        bool
	}{{0.5, 0.58, true}, {0.5, 0.7, false}, {3.12, 0.75, true}, {3.12, 0.82, false}, {7.7, 0.82, true}, {7.7, 0.89, true}, {18, 0.92, false}} {
		s := field(slab(geom.V(50, 0, 0), geom.V(100, 100, c.height)))
		b := standing(t, s, 49.4, 50, 0)
		run(t, s, b, c.speed, 0, 2)
		if b.Origin.Z > 0.5 != c.climbs {
			t.Errorf("%+v: at %v", c, b.Origin)
		}
	}
}

func TestAWallIsSlidAlongAndACornerHolds(t *testing.T) {
	s := field(slab(geom.V(50, 0, 0), geom.V(51, 100, 5)), slab(geom.V(0, 70, 0), geom.V(51, 71, 5)))
	b := standing(t, s, 49, 50, 0)
	run(t, s, b, 3, 3, 5)
	wantAt(t, b.Position, 49.52, 65, 0)
	run(t, s, b, 3, 3, 5)
	wantAt(t, b.Position, 49.52, 69.52, 0)
}

func TestACliffIsNeitherWalkedNorJumpedUp(t *testing.T) {
	s := spaceOf(Plan{ID: home, Terrain: ground(func(column, _ int) float32 { return 30 * float32(max(0, column-2)) })})
	b := standing(t, s, 40, 50, 0)
	if airborne := run(t, s, b, 4, 1, 5); airborne > 0 {
		t.Errorf("bounced off it for %d ticks", airborne)
	}
	wantAt(t, b.Position, 48, 55, 0)
	for range 900 {
		s.Step(b, geom.V(4, 0, 0), 5, tick)
		if b.Origin.Z > 3 {
			t.Fatalf("climbed to %v", b.Origin)
		}
	}
	b = standing(t, s, 70, 50, 0)
	run(t, s, b, 0, 0, 6)
	if !b.OnGround || b.Origin.X > 48.1 {
		t.Errorf("did not slide down: %v", b.Origin)
	}
}

func TestAJumpIsAParabola(t *testing.T) {
	s := field()
	b := standing(t, s, 50, 50, 0)
	var highest float32
	for s.Step(b, geom.V(4, 0, 0), Gravity, tick); !b.OnGround; s.Step(b, geom.V(0, 9, 0), 0, tick) {
		highest = max(highest, b.Origin.Z)
	}
	if geom.Abs(highest-Gravity/2) > 0.01 || b.Origin.Sub(geom.V(58, 50, 0)).Len() > 0.3 {
		t.Errorf("rose %v m and landed at %v", highest, b.Origin)
	}
}

func TestNothingTunnels(t *testing.T) {
	wall, floor := sides(geom.V(50, 0, -5), geom.V(50.01, 100, 900)), sides(geom.V(0, 0, 9.99), geom.V(50, 100, 10))
	s := field(static(wall...), static(floor...))
	for _, seconds := range []float32{tick, 0.2, 3600} {
		b := standing(t, s, 10, 50, 800)
		for range int(40/min(seconds, longestStep)) + 1 {
			s.Step(b, geom.V(1e9, 0, 0), 0, seconds)
		}
		wantAt(t, b.Position, 49.52, 50, 10)
	}
}

func TestTheEdgeOfWhatIsLoadedAndTheDeepSeaAreWalls(t *testing.T) {
	sea := &terrain.Patch{}
	for i := range sea.Words {
		sea.Words[i] = uint16(record.MakeTerrainWord(0, 20, 0))
	}
	for name, plans := range map[string][]Plan{"nothing": nil, "sea": {{ID: east, Terrain: sea}}, "dungeon": {{ID: east, Sealed: true}}} {
		t.Run(name, func(t *testing.T) {
			s := spaceOf(append(plans, Plan{ID: home})...)
			b := standing(t, s, 190, 50, 0)
			run(t, s, b, 4, 1, 2)
			wantAt(t, b.Position, 191.52, 52, 0)

			s.Add(NewBlock(Plan{ID: east, Terrain: &terrain.Patch{}}))
			run(t, s, b, 4, 0, 1)
			if b.Cell != east.Cell(3) {
				t.Errorf("in cell %v", b.Cell)
			}
			s.Remove(east)
			run(t, s, b, 4, 0, 1)
			wantAt(t, b.Position, 195.52, 52, 0)
		})
	}
}

func TestASolidReachesOverTheBorder(t *testing.T) {
	s := spaceOf(Plan{ID: home}, Plan{ID: east, Statics: []Static{slab(geom.V(-10, 0, 0), geom.V(10, 100, 5))}})
	b := standing(t, s, 175, 50, 0)
	run(t, s, b, 4, 0, 3)
	wantAt(t, b.Position, 181.52, 50, 0)
}

func TestABodyWedgedBetweenSlopesCanJump(t *testing.T) {
	s := spaceOf(Plan{ID: home, Terrain: ground(func(column, _ int) float32 { return 40 * geom.Abs(float32(column-2)) })})
	b := standing(t, s, 49, 50, 5)
	run(t, s, b, 0, 0, 6)
	if !b.OnGround {
		t.Fatalf("still falling at %v", b.Origin)
	}
	s.Step(b, geom.Vec3{}, 5, 0.3)
	if b.Origin.Z < 1 {
		t.Errorf("jumped to %v", b.Origin)
	}
}

func TestABodySlidesDownASharpGully(t *testing.T) {
	s := spaceOf(Plan{ID: home, Terrain: ground(func(column, row int) float32 {
		return float32(200*max(column-2, 2-column) + 40*row)
	})})
	b := standing(t, s, 48, 100, 0)
	run(t, s, b, 0, 0, 3)
	if b.Origin.Y > 85 {
		t.Errorf("crept to %v", b.Origin)
	}
}

// house has a door at x=50, a hall in which a ramp goes down, and a cellar beyond
// it that lies under the open ground.
func house() *Space {
	shell := sides(geom.V(50, 48, -1), geom.V(62, 52, 3))
	outside := static(shell[eastSide:]...)
	outside.Shell = true
	down := []geom.Vec3{{X: 52, Y: 48}, {X: 60, Y: 48, Z: -4}, {X: 60, Y: 52, Z: -4}, {X: 52, Y: 52}}
	cupboard := slab(geom.V(61, 51, -4), geom.V(66, 52, -2))
	cupboard.Cell = home.Cell(0x101)
	return spaceOf(Plan{ID: home, Statics: []Static{outside, cupboard}, Cells: []CellPlan{
		chamber(0x100, geom.V(50, 48, 0), geom.V(52, 52, 3), map[int]uint16{westSide: 0, eastSide: 0x101}),
		chamber(0x101, geom.V(52, 48, -4), geom.V(62, 52, 3), map[int]uint16{westSide: 0x100, eastSide: 0x102}, down),
		chamber(0x102, geom.V(62, 48, -4), geom.V(72, 52, -1), map[int]uint16{westSide: 0x101}),
	}})
}

func TestACellarLiesBelowTheTerrain(t *testing.T) {
	s := house()
	b := standing(t, s, 45, 50, 0)
	if airborne := run(t, s, b, 4, 0, 8); airborne > 0 || b.Cell != home.Cell(0x102) {
		t.Errorf("in cell %v after %d ticks in the air", b.Cell, airborne)
	}
	wantAt(t, b.Position, 71.52, 50, -4)

	// The hall's cupboard reaches into the cellar.
	run(t, s, b, 0, 4, 1)
	run(t, s, b, -4, 0, 3)
	wantAt(t, b.Position, 66.48, 51.52, -4)
	run(t, s, b, 0, -1.52, 1)
	run(t, s, b, -4, 0, 6)
	if b.Cell.Interior() {
		t.Errorf("still in cell %v", b.Cell)
	}
	wantAt(t, b.Position, 44.5, 50, 0) // the climb has cost 2 m

	above := standing(t, s, 70, 40, 0)
	run(t, s, above, 0, 5, 2)
	if above.Cell.Interior() {
		t.Errorf("fell into cell %v", above.Cell)
	}
	wantAt(t, above.Position, 70, 50, 0)
}

func TestFeetSinkIntoWater(t *testing.T) {
	// A lake lies east of x=72.
	lake := &terrain.Patch{}
	for i := 3 * 9; i < len(lake.Words); i++ {
		lake.Words[i] = uint16(record.MakeTerrainWord(0, 18, 0))
	}
	s := spaceOf(Plan{ID: home, Terrain: lake})
	b := standing(t, s, 30, 50, 0)
	for _, want := range []geom.Vec3{{X: 42}, {X: 54, Z: -0.1}, {X: 66, Z: -0.45}, {X: 78, Z: -0.9}, {X: 42}, {X: 90, Z: -0.9}} {
		if airborne := run(t, s, b, (want.X-b.Origin.X)/3, 0, 3); airborne > 0 {
			t.Errorf("in the air for %d ticks", airborne)
		}
		wantAt(t, b.Position, want.X, 50, want.Z)
		wantAt(t, standing(t, s, want.X, 50, -5).Position, want.X, 50, want.Z)
		other, _ := s.Ground(spot(want.X, 50, 0), 1)
		wantAt(t, other, want.X, 50, want.Z)
	}
	// The camera stays out of the water.
	wantAt(t, s.Eye(b, 1.5, geom.V(-3, 0, -3), 0.3), 89.7, 50, 0.3)
}

func TestNonsenseMovesNothing(t *testing.T) {
	nan, s := float32(math.NaN()), field()
	b := standing(t, s, 50, 50, 0)
	s.Step(b, geom.V(nan, 1, 0), nan, tick)
	s.Step(b, geom.V(1, 1, 0), 0, nan)
	s.Step(b, geom.V(1, 1, 0), 0, -1)
	s.SetObject(1, Object{Shape: post(1, 1), Position: spot(nan, 0, 0)})
	b.Size = Size{Radius: nan}
	s.Step(b, geom.Vec3{}, 0, tick)
	wantAt(t, b.Position, 50, 50, 0)
	if lost := (&Body{Position: spot(nan, 0, 0)}); s.Settle(lost) {
		t.Error("settled a position that is not a number")
	}
}

func TestWalkingAllocatesNothing(t *testing.T) {
	s := house()
	s.SetObject(1, Object{Shape: post(0.3, 2), Position: spot(47, 50.5, 0)})
	b := standing(t, s, 45, 50, 0)
	allocations := testing.AllocsPerRun(1, func() {
		for i := range 600 {
			s.Step(b, geom.V(float32(4-i/300*8), 0, 0), float32(i%50/49*4), tick)
			s.Eye(b, 1.5, geom.V(-3, 0, 1), 0.3)
			s.Ground(b.Position, 2)
			s.MoveObject(1, spot(47, 50.5, float32(i%2)))
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
