package physics

import (
	"slices"
	"testing"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/content/terrain"
)

const (
	home id.Landblock = 0x8080
	east id.Landblock = 0x8180
	tick              = 1.0 / 30
)

// The sides of a box, in the order that sides returns them.
const (
	westSide = iota
	eastSide
	southSide
	northSide
	bottom
	top
)

// sides returns the faces of a box, turned outwards.
func sides(low, high geom.Vec3) [][]geom.Vec3 {
	var faces [][]geom.Vec3
	for _, corners := range [6][4]int{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}} {
		var face []geom.Vec3
		for _, c := range corners {
			face = append(face, low.Add(high.Sub(low).Mul(geom.V(float32(c&1), float32(c>>1&1), float32(c>>2)))))
		}
		faces = append(faces, face)
	}
	return faces
}

func planeOf(face []geom.Vec3) geom.Plane {
	normal := face[1].Sub(face[0]).Cross(face[2].Sub(face[0])).Unit()
	return geom.Plane{Normal: normal, D: -normal.Dot(face[0])}
}

// geometry gives faces a physics tree in which what is behind them all is solid.
func geometry(faces ...[]geom.Vec3) *record.Shape {
	g := &record.Shape{}
	inside := record.BSPNode{Tag: record.TagLeaf, Solid: true}
	for i, face := range faces {
		var polygon record.Polygon
		for _, corner := range face {
			polygon.Vertices = append(polygon.Vertices, uint16(len(g.Vertices)))
			g.Vertices = append(g.Vertices, record.Vertex{Position: corner})
		}
		g.PhysicsPolygons, inside.Polygons = append(g.PhysicsPolygons, polygon), append(inside.Polygons, uint16(i))
		g.PhysicsBSP = append(g.PhysicsBSP, record.BSPNode{Plane: planeOf(face), Pos: int32(2*i + 1), Neg: int32(2*i + 2)}, record.BSPNode{Tag: record.TagLeaf})
	}
	g.PhysicsBSP = append(g.PhysicsBSP, inside)
	return g
}

func static(faces ...[]geom.Vec3) Static {
	return Static{Shape: NewShape(geometry(faces...)), Frame: geom.At(geom.Vec3{}), Scale: 1}
}

func slab(low, high geom.Vec3) Static { return static(sides(low, high)...) }

// ramp rises from the ground at x=50 to a height at x=60.
func ramp(height float32) []geom.Vec3 {
	return []geom.Vec3{{X: 50, Y: 0}, {X: 60, Y: 0, Z: height}, {X: 60, Y: 100, Z: height}, {X: 50, Y: 100}}
}

func post(radius, height float32) *Shape {
	return NewSetupShape(&record.Setup{Cylinders: []record.Cylinder{{Radius: radius, Height: height}}}, nil)
}

// chamber is a cell in the shape of a box. Each side in portals is open, and leads
// to that cell index, or outdoors for 0.
func chamber(index uint16, low, high geom.Vec3, portals map[int]uint16, extra ...[]geom.Vec3) CellPlan {
	return convex(index, sides(low, high), portals, extra...)
}

// convex is a chamber with any faces, which are given turned outwards.
func convex(index uint16, faces [][]geom.Vec3, portals map[int]uint16, extra ...[]geom.Vec3) CellPlan {
	plan, room := CellPlan{ID: home.Cell(index), Frame: geom.At(geom.Vec3{})}, &record.Room{}
	for side, f := range faces {
		face := slices.Clone(f)
		slices.Reverse(face)
		room.CellBSP = append(room.CellBSP, record.BSPNode{Plane: planeOf(face), Pos: int32(side + 1)})
		switch to, open := portals[side]; {
		case !open:
			extra = append(extra, face)
		case to == 0:
			plan.Exits = append(plan.Exits, Exit{planeOf(face), face})
		default:
			plan.Next = append(plan.Next, home.Cell(to))
		}
	}
	room.Shape, room.CellBSP[len(room.CellBSP)-1].Pos = *geometry(extra...), record.NoChild
	for _, face := range faces { // the portals' corners count too
		for _, corner := range face {
			room.Vertices = append(room.Vertices, record.Vertex{Position: corner})
		}
	}
	plan.Room = NewRoom(room)
	return plan
}

func ground(height func(column, row int) float32) *terrain.Patch {
	p := &terrain.Patch{Diagonals: 0x5A3C96F00F69C3A5}
	for i := range p.Heights {
		p.Heights[i] = height(i/9, i%9)
	}
	return p
}

func spaceOf(plans ...Plan) *Space {
	s := NewSpace()
	for _, plan := range plans {
		if plan.Terrain == nil {
			plan.Terrain = &terrain.Patch{}
		}
		s.Add(NewBlock(plan))
	}
	return s
}

func field(statics ...Static) *Space { return spaceOf(Plan{ID: home, Statics: statics}) }

func spot(x, y, z float32) place.Position {
	return place.Position{Cell: home.Cell(1), Frame: geom.At(geom.V(x, y, z))}
}

func standing(t testing.TB, s *Space, x, y, z float32) *Body {
	t.Helper()
	b := &Body{Position: spot(x, y, z)}
	if !s.Settle(b) {
		t.Fatalf("no room at %v", b.Origin)
	}
	return b
}

// run steps a body for some seconds, and returns for how many ticks it was in the air.
func run(t testing.TB, s *Space, b *Body, x, y, seconds float32) (airborne int) {
	t.Helper()
	for range int(seconds/tick + 0.5) {
		s.Step(b, geom.V(x, y, 0), 0, tick)
		if s.Stuck(b) {
			t.Fatalf("stuck at %s", b.Loc())
		}
		if !b.OnGround {
			airborne++
		}
	}
	return airborne
}

func wantAt(t testing.TB, p place.Position, x, y, z float32) {
	t.Helper()
	if got := p.In(home).Origin; got.Sub(geom.V(x, y, z)).Len() > 0.02 {
		t.Errorf("at %v, want {%v %v %v}", got, x, y, z)
	}
}
