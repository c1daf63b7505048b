// Package build is the architect: it makes houses and dungeons out of cells,
// which are boxes and wedges, and places them in landblocks.
package build

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/shape"
)

// outdoors stands for the room on the far side of an opening that has none.
const outdoors = -1

// opening is a portal in one of a room's walls, its floor or its ceiling.
type opening struct {
	normal geom.Vec3 // into the room
	rect
	to     int
	glazed bool // it can be seen through, but not walked through
	// outward turns its polygon's front away from the room. In retail files, the
	// two cells of a doorway mostly have it wound the same way.
	outward bool
}

// flags returns those of the opening's portal.
func (o opening) flags() record.PortalFlags {
	switch {
	case o.outward:
		return record.ExactMatch
	case o.glazed || o.normal.Z != 0:
		return record.PortalSide
	}
	return record.ExactMatch | record.PortalSide
}

// lining is what a room's floor, walls and ceiling are made of.
type lining struct{ floor, wall, ceiling shape.Paint }

func (l lining) facing(normal geom.Vec3) shape.Paint {
	switch normal {
	case up:
		return l.floor
	case down:
		return l.ceiling
	}
	return l.wall
}

// room is one cell. Wherever two rooms touch, there is a portal.
type room struct {
	low, high geom.Vec3
	// uphill, if not zero, makes it a wedge: its floor rises that way to meet its ceiling.
	uphill geom.Vec3
	lining
	panelling shape.Paint // of the lower part of the walls, if not zero
	// secluded is a room of a building that is not seen from outdoors, nor from a room with a door or a window.
	secluded  bool
	fittings  shape.Mesh
	furniture []record.Static
	openings  []opening
}

func (r *room) wall(normal geom.Vec3) wall { return wallOf(r.low, r.high, normal, true) }

// walls returns the normals of the room's rectangular sides, in which it may have openings.
func (r *room) walls() []geom.Vec3 {
	if r.uphill != (geom.Vec3{}) {
		return []geom.Vec3{down, r.uphill}
	}
	return []geom.Vec3{up, down, north, east, south, west}
}

// middle is the middle of the floor of the room's box.
func (r *room) middle() geom.Vec3 {
	at := r.low.Lerp(r.high, 0.5)
	return v(at.X, at.Y, r.low.Z)
}

func (r *room) furnish(model id.Model, frame geom.Frame) {
	r.furniture = append(r.furniture, record.Static{Model: model, Frame: frame})
}

// connect opens every wall, floor and ceiling where it touches another room's.
func connect(rooms []*room) {
	for from, r := range rooms {
		for to, other := range rooms {
			for _, normal := range r.walls() {
				// Theirs is the outside of the other room, which faces the same way as mine.
				mine, theirs := r.wall(normal), wallOf(other.low, other.high, normal, false)
				if shared, ok := mine.overlap(theirs.rect); ok && geom.Abs(mine.offset-theirs.offset) < tolerance {
					r.openings = append(r.openings, opening{normal: normal, rect: shared, to: to, outward: to < from})
				}
			}
		}
	}
}
