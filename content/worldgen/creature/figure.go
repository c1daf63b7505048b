package creature

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// The meshes of a human. Each hangs from its joint, but for the chest and the head, which stand on theirs.

// outline is sections as height, half width, half depth and forward shift, from the bottom.
type outline [][4]float32

func (o outline) loft(paint shape.Paint, sides int) *shape.Mesh {
	sections := make([]shape.Section, len(o))
	for i, s := range o {
		sections[i] = shape.Section{Z: s[0], Width: s[1], Depth: s[2], Forward: s[3]}
	}
	return shape.Loft(paint, sides, sections...)
}

// piece is an outline and its paint.
type piece struct {
	paint shape.Paint
	outline
}

func lofted(sides int, pieces ...piece) *shape.Mesh {
	m := &shape.Mesh{}
	for _, p := range pieces {
		m.Put(p.loft(p.paint, sides), geom.Vec3{})
	}
	return m
}

// graded stores a part as retail files do: the Setup names a coarse mesh, whose nearest detail level is a finer one.
func graded(s *stock.Stock, pieces ...piece) stock.Part {
	return s.Graded(stock.Level{Mesh: lofted(12, pieces...), Reach: 10}, stock.Level{Mesh: lofted(5, pieces...), Reach: 2000, Owner: true})
}

// dress is the paints of a figure, all of which a palette dyes.
type dress struct{ flesh, cloth, hem, hose, hide, trim, top shape.Paint }

func (d dress) hips(s *stock.Stock) stock.Part {
	return graded(s, piece{d.cloth, outline{{-0.09, 0, 0, 0}, {-0.07, 0.192, 0.122, -0.004}, {0, 0.19, 0.128, -0.006}, {0.08, 0.153, 0.106, 0}, {0.15, 0.13, 0.09, 0}}})
}

// leg carries its own half of the tunic's skirt, which therefore swings with it.
func (d dress) leg(s *stock.Stock) []stock.Part {
	toes := outline{{-0.04, 0, 0, 0.01}, {-0.038, 0.05, 0.075, 0.01}, {-0.012, 0.048, 0.068, 0.006}, {0.012, 0.03, 0.04, -0.015}, {0.018, 0, 0, -0.02}}
	return []stock.Part{
		graded(s,
			piece{d.hose, outline{{-0.475, 0, 0, 0}, {-0.45, 0.046, 0.05, 0.004}, {-0.41, 0.06, 0.064, 0.004}, {-0.3, 0.072, 0.08, 0.006}, {-0.15, 0.086, 0.096, 0.004}}},
			piece{d.hem, outline{{-0.2, 0, 0, 0}, {-0.25, 0.135, 0.14, 0}, {-0.08, 0.11, 0.122, 0}, {0.01, 0.09, 0.106, 0}, {0.06, 0, 0, 0}}}),
		graded(s,
			piece{d.hose, outline{{-0.15, 0.058, 0.066, -0.01}, {-0.07, 0.058, 0.066, -0.006}, {0, 0.056, 0.06, 0}, {0.04, 0, 0, 0}}},
			piece{d.hide, outline{{-0.44, 0.046, 0.054, 0}, {-0.35, 0.044, 0.05, 0}, {-0.22, 0.06, 0.068, -0.008}, {-0.19, 0.072, 0.08, -0.008}, {-0.13, 0.074, 0.082, -0.008}, {-0.125, 0, 0, 0}}}),
		graded(s, piece{d.hide, outline{{-0.09, 0, 0, 0.03}, {-0.088, 0.052, 0.1, 0.03}, {-0.05, 0.052, 0.098, 0.028}, {-0.01, 0.046, 0.068, 0.008}, {0.03, 0, 0, 0}}}),
		graded(s, piece{d.hide, toes}),
	}
}

func (d dress) chest(s *stock.Stock) stock.Part {
	return graded(s, piece{d.top, outline{
		{-0.03, 0.16, 0.114, 0}, {0.05, 0.156, 0.11, 0}, {0.14, 0.166, 0.118, 0.004}, {0.26, 0.192, 0.134, 0.012},
		{0.35, 0.206, 0.122, 0.006}, {0.41, 0.19, 0.094, -0.006}, {0.45, 0.11, 0.072, -0.008}, {0.48, 0.058, 0.056, -0.004},
	}})
}

