package record

import (
	"fmt"
	"image/color"

	"acdream/content/id"
)

// Color is 0xAARRGGBB.
type Color uint32

// NRGBA returns the colour's channels.
func (c Color) NRGBA() color.NRGBA {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: uint8(c >> 24)}
}

func (c Color) String() string { return fmt.Sprintf("0x%08X", uint32(c)) }

// Palette is a colour table. Every retail one has 2,048 colours.
type Palette struct {
	ID     id.Palette
	Colors []Color
}

// ReadPalette reads and decodes a Palette.
func ReadPalette(src Source, which id.Palette) (*Palette, error) {
	return loadAsset[Palette](src, KindPalette, which.Record())
}

func (p *Palette) key() *uint32 { return (*uint32)(&p.ID) }

func (p *Palette) layout(c *codec) {
	c.echo(p)
	counted(c, &p.Colors)
}
