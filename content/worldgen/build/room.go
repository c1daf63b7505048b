// Package build is the architect: it makes houses and dungeons out of
// box-shaped cells, and places them in landblocks.
package build

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/shape"
)

var v = geom.V

const tolerance = 0.001

// The four ways that a wall can face.
var (
	north, east = v(0, 1, 0), v(1, 0, 0)
	south, west = v(0, -1, 0), v(-1, 0, 0)
	compass     = [4]geom.Vec3{north, east, south, west}
)

// rect is a part of a wall, as one who faces the wall sees it.
type rect struct{ left, right, low, high float32 }

// mirrored returns r as it is seen from the other side.
func (r rect) mirrored() rect { return rect{-r.right, -r.left, r.low, r.high} }

func (r rect) overlap(o rect) (rect, bool) {
	r = rect{max(r.left, o.left), min(r.right, o.right), max(r.low, o.low), min(r.high, o.high)}
	return r, r.right-r.left > tolerance && r.high-r.low > tolerance
}

// without returns rectangles that cover all of r but the holes.
func (r rect) without(holes ...rect) (pieces []rect) {
	if len(holes) == 0 {
		return []rect{r}
	}
	hole, ok := r.overlap(holes[0])
	if !ok {
		return r.without(holes[1:]...)
	}
	for _, piece := range []rect{
		{r.left, hole.left, r.low, r.high}, {hole.right, r.right, r.low, r.high},
		{hole.left, hole.right, r.low, hole.low}, {hole.left, hole.right, hole.high, r.high},
	} {
		if _, ok := piece.overlap(r); ok {
			pieces = append(pieces, piece.without(holes[1:]...)...)
		}
	}
	return pieces
}

// wall is an upright rectangle that faces along normal.
type wall struct {
	normal geom.Vec3
	offset float32 // of its plane, along the normal
	rect
}

// wallOf returns the side of a box that has a normal, facing into the box or out of it.
func wallOf(low, high, normal geom.Vec3, inward bool) wall {
	right := shape.Up.Cross(normal)
	w := wall{normal, max(low.Dot(normal), high.Dot(normal)), rect{min(low.Dot(right), high.Dot(right)), max(low.Dot(right), high.Dot(right)), low.Z, high.Z}}
	if inward {
		w.offset = min(low.Dot(normal), high.Dot(normal))
	}
	return w
}

// at returns the point that is u along the wall, z up and out in front of it.
func (w wall) at(u, z, out float32) geom.Vec3 {
	return shape.Up.Cross(w.normal).Scale(u).Add(v(0, 0, z)).Add(w.normal.Scale(w.offset + out))
}

func (w wall) corners(r rect, out float32) []geom.Vec3 {
	return []geom.Vec3{w.at(r.left, r.low, out), w.at(r.right, r.low, out), w.at(r.right, r.high, out), w.at(r.left, r.high, out)}
}

// relief adds a part of the wall that stands out from it.
func (w wall) relief(m *shape.Mesh, paint shape.Paint, r rect, out float32) {
	w.raised(m, paint, out, w.corners(r, 0)...)
}

// raised adds an outline on the wall as a prism with no back.
func (w wall) raised(m *shape.Mesh, paint shape.Paint, out float32, outline ...geom.Vec3) {
	back := len(m.Faces)
	m.Prism(paint, w.normal.Scale(out), outline...)
	m.Faces = slices.Delete(m.Faces, back, back+1)
}

func (w wall) picture(m *shape.Mesh, paint shape.Paint, r rect, out float32) {
	c := w.corners(r, out)
	m.Picture(paint, c[0].Lerp(c[2], 0.5), c[1].Sub(c[0]).Scale(0.5), c[3].Sub(c[0]).Scale(0.5))
}

// against returns the frame of something that has its back to the wall.
func (w wall) against(u, z float32) geom.Frame {
	return geom.Frame{Origin: w.at(u, z, 0), Rotation: geom.FromHeading(w.normal.Heading())}
}

// outdoors stands for the room on the far side of an opening that has none.
const outdoors = -1

// opening is a portal in one of a room's walls.
type opening struct {
	normal geom.Vec3 // into the room
	rect
	to     int
	glazed bool // it can be seen through, but not walked through
}

// lining is what a room's floor, walls and ceiling are made of.
type lining struct{ floor, wall, ceiling shape.Paint }

// room is one cell. Wherever two rooms touch side to side, there is a portal.
type room struct {
	low, high geom.Vec3
	lining
	panelling shape.Paint // of the lower part of the walls, if not zero
	fittings  shape.Mesh
	furniture []record.Static
	openings  []opening
}

func (r *room) wall(normal geom.Vec3) wall { return wallOf(r.low, r.high, normal, true) }

