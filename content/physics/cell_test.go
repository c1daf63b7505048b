package physics

import (
	"testing"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
)

func inCell(index uint16, x, y, z float32) place.Position {
	return place.Position{Cell: home.Cell(index), Frame: geom.At(geom.V(x, y, z))}
}

func settled(t testing.TB, s *Space, at place.Position) *Body {
	t.Helper()
	b := &Body{Position: at}
	if !s.Settle(b) {
		t.Fatalf("no room at %s", at.Loc())
	}
	return b
}

// wedge returns the faces of an upright prism 3 m high, whose corners run
// anticlockwise: the floor, the ceiling, and then the side from each corner.
func wedge(a, b, c geom.Vec3) [][]geom.Vec3 {
	up := func(p geom.Vec3) geom.Vec3 { return raised(p, 3) }
	return [][]geom.Vec3{{c, b, a}, {up(a), up(b), up(c)}, {a, b, up(b), up(a)}, {b, c, up(c), up(b)}, {c, a, up(a), up(c)}}
}

func TestTwoWedgesWithTheSameBoundsAreToldApart(t *testing.T) {
	sw, se, ne, nw := geom.V(40, 40, 0), geom.V(50, 40, 0), geom.V(50, 50, 0), geom.V(40, 50, 0)
	// The portal is the last face of each, as in retail rooms.
	s := spaceOf(Plan{ID: home, Sealed: true, Cells: []CellPlan{
		convex(0x100, wedge(sw, se, ne), map[int]uint16{4: 0x101}),
		convex(0x101, wedge(ne, nw, sw), map[int]uint16{4: 0x100}),
	}})
	cell, spot, _ := s.blocks[home].Entrance()
	if spot.X < spot.Y+1 || cell != home.Cell(0x100) {
		t.Errorf("the entrance is at %v in %v", spot, cell)
	}
	b := settled(t, s, inCell(0x100, 48, 45, 0))
	for _, want := range []uint16{0x100, 0x101, 0x101} {
		run(t, s, b, -2, 0, 1)
		if b.Cell != home.Cell(want) || s.Locate(b.Position).Cell != b.Cell {
			t.Errorf("at %s", b.Loc())
		}
	}
}

// cellar lies under a hall, with a slab 0.2 m thick between two level portals. A
// ramp that the cellar lists climbs through both to the hall's floor at x=60.
func cellar() *Space {
	stairs := static([]geom.Vec3{{X: 54, Y: 48, Z: -4}, {X: 60, Y: 48}, {X: 60, Y: 52}, {X: 54, Y: 52, Z: -4}})
	stairs.Shape.interiors, stairs.Cell = nil, home.Cell(0x100)
	return spaceOf(Plan{ID: home, Sealed: true, Statics: []Static{stairs}, Cells: []CellPlan{
		chamber(0x100, geom.V(50, 48, -4), geom.V(60, 52, -0.2), map[int]uint16{top: 0x101}),
		chamber(0x101, geom.V(50, 48, -0.2), geom.V(60, 52, 0), map[int]uint16{bottom: 0x100, top: 0x102}),
		chamber(0x102, geom.V(50, 48, 0), geom.V(60, 52, 3), map[int]uint16{bottom: 0x101, eastSide: 0x103}),
		chamber(0x103, geom.V(60, 48, 0), geom.V(70, 52, 3), map[int]uint16{westSide: 0x102}),
	}})
}

func TestStairsLeadThroughASlabAndItsLevelPortals(t *testing.T) {
	s := cellar()
	for _, speed := range []float32{1, 4, 16} {
		b, visited := settled(t, s, inCell(0x100, 52, 50, -4)), map[id.Cell]bool{}
		for _, way := range []float32{1, -1} {
			for range int(24 / speed / tick) {
				if run(t, s, b, way*speed, 0, tick) > 0 || !s.blocks[home].Holds(b.Cell, raised(b.Origin, Human().Radius)) {
					t.Fatalf("at %v m/s: %s, on the ground: %v", speed, b.Loc(), b.OnGround)
				}
				visited[b.Cell] = true
			}
			wantAt(t, b.Position, 60+way*9.52, 50, 2*way-2)
		}
		if speed == 1 && len(visited) != 4 {
			t.Errorf("went through %v", visited)
		}
	}
}

