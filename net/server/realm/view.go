package realm

import (
	"slices"

	"acdream/content/id"
)

// view is what can be seen from one cell.
type view struct {
	cell    id.Cell
	rooms   []id.Cell
	outside bool
	reach   int // in landblocks
}

func (f sight) viewFrom(cell id.Cell) view {
	v := view{cell: cell, outside: true, reach: 1}
	if cell.Interior() {
		room := f.config.Land.Room(cell)
		v.rooms, v.outside = room.Visible, room.SeenOutside
	}
	if !v.outside || f.config.Land.Sealed(cell.Landblock()) {
		v.reach = 0
	}
	return v
}

func (v *view) reaches(block id.Landblock) bool {
	return v.cell != 0 && v.cell.Landblock().Distance(block) <= v.reach
}

// holds is ACE's rule for when the viewer changes cell.
func (v *view) holds(o *object) bool {
	cell := o.Position.Cell
	return v.reaches(cell.Landblock()) && (v.outside && o.outside || cell == v.cell || slices.Contains(v.rooms, cell))
}

// follows is its looser rule for when the object changes cell: a room that
// is seen from outside sees every cell nearby.
func (v *view) follows(o *object) bool {
	return v.holds(o) || v.cell.Interior() && v.outside && v.reaches(o.Position.Cell.Landblock())
}

// blocks returns the landblocks within reach.
func (v *view) blocks() (all []id.Landblock) {
	centre := v.cell.Landblock()
	for x := centre.X() - v.reach; x <= centre.X()+v.reach; x++ {
		for y := centre.Y() - v.reach; y <= centre.Y()+v.reach; y++ {
			if block, onMap := id.LandblockAt(x, y); onMap && v.reaches(block) {
				all = append(all, block)
			}
		}
	}
	return all
}
