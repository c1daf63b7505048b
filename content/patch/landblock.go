package patch

import (
	"slices"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
)

// Landblock is all the records of one landblock. They take the place of all that the DATs have of it.
type Landblock struct {
	ID      id.Landblock
	Records []Record
}

// CellsNamed returns the interior cells that a record of the cell file speaks of. A
// server lists no landblock's cells, and the count in a LandBlockInfo can be wrong,
// so all of them are found by following these. A record that cannot be read names none.
func (r Record) CellsNamed() (cells []id.Cell) {
	stored, err := r.Read()
	if err != nil {
		return nil
	}
	decoded, _ := record.Decode(record.KindOf(dat.Cell, r.ID), stored) // loading it will say what is wrong
	var indices []uint16
	switch decoded := decoded.(type) {
	case *record.LandBlockInfo:
		for i := range min(decoded.NumCells, id.LastInterior-id.FirstInterior+1) {
			indices = append(indices, uint16(id.FirstInterior+i))
		}
		for _, building := range decoded.Buildings {
			for _, portal := range building.Portals {
				indices = append(append(indices, portal.OtherCell), portal.VisibleCells...)
			}
		}
	case *record.EnvCell:
		indices = slices.Clone(decoded.VisibleCells)
		for _, portal := range decoded.Portals {
			indices = append(indices, portal.OtherCell)
		}
	}
	for _, index := range indices {
		if cell := id.Cell(r.ID).Landblock().Cell(index); cell.Interior() {
			cells = append(cells, cell)
		}
	}
	return cells
}
