package physics

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
)

func TestAnOpenDoorLetsYouThrough(t *testing.T) {
	s := field()
	s.SetObject(7, Object{Shape: slab(geom.V(0, -2, 0), geom.V(0.2, 2, 3)).Shape, Position: spot(50, 50, 0)})
	b := standing(t, s, 45, 50, 0)
	run(t, s, b, 4, 0, 2)
	wantAt(t, b.Position, 49.52, 50, 0)

	s.SetEthereal(7, true)
	run(t, s, b, 0.3, 0, 1)
	// It closes on the body, which may back out but not push on.
	s.SetEthereal(7, false)
	s.Step(b, geom.V(4, 0, 0), 0, 1)
	wantAt(t, b.Position, 49.82, 50, 0)
	s.Step(b, geom.V(-1, 0, 0), 0, 1)
	wantAt(t, b.Position, 48.82, 50, 0)

	s.RemoveObject(7)
	run(t, s, b, 4, 0, 1)
	wantAt(t, b.Position, 52.82, 50, 0)
}

func TestABodyLeavesWhatAppearsAroundIt(t *testing.T) {
	for _, shape := range []Static{
		slab(geom.V(-0.1, -2, 0), geom.V(0.1, 2, 3)), slab(geom.V(-2, -2, -1), geom.V(2, 2, 3)), slab(geom.V(-0.6, -2, 1), geom.V(0.4, 2, 1.2)),
	} {
		s := field()
		b := standing(t, s, 50, 50, 0)
		s.SetObject(7, Object{Shape: shape.Shape, Position: b.Position})
		s.Step(b, geom.V(4, 0, 0), 0, 1)
		wantAt(t, b.Position, 54, 50, 0)
	}
}

func TestAnObjectIsSolidInThePoseThatItShows(t *testing.T) {
	// Two leaves of 1 m are hinged at y=±1. At rest they stand open.
	leaf := geometry(sides(geom.V(-0.05, 0, 0), geom.V(0.05, 1, 2.5))...)
	pose := func(degrees, scale float32) []geom.Frame {
		return []geom.Frame{
			{Origin: geom.V(0, -scale, 0), Rotation: geom.FromHeading(degrees)},
			{Origin: geom.V(0, scale, 0), Rotation: geom.FromHeading(180 - degrees)},
		}
	}
	setup := &record.Setup{Parts: make([]id.GfxObj, 2), Placements: []record.Placement{{Pose: record.Pose{Parts: pose(80, 1)}}}}
	door := NewJointedShape(setup, []*record.Shape{leaf, leaf})
	for name, c := range map[string]struct {
		pose     []geom.Frame
		scale, x float32
	}{
		"at rest": {nil, 1, 53}, "shut": {pose(0, 1), 1, 49.47}, "shut, at four times the size": {pose(0, 4), 4, 49.32}, "open": {pose(90, 1), 1, 53},
	} {
		t.Run(name, func(t *testing.T) {
			s := field()
			s.SetObject(7, Object{Shape: door, Position: spot(50, 50, 0), Pose: c.pose, Scale: c.scale})
			clear(c.pose)
			b := standing(t, s, 45, 50, 0)
			run(t, s, b, 4, 0, 2)
			wantAt(t, b.Position, c.x, 50, 0)
		})
	}
}

func TestAStaticThatChangesIsSolidAsItIsNow(t *testing.T) {
	tree := Static{Shape: post(1, 4), Frame: geom.At(geom.V(50, 50, 0)), Scale: 2, Key: 3}
	s := field(tree)
	stopsAt := func(x float32) {
		t.Helper()
		b := standing(t, s, 45, 50, 0)
		run(t, s, b, 4, 0, 2)
		wantAt(t, b.Position, x, 50, 0)
	}
	s.SetStatic(home, tree.Key, Object{Shape: tree.Shape, Position: spot(50, 50, 0), Scale: 0.5})
	stopsAt(49.02)
	s.ResetStatic(home, tree.Key)
	stopsAt(47.52)
}

func TestABodyIgnoresItselfAndTheDungeonNextDoor(t *testing.T) {
	s := spaceOf(Plan{ID: home}, Plan{ID: east, Sealed: true})
	b := standing(t, s, 45, 50, 0)
	b.Self = 1
	s.SetObject(1, Object{Shape: post(1, 2), Position: spot(47, 50, 0)})
	elsewhere := spot(48-192, 50, 0)
	elsewhere.Cell = east.Cell(0x100)
	s.SetObject(2, Object{Shape: post(1, 2), Position: elsewhere})
	run(t, s, b, 4, 0, 2)
	wantAt(t, b.Position, 53, 50, 0)
}

