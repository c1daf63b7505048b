package physics

import (
	"cmp"
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/terrain"
)

// Plan lists what a Block is made of, in metres from the landblock's corner.
type Plan struct {
	ID       id.Landblock
	Terrain  *terrain.Patch
	Sealed   bool       // a dungeon with no outdoors
	Cells    []CellPlan // sorted by id
	Statics  []Static
	Barriers []Barrier
}

// CellPlan is an interior cell.
type CellPlan struct {
	ID    id.Cell
	Room  *Room
	Frame geom.Frame
	Next  []id.Cell // the cells that its portals lead to
	Exits []Exit
}

// Exit is a portal between a cell and the outdoors.
type Exit struct {
	Plane   geom.Plane // its normal points into the cell
	Polygon []geom.Vec3
}

// Static is a model that never leaves its place.
type Static struct {
	Shape *Shape
	Frame geom.Frame
	Scale float32
	Cell  id.Cell // zero outdoors
	Shell bool    // the outside of a building
	// Key, unless it is zero, names it to [Space.SetStatic].
	Key int32
}

// Block is the collision data of one landblock.
type Block struct {
	id      id.Landblock
	terrain *terrain.Patch
	sealed  bool
	deepSea bool

	solids   []solid
	outdoors tree // of solids
	cells    []cell
	rooms    tree    // of cells
	entered  []*cell // the cell behind each doorway
	doorways tree
	barriers []barrier
}

// NewBlock indexes a plan for collision. It leaves out whatever has a frame or a
// scale that makes no sense.
func NewBlock(plan Plan) *Block {
	b := &Block{id: plan.ID, terrain: plan.Terrain, sealed: plan.Sealed, deepSea: plan.Terrain.DeepSea()}
	b.addCells(plan.Cells)
	b.addStatics(plan.Statics)
	b.addBarriers(plan.Barriers)
	return b
}

func (b *Block) addCells(plans []CellPlan) {
	b.cells = make([]cell, 0, len(plans))
	for _, p := range plans {
		if sane(p.Frame) {
			bounds := p.Room.bounds.placed(p.Frame).grow(widestSeam)
			b.cells = append(b.cells, cell{id: p.ID, room: p.Room, walls: newSolid(&p.Room.walls, p.Frame, 1), bounds: bounds, dungeon: true})
		}
	}
	b.rooms = newTree(len(b.cells), func(i int) box { return b.cells[i].bounds })

	var doorways []box
	for _, p := range plans {
		c := b.cell(p.ID)
		if c == nil {
			continue
		}
		for _, to := range p.Next {
			if next := b.cell(to); next != nil && !slices.Contains(c.next, next) {
				c.next = append(c.next, next)
			}
		}
		for _, e := range p.Exits {
			bounds := boxAround(e.Polygon...)
			c.exits = append(c.exits, exit{e.Plane, bounds})
			b.entered, doorways = append(b.entered, c), append(doorways, bounds)
		}
	}
	b.doorways = newTree(len(doorways), func(i int) box { return doorways[i] })
	if !b.sealed {
		for _, c := range b.entered {
			c.joinToLand()
		}
	}
}

func (b *Block) addStatics(statics []Static) {
	outside := make([]box, 0, len(statics))
	b.solids = make([]solid, 0, len(statics))
	for _, s := range statics {
		if !s.Shape.Solid() || !sane(s.Frame) || !saneScale(s.Scale) {
			continue
		}
		placed := newSolid(s.Shape, s.Frame, s.Scale)
		placed.shell, placed.key = s.Shell, staticKey{b.id, s.Key}
		b.solids = append(b.solids, placed)
		index, outdoors := int32(len(b.solids)-1), s.Cell == 0
		if c := b.cell(s.Cell); c != nil {
			outdoors = c.listInCells(index, placed.bounds)
		} else if outdoors && !s.Shell {
			for door := range b.doorways.within(placed.bounds) {
				b.entered[door].listInCells(index, placed.bounds)
			}
		}
		if outdoors {
			outside = append(outside, placed.bounds)
		} else {
			outside = append(outside, noBox)
		}
	}
	b.outdoors = newTree(len(outside), func(i int) box { return outside[i] })
}

