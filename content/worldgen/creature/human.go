package creature

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

var v = geom.V

// The Setups. Human has the id, the size and the order of parts of the retail human.
const (
	Human   id.Setup = 0x02000001
	Sheep   id.Setup = 0x02000100
	Staff   id.Setup = 0x02000110
	Sword   id.Setup = 0x02000111
	Lantern id.Setup = 0x02000112
)

// The places where a Human holds things: a server's ParentLocation.
const (
	RightHand  = 1
	LeftHand   = 2
	ShieldArm  = 3
	LeftWeapon = 8
)

// The parts of a Human. A leg is thigh, shin, foot and toes; an arm is upper arm, forearm and hand.
const (
	hips     = 0
	leftLeg  = 1
	rightLeg = 5
	chest    = 9
	leftArm  = 10
	rightArm = 13
	head     = 16
	// The parts from here on are blank, as the retail human's are until armour takes their place.
	bodyParts = 17
	parts     = 34
)

// Lengths between joints, in metres.
const (
	legBone = 0.42
	ankle   = 0.09
	armBone = 0.27
)

// Make puts every creature in stock.
func Make(s *stock.Stock, seed noise.Seed) {
	putPalettes(s)
	human(s)
	sheep(s, seed)
	carried(s)
}

func human(s *stock.Stock) {
	dyed := func(side int, at pattern) shape.Paint {
		texture := id.SurfaceTexture(s.Next(stock.SurfaceTextures))
		putIndexed(s, texture, side, at)
		return s.Textured(texture, 1, stock.Matte)
	}
	for top := range tops {
		putIndexed(s, firstTop+id.SurfaceTexture(top), 64, top.pattern)
	}
	for choice := range faceChoices {
		putIndexed(s, firstEyes+id.SurfaceTexture(choice), 128, face(choice))
		putIndexed(s, firstMouth+id.SurfaceTexture(choice), 128, face(choice))
		putIndexed(s, firstNose+id.SurfaceTexture(choice), 8, func(_, _ float32) (ramp, float32) { return skin, [...]float32{0.75, 0.45, 1}[choice] })
	}
	putIndexed(s, hairTexture, 32, plain(hair))
	cloth, hem, hose, hide := dyed(32, plain(coat)), dyed(32, hemmed), dyed(32, plain(trousers)), dyed(32, plain(leather))
	flesh := dyed(8, func(_, _ float32) (ramp, float32) { return skin, 0.75 })
	turned := func(paint shape.Paint, profile shape.Profile) *shape.Mesh { return shape.Wrap(paint, 10, profile) }
	// As in retail files, the Setup names a coarse mesh, whose nearest detail level is a finer one.
	refined := func(paint shape.Paint, depth float32, profile shape.Profile) stock.Part {
		return s.Graded(
			stock.Level{Mesh: turned(paint, profile).Stretch(1, depth, 1), Reach: 10},
			stock.Level{Mesh: shape.Wrap(paint, 5, profile).Stretch(1, depth, 1), Reach: 2000, Owner: true},
		)
	}

	shin := turned(hose, shape.Profile{{0.062, -0.16}, {0.072, 0}, {0, 0.06}})
	shin.Put(turned(hide, shape.Profile{{0.055, -legBone - 0.02}, {0.066, -0.22}, {0.082, -0.13}, {0, -0.13}}), geom.Vec3{})
	foot, fist := &shape.Mesh{}, &shape.Mesh{}
	foot.Put(shape.Ball(hide, 0.066, 8).Stretch(1, 1.7, 0.9), v(0, 0.03, -0.035))
	fist.Put(shape.Ball(flesh, 0.05, 6).Stretch(0.85, 1, 1.3), v(0, 0, -0.05))
	leg := []stock.Part{
		refined(hose, 1, shape.Profile{{0, -legBone - 0.05}, {0.072, -legBone}, {0.098, -0.08}, {0.08, 0.04}}),
		s.Part(shin), s.Part(foot), s.Part(shape.Ball(hide, 0.058, 8).Stretch(1, 1.2, 0.7)),
	}
	arm := []stock.Part{
		s.Part(turned(cloth, shape.Profile{{0, -armBone - 0.04}, {0.056, -armBone}, {0.074, -0.04}, {0.055, 0.04}, {0, 0.065}})),
		s.Part(turned(hem, shape.Profile{{0, -armBone}, {0.05, -armBone}, {0.056, 0}, {0, 0.04}})), s.Part(fist),
	}
	skirt := func(length, flare float32) *shape.Mesh {
		return turned(hem, shape.Profile{{0, 0.05 - length}, {flare, -length}, {0.2, 0}, {0.17, 0.15}}).Stretch(1, 0.8, 1)
	}
	s.PartAs(robeHips, turned(cloth, shape.Profile{{0.25, -0.3}, {0.2, 0}, {0.17, 0.15}}).Stretch(1, 0.85, 1))
	s.PartAs(robeThigh, turned(cloth, shape.Profile{{0, -legBone - 0.1}, {0.16, -legBone}, {0.1, 0}}))
	s.PartAs(robeHem, turned(hem, shape.Profile{{0, 0.1 - legBone}, {0.2, 0.03 - legBone}, {0.155, 0.02}}))
	torso := refined(s.Textured(firstTop, 1, stock.Matte), 0.76, shape.Profile{{0.178, -0.02}, {0.178, 0.08}, {0.215, 0.3}, {0.2, 0.41}, {0.06, 0.48}})

	all := append([]stock.Part{s.Part(skirt(0.17, 0.235))}, leg...)
	all = append(append(all, leg...), torso)
	all = append(append(all, arm...), arm...)
	all = append(all, putHeads(s, flesh, cloth, dyed(32, plain(trim))))
	all = append(all, slices.Repeat([]stock.Part{s.Blank()}, parts-bodyParts)...)

	// The Setup names neither table: a server does.
	humanMotions(s)
	humanScripts(s)
	putWardrobe(s, torso.ID)
	setup := s.Setup(stock.Prop{ID: Human, Parts: all, Pose: ready(0).frames()})
	setup.Height, setup.Radius, setup.StepUp, setup.StepDown = 1.835, 0.679, 0.6, 1.5
	setup.Spheres = []geom.Sphere{{Center: v(0, 0, 0.475), Radius: 0.48}, {Center: v(0, 0, 1.35), Radius: 0.48}}
	grip := geom.Frame{Origin: v(0, 0, -0.06), Rotation: pitched(-70)}
	onBack := geom.At(v(0, -0.2, 0.2))
	setup.Holds = []record.Attachment{
		{Key: RightHand, Part: rightArm + 2, Frame: grip}, {Key: LeftHand, Part: leftArm + 2, Frame: grip},
		{Key: ShieldArm, Part: leftArm + 1, Frame: geom.Frame{Origin: v(-0.07, 0, -0.16), Rotation: rolled(90)}},
		{Key: 4, Part: hips, Frame: geom.At(v(0.22, 0, 0))}, {Key: 5, Part: chest, Frame: onBack}, {Key: 6, Part: chest, Frame: onBack}, // belt, quiver, crest
		{Key: 7, Part: head, Frame: geom.At(v(0, 0.14, 0.08))}, // mouth
		{Key: LeftWeapon, Part: leftArm + 2, Frame: grip}, {Key: 9, Part: leftArm + 2, Frame: grip},
	}
	s.Put(setup)
}