func TestTheGridFindsWhatALinearSearchFinds(t *testing.T) {
	random, s, shape := rand.New(rand.NewPCG(1, 2)), field(), post(0.5, 0.5)
	somewhere := func() geom.Vec3 { return geom.V(random.Float32()*80-40, random.Float32()*80-40, 0) }
	for range 5000 {
		guid, p := id.Object(random.IntN(200)), somewhere()
		switch random.IntN(5) {
		case 0:
			s.RemoveObject(guid)
		case 1:
			s.SetEthereal(guid, random.IntN(2) == 0)
		case 2:
			s.MoveObject(guid, spot(p.X, p.Y, 0))
		default:
			s.SetObject(guid, Object{Shape: shape, Position: spot(p.X, p.Y, 0), Scale: []float32{0, 3, 10, 20}[random.IntN(4)]})
		}
		area := boxAround(somewhere()).grow(1)
		var got, want []id.Object
		s.objects.visit(home, area, func(o *liveObject) { got = append(got, o.guid) })
		for guid, o := range s.objects.byID {
			if !o.Ethereal && area.overlaps(boxAround(o.Position.Origin).grow(o.Scale)) {
				want = append(want, guid)
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Fatalf("found %v, want %v", got, want)
		}
	}
	for guid := range id.Object(200) {
		s.RemoveObject(guid)
	}
	if len(s.objects.tiles) > 0 {
		t.Errorf("%d tiles are left", len(s.objects.tiles))
	}
}

func TestSettleFindsRoom(t *testing.T) {
	s := field(slab(geom.V(40, 40, -1), geom.V(50, 60, 20)))
	if b := standing(t, s, 47, 50, 0); b.Origin.X < 50.47 || b.Origin.X > 52 || !b.OnGround {
		t.Errorf("from within a tower, settled at %v", b.Origin)
	}
	if b := standing(t, s, 70, 50, 30); b.OnGround || b.Origin.Z != 30 {
		t.Errorf("from the air, settled at %v", b.Origin)
	}
	wantAt(t, standing(t, s, 14.8, 0.3, 0).Position, 14.8, 0.3, 0)
	for _, x := range []float32{71.9, 72.0001} {
		if b := standing(t, house(), x, 50, -4); b.Cell != home.Cell(0x102) || b.Origin.X > 71.53 {
			t.Errorf("from a cellar wall, settled at %s", b.Loc())
		}
	}
	if b := standing(t, house(), 53, 50, -4); b.Cell.Interior() && b.Origin.X > 52 && b.Origin.Z < max(-4, 26-b.Origin.X/2) {
		t.Errorf("settled under the ramp, at %v", b.Origin)
	}
	dungeon := spaceOf(Plan{ID: home, Sealed: true, Cells: []CellPlan{chamber(0x100, geom.V(-10, -10, -6), geom.V(0, 0, 0), nil)}})
	wantAt(t, standing(t, dungeon, 96, 96, 0).Position, -5, -5, -6)
}

func TestLocateAndGroundFindTheCell(t *testing.T) {
	s := house()
	if got := s.Locate(spot(70, 50, -2)).Cell; got != home.Cell(0x102) {
		t.Errorf("the cellar is in %v", got)
	}
	if got := s.Locate(spot(200, 1, 5)); got.Cell != east.Cell(1) || got.Origin.X != 8 {
		t.Errorf("past the border is %s", got.Loc())
	}
	onRamp, ok := s.Ground(spot(56, 50, -1), 2)
	wantAt(t, onRamp, 56, 50, -2)
	if !ok || onRamp.Cell != home.Cell(0x101) {
		t.Errorf("the ramp is in %v, %v", onRamp.Cell, ok)
	}
	overCellar, _ := s.Ground(spot(70, 50, 1), 9)
	wantAt(t, overCellar, 70, 50, 0)
	buried, _ := s.Ground(spot(10, 10, -3), 0.05)
	wantAt(t, buried, 10, 10, 0)
	if flying, ok := s.Ground(spot(10, 10, 30), 2); ok || flying.Origin.Z != 30 {
		t.Errorf("a flier was grounded at %v", flying.Origin)
	}
}

func TestTheEyeStaysOutOfWalls(t *testing.T) {
	s := house()
	s.SetObject(1, Object{Shape: post(0.5, 2), Position: spot(48, 50, 0), Creature: true})
	b := standing(t, s, 51, 50, 0)
	outside := s.Eye(b, 1.5, geom.V(-5, 0, 0), 0.3)
	wantAt(t, outside, 46, 50, 1.5)
	if outside.Cell.Interior() {
		t.Errorf("through the door is cell %v", outside.Cell)
	}
	byWall := s.Eye(b, 1.5, geom.V(0, 5, 0), 0.3)
	wantAt(t, byWall, 51, 51.7, 1.5)
	if byWall.Cell != b.Cell {
		t.Errorf("by the wall is cell %v", byWall.Cell)
	}
	wantAt(t, s.Eye(standing(t, s, 20, 20, 0), 1.5, geom.V(-3, 0, -3), 0.3), 18.8, 20, 0.3)
}

// The cost of a step should not grow with the number of objects.
func BenchmarkStepAmongObjects(b *testing.B) {
	for _, side := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint(side*side), func(b *testing.B) {
			s, shape := field(), post(0.5, 2)
			for i := range side * side {
				s.SetObject(id.Object(i+1), Object{Shape: shape, Position: spot(float32(i/side*3), float32(i%side*3), 0)})
			}
			body := standing(b, s, 10, 10, 0)
			for i := 0; b.Loop(); i++ {
				s.Step(body, geom.V(float32(4-i/60%2*8), 0, 0), 0, tick)
			}
		})
	}
}
