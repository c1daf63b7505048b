package record

import (
	"acdream/content/geom"
	"acdream/content/id"
)

// EnvCell is an interior cell: a Room, placed and painted. Other cells of its
// landblock are given by the low half of their ids.
type EnvCell struct {
	ID           id.Cell
	Environment  id.Environment
	Room         uint16 // for Environment.Room
	SeenOutside  bool
	Frame        geom.Frame // in landblock space
	Restriction  id.Object  // the house that guards it, or zero
	Surfaces     []id.Surface
	Portals      []CellPortal
	VisibleCells []uint16
	Statics      []Static
}

// PortalFlags describe an opening.
type PortalFlags uint16

// The bits of PortalFlags.
const (
	ExactMatch PortalFlags = 1 << iota // the other side's opening has the same outline
	PortalSide                         // the cell is on the front of the polygon, from where its corners run anticlockwise
)

// Outdoors is the OtherCell of a portal that leads out of a building.
const Outdoors = 0xFFFF

// CellPortal is an opening to another cell. Its numbers are not checked.
type CellPortal struct {
	Flags       PortalFlags
	Polygon     uint16 // index into the Room's Polygons
	OtherCell   uint16
	OtherPortal uint16 // index into that cell's Portals
}

type cellHeader struct {
	flags             uint32
	id                id.Cell
	surfaces, portals uint8
	visible           uint16
}

// ReadEnvCell reads and decodes an interior cell.
func ReadEnvCell(src Source, cell id.Cell) (*EnvCell, error) {
	return load[EnvCell](src.ReadCell(cell.Record()))
}

func (e *EnvCell) key() *uint32 { return (*uint32)(&e.ID) }

func (e *EnvCell) layout(c *codec) {
	const seenOutside, hasStatics, hasRestriction = 1, 2, 8
	c.echo(e)
	h := value(c, cellHeader{
		bit(seenOutside, e.SeenOutside) | bit(hasStatics, len(e.Statics) > 0) | bit(hasRestriction, e.Restriction != 0),
		e.ID, uint8(len(e.Surfaces)), uint8(len(e.Portals)), uint16(len(e.VisibleCells)),
	})
	set(c, &e.SeenOutside, h.flags&seenOutside != 0)
	// Nine records in ten are EnvCells, so this spares them the allocations of each.
	sized(c, &e.Surfaces, int(h.surfaces), 2)
	for i := range e.Surfaces {
		shortID(c, &e.Surfaces[i], 0x08000000)
	}
	shortID(c, &e.Environment, 0x0D000000)
	field(c, &e.Room)
	field(c, &e.Frame)
	array(c, &e.Portals, int(h.portals))
	array(c, &e.VisibleCells, int(h.visible))
	if h.flags&hasStatics != 0 {
		counted(c, &e.Statics)
	}
	if h.flags&hasRestriction != 0 {
		field(c, &e.Restriction)
	}
}
