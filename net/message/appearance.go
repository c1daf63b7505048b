package message

import (
	"acdream/content/appearance"
	"acdream/content/record"
)

func objDesc(c *coder, d *appearance.Desc) {
	const version, palette, texture, gfxObj = 0x11, 0x04000000, 0x05000000, 0x01000000
	if v := c.number(1, version); v != version {
		c.fail("an appearance of version 0x%02X", v)
	}
	ranges, textures, parts := c.count(1, len(d.Ranges)), c.count(1, len(d.Textures)), c.count(1, len(d.Parts))
	if ranges > 0 {
		packedID(c, &d.Palette, palette)
	}
	items(c, &d.Ranges, ranges, 4, func(c *coder, r *record.PaletteRange) {
		packedID(c, &r.Palette, palette)
		u8(c, &r.Offset)
		u8(c, &r.Length)
	})
	items(c, &d.Textures, textures, 5, func(c *coder, t *record.TextureChange) {
		u8(c, &t.Part)
		packedID(c, &t.Old, texture)
		packedID(c, &t.New, texture)
	})
	items(c, &d.Parts, parts, 3, func(c *coder, p *record.PartChange) {
		u8(c, &p.Part)
		packedID(c, &p.GfxObj, gfxObj)
	})
	c.align()
}
