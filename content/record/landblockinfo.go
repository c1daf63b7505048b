package record

import (
	"acdream/content/geom"
	"acdream/content/id"
)

// LandBlockInfo is what has been built on a landblock.
type LandBlockInfo struct {
	ID           id.Record // Landblock.Info
	NumCells     uint32    // wrong in 38 retail landblocks: use dat.Set.Cells
	Statics      []Static
	Buildings    []Building
	Restrictions []Restriction
}

// Static is a model placed in landblock space, even where an EnvCell holds it.
type Static struct {
	Model id.Model
	Frame geom.Frame
}

// Building is a model with EnvCells inside it.
type Building struct {
	Model   id.Model
	Frame   geom.Frame
	Leaves  uint32 // of its drawing tree
	Portals []BuildingPortal
}

// BuildingPortal is an opening from outdoors into a building. Cells are given by
// the low half of their ids.
type BuildingPortal struct {
	Flags        PortalFlags
	OtherCell    uint16
	OtherPortal  uint16 // index into that cell's Portals
	VisibleCells []uint16
}

// Restriction names the house that guards an outdoor cell.
type Restriction struct {
	Cell   id.Cell
	Object id.Object
}

// ReadLandBlockInfo reads and decodes a LandBlockInfo. Most landblocks have none.
func ReadLandBlockInfo(src Source, block id.Landblock) (*LandBlockInfo, error) {
	return load[LandBlockInfo](src.ReadCell(block.Info()))
}

func (l *LandBlockInfo) key() *uint32 { return (*uint32)(&l.ID) }

func (l *LandBlockInfo) layout(c *codec) {
	const hasRestrictions, hashBuckets = 1, 8
	c.echo(l)
	field(c, &l.NumCells)
	counted(c, &l.Statics)
	buildings := count[uint16](c, len(l.Buildings))
	flags := value(c, uint16(bit(hasRestrictions, len(l.Restrictions) > 0)))
	for b := range each(c, &l.Buildings, buildings, 40) {
		field(c, &b.Model)
		field(c, &b.Frame)
		field(c, &b.Leaves)
		for p := range eachCounted(c, &b.Portals, 8) {
			field(c, &p.Flags)
			fields(c, &p.OtherCell, &p.OtherPortal)
			array(c, &p.VisibleCells, count[uint16](c, len(p.VisibleCells)))
			c.align()
		}
	}
	if flags&hasRestrictions != 0 {
		n := count[uint16](c, len(l.Restrictions))
		value(c, uint16(hashBuckets))
		array(c, &l.Restrictions, n)
	}
}
