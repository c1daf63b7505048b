package landblock

import (
	"cmp"
	"slices"
	"unsafe"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
)

// Needs returns each mesh that the landblock shows once, in the order of keys.
// The terrain's textures are the same everywhere, and are listed by Loader.Art.
// Do not change the list.
func (l *Landblock) Needs() []asset.Ref {
	if l.needs != nil {
		return l.needs
	}
	var needs needList
	for i := range l.Placements {
		needs.add(asset.Ref{Key: l.Placements[i].Mesh})
	}
	for i := range l.Cells {
		needs.add(asset.Ref{Key: l.Cells[i].Mesh, Cell: l.Cells[i].ID})
	}
	slices.SortFunc(needs.refs, func(a, b asset.Ref) int { return a.Key.Compare(b.Key) })
	return needs.refs
}

// Bytes estimates what the landblock takes in memory, apart from the shapes that it shares.
func (l *Landblock) Bytes() int {
	return int(unsafe.Sizeof(*l.Terrain)) + 256*len(l.Placements) + 1024*len(l.Cells)
}

// Cell returns one of the interior cells, or nil.
func (l *Landblock) Cell(which id.Cell) *Cell {
	i, found := slices.BinarySearchFunc(l.Cells, which, func(c Cell, which id.Cell) int { return cmp.Compare(c.ID, which) })
	if !found {
		return nil
	}
	return &l.Cells[i]
}

// CellAt returns the interior cell that holds a point. A Far landblock has none.
func (l *Landblock) CellAt(point geom.Vec3) (id.Cell, bool) {
	if l.Collision == nil {
		return 0, false
	}
	return l.Collision.CellAt(point)
}

// InDungeon reports whether no way leads outdoors from one of its cells. A dungeon
// need not be Sealed: some share their landblock with open land.
func (l *Landblock) InDungeon(cell id.Cell) bool { return l.Sealed || l.Collision.InDungeon(cell) }

// Resolve returns the position of a place in this landblock: in the interior cell
// that holds its point, or else in the outdoor cell there, which may be another
// landblock's. A place with no height stands on the terrain or, if it names only
// a sealed dungeon, on the floor of its first cell.
func (l *Landblock) Resolve(p place.Place) place.Position {
	frame := place.Position{Cell: p.Landblock.Cell(0), Frame: geom.Frame{Origin: p.Point, Rotation: p.Rotation.Unit()}}.In(l.ID)
	if p.Anywhere && l.Sealed && l.Collision != nil {
		if cell, spot, ok := l.Collision.Entrance(); ok {
			return place.Position{Cell: cell, Frame: geom.Frame{Origin: spot, Rotation: frame.Rotation}}
		}
	}
	if p.OnGround {
		frame.Origin.Z, _ = l.Terrain.Footing(frame.Origin.X, frame.Origin.Y)
	}
	if l.Collision != nil {
		cell, ok := l.Collision.CellFromLand(frame.Origin)
		if p.Indoors {
			cell, ok = l.Collision.CellAt(frame.Origin)
		}
		if ok {
			return place.Position{Cell: cell, Frame: frame}
		}
	}
	return place.Outdoors(l.ID, frame)
}
