package creature

import (
	"slices"

	"acdream/content/worldgen/sounds"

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
	skeleton(s)
	beasts(s, seed)
	bolts(s)
	lifestone(s)
}

func human(s *stock.Stock) {
	dyed := func(side int, at pattern) shape.Paint {
		texture := id.SurfaceTexture(s.Next(stock.SurfaceTextures))
		putIndexed(s, texture, side, at)
		return s.Textured(texture, 1, stock.Matte)
	}
	for top := range tops {
		putIndexed(s, firstTop+id.SurfaceTexture(top), 128, top.pattern)
	}
	for choice := range faceChoices {
		putIndexed(s, firstEyes+id.SurfaceTexture(choice), 256, face(choice))
		putIndexed(s, firstMouth+id.SurfaceTexture(choice), 256, face(choice))
		putIndexed(s, firstNose+id.SurfaceTexture(choice), 8, func(_, _ float32) (ramp, float32) { return skin, [...]float32{0.74, 0.62, 0.84}[choice] })
	}
	putIndexed(s, hairTexture, 64, strands)
	d := dress{
		cloth: dyed(32, plain(coat)), hem: dyed(32, hemmed), hose: dyed(32, plain(trousers)), hide: dyed(32, plain(leather)), trim: dyed(32, plain(trim)),
		flesh: dyed(8, func(_, _ float32) (ramp, float32) { return skin, 0.74 }), top: s.Textured(firstTop, 1, stock.Matte),
	}
	leg, torso := d.leg(s), d.chest(s)
	putBody(s, Human, slices.Concat([]stock.Part{d.hips(s)}, leg, leg, []stock.Part{torso}, d.arm(s, -1), d.arm(s, 1), []stock.Part{d.putHeads(s)}))
	d.putRobe(s)
	// The Setup names neither table: a server does.
	humanMotions(s)
	humanScripts(s)
	putWardrobe(s, torso.ID)
}

// putBody stores the Setup of something that is jointed as a Human is.
func putBody(s *stock.Stock, which id.Setup, body []stock.Part) {
	all := append(body, slices.Repeat([]stock.Part{s.Blank()}, parts-bodyParts)...)
	setup := s.Setup(stock.Prop{ID: which, Parts: all, Pose: ready(0).frames()})
	setup.Height, setup.Radius, setup.StepUp, setup.StepDown = 1.835, 0.679, 0.6, 1.5
	setup.Spheres = []geom.Sphere{{Center: v(0, 0, 0.475), Radius: 0.48}, {Center: v(0, 0, 1.35), Radius: 0.48}}
	grip := geom.Frame{Origin: v(0, 0, -0.1), Rotation: pitched(-70)}
	onBack := geom.At(v(0, -0.2, 0.2))
	setup.Holds = []record.Attachment{
		{Key: RightHand, Part: rightArm + 2, Frame: grip}, {Key: LeftHand, Part: leftArm + 2, Frame: grip},
		{Key: ShieldArm, Part: leftArm + 1, Frame: geom.Frame{Origin: v(-0.07, 0, -0.16), Rotation: rolled(90)}},
		{Key: 4, Part: hips, Frame: geom.At(v(0.22, 0, 0))}, {Key: 5, Part: chest, Frame: onBack}, {Key: 6, Part: chest, Frame: onBack}, // belt, quiver, crest
		{Key: 7, Part: head, Frame: geom.At(v(0, 0.14, 0.08))}, // mouth
		{Key: LeftWeapon, Part: leftArm + 2, Frame: grip}, {Key: 9, Part: leftArm + 2, Frame: grip},
	}
	setup.SoundTable = sounds.Creatures
	s.Put(setup)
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