// putHeads stores every head, and returns the plain one.
func putHeads(s *stock.Stock, flesh, cloth, straw shape.Paint) (cropped stock.Part) {
	painted := func(texture id.SurfaceTexture) shape.Paint { return s.Textured(texture, 1, stock.Matte) }
	eyes, nose, mouth, locks := painted(firstEyes), painted(firstNose), painted(firstMouth), painted(hairTexture)
	steel := s.Color(art.RGB(0xB4BCC8), stock.Matte)
	for kind := range heads {
		m := shape.Wrap(eyes, 12, shape.Round(0.135, 8)).Stretch(0.95, 1, 1.1)
		for i, f := range m.Faces {
			if !slices.ContainsFunc(f.Corners, func(c shape.Corner) bool { return c.At.Z > -0.03 }) {
				m.Faces[i].Paint = mouth
			}
		}
		m.Put(shape.Ball(nose, 0.022, 5), v(0, 0.133, -0.03))
		m.Put(shape.Turn(flesh, 6, shape.Profile{{0.055, 0}, {0.05, 0.12}}), v(0, -0.01, -0.21))
		m.Add(shape.Wrap(locks, 12, shape.Round(0.15, 8)[4:]), geom.Frame{Origin: v(0, -0.008, 0.014), Rotation: pitched(28)})
		hat := func(paint shape.Paint, profile shape.Profile) {
			m.Add(shape.Wrap(paint, 12, profile), geom.Frame{Origin: v(0, -0.01, 0.07), Rotation: pitched(10)})
		}
		beard := func(length float32) {
			m.Put(shape.Ball(locks, 0.085, 8).Stretch(1.1, 0.8, length), v(0, 0.07, -0.06-float32(0.075*length)))
		}
		switch kind {
		case LongHaired:
			m.Put(shape.Ball(locks, 0.14, 8).Stretch(1.08, 0.75, 1.5), v(0, -0.07, -0.07))
		case Bearded:
			beard(0.9)
		case StrawHat:
			hat(straw, shape.Profile{{0, 0}, {0.28, -0.015}, {0.15, 0.03}, {0.125, 0.12}, {0, 0.14}})
		case PointedHat:
			hat(cloth, shape.Profile{{0, 0}, {0.26, -0.01}, {0.15, 0.03}, {0.07, 0.2}, {0, 0.42}})
			beard(1.7)
		case Helmet:
			hat(steel, shape.Profile{{0, 0}, {0.21, -0.02}, {0.16, 0.02}, {0.12, 0.1}, {0, 0.17}})
		}
		// The part turns about the neck.
		onNeck := &shape.Mesh{}
		onNeck.Put(m, v(0, 0.01, 0.15))
		if part := s.PartAs(firstHead+id.GfxObj(kind), onNeck); kind == Cropped {
			cropped = part
		}
	}
	return cropped
}

