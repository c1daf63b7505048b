package id

import "fmt"

// WorldSide is the number of landblocks along each edge of the world.
const WorldSide = 255

// Landblock names a 192 m square of the world: 0xXXYY, with x east and y north.
// It prints as its terrain record does, 0xXXYYFFFF.
type Landblock uint16

// LandblockAt returns the landblock in column x and row y, if the world has one.
func LandblockAt(x, y int) (Landblock, bool) {
	if x < 0 || y < 0 || x >= WorldSide || y >= WorldSide {
		return 0, false
	}
	return Landblock(x<<8 | y), true
}

// X returns the column, counted from the west.
func (l Landblock) X() int { return int(l >> 8) }

// Y returns the row, counted from the south.
func (l Landblock) Y() int { return int(l & 0xFF) }

// Distance returns the number of king's moves from l to o.
func (l Landblock) Distance(o Landblock) int {
	dx, dy := l.X()-o.X(), l.Y()-o.Y()
	return max(dx, -dx, dy, -dy)
}

// Terrain returns the id of the LandBlock record.
func (l Landblock) Terrain() Record { return Record(l)<<16 | 0xFFFF }

// Info returns the id of the LandBlockInfo record.
func (l Landblock) Info() Record { return Record(l)<<16 | 0xFFFE }

// Cell returns the landblock's cell with the given low 16 bits.
func (l Landblock) Cell(index uint16) Cell { return Cell(l)<<16 | Cell(index) }

func (l Landblock) String() string { return l.Terrain().String() }

// MarshalText implements [encoding.TextMarshaler].
func (l Landblock) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads A9B4 or 0xA9B4FFFF, in either case, with or without 0x.
func (l *Landblock) UnmarshalText(text []byte) error {
	n, err := parseHex(string(text))
	width := len(digits(string(text)))
	if width == 8 && n&0xFFFF == 0xFFFF {
		n, width = n>>16, 4
	}
	if err != nil || width != 4 {
		return fmt.Errorf("%.40q is not a landblock: write one as A9B4 or 0xA9B4FFFF", text)
	}
	block, ok := LandblockAt(int(n>>8), int(n&0xFF))
	if !ok {
		return fmt.Errorf("landblock %04X is off the map, which ends at FE in both directions", n)
	}
	*l = block
	return nil
}

// Cell names one of a landblock's 64 outdoor cells (low bits 1 to 0x40) or one
// of its interior cells (FirstInterior to LastInterior). Zero is no cell.
type Cell uint32

// The range of an interior cell's low 16 bits.
const (
	FirstInterior = 0x0100
	LastInterior  = 0xFFFD
)

// Landblock returns the landblock that the cell belongs to.
func (c Cell) Landblock() Landblock { return Landblock(c >> 16) }

// Index returns the low 16 bits.
func (c Cell) Index() uint16 { return uint16(c) }

// Interior reports whether c is an EnvCell: a room or a piece of a dungeon.
func (c Cell) Interior() bool { return c.Index() >= FirstInterior && c.Index() <= LastInterior }

// Record returns the id of an interior cell's EnvCell record.
func (c Cell) Record() Record { return Record(c) }

func (c Cell) String() string { return hex(uint32(c)) }

// MarshalText implements [encoding.TextMarshaler].
func (c Cell) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads up to eight hexadecimal digits, with or without 0x.
func (c *Cell) UnmarshalText(text []byte) error {
	n, err := parseHex(string(text))
	*c = Cell(n)
	return err
}
