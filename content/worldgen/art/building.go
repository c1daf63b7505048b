package art

import (
	"acdream/content/geom"
	"acdream/content/worldgen/noise"
)

const materialSide = 256

// Plaster is one storey of wall, shaded under the eaves and stained at the foot.
func Plaster(seed noise.Seed, color Color) *Canvas {
	return Paint(materialSide/2, func(u, v float32) Color {
		return color.Lit(float32(0.08*seed.Tiled(u, v, 4, 4, 5)) - float32(0.22*noise.Step(0.3, 0, v)) - float32(0.12*noise.Step(0.75, 1, v)))
	})
}

// Masonry is courses of bevelled blocks.
func Masonry(seed noise.Seed, columns, rows int, dark, light, mortar Color) *Canvas {
	return Paint(materialSide, func(u, v float32) Color {
		rough := seed.Tiled(u, v, 16, 16, 3)
		row, y := split(v+float32(rough*0.004), rows)
		column, x := split(u+(float32(float32(row)/2)+float32(0.3*seed.At(-1, row)))/float32(columns)+float32(rough*0.004), columns)
		edge := min(inset(x)/float32(columns), inset(y)/float32(rows))
		bevel := noise.Step(0.024, 0.004, edge) * (0.8 - float32(x*0.5) - float32(y*1.3))
		block := dark.Mix(light, seed.At(column, row)).Lit(float32(rough*0.08) + float32(bevel*0.3))
		return mortar.Mix(block, noise.Step(0.002, 0.008, edge))
	})
}

// Planks is upright boards. With a count of 0 it is one piece of timber, or bark.
func Planks(seed noise.Seed, count int, color Color) *Canvas {
	return Paint(materialSide, func(u, v float32) Color {
		if count == 0 {
			return color.Lit(0.2 * seed.Tiled(u, v, 16, 2, 3))
		}
		board, x := split(u, count)
		_, y := split(v+seed.At(board, 1), 1)
		gap := max(noise.Step(0.07, 0, inset(x)), noise.Step(0.008, 0, inset(y)))
		return color.Lit(float32(0.11*seed.Tiled(u, y, 32, 2, 3)) + float32(0.22*(seed.At(board, 0)-0.5)) - float32(0.45*gap))
	})
}

// Shingles is a roof of round-ended tiles.
func Shingles(seed noise.Seed, dark, light Color) *Canvas {
	const count = 8
	return Paint(materialSide, func(u, v float32) Color {
		row, y := split(v, count)
		column, x := split(u+float32(float32(row%2)/(2*count)), count)
		off := x - 0.5
		hem := 1 - float32(1.5*off*off)
		if y > hem {
			// Past this tile's end lies the top of one in the next row.
			row, y = (row+1)%count, y-1
			column, x = split(u+float32(float32(row%2)/(2*count)), count)
		}
		shade := float32(0.42*noise.Step(0.4, -0.3, y)) + float32(0.25*noise.Step(0.08, 0, inset(x)))
		return dark.Mix(light, seed.At(column, row)).Lit(float32(0.08*seed.Tiled(u, v, 4, 4, 3)) + float32(0.12*y) - shade)
	})
}

// Thatch is a roof of straw in layers.
func Thatch(seed noise.Seed, color Color) *Canvas {
	return Paint(materialSide, func(u, v float32) Color {
		straw := seed.Tiled(u, v, 64, 4, 2)
		_, y := split(v+float32(0.035*straw), 4)
		return color.Lit(float32(0.16*straw) + float32(0.1*y) - float32(0.32*noise.Step(0.3, 0, y)))
	})
}

// Window is leaded glass in a frame. Panes that are clear show only the leading.
func Window(top, bottom, frame Color) *Canvas {
	return Paint(materialSide/2, func(u, v float32) Color {
		if min(inset(u), inset(v)) < 0.06 || geom.Abs(u-0.5) < 0.03 || geom.Abs(v-0.4) < 0.022 {
			return frame
		}
		_, a := split(u+v, 4)
		_, b := split(u-v, 4)
		return top.Mix(bottom, v).Mix(frame, noise.Step(0.07, 0.02, min(inset(a), inset(b))))
	})
}

// Stripes is woven cloth in upright bands.
func Stripes(seed noise.Seed, first, second Color) *Canvas {
	return Paint(materialSide/4, func(u, v float32) Color {
		band, _ := split(u, 4)
		return first.Mix(second, float32(band%2)).Lit(0.05 * seed.Tiled(u, v, 16, 4, 2))
	})
}

// Tapestry is a rug or a banner, with a border and a pattern of diamonds.
func Tapestry(seed noise.Seed, field, trim Color) *Canvas {
	return Paint(materialSide/2, func(u, v float32) Color {
		border, diamond := min(inset(u), inset(v)), 1-inset(u)-inset(v)
		color := field
		if ring, _ := split(diamond, 16); border > 0.05 && border < 0.09 || ring == 0 || ring == 3 || ring == 5 {
			color = trim
		}
		return color.Lit(0.08 * seed.Tiled(u, v, 32, 32, 1))
	})
}

// Books is four shelves of them.
func Books(seed noise.Seed, wood Color) *Canvas {
	bindings := [...]uint32{0x8A3028, 0x2F5478, 0x3E6A3C, 0xB08A3C, 0x5C3A5E}
	return Paint(materialSide/2, func(u, v float32) Color {
		shelf, y := split(v, 4)
		book, x := split(u, 16)
		switch {
		case y > 0.86 || inset(u) < 0.06:
			return wood
		case y < 0.08+float32(0.3*seed.At(book, shelf)):
			return wood.Lit(-0.7)
		case geom.Abs(y-0.55) < 0.03:
			return RGB(0xD8B860)
		}
		return RGB(bindings[seed.Hash(shelf, book)%uint32(len(bindings))]).Lit(inset(x) - 0.35)
	})
}
