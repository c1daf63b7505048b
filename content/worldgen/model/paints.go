// Package model makes the things that stand in the built-in world: plants,
// furniture, the fittings of streets, landmarks, doors, portals and the sky.
package model

import (
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// Storey is the height from one floor to the next. One repeat of plaster covers it.
const Storey = 3.2

// Paints holds the materials that models share.
type Paints struct {
	Plasters                      [4]shape.Paint // cream, ochre, rose, white
	Roofs                         [4]shape.Paint // red tile, slate, thatch, green tile
	Shutters                      [4]shape.Paint
	Awnings                       [3]shape.Paint
	Stone, Rubble, Flags, Crypt   shape.Paint
	Timber, Wood, Boards, Rock    shape.Paint
	Window, Lattice, Flowers      shape.Paint
	Iron, Gold, Soot, Linen, Hole shape.Paint
	Lamplight, Water, Turf        shape.Paint
	// Untextured is an opaque colour with UVs. The game does not draw it in a room.
	Untextured shape.Paint
}

var rgb = art.RGB

// NewKit paints the shared materials.
func NewKit(s *stock.Stock, seed noise.Seed) *Kit {
	matte := func(c *art.Canvas, tile float32) shape.Paint { return s.Paint(c, tile, stock.Matte) }
	solid := func(hex uint32) shape.Paint { return s.Color(rgb(hex), stock.Matte) }
	// The game leaves untextured polygons out of buildings and rooms, so what those use needs a picture.
	even := func(hex uint32, finish stock.Finish) shape.Paint {
		return s.Paint(art.Paint(8, func(_, _ float32) art.Color { return rgb(hex) }), 1, finish)
	}
	k := &Kit{stock: s, seed: seed, Paints: Paints{
		Roofs: [...]shape.Paint{
			matte(art.Shingles(seed, rgb(0xB04E34), rgb(0xD4744A)), 3),
			matte(art.Shingles(seed, rgb(0x4C6280), rgb(0x6C86A2)), 3),
			matte(art.Thatch(seed, rgb(0xCDA85E)), 3),
			matte(art.Shingles(seed, rgb(0x3E7A6E), rgb(0x5E9A84)), 3),
		},
		Stone:      matte(art.Masonry(seed, 4, 8, rgb(0xA69E8E), rgb(0xCEC5B0), rgb(0x7C7568)), Storey),
		Rubble:     matte(art.Cobbles(seed, 256, 8, rgb(0x8E8C88), rgb(0xBCB4A2), rgb(0x6E685E)), 3),
		Flags:      matte(art.Masonry(seed+1, 4, 4, rgb(0x86827C), rgb(0xA8A296), rgb(0x504C48)), 4),
		Crypt:      matte(art.Masonry(seed+2, 4, 8, rgb(0x747C80), rgb(0x9CA098), rgb(0x40464A)), 4),
		Timber:     matte(art.Planks(seed, 0, rgb(0x5E402A)), 1.5),
		Wood:       matte(art.Planks(seed+1, 0, rgb(0xA87A4A)), 1.5),
		Boards:     matte(art.Planks(seed, 8, rgb(0xA47648)), 2.2),
		Rock:       matte(art.Crag(seed, 256, rgb(0x8A8884), rgb(0xA6A298)), 5),
		Window:     s.Paint(art.Window(rgb(0x5C7C9C), rgb(0xF2C878), rgb(0x3E2C20)), 1, stock.Finish{Glow: 0.55}),
		Lattice:    s.Paint(art.Window(rgb(0x3E2C20).Alpha(0), rgb(0x3E2C20).Alpha(0), rgb(0x3E2C20)), 1, stock.CutOut),
		Flowers:    s.Paint(art.Tuft(seed, rgb(0x3C7A30), rgb(0x78B048), rgb(0xE8403C), rgb(0xF48CB0), rgb(0xE8403C)), 1, stock.CutOut),
		Iron:       even(0x383A42, stock.Matte),
		Gold:       even(0xE0B040, stock.Matte),
		Soot:       solid(0x1C1816),
		Linen:      s.Color(rgb(0xF4EAD0), stock.Finish{Glow: 0.15}),
		Water:      solid(0x3C8CAA),
		Turf:       matte(art.Grass(seed, rgb(0x5C903A), rgb(0x78A844)), 12),
		Untextured: shape.Paint{Surface: solid(0xFF00FF).Surface, Tile: 1},
		Hole:       s.Invisible(),
		Lamplight:  even(0xFFDC8C, stock.Finish{Glow: 1}),
	}}
	for i, hex := range [...]uint32{0xCEBF9E, 0xD0A868, 0xCE9A82, 0xCCC7BA} {
		k.Plasters[i] = matte(art.Plaster(seed.Fork(i), rgb(hex)), Storey)
	}
	for i, hex := range [...]uint32{0x3F7458, 0x3C648C, 0x9A3C30, 0x7A5636} {
		k.Shutters[i] = matte(art.Planks(seed, 8, rgb(hex)), 1.4)
	}
	for i, hex := range [...]uint32{0xC83C34, 0x3468A8, 0xE0A030} {
		k.Awnings[i] = matte(art.Stripes(seed, rgb(hex), rgb(0xF4ECD8)), 1.6)
	}
	return k
}