// ItemBall is what an item rests on the ground with, on a server that lets it fall.
var ItemBall = geom.Sphere{Center: v(0, 0, 0.1), Radius: 0.1}

// LyingFlat lays down a thing whose tip is up.
var LyingFlat = geom.Frame{Origin: v(0, 0, 0.05), Rotation: pitched(90)}

// carried makes the things that are held. Each has its grip at the origin, and its tip up.
func carried(s *stock.Stock) {
	solid := func(hex uint32) shape.Paint { return s.Color(art.RGB(hex), stock.Matte) }
	wood, steel, brass := solid(0x74502C), solid(0xCCD4E0), solid(0xC8A040)
	staff := shape.Turn(wood, 6, shape.Profile{{0, -0.85}, {0.018, -0.85}, {0.024, 0.8}, {0.05, 0.9}})
	staff.Put(shape.Ball(s.Color(art.RGB(0x80E0FF), stock.Finish{Glow: 1}), 0.07, 6), v(0, 0, 0.95))
	sword := shape.Turn(steel, 4, shape.Profile{{0.04, 0.1}, {0.032, 0.75}, {0, 0.88}}).Stretch(0.25, 1, 1).Faceted()
	sword.Post(wood, v(0, 0, -0.1), 0.03, 0.03, 0.2)
	sword.Post(brass, v(0, 0, 0.08), 0.035, 0.22, 0.03)
	lantern := shape.Turn(s.Color(art.RGB(0xFFD880), stock.Finish{Glow: 1}), 6, shape.Profile{{0, -0.32}, {0.07, -0.32}, {0.08, -0.15}})
	lantern.Put(shape.Turn(brass, 6, shape.Profile{{0, -0.15}, {0.1, -0.15}, {0.01, -0.08}, {0.01, 0}}), geom.Vec3{})
	// Held, each is pitched in the grip. At rest it lies or stands on the ground.
	put := func(which id.Setup, m *shape.Mesh, pitch float32, rest geom.Frame, light stock.Light) {
		s.Prop(stock.Prop{ID: which, Parts: []stock.Part{s.Part(m)}, Default: []geom.Frame{{Rotation: pitched(pitch)}}, Pose: []geom.Frame{rest}, Light: light, Ball: ItemBall})
	}
	put(Staff, staff, 48, LyingFlat, stock.Light{})
	put(Sword, sword, 0, LyingFlat, stock.Light{})
	put(Lantern, lantern, 56, geom.At(v(0, 0, 0.32)), stock.Light{At: v(0, 0, 0.3), Color: art.RGB(0xFFCC88), Reach: 6})
}
