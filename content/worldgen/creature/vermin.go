package creature

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// The beasts that do not go on four legs.

func spider(s *stock.Stock, coat shape.Paint) anatomy {
	dark, red := s.Color(art.RGB(0x342A30), stock.Matte), s.Color(art.RGB(0xFF5030), stock.Finish{Glow: 1})
	body := lengthwise(coat, 10, outline{{-0.85, 0, 0, 0}, {-0.7, 0.22, 0.2, -0.06}, {-0.42, 0.3, 0.27, -0.08}, {-0.14, 0.1, 0.1, 0}, {0.05, 0.2, 0.15, 0}, {0.26, 0.15, 0.12, 0}, {0.34, 0, 0, 0}})
	for _, side := range [...]float32{-1, 1} {
		body.Put(shape.Ball(red, 0.028, 5), v(0.05*side, 0.3, 0.06))
		body.Put(shape.Ball(red, 0.018, 4), v(0.11*side, 0.25, 0.08))
		body.Limb(dark, 4, v(0.06*side, 0.3, -0.02), v(0.03*side, 0.42, -0.18), 0.035, 0.004)
	}
	leg := &shape.Mesh{} // which reaches forward
	leg.Limb(dark, 5, geom.Vec3{}, v(0, 0.42, 0.28), 0.04, 0.032)
	leg.Limb(dark, 5, v(0, 0.41, 0.29), v(0, 0.82, -0.4), 0.034, 0.008)
	return anatomy{
		parts: append([]stock.Part{s.Part(body)}, slices.Repeat([]stock.Part{s.Part(leg)}, 8)...), height: 0.8, radius: 0.7,
		pose: func(a act) []geom.Frame {
			trunk := geom.Frame{Origin: v(0, float32(0.3*a.lunge), 0.4+float32(0.012*shape.Around(a.cycle).X)-float32(0.12*a.fall)), Rotation: rolled(180 * a.fall).Mul(pitched(-12 * a.lunge))}
			frames := []geom.Frame{trunk}
			for i := range 8 {
				side, beat := float32(i%2*2-1), shape.Around(a.cycle+float32(float32((i+i/2)%2)/2))
				heading := float32(side * (32 + float32(36*float32(i/2)) + float32(14*a.stride*beat.X)))
				frames = append(frames, joint(trunk, v(0.1*side, 0.08, 0), geom.FromHeading(heading).Mul(pitched(float32(14*a.stride*max(0, beat.Y))-float32(50*a.fall)))))
			}
			return frames
		},
	}
}

func wasp(s *stock.Stock) anatomy {
	dark := s.Color(art.RGB(0x2C2420), stock.Matte)
	bands := s.Paint(art.Paint(32, func(_, v float32) art.Color { return art.RGB([...]uint32{0xE0B020, 0x2C2420}[int(v*7)%2]) }), 1, stock.Matte)
	body := lengthwise(dark, 8, outline{{-0.14, 0, 0, 0}, {-0.04, 0.11, 0.11, 0}, {0.1, 0.1, 0.1, 0}, {0.16, 0.04, 0.04, 0}, {0.22, 0.09, 0.08, 0.02}, {0.32, 0, 0, 0.05}})
	for _, side := range [...]float32{-1, 1} {
		body.Put(shape.Ball(s.Color(art.RGB(0xB03820), stock.Matte), 0.05, 6), v(0.06*side, 0.24, 0))
		body.Limb(dark, 3, v(0.03*side, 0.28, 0.02), v(0.12*side, 0.42, 0.14), 0.008, 0.004)
		for i := range 3 {
			y := float32(0.06*float32(i)) - 0.04
			body.Limb(dark, 3, v(0.06*side, y, -0.06), v(0.13*side, y-0.06, -0.28), 0.012, 0.005)
		}
	}
	tail := outline{{-0.62, 0, 0, 0}, {-0.48, 0.025, 0.025, 0}, {-0.36, 0.11, 0.11, 0}, {-0.18, 0.14, 0.14, 0}, {0, 0.03, 0.03, 0}}.loft(bands, 10)
	wing := s.Part(outline{{0, 0, 0, 0}, {0.14, 0.004, 0.06, -0.03}, {0.38, 0.004, 0.1, -0.08}, {0.52, 0, 0, -0.1}}.loft(s.Color(art.RGB(0xD8E4E8), stock.Matte), 6))
	return anatomy{
		parts: []stock.Part{s.Part(body), s.Part(tail), wing, wing}, height: 1.6, radius: 0.45,
		pose: func(a act) []geom.Frame {
			hover := 1.25 + float32(0.06*shape.Around(a.cycle).Y*(1-a.stride))
			trunk := geom.Frame{Origin: v(0, float32(0.4*a.lunge), geom.Lerp(hover, 0.14, a.fall)), Rotation: rolled(100 * a.fall).Mul(pitched(float32(28*a.lunge) - float32(14*a.stride)))}
			flap := 52 + float32(30*shape.Around(float32(geom.Lerp(18, 4, a.stride)*a.cycle)+a.lunge).Y)
			return []geom.Frame{
				trunk, joint(trunk, v(0, -0.1, 0), pitched(float32(70*max(0, a.lunge))-58)),
				joint(trunk, v(-0.04, 0.02, 0.08), rolled(flap)), joint(trunk, v(0.04, 0.02, 0.08), rolled(-flap)),
			}
		},
	}
}