func TestADungeonAndTheLandThatItCrossesDoNotMeet(t *testing.T) {
	room := chamber(0x100, geom.V(40, 40, 0), geom.V(60, 60, 4), nil)
	s := spaceOf(Plan{ID: home, Cells: []CellPlan{room, chamber(0x101, geom.V(40, 40, -9), geom.V(60, 60, -5), nil)}})
	s.SetObject(1, Object{Shape: post(1, 2), Position: inCell(0x100, 55, 50, 0)})
	s.SetObject(2, Object{Shape: post(1, 2), Position: spot(45, 50, 0)})

	outside := standing(t, s, 50, 50, 0)
	run(t, s, outside, 4, 0, 4)
	if outside.Cell.Interior() {
		t.Errorf("a walker on the land is in %v", outside.Cell)
	}
	wantAt(t, outside.Position, 66, 50, 0)
	inside := settled(t, s, inCell(0x100, 50, 50, 0))
	run(t, s, inside, 4, 0, 4)
	wantAt(t, inside.Position, 53.52, 50, 0)
	run(t, s, inside, -4, 0, 4)
	wantAt(t, inside.Position, 40.48, 50, 0)

	if b := settled(t, s, inCell(0x100, 61, 50, 0)); b.Cell != room.ID {
		t.Errorf("from the dungeon's wall, settled at %s", b.Loc())
	}
	for from, want := range map[place.Position]id.Cell{
		spot(50, 50, 1): home.Cell(19), spot(50, 50, -7): home.Cell(0x101), inCell(0x100, 50, 50, 1): room.ID, inCell(0x100, 50, 50, 9): home.Cell(19),
	} {
		if got := s.Locate(from).Cell; got != want {
			t.Errorf("a flier from %s is in %v", from.Loc(), got)
		}
	}
}

func TestARoomMayLieBeyondItsLandblock(t *testing.T) {
	s := spaceOf(Plan{ID: east}, Plan{ID: home, Cells: []CellPlan{chamber(0x100, geom.V(200, 48, 0), geom.V(210, 52, 3), map[int]uint16{eastSide: 0})}})
	b := standing(t, s, 214, 50, 0)
	run(t, s, b, -4, 0, 5)
	if b.Cell != home.Cell(0x100) || b.Origin.X < 200 {
		t.Errorf("went in to %s", b.Loc())
	}
	wantAt(t, b.Position, 200.48, 50, 0)
	if got := s.Locate(place.Outdoors(home, geom.At(geom.V(205, 50, 1)))); got.Cell != b.Cell {
		t.Errorf("a flier in the room is at %s", got.Loc())
	}
	run(t, s, b, 4, 0, 3)
	if b.Cell != east.Cell(3) {
		t.Errorf("came out to %s", b.Loc())
	}
}

func TestAStaticReachesFromOutdoorsThroughADoorway(t *testing.T) {
	// A pole lies through the door and the hall, and ends in the room behind.
	for owner, x := range map[id.Landblock]float32{home: 0, east: -192} {
		plans := map[id.Landblock]*Plan{east: {ID: east}, home: {ID: home, Cells: []CellPlan{
			chamber(0x100, geom.V(188, 45, 0), geom.V(190, 55, 3), map[int]uint16{eastSide: 0, westSide: 0x101}),
			chamber(0x101, geom.V(178, 45, 0), geom.V(188, 55, 3), map[int]uint16{eastSide: 0x100}),
		}}}
		plans[owner].Statics = []Static{slab(geom.V(x+182, 49.9, 0), geom.V(x+195, 50.1, 1))}
		s := spaceOf(*plans[home], *plans[east])
		b := settled(t, s, inCell(0x101, 183, 47, 0))
		run(t, s, b, 0, 4, 2)
		wantAt(t, b.Position, 183, 49.42, 0)
	}
}
