package record

import "acdream/content/id"

// ClothingTable is how a garment changes each body that can wear it, and the colours in which it comes.
type ClothingTable struct {
	ID      id.ClothingTable
	Fits    []Fit
	Colours []ClothingColour
}

// Fit is a garment on one Setup.
type Fit struct {
	Setup id.Setup
	Parts []ClothedPart
}

// ClothedPart replaces a part of the body. Part is not checked.
type ClothedPart struct {
	Part     uint32
	GfxObj   id.GfxObj
	Textures []TextureSwap
}

// TextureSwap draws New in place of Old.
type TextureSwap struct{ Old, New id.SurfaceTexture }

// ClothingColour is a garment in one of the game's palette templates.
type ClothingColour struct {
	Template uint32
	Icon     id.RenderSurface
	Dyes     []Dye
}

// Dye takes some runs of colours from a shade of a PaletteSet.
type Dye struct {
	Ranges []ColourRange
	Shades id.PaletteSet
}

// ColourRange is a run of a palette, in colours.
type ColourRange struct{ Offset, Length uint32 }

// ReadClothingTable reads and decodes a ClothingTable.
func ReadClothingTable(src Source, which id.ClothingTable) (*ClothingTable, error) {
	return loadAsset[ClothingTable](src, KindClothingTable, which.Record())
}

func (t *ClothingTable) key() *uint32 { return (*uint32)(&t.ID) }

func (t *ClothingTable) layout(c *codec) {
	c.echo(t)
	for fit := range eachHashed(c, &t.Fits, 8) {
		field(c, &fit.Setup)
		for part := range eachCounted(c, &fit.Parts, 12) {
			field(c, &part.Part)
			field(c, &part.GfxObj)
			counted(c, &part.Textures)
		}
	}
	for colour := range eachHashed(c, &t.Colours, 12) {
		field(c, &colour.Template)
		field(c, &colour.Icon)
		for dye := range eachCounted(c, &colour.Dyes, 8) {
			counted(c, &dye.Ranges)
			field(c, &dye.Shades)
		}
	}
}
