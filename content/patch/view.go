package patch

import (
	"cmp"
	"slices"

	"acdream/content/dat"
	"acdream/content/id"
)

// View reads the DATs as the server has them: a patched record in place of the
// player's own. It is a record.Source and a landblock.Source.
type View struct {
	DATs    *dat.Set
	Patches *Set
}

func notFound(record id.Record) error {
	return &dat.Error{File: origin, Record: record, Err: dat.ErrNotFound}
}

// HasAsset reports whether there is such an asset.
func (v *View) HasAsset(record id.Record) (bool, error) {
	if !v.Patches.HasAsset(record) {
		return v.DATs.HasAsset(record)
	}
	return v.Patches.assets[record] != nil, nil
}

// ReadAsset reads a record of any file but the cell file.
func (v *View) ReadAsset(record id.Record) (dat.Record, error) {
	if !v.Patches.HasAsset(record) {
		return v.DATs.ReadAsset(record)
	}
	if patched := v.Patches.assets[record]; patched != nil {
		return patched.Read()
	}
	return dat.Record{}, notFound(record)
}

// ReadCell reads a record of the cell file.
func (v *View) ReadCell(record id.Record) (dat.Record, error) {
	block := id.Cell(record).Landblock()
	if v.Patches.LandblockHash(block) == 0 {
		return v.DATs.ReadCell(record)
	}
	records := v.Patches.landblocks[block].records
	if i, found := slices.BinarySearchFunc(records, record, func(r Record, want id.Record) int { return cmp.Compare(r.ID, want) }); found {
		return records[i].Read()
	}
	return dat.Record{}, notFound(record)
}

// Cells returns a landblock's interior cells in order.
func (v *View) Cells(block id.Landblock) (cells []id.Cell, err error) {
	if v.Patches.LandblockHash(block) == 0 {
		return v.DATs.Cells(block)
	}
	for _, record := range v.Patches.landblocks[block].records {
		if cell := id.Cell(record.ID); cell.Interior() {
			cells = append(cells, cell)
		}
	}
	return cells, nil
}
