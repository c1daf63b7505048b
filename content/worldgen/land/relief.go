package land

import (
	"acdream/content/geom"
	"acdream/content/worldgen/noise"
)

// LakeLevel is the height of the lake beside the first town.
const LakeLevel = 32

// peaks holds the island's mountains: where, how wide and how high.
var peaks = [...]struct{ x, y, reach, height float32 }{
	{190, 1040, 720, 400}, {-420, 1400, 680, 270}, {800, 1350, 640, 240}, {250, 1900, 800, 300},
	{-1900, -1500, 750, 230}, {2100, 900, 600, 150},
}

// lowland rises from a beach to rolling hills.
func lowland(seed noise.Seed, x, y, inland float32) float32 {
	hills := max(8, 42+float32(30*seed.Fork(10).Fractal(x, y, 620, 4)))
	return min(2, inland/40) + float32(hills*noise.Step(30, 620, inland))
}

// ridges is near 1 along sharp crests, and lower in the valleys between them.
func ridges(seed noise.Seed, x, y float32) float32 {
	return 1 - float32(0.42*geom.Abs(seed.Fork(11).Fractal(x, y, 380, 2))) - float32(0.14*geom.Abs(seed.Fork(12).Fractal(x, y, 110, 2)))
}

// Island is the built-in world. The seed moves its coast, hills and woods; its
// mountains, its lake and its bay stay where the towns need them.
func Island(seed noise.Seed) Relief {
	return func(x, y float32) (height, inland float32) {
		inland = 3750 - noise.Hypot(x-96, y-96)
		if inland < -900 {
			return 0, inland
		}
		// The bay widens from its head, south-east of the first town, to the open sea.
		out := max(0, float32(0.8*(x-1300))-float32(0.6*(y+800)))
		bay := noise.Hypot(x-1300-float32(0.8*out), y+800+float32(0.6*out)) - 380 - float32(0.2*out)
		inland = min(inland+float32(430*seed.Fork(13).Fractal(x, y, 1300, 4)), bay+float32((25+float32(0.12*out))*seed.Fork(14).Fractal(x, y, 400, 3)))
		if inland <= 0 {
			return 0, inland
		}

		var mountain float32
		for _, peak := range peaks {
			near := noise.Clamp(1 - noise.Hypot(x-peak.x, y-peak.y)/peak.reach)
			mountain += float32(peak.height * near * (0.3 + float32(near*(0.35+float32(0.35*near*near)))))
		}
		height = lowland(seed, x, y, inland)
		if mountain > 0 {
			height += float32(1.15 * mountain * ridges(seed, x, y) * noise.Step(0, 400, inland))
		}

		if lake := noise.Hypot(x-425, (y-215)*0.9) - 175; lake < 300 {
			lake += float32(22 * seed.Fork(15).Fractal(x, y, 160, 2))
			bank := LakeLevel + min(3, max(0, lake/16))
			return geom.Lerp(bank, height, noise.Step(10, 260, lake)), min(inland, lake)
		}
		return height, inland
	}
}

// Continent fills the whole map, with sea round its edge and in a few gulfs.
// Whatever the seed, there is land round each haven.
func Continent(seed noise.Seed, havens []geom.Vec3) Relief {
	return func(x, y float32) (height, inland float32) {
		const half = 255 * 96
		edge := half - max(geom.Abs(x+0xA9*192-half), geom.Abs(y+0xB4*192-half))
		inland = 1700 + float32(3000*seed.Fork(13).Fractal(x, y, 9000, 3))
		for _, haven := range havens {
			if dx, dy := geom.Abs(x-haven.X), geom.Abs(y-haven.Y); max(dx, dy) < 4000 {
				inland = max(inland, 2000-noise.Hypot(dx, dy))
			}
		}
		inland = min(inland, edge-700)
		if inland <= 0 {
			return 0, inland
		}
		height = lowland(seed, x, y, inland)
		if mountain := seed.Fork(14).Fractal(x, y, 3000, 2) - 0.25; mountain > 0 {
			height += float32(480 * mountain * ridges(seed, x, y) * noise.Step(0, 600, inland))
		}
		return height, inland
	}
}
