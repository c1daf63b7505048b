package art

import (
	"acdream/content/geom"
	"acdream/content/worldgen/noise"
)

// Gradient runs through the colours from top to bottom.
func Gradient(colors ...Color) *Canvas {
	return paint(4, 128, func(_, v float32) Color {
		band, t := split(v, len(colors)-1)
		return colors[band].Mix(colors[band+1], t)
	})
}

// Clouds is heaped cloud that covers about the given share of the sky.
func Clouds(seed noise.Seed, cover float32) *Canvas {
	return Paint(groundSide, func(u, v float32) Color {
		depth := seed.Tiled(u, v, 4, 4, 6) + cover - 0.5
		return RGB(0xFFFFFF).Mix(RGB(0xC4CEE2), noise.Step(0.15, 0.65, depth)).Alpha(noise.Step(0, 0.26, depth))
	})
}

// Stars is a patch of the night sky, to be added to it.
func Stars(seed noise.Seed) *Canvas {
	c, dice := Paint(groundSide, func(_, _ float32) Color { return RGB(0) }), seed.Dice()
	for range 420 {
		bright := dice.Range(0.3, 1)
		size := 0.0009 + float32(0.0012*bright*bright*bright)
		c.dab(dice.Range(0, 1), dice.Range(0, 1), size, size, 0, RGB(noise.Pick[uint32](dice, 0xFFFFFF, 0xC4D4FF, 0xFFE8C4)).Alpha(bright))
	}
	return c
}

// Glow is a disc of light, core of the picture wide, in a halo that fades to nothing.
func Glow(core float32, middle, halo Color) *Canvas {
	return Paint(materialSide/2, func(u, v float32) Color {
		r := radius(u, v)
		fade := noise.Clamp(1 - r)
		return halo.Alpha(float32(fade*fade)).Mix(middle, noise.Step(1.25, 0.8, r/core))
	})
}

// Moon is a gibbous moon with seas.
func Moon(seed noise.Seed, color Color) *Canvas {
	return Paint(materialSide/2, func(u, v float32) Color {
		seas := noise.Step(0, 0.3, seed.Tiled(u, v, 4, 4, 4))
		night := noise.Step(0.8, 1.15, radius(u+0.16, v+0.06))
		return color.Lit(-0.2 * seas).Alpha(noise.Step(0.96, 0.92, radius(u, v)) * (1 - float32(0.88*night)))
	})
}

// Puff is a wisp of smoke or flame.
func Puff(seed noise.Seed, middle, rim Color) *Canvas {
	return Paint(materialSide/4, func(u, v float32) Color {
		r := radius(u, v)
		return middle.Mix(rim, noise.Step(0, 0.6, r)).Alpha(noise.Step(0.95, 0.1, r+float32(0.3*r*seed.Tiled(u, v, 4, 4, 2))) * noise.Step(1, 0.85, r))
	})
}

// Swirl is a whirlpool of light with three arms.
func Swirl(middle, rim Color) *Canvas {
	return Paint(materialSide/2, func(u, v float32) Color {
		r := radius(u, v)
		arm := sine(geom.Degrees(geom.Atan2(v-0.5, u-0.5))/120 + float32(r*2.2))
		return middle.Mix(rim, noise.Step(0, 0.6, r)).Alpha(noise.Step(1, 0.6, r) * noise.Clamp(1-float32(r*0.6)+float32(0.55*arm*r)))
	})
}

// Beam is a shaft of light that fades towards its sides and its foot.
func Beam(color Color) *Canvas {
	return Paint(materialSide/4, func(u, v float32) Color {
		return color.Alpha(0.45 * noise.Step(0.02, 0.4, inset(u)) * noise.Step(1, 0.1, v))
	})
}

// Rain is streaks, to be added to what is behind them.
func Rain(seed noise.Seed) *Canvas {
	c, dice := blank(materialSide, RGB(0xFFFFFF)), seed.Dice()
	for range 90 {
		c.dab(dice.Range(0, 1), dice.Range(0, 1), dice.Range(0.04, 0.1), 0.002, 0, RGB(0xFFFFFF).Alpha(dice.Range(0.4, 1)))
	}
	return c
}

// Bird is a pair of wings, seen from afar.
func Bird(color Color) *Canvas {
	c := blank(materialSide/4, color)
	for _, hand := range [...]float32{-1, 1} {
		c.dab(0.5+float32(0.11*hand), 0.5, 0.15, 0.04, 55*hand, color)
		c.dab(0.5+float32(0.33*hand), 0.45, 0.13, 0.025, 105*hand, color)
	}
	return c
}