// toadstool is a mushroom that has got up, and waddles.
func toadstool(s *stock.Stock, seed noise.Seed) anatomy {
	pale, dark := s.Color(art.RGB(0xE0D4B4), stock.Matte), s.Color(art.RGB(0x281C18), stock.Matte)
	spotted := s.Paint(art.Paint(64, func(u, v float32) art.Color {
		return art.RGB(0x9040A8).Mix(art.RGB(0xF0E0C0), noise.Step(0.22, 0.3, seed.Tiled(u, v, 8, 8, 1)))
	}), 1, stock.Matte)
	stalk := shape.Turn(pale, 10, shape.Profile{{0, 0}, {0.22, 0.05}, {0.26, 0.22}, {0.17, 0.62}})
	for _, side := range [...]float32{-1, 1} {
		stalk.Add(shape.Ball(dark, 0.05, 6).Stretch(1, 0.5, 0.6), geom.Frame{Origin: v(0.085*side, 0.195, 0.42), Rotation: rolled(22 * side)})
		stalk.Limb(pale, 5, v(0.2*side, 0, 0.32), v(0.38*side, 0.12, 0.18), 0.06, 0.03)
	}
	stalk.Put(shape.Ball(dark, 0.08, 6).Stretch(1, 0.4, 0.4), v(0, 0.23, 0.27))
	hood := shape.Turn(pale, 12, shape.Profile{{0.15, 0.04}, {0.5, 0}})
	hood.Put(shape.Wrap(spotted, 12, shape.Profile{{0.5, 0}, {0.46, 0.13}, {0.28, 0.3}, {0, 0.36}}), geom.Vec3{})
	foot := s.Part(shape.Ball(pale, 0.11, 6).Stretch(1, 1.5, 0.8))
	return anatomy{
		parts: []stock.Part{s.Part(stalk), s.Part(hood), foot, foot}, height: 1.1, radius: 0.5,
		pose: func(a act) []geom.Frame {
			beat := shape.Around(a.cycle)
			trunk := geom.Frame{
				Origin:   v(0, float32(0.25*a.lunge), 0.1+float32(0.07*a.stride*geom.Abs(beat.Y))+float32(0.2*a.fall)),
				Rotation: pitched(float32(80*a.fall) - float32(32*a.lunge)).Mul(rolled((3 + float32(9*a.stride)) * beat.Y)),
			}
			step := float32(0.16 * a.stride * beat.Y)
			return []geom.Frame{trunk, joint(trunk, v(0, 0, 0.56), rolled(-4*beat.X).Mul(pitched(8))), geom.At(v(-0.14, 0.05+step, 0.08)), geom.At(v(0.14, 0.05-step, 0.08))}
		},
	}
}
