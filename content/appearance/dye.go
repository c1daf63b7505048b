package appearance

import (
	"slices"

	"acdream/content/id"
	"acdream/content/internal/audit"
	"acdream/content/record"
)

const (
	// oldColors is the length of a palette from before the game had 2,048 colours.
	oldColors = 256
	// shades is how many colours stand for each of the old ones, and so the unit of a record.PaletteRange.
	shades = 8
)

// dye is a base palette with ranges laid over it.
type dye struct {
	base   id.Palette
	colors []record.Color
	old    bool // the base has 256 colours
}

// mix returns nil if the base cannot be read.
func mix(src *audit.Source, base id.Palette, ranges []record.PaletteRange) *dye {
	palette, err := record.ReadPalette(src, base)
	if err != nil {
		src.Skip("the base palette: %v", err)
		return nil
	}
	d := &dye{base, slices.Clone(stretched(palette.Colors)), len(palette.Colors) == oldColors}
	for _, r := range ranges {
		palette, err = record.ReadPalette(src, r.Palette)
		if err != nil {
			src.Skip("%v", err)
			continue
		}
		// A length of 0 wraps round to 256.
		start := int(r.Offset) * shades
		end := start + (int(r.Length-1)+1)*shades
		if from := stretched(palette.Colors); end <= min(len(from), len(d.colors)) {
			copy(d.colors[start:end], from[start:end])
		} else {
			src.Skip("colours %d to %d of palette %v run past the end", start, end-1, r.Palette)
		}
	}
	return d
}

func stretched(colors []record.Color) []record.Color {
	if len(colors) != oldColors {
		return colors
	}
	wide := make([]record.Color, oldColors*shades)
	for i := range wide {
		wide[i] = colors[i/shades]
	}
	return wide
}

// colorsFor undoes the stretching for an image that indexes the old colours.
func (d *dye) colorsFor(format record.PixelFormat) []record.Color {
	if format != record.P8 || !d.old {
		return d.colors
	}
	narrow := make([]record.Color, 0, oldColors)
	for group := range slices.Chunk(d.colors, shades) {
		narrow = append(narrow, group[0])
	}
	return narrow
}
