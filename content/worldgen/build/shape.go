package build

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/shape"
)

// portalPaints holds what portals' polygons are painted with. Neither has a
// texture, which is all that keeps the game from drawing them.
type portalPaints struct {
	clear  shape.Paint
	opaque shape.Paint // with UVs, as some retail ones have
}

// record returns the room's shape about an origin, and the surfaces that it indexes.
func (r *room) record(key int, origin geom.Vec3, paints portalPaints) (record.Room, []id.Surface) {
	m, out := &shape.Mesh{}, record.Room{Key: uint32(key)}
	var planes []geom.Plane
	for _, normal := range r.walls() {
		w := r.wall(normal)
		r.line(m, w)
		planes = append(planes, geom.Plane{Normal: normal, D: -w.offset})
	}
	if r.uphill != (geom.Vec3{}) {
		planes = append(planes, r.slope(m)...)
	}
	m.Put(&r.fittings, geom.Vec3{})

	// As in retail files, the portals come last among the polygons, and their planes last in the cell tree.
	for _, o := range r.openings {
		corners, paint := r.wall(o.normal).corners(o.rect, 0), paints.clear
		if o.outward {
			slices.Reverse(corners)
			paint = paints.opaque
		}
		out.Portals = append(out.Portals, uint16(len(m.Faces)))
		m.Polygon(paint, corners...)
		at := slices.IndexFunc(planes, func(p geom.Plane) bool { return p.Normal == o.normal })
		plane := planes[at]
		planes = append(slices.Delete(planes, at, at+1), plane)
	}
	for i, plane := range planes {
		plane.D = plane.Distance(origin)
		out.CellBSP = append(out.CellBSP, record.BSPNode{Plane: plane, Pos: int32(i + 1)})
	}
	// The chain ends in a node with no child, whose plane counts like the others.
	out.CellBSP[len(planes)-1].Pos = record.NoChild

	local := &shape.Mesh{}
	local.Put(m, origin.Neg())
	var surfaces []id.Surface
	out.Shape, surfaces = local.Record(out.Portals...)
	return out, surfaces
}

// line adds a wall, the floor or the ceiling, but for its openings.
func (r *room) line(m *shape.Mesh, w wall) {
	var seen, walked []rect
	for _, o := range r.openings {
		if o.normal != w.normal {
			continue
		}
		seen = append(seen, o.rect)
		if !o.glazed {
			walked = append(walked, o.rect)
		}
	}
	for _, piece := range w.without(seen...) {
		m.Polygon(r.facing(w.normal), w.corners(piece, 0)...)
	}
	if r.panelling.Surface != 0 && w.normal.Z == 0 {
		for _, piece := range (rect{w.left, w.right, w.low, w.low + 0.9}).without(seen...) {
			w.relief(m, r.panelling, piece, 0.03)
		}
	}
	for _, piece := range w.without(walked...) {
		m.Barrier(w.corners(piece, 0)...)
	}
}

// slope adds the floor and the two triangular walls of a wedge, and returns their planes.
func (r *room) slope(m *shape.Mesh) (planes []geom.Plane) {
	end := r.wall(r.uphill)
	c := end.corners(end.rect, 0)
	run := r.uphill.Scale(geom.Abs(r.high.Sub(r.low).Dot(r.uphill)))
	topRight, topLeft := c[2].Add(run), c[3].Add(run)
	for _, face := range []struct {
		paint  shape.Paint
		points []geom.Vec3
	}{
		{r.floor, []geom.Vec3{c[1], c[0], topLeft, topRight}},
		{r.lining.wall, []geom.Vec3{c[0], c[3], topLeft}},
		{r.lining.wall, []geom.Vec3{c[2], c[1], topRight}},
	} {
		m.Polygon(face.paint, face.points...)
		m.Barrier(face.points...)
		planes = append(planes, shape.PlaneOf(face.points))
	}
	return planes
}

// portals returns those of the room's cell, which do not yet say where they lead.
func (r *room) portals(stored record.Room) []record.CellPortal {
	portals := make([]record.CellPortal, len(r.openings))
	for i, o := range r.openings {
		portals[i] = record.CellPortal{Flags: o.flags(), Polygon: stored.Portals[i], OtherCell: record.Outdoors, OtherPortal: record.Outdoors}
	}
	return portals
}
