package record

import "acdream/content/id"

// ObjDesc is how an object differs from its Setup. The zero ObjDesc changes nothing. Its indices of parts are not checked.
type ObjDesc struct {
	// Palette is the base that Ranges are laid over. The result recolours only
	// the parts that were painted against this palette.
	Palette  id.Palette
	Ranges   []PaletteRange
	Textures []TextureChange
	Parts    []PartChange
}

// PaletteRange takes a run of colours from the same places in another palette.
// Offset and Length are in eights of colours, with a Length of 0 for 256.
type PaletteRange struct {
	Palette        id.Palette
	Offset, Length uint8
}

// TextureChange draws one part with New wherever its surfaces name Old.
type TextureChange struct {
	Part     uint8
	Old, New id.SurfaceTexture
}

// PartChange puts another mesh in one part's place.
type PartChange struct {
	Part   uint8
	GfxObj id.GfxObj
}

func (d *ObjDesc) layout(c *codec) {
	const version, palette, texture, gfxObj = 0x11, 0x04000000, 0x05000000, 0x01000000
	c.align()
	value[uint8](c, version)
	ranges, textures, parts := count[uint8](c, len(d.Ranges)), count[uint8](c, len(d.Textures)), count[uint8](c, len(d.Parts))
	if ranges > 0 {
		packedID(c, &d.Palette, palette)
	}
	for r := range each(c, &d.Ranges, ranges, 4) {
		packedID(c, &r.Palette, palette)
		fields(c, &r.Offset, &r.Length)
	}
	for t := range each(c, &d.Textures, textures, 5) {
		field(c, &t.Part)
		packedID(c, &t.Old, texture)
		packedID(c, &t.New, texture)
	}
	for p := range each(c, &d.Parts, parts, 3) {
		field(c, &p.Part)
		packedID(c, &p.GfxObj, gfxObj)
	}
	c.align()
}