// arm is the left one for a side of -1, and the right for 1.
func (d dress) arm(s *stock.Stock, side float32) []stock.Part {
	hand := outline{{-0.098, 0, 0, 0}, {-0.09, 0.016, 0.042, 0}, {-0.05, 0.02, 0.044, 0}, {-0.012, 0.021, 0.03, 0}, {0.02, 0.022, 0.026, 0}}.loft(d.flesh, 8)
	for i := range 4 {
		y, length := float32(float32(i)*0.021)-0.032, [...]float32{0.036, 0.046, 0.05, 0.045}[i]
		knuckle, middle := v(0, y, -0.085), v(-0.012*side, y, -0.085-length)
		hand.Limb(d.flesh, 4, knuckle, middle, 0.012, 0.0105)
		hand.Limb(d.flesh, 4, middle, middle.Add(v(-0.032*side, 0, -0.016)), 0.0105, 0.006)
	}
	hand.Limb(d.flesh, 5, v(-0.006*side, 0.026, -0.025), v(-0.026*side, 0.058, -0.068), 0.017, 0.012)
	hand.Limb(d.flesh, 5, v(-0.026*side, 0.058, -0.068), v(-0.036*side, 0.06, -0.1), 0.012, 0.006)
	return []stock.Part{
		graded(s, piece{d.cloth, outline{
			{-0.315, 0, 0, 0}, {-0.29, 0.042, 0.044, 0}, {-0.24, 0.05, 0.054, 0}, {-0.13, 0.058, 0.066, 0.002}, {-0.04, 0.068, 0.072, 0}, {0.01, 0.062, 0.066, 0}, {0.038, 0.036, 0.042, 0}, {0.045, 0, 0, 0},
		}}),
		graded(s,
			piece{d.hem, outline{{-0.1, 0, 0, 0}, {-0.11, 0.055, 0.057, 0}, {-0.04, 0.052, 0.055, 0}, {0.005, 0.046, 0.048, 0}, {0.035, 0, 0, 0}}},
			piece{d.flesh, outline{{-0.275, 0.023, 0.028, 0}, {-0.2, 0.032, 0.036, 0}, {-0.1, 0.044, 0.047, 0}}},
			piece{d.hide, outline{{-0.255, 0.028, 0.033, 0}, {-0.2, 0.037, 0.041, 0}, {-0.195, 0, 0, 0}}}),
		s.Part(hand),
	}
}

// putRobe stores the parts that a robe takes the place of.
func (d dress) putRobe(s *stock.Stock) {
	s.PartAs(robeHips, outline{{-0.2, 0, 0, 0}, {-0.12, 0.215, 0.15, 0}, {0, 0.196, 0.134, 0}, {0.08, 0.153, 0.106, 0}, {0.15, 0.13, 0.09, 0}}.loft(d.cloth, 12))
	s.PartAs(robeThigh, outline{{-0.54, 0, 0, 0}, {-0.44, 0.142, 0.152, 0}, {-0.2, 0.128, 0.14, 0}, {0, 0.098, 0.118, 0}, {0.05, 0, 0, 0}}.loft(d.cloth, 10))
	s.PartAs(robeHem, outline{{-0.34, 0, 0, 0}, {-0.39, 0.165, 0.178, 0}, {0.01, 0.138, 0.148, 0}, {0.1, 0, 0, 0}}.loft(d.hem, 10))
}

// skull is a head about its middle. The face's texture follows its heights.
var skull = outline{
	{-0.125, 0, 0, 0.055}, {-0.115, 0.034, 0.036, 0.05}, {-0.085, 0.064, 0.074, 0.025}, {-0.04, 0.083, 0.094, 0.008},
	{0, 0.09, 0.101, 0}, {0.04, 0.093, 0.106, -0.002}, {0.085, 0.08, 0.094, -0.005}, {0.115, 0.048, 0.058, -0.008}, {0.128, 0, 0, -0.008},
}

