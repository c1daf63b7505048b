package model

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/sounds"
	"acdream/content/worldgen/stock"
)

// The Setups that a server makes live objects of.
const (
	// Door stands in the middle of a doorway's sill, and opens towards +y.
	Door id.Setup = 0x0200019F
	// Portal is walked through along y.
	Portal id.Setup = 0x020001B3
	// Chest and Apple are small things to use.
	Chest, Apple id.Setup = 0x02000120, 0x02000121
	// DoorMotions has the retail commands On (open) and Off (shut).
	DoorMotions id.MotionTable = 0x09000016
)

// The size of every doorway, in metres.
const (
	DoorWidth  = 1.5
	DoorHeight = 2.4
)

// objectMaker makes the models of what a server puts in the world.
type objectMaker struct{ *Kit }

// portal makes the [Portal]: two whirlpools that turn against each other, in a swarm of sparks.
func (k objectMaker) portal() {
	middle := v(0, 0, 1.75)
	disc := func(picture *art.Canvas, finish stock.Finish) stock.Part {
		m, paint := &shape.Mesh{}, k.stock.Paint(picture, 1, finish)
		m.Card(paint, geom.Vec3{}, v(1.6, 0, 0), v(0, 0, 1.6))
		return k.stock.Part(m)
	}
	pose := func(t float32) []geom.Frame {
		turned := func(turns float32) geom.Frame {
			return geom.Frame{Origin: middle, Rotation: geom.AxisAngle(v(0, 1, 0), geom.Radians(turns*360))}
		}
		return []geom.Frame{turned(t), turned(-t)}
	}
	spark := k.sprite(art.Glow(0.18, rgb(0xFFFFFF), rgb(0xC060FF)), stock.Radiance, 0.25)
	swirl := k.emitter(spark, 36, record.ParticleEmitter{
		Motion: swarming, Lifespan: 2.6, Offset: spread(shape.Up, 0, 0.15), StartScale: 1.1, FinalScale: 0.4, FollowsParent: true,
		A: spread(shape.Up, 0.8, 1.2), B: spread(v(4, 4, 0), 0.8, 1.2), C: spread(v(1, 1, 0), 0.7, 1.2),
	})
	turning := stock.Loop(150, pose)
	turning[1].Hooks = []record.Hook{sounds.Hum.Hook(record.Forward)}
	k.stock.Prop(stock.Prop{
		ID: Portal, Radius: 0.7, Height: 3, Pose: pose(0),
		Parts: []stock.Part{
			disc(art.Swirl(rgb(0xC890FF), rgb(0x5018B0)), stock.Finish{Blend: record.SurfaceAlpha, Glow: 1}),
			disc(art.Swirl(rgb(0x8080A0), rgb(0x301868)), stock.Radiance),
		},
		Animation: k.stock.Animation(turning),
		Script:    k.stock.Script(stock.Source{Emitter: swirl, At: v(0, 0, 0.3)}),
		Light:     stock.Light{At: middle, Color: rgb(0xB070FF), Reach: 7},
	})
}

// door makes the [Door] as retail's commonest are made. It has two leaves, and its
// only placement is a third open. Only its motion table shuts it, and the Setup does not name that.
func (k objectMaker) door() {
	const on, off record.Command = 0x4000000B, 0x4000000C
	const width, widest = DoorWidth / 2, 88
	leaf := &shape.Mesh{} // hinged at the origin
	leaf.Box(k.Boards, v(0, -0.04, 0), v(width-0.005, 0.04, DoorHeight))
	leaf.Box(k.Iron, v(0, -0.055, 0.42), v(0.55, 0.055, 0.52))
	leaf.Box(k.Iron, v(0, -0.055, 1.88), v(0.55, 0.055, 1.98))
	leaf.Post(k.Gold, v(width-0.11, 0, 1.1), 0.07, 0.22, 0.07)
	leaf.Block(v(0, -0.06, 0), v(width, 0.06, DoorHeight))
	opened := func(share float32) []geom.Frame {
		angle := float32(widest * share)
		return []geom.Frame{shape.Placed(-width, 0, 0, -angle), shape.Placed(width, 0, 0, 180+angle)}
	}
	frames := stock.Once(22, func(t float32) []geom.Frame { return opened(noise.Step(0, 1, t)) })
	frames[2].Hooks = []record.Hook{
		{Type: record.HookEthereal, Direction: record.Forward, Effect: record.Switch{On: 1}},
		{Type: record.HookEthereal, Direction: record.Backward, Effect: record.Switch{}},
		sounds.Creak.Hook(record.Forward), sounds.Thud.Hook(record.Backward),
	}
	swing := k.stock.Animation(frames)
	held := func(command record.Command, frame int) record.Motion {
		return record.Motion{Key: record.KeyOf(stock.Peace, command), Clips: stock.Hold(swing, frame)}
	}
	link := func(from, to record.Command, speed float32) record.LinkGroup {
		return record.LinkGroup{From: record.KeyOf(stock.Peace, from), To: []record.Motion{{Key: record.MotionKey(to), Clips: stock.Play(swing, speed)}}}
	}
	k.stock.Put(&record.MotionTable{
		ID: DoorMotions, DefaultStyle: stock.Peace, StyleDefaults: []record.StyleDefault{{Style: stock.Peace, Command: off}},
		Cycles: []record.Motion{held(on, len(frames)-1), held(off, 0)},
		Links:  []record.LinkGroup{link(on, off, -1), link(off, on, 1)},
	})
	part := k.stock.Part(leaf)
	k.stock.Prop(stock.Prop{ID: Door, Parts: []stock.Part{part, part}, Pose: opened(1.0 / 3)})
}

// things makes the [Chest] and the [Apple].
func (k objectMaker) things() {
	chest := &shape.Mesh{}
	chest.Put(k.chest(), v(0, -0.35, 0))
	k.toppled(chest, stock.Prop{ID: Chest})
	apple := &shape.Mesh{}
	apple.Put(shape.Ball(k.solid(0xD43C2C), 0.08, 7), v(0, 0, 0.08))
	apple.Post(k.Timber, v(0, 0, 0.15), 0.012, 0.012, 0.04)
	k.prop(apple, stock.Prop{ID: Apple, Ball: geom.Sphere{Center: v(0, 0, 0.08), Radius: 0.08}})
}
