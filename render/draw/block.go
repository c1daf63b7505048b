package draw

import (
	"slices"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/place"
)

// still is a placement or a cell's shell, in its landblock.
type still struct {
	mesh link
	at   Transform
}

// Block is a landblock that is ready for a Store. Any goroutine may make one.
type Block struct {
	*landblock.Landblock
	bounds    geom.Sphere // of the ground
	outdoors  []still
	rooms     []room   // parallel to Cells
	doors     []int32  // the rooms that have a portal to the outdoors
	doorReach float32  // metres from the centre of bounds to the farthest, which may lie beyond the landblock
	jutting   []int32  // the furniture that reaches outdoors, as indices of Placements
	crossing  []int32  // likewise, the outdoor statics that reach into another landblock
	drawn     []uint64 // for each of Placements, the last list that drew it in a room

	index  int       // among the store's
	ground Stretch   // of its terrain; zero until that is uploaded
	offset geom.Vec3 // of the corner, from the eye of the last list
}

// room is a cell's state while a list is built.
type room struct {
	furniture []int32 // indices of Placements
	guests    []int32 // likewise, of what reaches in from other cells or from outdoors
	walked    uint64  // the walk that last reached it, through window
	window    rect
	queued    bool
	furnished uint64 // the last list that drew what is in it
}

// NewBlock prepares a landblock, given the bounds of its meshes.
func NewBlock(l *landblock.Landblock, bounds map[asset.Key]geom.Sphere) *Block {
	const half = place.LandblockSide / 2
	b := &Block{Landblock: l, rooms: make([]room, len(l.Cells))}
	// What stands outdoors is listed before any furniture.
	outdoors := slices.IndexFunc(l.Placements, func(p landblock.Placement) bool { return p.Cell != 0 })
	if outdoors < 0 {
		outdoors = len(l.Placements)
	}
	b.outdoors = make([]still, 0, outdoors)
	var low, high float32
	if l.Terrain != nil {
		low, high = slices.Min(l.Terrain.Heights[:]), slices.Max(l.Terrain.Heights[:])
	}
	b.bounds = geom.Sphere{Center: geom.V(half, half, (low+high)/2), Radius: geom.V(half, half, (high-low)/2).Len()}

	for i := range l.Placements {
		p := &l.Placements[i]
		if p.Animated {
			continue
		}
		if p.Cell == 0 {
			b.outdoors = append(b.outdoors, stillOf(p))
		} else if at, ok := b.find(p.Cell); ok {
			b.rooms[at].furniture = append(b.rooms[at].furniture, int32(i))
		}
	}
	for i := range l.Cells {
		if slices.ContainsFunc(l.Cells[i].Portals, leadsOutdoors) {
			b.doors = append(b.doors, int32(i))
			room := l.Cells[i].Bounds
			b.doorReach = max(b.doorReach, room.Center.Sub(b.bounds.Center).Len()+room.Radius)
		}
	}
	b.listGuests(bounds)
	return b
}

func leadsOutdoors(p landblock.Portal) bool { return p.To == 0 }

func stillOf(p *landblock.Placement) still {
	return still{link{key: p.Mesh}, transformOf(p.Frame, geom.V(p.Scale, p.Scale, p.Scale))}
}

// find returns the index of an interior cell.
func (b *Block) find(cell id.Cell) (int32, bool) {
	// Ids nearly always run on without a gap.
	if guess := int(cell.Index()) - id.FirstInterior; guess >= 0 && guess < len(b.Cells) && b.Cells[guess].ID == cell {
		return int32(guess), true
	}
	at, ok := slices.BinarySearchFunc(b.Cells, cell, func(c landblock.Cell, want id.Cell) int { return int(c.ID.Index()) - int(want.Index()) })
	return int32(at), ok && b.Cells[at].ID == cell
}