// middle is the middle of the floor, and the origin of the room's record.
func (r *room) middle() geom.Vec3 {
	at := r.low.Lerp(r.high, 0.5)
	return v(at.X, at.Y, r.low.Z)
}

func (r *room) furnish(model id.Model, frame geom.Frame) {
	r.furniture = append(r.furniture, record.Static{Model: model, Frame: frame})
}

// connect opens every wall where it touches another room's.
func connect(rooms []*room) {
	for _, r := range rooms {
		for to, other := range rooms {
			for _, normal := range compass {
				mine, theirs := r.wall(normal), other.wall(normal.Neg())
				if shared, ok := mine.overlap(theirs.mirrored()); ok && geom.Abs(mine.offset+theirs.offset) < tolerance {
					r.openings = append(r.openings, opening{normal: normal, rect: shared, to: to})
				}
			}
		}
	}
}

// record returns the room's shape, and the surfaces that it indexes.
func (r *room) record(key int, invisible shape.Paint) (record.Room, []id.Surface) {
	m, out := &shape.Mesh{}, record.Room{Key: uint32(key)}
	for i, o := range r.openings {
		m.Polygon(invisible, r.wall(o.normal).corners(o.rect, 0)...)
		out.Portals = append(out.Portals, uint16(i))
	}
	level := func(paint shape.Paint, z, first, second float32) {
		points := []geom.Vec3{v(r.low.X, first, z), v(r.high.X, first, z), v(r.high.X, second, z), v(r.low.X, second, z)}
		m.Polygon(paint, points...)
		m.Barrier(points...)
	}
	level(r.floor, r.low.Z, r.low.Y, r.high.Y)
	level(r.ceiling, r.high.Z, r.high.Y, r.low.Y)
	for _, normal := range compass {
		w := r.wall(normal)
		var seen, walked []rect
		for _, o := range r.openings {
			if o.normal == normal {
				if seen = append(seen, o.rect); !o.glazed {
					walked = append(walked, o.rect)
				}
			}
		}
		for _, piece := range w.without(seen...) {
			m.Polygon(r.lining.wall, w.corners(piece, 0)...)
		}
		if r.panelling.Surface != 0 {
			for _, piece := range (rect{w.left, w.right, w.low, w.low + 0.9}).without(seen...) {
				w.relief(m, r.panelling, piece, 0.03)
			}
		}
		for _, piece := range w.without(walked...) {
			m.Barrier(w.corners(piece, 0)...)
		}
	}
	m.Put(&r.fittings, geom.Vec3{})

	local := &shape.Mesh{}
	local.Put(m, r.middle().Neg())
	var surfaces []id.Surface
	out.Shape, surfaces = local.Record(out.Portals...)

	half := r.high.Sub(r.middle())
	for i, plane := range []geom.Plane{
		{Normal: north, D: half.Y}, {Normal: south, D: half.Y}, {Normal: east, D: half.X}, {Normal: west, D: half.X},
		{Normal: shape.Up}, {Normal: shape.Up.Neg(), D: half.Z},
	} {
		out.CellBSP = append(out.CellBSP, record.BSPNode{Plane: plane, Pos: int32(i + 1)})
	}
	out.CellBSP = append(out.CellBSP, record.BSPNode{Tag: record.TagLeaf})
	return out, surfaces
}

// stairs fills a room with a flight that climbs by rise towards a compass
// point, between two landings of the given length. It is walked on as a ramp.
// With no steps it is drawn as one too.
func (r *room) stairs(paint shape.Paint, towards geom.Vec3, rise, landing float32, steps int) {
	side := r.wall(towards.Cross(shape.Up))
	foot, head, floor := side.left+landing, side.right-landing, r.low.Z
	across := side.normal.Scale(geom.Abs(r.high.Sub(r.low).Dot(side.normal)))
	outline := []geom.Vec3{side.at(foot, floor, 0), side.at(side.right, floor, 0), side.at(side.right, floor+rise, 0), side.at(head, floor+rise, 0)}
	if landing == 0 {
		outline = outline[:3]
	}
	r.fittings.Solid(across, outline...)
	strip := func(from, to geom.Vec3) { r.fittings.Polygon(paint, from, from.Add(across), to.Add(across), to) }
	last := outline[0]
	for step := range steps {
		u := geom.Lerp(foot, head, (float32(step)+0.5)/float32(steps))
		heel, nose := side.at(u, last.Z, 0), side.at(u, floor+rise*float32(step+1)/float32(steps), 0)
		if step > 0 {
			strip(last, heel)
		}
		strip(heel, nose)
		last = nose
	}
	if steps == 0 && landing > 0 {
		strip(last, outline[3])
		last = outline[3]
	}
	strip(last, outline[2])
}
