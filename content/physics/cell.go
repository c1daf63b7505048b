package physics

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
)

// Room is the shape of interior cells: its walls, and the space that it claims.
type Room struct {
	walls  Shape
	hull   []geom.Plane // a point is in the room if it is in front of them all
	bounds box
}

// NewRoom prepares a room for collision.
func NewRoom(room *record.Room) *Room {
	r := &Room{walls: *NewShape(&room.Shape), bounds: noBox}
	r.walls.interiors = nil // all that is not the room is solid, even the next room
	for i := range room.Vertices {
		if p := room.Vertices[i].Position; p.Finite() {
			r.bounds = r.bounds.join(box{p, p})
		}
	}
	// In retail files the chain ends in a node with no child, whose plane is the room's last face.
	for i := int32(0); int(i) < len(room.CellBSP) && !room.CellBSP[i].IsLeaf(); {
		r.hull = append(r.hull, room.CellBSP[i].Plane)
		i = room.CellBSP[i].Pos
		if i == record.NoChild {
			break
		}
	}
	return r
}

// Bounds returns a ball around the room, in its own space.
func (r *Room) Bounds() geom.Sphere {
	if r.bounds == noBox {
		return geom.Sphere{}
	}
	return geom.Sphere{Center: r.bounds.centre(), Radius: r.bounds.max.Sub(r.bounds.centre()).Len()}
}

// cell is a Room in its place.
type cell struct {
	id     id.Cell
	room   *Room
	walls  solid
	bounds box
	next   []*cell
	exits  []exit
	// dungeon marks a cell from which no portals lead outdoors. It may take up the
	// same space as the land or its buildings, and has nothing to do with them.
	dungeon   bool
	house     id.Object // whose barrier it is within, or zero
	furniture []int32   // the solids that reach into it, whichever cell lists them
}

type exit struct {
	plane  geom.Plane
	bounds box
}

// holds reports whether a point is in the cell, or at most slack metres out of it.
func (c *cell) holds(p geom.Vec3, slack float32) bool {
	if !c.bounds.overlaps(box{p, p}) {
		return false
	}
	local := c.walls.frame.Local(p)
	for _, plane := range c.room.hull {
		if plane.Distance(local) < -slack {
			return false
		}
	}
	return true
}

// meets reports whether a box may reach into the cell. The cell's own bounds are
// not enough to tell: those of a wedge, or of a room that is turned, hold much else.
func (c *cell) meets(b box) bool {
	return c.bounds.overlaps(b) && c.meetsTurned(b.turned(geom.At(geom.Vec3{})))
}

func (c *cell) meetsTurned(b turnedBox) bool {
	b = b.within(c.walls.frame)
	for _, plane := range c.room.hull {
		if b.farthestAhead(plane) < -widestSeam {
			return false
		}
	}
	return true
}

// joinToLand marks the cell, and all that its portals lead to, as no part of a dungeon.
func (c *cell) joinToLand() {
	if c.dungeon {
		c.dungeon = false
		for _, next := range c.next {
			next.joinToLand()
		}
	}
}

// floorSpot returns the spot of the cell's own floor that is nearest to the
// middle of the cell.
func (c *cell) floorSpot() (spot geom.Vec3, found bool) {
	middle := c.bounds.centre()
	for _, t := range c.room.walls.triangles {
		t = c.walls.place(t)
		if t.normal.Z < walkable {
			continue
		}
		p := t.under(middle)
		// In a wedge, the middle of the bounds lies in a wall.
		if !t.covers(p) || !c.holds(raised(p, Human().Radius), -Human().Radius/2) {
			p = t.centre()
		}
		p.Z += hover
		if c.holds(raised(p, Human().Radius), 0) && (!found || flat(p.Sub(middle)).Len() < flat(spot.Sub(middle)).Len()) {
			spot, found = p, true
		}
	}
	return spot, found
}
