package art

import (
	"acdream/content/geom"
	"acdream/content/worldgen/noise"
)

const (
	groundSide = 512
	maskSide   = 128
)

// wash is ground of two colours in soft patches. It is worked out at a quarter
// of the size, as it has no fine detail.
func wash(seed noise.Seed, dark, light Color) *Canvas {
	const coarse = groundSide / 4
	small := Paint(coarse, func(u, v float32) Color { return dark.Mix(light, 0.5+float32(0.5*seed.Tiled(u, v, 4, 4, 4))) })
	c := &Canvas{groundSide, groundSide, make([]Color, groundSide*groundSide)}
	for i := range c.pixels {
		x, y := i%groundSide, i/groundSide
		c.pixels[i] = small.pixels[y/4*coarse+x/4].Lit(float32(0.05*seed.At(x, y)) - 0.025)
	}
	return c
}

// pebbles strews small stones, each with its shadow.
func (c *Canvas) pebbles(dice *noise.Dice, count int, size float32, color Color) *Canvas {
	for range count {
		u, v, r, angle := dice.Range(0, 1), dice.Range(0, 1), float32(size*dice.Range(0.4, 1)), dice.Range(0, 180)
		c.dab(u+float32(r*0.3), v+float32(r*0.4), r*1.3, r, angle, Color{0.1, 0.1, 0.12, 0.3})
		c.dab(u, v, r*1.3, r, angle, color.Lit(dice.Range(-0.15, 0.15)))
	}
	return c
}

// Grass is turf, dotted with flowers of the given colours.
func Grass(seed noise.Seed, dark, light Color, flowers ...Color) *Canvas {
	c, dice := wash(seed, dark, light), seed.Dice()
	for range 5000 {
		u, v := dice.Range(0, 1), dice.Range(0, 1)
		tuft := dark.Mix(light, dice.Range(0, 1)).Lit(dice.Range(-0.22, 0.22)).Alpha(0.6)
		for range 3 {
			c.dab(u+dice.Range(-0.005, 0.005), v+dice.Range(-0.003, 0.003), dice.Range(0.004, 0.009), 0.0016, dice.Range(-45, 45), tuft)
		}
	}
	for _, color := range flowers {
		for range 26 {
			u, v := dice.Range(0, 1), dice.Range(0, 1)
			for range 5 {
				c.dab(u+dice.Range(-0.03, 0.03), v+dice.Range(-0.03, 0.03), 0.0026, 0.0024, 0, color.Alpha(0.85))
			}
		}
	}
	return c
}

// Soil is bare ground with stones in it: sand, dirt or scree.
func Soil(seed noise.Seed, dark, light, stone Color, stones int) *Canvas {
	return wash(seed, dark, light).ripple(seed, 500, light.Lit(0.06).Alpha(0.35)).pebbles(seed.Dice(), stones, 0.007, stone)
}

// Waves is water or drifted snow.
func Waves(seed noise.Seed, dark, light, crest Color) *Canvas {
	return wash(seed, dark, light).ripple(seed, 500, dark.Lit(-0.08).Alpha(0.35)).ripple(seed+1, 350, crest.Alpha(0.3))
}

func (c *Canvas) ripple(seed noise.Seed, count int, color Color) *Canvas {
	dice := seed.Fork(1).Dice()
	for range count {
		c.dab(dice.Range(0, 1), dice.Range(0, 1), dice.Range(0.012, 0.045), dice.Range(0.0015, 0.004), dice.Range(78, 102), color)
	}
	return c
}

// Field is a ripe crop in rows.
func Field(seed noise.Seed, earth, crop Color) *Canvas {
	c, dice := wash(seed, earth, earth.Mix(crop, 0.6)), seed.Dice()
	for i := range 9000 {
		u := float32(i%12)/12 + dice.Range(0, 0.03) + dice.Range(0, 0.03)
		c.dab(u, dice.Range(0, 1), 0.011, 0.002, dice.Range(-35, 35), crop.Lit(dice.Range(-0.15, 0.18)))
	}
	return c
}