// listInCells lists the newest solid in this cell and in all that it reaches through
// portals, and reports whether it reaches the outdoors.
func (c *cell) listInCells(index int32, bounds box) (outdoors bool) {
	if last := len(c.furniture) - 1; last >= 0 && c.furniture[last] == index {
		return false
	}
	c.furniture = append(c.furniture, index)
	outdoors = slices.ContainsFunc(c.exits, func(e exit) bool { return e.bounds.overlaps(bounds) })
	for _, next := range c.next {
		if next.meets(bounds) {
			outdoors = next.listInCells(index, bounds) || outdoors
		}
	}
	return outdoors
}

func (b *Block) cell(want id.Cell) *cell {
	if !want.Interior() {
		return nil
	}
	// Ids nearly always run without gaps.
	if i := int(want.Index()) - id.FirstInterior; i >= 0 && i < len(b.cells) && b.cells[i].id == want {
		return &b.cells[i]
	}
	i, found := slices.BinarySearchFunc(b.cells, want, func(c cell, want id.Cell) int { return cmp.Compare(c.id, want) })
	if !found {
		return nil
	}
	return &b.cells[i]
}

// CellAt returns the interior cell that holds a point; of several, the lowest id.
func (b *Block) CellAt(p geom.Vec3) (id.Cell, bool) {
	return b.cellWhere(p, func(*cell) bool { return true })
}

// CellFromLand is CellAt for a point that is reached from outdoors. A dungeon that
// shares its landblock with open land counts only well beneath the ground.
func (b *Block) CellFromLand(p geom.Vec3) (id.Cell, bool) {
	const buried = 1 // metres; a wader's feet are less deep
	return b.cellWhere(p, func(c *cell) bool {
		height, _ := b.terrain.Ground(p.X, p.Y)
		return !c.dungeon || b.sealed || p.Z < height-buried
	})
}

func (b *Block) cellWhere(p geom.Vec3, counts func(*cell) bool) (holder id.Cell, found bool) {
	for i := range b.rooms.within(box{p, p}) {
		if c := &b.cells[i]; (!found || c.id < holder) && c.holds(p, onBoundary) && counts(c) {
			holder, found = c.id, true
		}
	}
	return holder, found
}

// Holds reports whether a point is in one of the interior cells.
func (b *Block) Holds(which id.Cell, p geom.Vec3) bool {
	c := b.cell(which)
	return c != nil && c.holds(p, onBoundary)
}

// InDungeon reports whether no way leads outdoors from a cell. The nil Block has no dungeon.
func (b *Block) InDungeon(which id.Cell) bool {
	if b == nil {
		return false
	}
	c := b.cell(which)
	return b.sealed || c != nil && c.dungeon
}

// Entrance returns a spot on the floor of the first cell that has a floor, or
// failing that the middle of the first cell.
func (b *Block) Entrance() (id.Cell, geom.Vec3, bool) {
	for i := range b.cells {
		if spot, ok := b.cells[i].floorSpot(); ok {
			return b.cells[i].id, spot, true
		}
	}
	if len(b.cells) == 0 {
		return 0, geom.Vec3{}, false
	}
	return b.cells[0].id, b.cells[0].bounds.centre(), true
}

// floorNearest returns a spot on the floor of the dungeon's cell that is nearest to p.
func (b *Block) floorNearest(p geom.Vec3) (nearest id.Cell, spot geom.Vec3, found bool) {
	var least float32
	for i := range b.cells {
		c := &b.cells[i]
		if distance := c.bounds.nearest(p).Sub(p).Len(); c.dungeon && (!found || distance < least) {
			if floor, ok := c.floorSpot(); ok {
				nearest, spot, found, least = c.id, floor, true, distance
			}
		}
	}
	return nearest, spot, found
}
