package art

import (
	"acdream/content/geom"
	"acdream/content/worldgen/noise"
)

// Spray is a round clump of leaves on a clear ground.
func Spray(seed noise.Seed, dark, light Color) *Canvas {
	c, dice := blank(materialSide, dark.Mix(light, 0.5)), seed.Dice()
	const leaves = 420
	for i := range leaves {
		angle, reach := dice.Range(0, 1), float32(0.43*geom.Sqrt(dice.Range(0, 1)))
		reach = float32(reach * (0.9 + float32(0.1*sine(angle*5))))
		u, v := 0.5+float32(reach*sine(angle)), 0.5-float32(reach*sine(angle+0.25))
		tone := 0.5*float32(i)/leaves + float32(0.4*(1-v)) + dice.Range(-0.1, 0.15)
		c.dab(u, v, 0.042, 0.023, float32(angle*360)+dice.Range(-50, 50), dark.Mix(light, tone))
	}
	return c
}

// Canopy is a tiling mass of leaves.
func Canopy(seed noise.Seed, dark, light Color) *Canvas {
	c, dice := Paint(materialSide/2, func(_, _ float32) Color { return dark }), seed.Dice()
	const leaves = 700
	for i := range leaves {
		tone := 0.6*float32(i)/leaves + dice.Range(0, 0.25)
		c.dab(dice.Range(0, 1), dice.Range(0, 1), 0.04, 0.022, dice.Range(0, 180), dark.Mix(light, tone))
	}
	return c
}

// Boughs is one tier of a conifer: dark at the top, with a ragged hem. It tiles sideways.
func Boughs(seed noise.Seed, dark, light Color) *Canvas {
	c := Paint(materialSide, func(_, v float32) Color { return dark.Mix(light, v*0.6).Alpha(noise.Step(0.72, 0.7, v)) })
	dice := seed.Dice()
	for tier := range 5 {
		for bough := range 6 {
			u, v := (float32(bough)+dice.Range(0, 0.7))/6, 0.8-float32(0.14*float32(tier))+dice.Range(-0.05, 0.03)
			for needle := range 14 {
				along, side := float32(needle/2)/7, float32(needle%2*2-1)
				color := dark.Mix(light, float32(v*0.8)+float32(along*0.35)+dice.Range(-0.12, 0.05))
				c.dab(u+float32(side*0.045*(1-along)), v-0.1+float32(along*0.2), 0.06, 0.013, -side*(42-float32(36*along)), color)
			}
		}
	}
	return c
}

// Frond is a palm leaf or a fern, with its stalk at the bottom.
func Frond(dark, light Color) *Canvas {
	return Paint(materialSide/2, func(u, v float32) Color {
		off := geom.Abs(u+u-1) + 0.001
		_, leaflet := split(v+float32(off*0.14), 12)
		color := light.Mix(dark, float32(0.6*v)+float32(0.4*leaflet))
		if width := geom.Sqrt(3.8 * v * (1 - v)); off > 0.06 && (off > width || leaflet > 1.15-0.75*off/width) {
			color.A = 0
		}
		return color
	})
}

// Tuft is long grass, with blossoms of the given colours.
func Tuft(seed noise.Seed, dark, light Color, blossoms ...Color) *Canvas {
	c, dice := blank(materialSide/2, dark.Mix(light, 0.5)), seed.Dice()
	for range 46 {
		u, length := dice.Range(0.2, 0.8), dice.Range(0.14, 0.36)
		c.dab(u, 0.99-length, length, 0.017, float32((u-0.5)*60)+dice.Range(-8, 8), dark.Mix(light, dice.Range(0, 1)))
	}
	for i := range 9 * min(1, len(blossoms)) {
		u, v := 0.14+float32(0.09*float32(i)), dice.Range(0.12, 0.5)
		c.dab(u, (v+0.98)/2, (0.98-v)/2, 0.011, 0, dark)
		for petal := range 3 {
			c.dab(u, v, 0.07, 0.028, float32(petal*60), blossoms[i%len(blossoms)])
		}
		c.dab(u, v, 0.022, 0.022, 0, RGB(0xF2B92C))
	}
	return c
}

// BirchBark is white, with dark scars across it.
func BirchBark(seed noise.Seed) *Canvas {
	return Paint(materialSide/2, func(u, v float32) Color {
		return RGB(0xE6E2D4).Mix(RGB(0x45403A), noise.Step(0.3, 0.5, seed.Tiled(u, v, 4, 16, 2)))
	})
}
