package goods

import (
	"acdream/content/geom"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/creature"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

var v = geom.V

// InFlight is the retail game's Placement of a missile, whose tip is then forward.
const InFlight = 52

// palette gives the paint of a colour.
type palette func(hex uint32) shape.Paint

// shapes stand on the ground, but for those that are held. They have their grip at the origin, and their tip up.
var shapes = [count]func(palette) *shape.Mesh{
	Coins: func(p palette) *shape.Mesh {
		return shape.Turn(p(gold), 7, shape.Profile{{0.13, 0}, {0.07, 0.05}, {0, 0.08}})
	},
	Bread: func(p palette) *shape.Mesh {
		return shape.Turn(p(0xD09850), 8, shape.Profile{{0.09, 0}, {0.08, 0.07}, {0, 0.11}}).Stretch(1, 1.8, 1)
	},
	Sack: func(p palette) *shape.Mesh {
		return shape.Turn(p(canvas), 8, shape.Profile{{0.1, 0}, {0.18, 0.1}, {0.14, 0.24}, {0.04, 0.31}, {0.08, 0.37}, {0, 0.35}})
	},
	Book: func(p palette) *shape.Mesh {
		m := &shape.Mesh{}
		m.Post(p(0x9C3030), geom.Vec3{}, 0.22, 0.3, 0.06)
		m.Post(p(paper), v(0.01, 0, 0.01), 0.21, 0.31, 0.04)
		return m
	},
	RedPotion: flask(red), YellowPotion: flask(yellow), BluePotion: flask(blue),
	Dagger: edged(0.35, 0.1), Greatsword: edged(1.25, 0.3),
	Shield: func(p palette) *shape.Mesh {
		m := shape.Turn(p(blue), 12, shape.Profile{{0, 0}, {0.3, 0}, {0.28, 0.03}, {0.08, 0.06}})
		m.Put(shape.Ball(p(steel), 0.08, 7), v(0, 0, 0.05))
		return m
	},
	Bow: func(p palette) *shape.Mesh {
		m := &shape.Mesh{}
		for _, end := range [...]float32{-1, 1} {
			m.Beam(p(wood), geom.Vec3{}, v(0, 0.05, 0.35*end), 0.03)
			m.Beam(p(wood), v(0, 0.05, 0.35*end), v(0, 0.2, 0.68*end), 0.024)
		}
		m.Beam(p(paper), v(0, 0.2, -0.68), v(0, 0.2, 0.68), 0.006)
		return m
	},
	Axe: func(p palette) *shape.Mesh {
		m := haft(p, 0.7)
		m.Prism(p(steel), v(0.02, 0, 0), v(-0.01, 0, 0.54), v(-0.01, 0.2, 0.46), v(-0.01, 0.22, 0.74), v(-0.01, 0, 0.66))
		return m
	},
	Mace: func(p palette) *shape.Mesh {
		m := haft(p, 0.55)
		m.Put(shape.Ball(p(iron), 0.085, 6).Faceted(), v(0, 0, 0.58))
		return m
	},
	Wand: func(p palette) *shape.Mesh {
		m := shape.Turn(p(wood), 6, shape.Profile{{0, -0.1}, {0.016, -0.1}, {0.01, 0.34}})
		m.Put(shape.Ball(p(0xFF8030), 0.035, 6), v(0, 0, 0.36))
		return m
	},
	Dart: func(p palette) *shape.Mesh {
		return shape.Turn(p(iron), 4, shape.Profile{{0.04, -0.18}, {0.01, -0.08}, {0.018, 0.1}, {0, 0.22}})
	},
	Arrow: func(p palette) *shape.Mesh {
		m := shape.Turn(p(canvas), 4, shape.Profile{{0.03, -0.35}, {0.008, -0.25}, {0.008, 0.3}})
		m.Put(shape.Turn(p(steel), 4, shape.Profile{{0.022, 0.3}, {0, 0.38}}), geom.Vec3{})
		return m
	},
}

func haft(p palette, length float32) *shape.Mesh {
	return shape.Turn(p(wood), 6, shape.Profile{{0, -0.14}, {0.02, -0.14}, {0.018, length}, {0, length}})
}

func flask(liquid uint32) func(palette) *shape.Mesh {
	return func(p palette) *shape.Mesh {
		return shape.Turn(p(liquid), 7, shape.Profile{{0.05, 0}, {0.08, 0.06}, {0.06, 0.13}, {0.022, 0.16}, {0.022, 0.22}, {0, 0.22}})
	}
}

func edged(length, guard float32) func(palette) *shape.Mesh {
	return func(p palette) *shape.Mesh {
		m := shape.Turn(p(steel), 4, shape.Profile{{0.04, 0.1}, {0.032, length - 0.1}, {0, length}}).Stretch(0.25, 1, 1).Faceted()
		m.Post(p(leather), v(0, 0, -guard), 0.03, 0.03, guard+0.1)
		m.Post(p(gold), v(0, 0, 0.08), 0.035, guard, 0.03)
		return m
	}
}

func putModel(s *stock.Stock, g Good) {
	mesh := shapes[g](func(hex uint32) shape.Paint { return s.Color(art.RGB(hex), stock.Matte) })
	prop := stock.Prop{ID: g.Setup(), Parts: []stock.Part{s.Part(mesh)}, Ball: creature.ItemBall}
	switch upright := []geom.Frame{geom.At(geom.Vec3{})}; g {
	case Dagger, Greatsword, Bow, Arrow, Axe, Mace, Wand, Dart:
		prop.Default, prop.Pose = upright, []geom.Frame{creature.LyingFlat}
	case Shield:
		prop.Default, prop.Pose = upright, upright
	}
	setup := s.Setup(prop)
	if g == Arrow || g == Dart {
		forward := record.Pose{Parts: []geom.Frame{{Rotation: geom.FromHeadingPitch(0, -90)}}}
		setup.Placements = append(setup.Placements, record.Placement{Key: InFlight, Pose: forward})
	}
	s.Put(setup)
}