// Crag is fractured rock.
func Crag(seed noise.Seed, side int, dark, light Color) *Canvas {
	return Paint(side, func(u, v float32) Color {
		rough := seed.Tiled(u, v, 8, 16, 3)
		cell := seed.Cells(u+float32(rough*0.02), v+float32(rough*0.025), 8)
		facet := float32(cell.DX*(cell.Tone-0.6)) - float32(cell.DY*0.4)
		return dark.Mix(light, cell.Tone).Lit(float32(facet*0.3) + float32(rough*0.12) - float32(0.2*noise.Step(0.07, 0, cell.Edge)))
	})
}

// Cobbles is count by count rounded stones, bedded in joint.
func Cobbles(seed noise.Seed, side, count int, dark, light, joint Color) *Canvas {
	return Paint(side, func(u, v float32) Color {
		cell := seed.Cells(u, v, count)
		rim := noise.Step(0.38, 0.05, cell.Edge)
		stone := dark.Mix(light, cell.Tone).Lit(float32(0.07*seed.Tiled(u, v, 64, 64, 1)) - float32(rim*(0.08+float32(0.28*(cell.DX+cell.DY)))))
		return joint.Mix(stone, noise.Step(0.04, 0.12, cell.Edge))
	})
}

// mask is black where beyond, a distance in cell widths, is negative. Its edge
// is ragged, but less so towards the cell's sides, where it has to meet the
// edge of another mask turned any way.
func mask(seed noise.Seed, soft, ragged float32, beyond func(u, v float32) float32) *Canvas {
	return Paint(maskSide, func(u, v float32) Color {
		free := noise.Step(0, 0.15, min(inset(u), inset(v)))
		keep := noise.Step(-soft, soft, beyond(u, v)+float32(ragged*free*seed.Tiled(u, v, 4, 4, 4)))
		return Color{keep, keep, keep, keep}
	})
}

// CornerMask shows a terrain type at a cell's north-west corner.
func CornerMask(seed noise.Seed) *Canvas {
	return mask(seed, 0.16, 0.16, func(u, v float32) float32 { return noise.Hypot(u, v) - 0.5 })
}

// SideMask shows a terrain type along a cell's west side.
func SideMask(seed noise.Seed) *Canvas {
	return mask(seed, 0.16, 0.2, func(u, _ float32) float32 { return u - 0.5 })
}

// RoadMask shows a road from a cell's north-west corner to the corner (toU,
// toV), which may be the same one.
func RoadMask(seed noise.Seed, toU, toV float32) *Canvas {
	const halfWidth = 0.165
	return mask(seed, 0.025, 0.03, func(u, v float32) float32 {
		along := (float32(u*toU) + float32(v*toV)) / max(1, toU+toV)
		return geom.Abs(noise.Hypot(u-float32(along*toU), v-float32(along*toV))) - halfWidth
	})
}

// Ripples is running water, which can partly be seen through.
func Ripples(seed noise.Seed, water, foam Color) *Canvas {
	return Paint(materialSide/2, func(u, v float32) Color {
		return water.Alpha(0.55).Mix(foam.Alpha(0.9), noise.Step(0, 0.6, seed.Tiled(u, v, 16, 4, 3)))
	})
}

// Grit is fine light and dark specks, to be laid over the ground near the viewer.
func Grit(seed noise.Seed) *Canvas {
	return Paint(materialSide, func(u, v float32) Color {
		speck := seed.Tiled(u, v, 64, 64, 2)
		return RGB(0x101408).Mix(RGB(0xE0E0C8), noise.Step(0, 0.3, speck)).Alpha(0.3 * geom.Abs(speck))
	})
}

// Grain is Grit for walls. The game multiplies by its colour plus one less its opacity, so the two are about equal.
func Grain(seed noise.Seed) *Canvas {
	return Paint(materialSide, func(u, v float32) Color {
		grey := 0.2 + float32(0.1*seed.Tiled(u, v, 32, 32, 3))
		return Color{grey, grey, grey, 0.2}
	})
}