// putHeads stores every head, and returns the plain one.
func (d dress) putHeads(s *stock.Stock) (cropped stock.Part) {
	painted := func(texture id.SurfaceTexture) shape.Paint { return s.Textured(texture, 1, stock.Matte) }
	eyes, nose, mouth, locks := painted(firstEyes), painted(firstNose), painted(firstMouth), painted(hairTexture)
	for kind := range heads {
		m := skull.loft(eyes, 14)
		for i, f := range m.Faces {
			if !slices.ContainsFunc(f.Corners, func(c shape.Corner) bool { return c.At.Z > -0.03 }) {
				m.Faces[i].Paint = mouth
			}
		}
		m.Put(outline{{-0.046, 0, 0, 0.1}, {-0.04, 0.018, 0.016, 0.102}, {-0.03, 0.015, 0.02, 0.104}, {0.004, 0.008, 0.01, 0.098}, {0.025, 0, 0, 0.098}}.loft(nose, 6), geom.Vec3{})
		for _, side := range [...]float32{-1, 1} {
			m.Put(shape.Ball(d.flesh, 0.026, 5).Stretch(0.4, 0.7, 1), v(0.091*side, -0.004, -0.008))
		}
		m.Put(outline{{-0.18, 0.056, 0.056, -0.012}, {-0.13, 0.046, 0.048, -0.012}, {-0.05, 0.05, 0.056, -0.016}}.loft(d.flesh, 8), geom.Vec3{})
		d.crown(s, m, kind, locks)
		// The part turns about the neck.
		onNeck := &shape.Mesh{}
		onNeck.Put(m.Stretch(1.1, 1.1, 1.1), v(0, 0.012, 0.15))
		if part := s.PartAs(firstHead+id.GfxObj(kind), onNeck); kind == Cropped {
			cropped = part
		}
	}
	return cropped
}

// crown adds the hair, and any hat.
func (d dress) crown(s *stock.Stock, m *shape.Mesh, kind Head, locks shape.Paint) {
	tilted := func(paint shape.Paint, z, degrees float32, profile shape.Profile) {
		m.Add(shape.Wrap(paint, 12, profile).Stretch(0.89, 1, 1), geom.Frame{Origin: v(0, -0.008, z), Rotation: pitched(degrees)})
	}
	beard := func(length float32) {
		m.Put(outline{{-0.125 - length, 0, 0, 0.075}, {-0.125, 0.048, 0.042, 0.058}, {-0.088, 0.072, 0.072, 0.032}, {-0.08, 0, 0, 0.02}}.loft(locks, 10), geom.Vec3{})
		m.Put(shape.Ball(locks, 0.03, 6).Stretch(1.1, 0.4, 0.26), v(0, 0.1, -0.053))
	}
	if kind != Hooded {
		tilted(locks, 0.024, 30, append(shape.Profile{{0.09, -0.012}}, shape.Round(0.119, 8)[4:]...))
	}
	switch kind {
	case Cropped, Bearded:
		m.Add(shape.Ball(locks, 0.05, 6).Stretch(1.35, 0.7, 0.5), geom.Frame{Origin: v(-0.015, 0.076, 0.092), Rotation: rolled(14).Mul(pitched(-35))})
	case LongHaired:
		m.Put(outline{{-0.23, 0, 0, -0.1}, {-0.18, 0.085, 0.035, -0.085}, {-0.08, 0.108, 0.066, -0.052}, {0.02, 0.108, 0.084, -0.036}, {0.09, 0.07, 0.06, -0.03}}.loft(locks, 10), geom.Vec3{})
	case StrawHat:
		tilted(d.trim, 0.066, 10, shape.Profile{{0, 0}, {0.25, -0.015}, {0.128, 0.02}, {0.108, 0.095}, {0, 0.115}})
	case PointedHat:
		tilted(d.cloth, 0.066, 10, shape.Profile{{0, 0}, {0.23, -0.01}, {0.126, 0.025}, {0.06, 0.19}, {0, 0.38}})
		beard(0.17)
	case Helmet:
		tilted(s.Color(art.RGB(0xA4ACB8), stock.Matte), 0.052, 10, shape.Profile{{0, 0}, {0.168, -0.018}, {0.132, 0.014}, {0.106, 0.08}, {0.05, 0.122}, {0, 0.14}})
	case Crowned:
		gold := s.Color(art.RGB(0xE8BC48), stock.Matte)
		tilted(gold, 0.078, 10, shape.Profile{{0.1, 0}, {0.12, 0}, {0.122, 0.035}, {0.1, 0.035}})
		for i := range 8 {
			foot := shape.Around(float32(i) / 8).Mul(v(0.098, 0.11, 0))
			foot = v(foot.X, foot.Y-0.014, 0.108+float32(0.17*foot.Y))
			m.Limb(gold, 4, foot, foot.Add(v(0, 0, 0.06)), 0.02, 0.002)
		}
	case Hooded:
		tilted(d.cloth, 0, 62, shape.Profile{{0.1, -0.06}, {0.142, -0.075}, {0.146, 0}, {0.112, 0.09}, {0, 0.2}})
		m.Put(outline{{-0.19, 0.15, 0.11, -0.01}, {-0.125, 0.092, 0.106, 0.012}, {-0.036, 0.092, 0.114, 0.014}, {-0.034, 0, 0, 0}}.loft(d.hide, 10), geom.Vec3{})
	}
	if kind == Bearded {
		beard(0.04)
	}
}
