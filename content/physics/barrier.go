package physics

import (
	"math"
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
)

// Barrier is a cell, indoors or out, that belongs to a house. Whom the house lets
// in is the server's to say: see [Body.BarredBy].
type Barrier struct {
	Cell  id.Cell
	House id.Object
}

// barrier is a Barrier in its place.
type barrier struct {
	Barrier
	bounds box
}

func (b *Block) addBarriers(barriers []Barrier) {
	for _, plan := range barriers {
		if c := b.cell(plan.Cell); c != nil {
			c.house, b.barriers = plan.House, append(b.barriers, barrier{plan, c.bounds})
		} else if square := int(plan.Cell.Index()) - 1; square >= 0 && square < 64 {
			corner := geom.V(float32(square/8*place.CellSide), float32(square%8*place.CellSide), 0)
			b.barriers = append(b.barriers, barrier{plan, column(corner, place.CellSide)})
		}
	}
}

// column returns all that is above and below a square of land.
func column(corner geom.Vec3, side float32) box {
	return box{geom.V(0, 0, -math.MaxFloat32), geom.V(side, side, math.MaxFloat32)}.shift(corner)
}

// HousesNear appends the houses whose barriers a body at p could reach in one
// tick. It leaves out the house that p is in: whoever is inside may walk out.
func (s *Space) HousesNear(houses []id.Object, p place.Position) []id.Object {
	const reach = 5 // metres
	home := s.blocks[p.Cell.Landblock()]
	if home == nil {
		return houses
	}
	var own id.Object
	if i := slices.IndexFunc(home.barriers, func(b barrier) bool { return b.Cell == p.Cell }); i >= 0 {
		own = home.barriers[i].House
	}
	around := s.neighbourhood(home.id)
	around[len(around)/2].block = home // even if it is sealed
	for _, square := range around {
		if square.block == nil {
			continue
		}
		area := boxAround(p.Origin.Sub(square.offset)).grow(reach)
		for _, b := range square.block.barriers {
			if b.House != own && b.bounds.overlaps(area) && !slices.Contains(houses, b.House) {
				houses = append(houses, b.House)
			}
		}
	}
	return houses
}

// addBarriers makes obstacles of the cells within reach that belong to some houses.
func (n *surroundings) addBarriers(houses []id.Object) {
	if len(houses) == 0 {
		return
	}
	for _, c := range n.cells {
		if slices.Contains(houses, c.house) {
			n.obstacles = append(n.obstacles, obstacle{kind: roomKind, room: c, barrier: true})
		}
	}
	for _, square := range n.land {
		if !n.outdoors || square.block == nil {
			continue
		}
		for _, b := range square.block.barriers {
			if fence := b.bounds.shift(square.offset); !b.Cell.Interior() && fence.overlaps(n.query.wide) && slices.Contains(houses, b.House) {
				n.obstacles = append(n.obstacles, obstacle{kind: fenceKind, fence: fence, barrier: true})
			}
		}
	}
}

// atBarrier reports whether the capsule stands against a house's barrier.
func (n *surroundings) atBarrier(c capsule) bool {
	for i := range n.obstacles {
		if o := &n.obstacles[i]; o.barrier {
			if hit := o.touch(c); hit.depth > -10*tolerance && hit.normal.Z < walkable {
				return true
			}
		}
	}
	return false
}

// touch returns a ball's contact with the space that the cell claims.
func (c reachedCell) touch(centre geom.Vec3, radius float32) contact {
	local := c.walls.frame.Local(centre.Sub(c.offset))
	shallowest := contact{depth: math.MaxFloat32}
	for _, plane := range c.room.hull {
		if depth := radius + plane.Distance(local); depth < shallowest.depth {
			shallowest = contact{c.walls.frame.Rotation.Rotate(plane.Normal.Neg()), depth}
		}
	}
	return shallowest
}
