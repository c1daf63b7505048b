// Package physics moves bodies through the loaded world.
//
// A [Block] is the collision data of one landblock, and a [Shape] that of one
// model; neither changes once it is made. A [Space] holds the loaded blocks and
// the solid live objects, and steps a [Body] among them.
//
// The rules are the game's: polygons are solid from both sides, a body meets only
// what lies in the cells that it reaches through portals, the centre of its lowest
// sphere decides its cell, and a walker leaves a ledge only by jumping.
//
// The method is our own. A body is a capsule
// that moves in strides shorter than its radius. After each, it is seated on the
// highest floor in reach and pushed out of whatever it overlaps, and a stride
// that cannot be made good is not taken. A body that starts in something may
// leave it, but never goes deeper.
//
// Results depend only on the calls made, and walking allocates nothing.
package physics

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
)

// Space is all that a body can meet. Even its queries write to a scratch
// buffer, so only one goroutine may use it.
type Space struct {
	blocks  map[id.Landblock]*Block
	objects objectGrid
	near    surroundings
}

// NewSpace returns a Space with nothing in it.
func NewSpace() *Space {
	s := &Space{
		blocks:  map[id.Landblock]*Block{},
		objects: objectGrid{byID: map[id.Object]*liveObject{}, statics: map[staticKey]*liveObject{}, tiles: map[tile]*liveObject{}},
	}
	s.near = surroundings{space: s, cells: make([]reachedCell, 0, 32), solids: make([]solid, 0, 64), obstacles: make([]obstacle, 0, 512)}
	return s
}

// Add adds or replaces a landblock's collision data. It ignores nil, which is
// what a landblock of terrain alone has.
func (s *Space) Add(block *Block) {
	if block != nil {
		s.blocks[block.id] = block
	}
}

// Remove drops a landblock. The live objects in it stay.
func (s *Space) Remove(block id.Landblock) { delete(s.blocks, block) }

// Has reports whether a landblock's collision data is loaded.
func (s *Space) Has(block id.Landblock) bool { return s.blocks[block] != nil }

// Locate returns the position of a point that flies freely: in the interior cell
// that holds it, else outdoors. Only the landblock of p's cell need be right. In
// the rock around a sealed dungeon, the point keeps the cell that it had.
func (s *Space) Locate(p place.Position) place.Position {
	at := s.locate(p, 0)
	if home := s.blocks[at.Cell.Landblock()]; home.InDungeon(at.Cell) && !home.sealed && !home.Holds(at.Cell, at.Origin) {
		return s.locateFromLand(at, 0)
	}
	return at
}

// locate judges by the point that lies lift above the position. It never takes a
// position out of a dungeon.
func (s *Space) locate(p place.Position, lift float32) place.Position {
	if !sane(p.Frame) {
		return p
	}
	home, point := s.blocks[p.Cell.Landblock()], raised(p.Origin, lift)
	switch {
	case home != nil && home.Holds(p.Cell, point):
	case home.InDungeon(p.Cell):
		if cell, ok := home.cellWhere(point, func(c *cell) bool { return c.dungeon }); ok {
			p.Cell = cell
		}
	default:
		return s.locateFromLand(p, lift)
	}
	return p
}

func (s *Space) locateFromLand(p place.Position, lift float32) place.Position {
	if home := s.blocks[p.Cell.Landblock()]; home != nil {
		if cell, ok := home.CellFromLand(raised(p.Origin, lift)); ok {
			return place.Position{Cell: cell, Frame: p.Frame}
		}
	}
	// A building's cells may lie beyond their own landblock.
	outside := place.Outdoors(p.Cell.Landblock(), p.Frame)
	for _, n := range s.neighbourhood(outside.Cell.Landblock()) {
		if n.block == nil {
			continue
		}
		frame := p.In(n.block.id)
		if cell, ok := n.block.CellFromLand(raised(frame.Origin, lift)); ok {
			return place.Position{Cell: cell, Frame: frame}
		}
	}
	return outside
}

// neighbour is one square of the land around a landblock.
type neighbour struct {
	block  *Block // nil if it is not loaded, or is a sealed dungeon
	offset geom.Vec3
}

// neighbourhood returns a landblock and the eight around it, indexed x*3+y.
func (s *Space) neighbourhood(home id.Landblock) (around [9]neighbour) {
	for i := range around {
		dx, dy := i/3-1, i%3-1
		around[i].offset = geom.V(float32(dx*place.LandblockSide), float32(dy*place.LandblockSide), 0)
		if at, ok := id.LandblockAt(home.X()+dx, home.Y()+dy); ok {
			if block := s.blocks[at]; block != nil && !block.sealed {
				around[i].block = block
			}
		}
	}
	return around
}

// sane reports whether a frame is finite and small enough to compute with.
func sane(f geom.Frame) bool { return f.Finite() && f.Origin.Len() < 1e6 }

func saneScale(scale float32) bool { return scale >= 1e-3 && scale <= 1e3 }
