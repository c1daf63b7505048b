package record

import "acdream/content/id"

// PaletteSet is the shades in which something comes.
type PaletteSet struct {
	ID       id.PaletteSet
	Palettes []id.Palette
}

// Shade returns the palette for a shade from 0 to 1, or zero for any other.
func (p *PaletteSet) Shade(shade float64) id.Palette {
	if len(p.Palettes) == 0 || !(shade >= 0 && shade <= 1) {
		return 0
	}
	// The game's own rounding: half of four palettes is the second, not the third.
	return p.Palettes[int((float64(len(p.Palettes))-0.000001)*shade)]
}

// ReadPaletteSet reads and decodes a PaletteSet.
func ReadPaletteSet(src Source, which id.PaletteSet) (*PaletteSet, error) {
	return loadAsset[PaletteSet](src, KindPaletteSet, which.Record())
}

func (p *PaletteSet) key() *uint32 { return (*uint32)(&p.ID) }

func (p *PaletteSet) layout(c *codec) {
	c.echo(p)
	counted(c, &p.Palettes)
}
