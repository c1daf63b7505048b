package creature

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// Skeleton has a Human's joints, and so moves by HumanMotions.
const Skeleton id.Setup = 0x02000101

func skeleton(s *stock.Stock) {
	bone, dark := s.Color(art.RGB(0xD8CCAC), stock.Matte), s.Color(art.RGB(0x201818), stock.Matte)
	ember := s.Color(art.RGB(0x70E8FF), stock.Finish{Glow: 1})
	long := func(length, thick float32) stock.Part {
		return s.Part(shape.Turn(bone, 6, shape.Profile{
			{0, -length - 0.02}, {thick * 1.7, -length + 0.02}, {thick, -length + 0.08}, {thick, -0.08}, {thick * 1.9, -0.01}, {0, 0.035},
		}))
	}
	fan := func(way geom.Vec3, across geom.Vec3) stock.Part {
		m := &shape.Mesh{}
		for _, at := range [...]float32{-1.5, -0.5, 0.5, 1.5} {
			m.Limb(bone, 4, geom.Vec3{}, way.Add(across.Scale(at)), 0.016, 0.008)
		}
		return s.Part(m)
	}

	pelvis := outline{{-0.07, 0, 0, 0}, {-0.03, 0.1, 0.05, 0}, {0.06, 0.15, 0.07, 0}, {0.03, 0, 0, 0}}.loft(bone, 8)
	pelvis.Limb(bone, 5, geom.Vec3{}, v(0, -0.02, 0.14), 0.026, 0.026)
	ribs := &shape.Mesh{}
	ribs.Limb(bone, 5, v(0, -0.02, 0), v(0, -0.06, 0.52), 0.026, 0.02)
	ribs.Limb(bone, 5, v(-0.23, 0, 0.38), v(0.23, 0, 0.38), 0.02, 0.02)
	ribs.Limb(bone, 4, v(0, 0.115, 0.2), v(0, 0.07, 0.39), 0.016, 0.02)
	for i, width := range [...]float32{0.125, 0.152, 0.16, 0.148, 0.115} {
		hoop := shape.Turn(bone, 10, shape.Profile{{width - 0.02, 0}, {width, 0.004}, {width, 0.022}, {width - 0.02, 0.026}, {width - 0.02, 0}})
		ribs.Add(hoop.Stretch(1, 0.66, 1), geom.Frame{Origin: v(0, 0.015, 0.15+float32(0.05*float32(i))), Rotation: pitched(-12)})
	}
	face := &shape.Mesh{}
	face.Put(skull.loft(bone, 10), v(0, 0, 0.15))
	face.Put(shape.Ball(dark, 0.04, 6).Stretch(1.1, 0.6, 0.22), v(0, 0.082, 0.078))
	face.Put(shape.Ball(dark, 0.016, 4), v(0, 0.096, 0.118))
	for _, side := range [...]float32{-1, 1} {
		face.Put(shape.Ball(dark, 0.03, 6), v(0.038*side, 0.074, 0.158))
		face.Put(shape.Ball(ember, 0.009, 4), v(0.04*side, 0.102, 0.158))
	}

	leg := []stock.Part{long(legBone, 0.022), long(legBone, 0.018), fan(v(0, 0.11, -0.06), v(0.02, 0, 0)), fan(v(0, 0.07, -0.03), v(0.022, 0, 0))}
	arm := []stock.Part{long(armBone, 0.017), long(armBone, 0.014), fan(v(0, 0, -0.13), v(0, 0.022, 0))}
	putBody(s, Skeleton, slices.Concat([]stock.Part{s.Part(pelvis)}, leg, leg, []stock.Part{s.Part(ribs)}, arm, arm, []stock.Part{s.Part(face)}))
}
