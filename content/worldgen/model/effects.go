package model

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// The Setups that a server makes live objects of.
const (
	// Door stands in the middle of a doorway's sill, and opens towards +y.
	Door id.Setup = 0x0200019F
	// Portal is walked through along y.
	Portal id.Setup = 0x020001B3
	// DoorMotions has the retail commands On (open) and Off (shut).
	DoorMotions id.MotionTable = 0x09000016
)

// The size of every doorway, in metres.
const (
	DoorWidth  = 1.5
	DoorHeight = 2.4
)

// The paths of particles.
const (
	drifting = 2 // A is a velocity
	falling  = 3 // and B an acceleration
	swarming = 5 // A is a velocity, B a rate of circling and C a radius
)

// emitters holds those that burning and glowing things share.
type emitters struct{ flame, candle, smoke, motes id.ParticleEmitter }

// sprite is a particle that faces the viewer.
func (k *Kit) sprite(picture *art.Canvas, finish stock.Finish, half float32) id.GfxObj {
	m := &shape.Mesh{}
	m.Card(k.stock.Paint(picture, 1, finish), geom.Vec3{}, v(half, 0, 0), v(0, 0, half))
	return k.stock.Graded(stock.Level{Mesh: m.Edit(func(c *shape.Corner) { c.Normal = shape.Up }), Reach: 150, Facing: stock.Billboard}).ID
}

// emitter keeps count particles alive for ever, each fading as it ages.
func (k *Kit) emitter(sprite id.GfxObj, count int32, e record.ParticleEmitter) id.ParticleEmitter {
	e.ID, e.GfxObj, e.HardwareGfxObj = id.ParticleEmitter(k.stock.Next(stock.Emitters)), sprite, sprite
	e.Trigger, e.Interval, e.MaxParticles, e.InitialParticles = record.EmitPerSecond, e.Lifespan/float64(count), count+2, 1
	e.LifespanRand, e.FinalTranslucency = e.Lifespan/5, 1
	k.stock.Put(&e)
	return e.ID
}

func spread(vector geom.Vec3, low, high float32) record.Spread {
	return record.Spread{Vector: vector, Min: low, Max: high}
}

func (k *Kit) fires() emitters {
	flame := k.sprite(art.Puff(k.seed, rgb(0xFFD060), rgb(0xF04810)), stock.Radiance, 0.36)
	smoke := k.sprite(art.Puff(k.seed+1, rgb(0xE4E2E0), rgb(0xC4C4C8)), stock.Veil, 0.6)
	mote := k.sprite(art.Glow(0.15, rgb(0xFFFFFF), rgb(0x70C8FF)), stock.Radiance, 0.2)
	return emitters{
		flame: k.emitter(flame, 12, record.ParticleEmitter{
			Motion: drifting, Lifespan: 0.8, Offset: spread(shape.Up, 0, 0.2), A: spread(shape.Up, 0.6, 1.1), StartScale: 1, FinalScale: 0.3, ScaleRand: 0.15,
		}),
		candle: k.emitter(flame, 6, record.ParticleEmitter{
			Motion: drifting, Lifespan: 0.6, Offset: spread(shape.Up, 0, 0.04), A: spread(shape.Up, 0.4, 0.7), StartScale: 0.55, FinalScale: 0.2,
		}),
		smoke: k.emitter(smoke, 9, record.ParticleEmitter{
			Motion: falling, Lifespan: 6, Offset: spread(shape.Up, 0, 0.1), A: spread(shape.Up, 0.7, 1), B: spread(v(1, 0.4, -0.2), 0.1, 0.22),
			StartScale: 0.6, FinalScale: 3, ScaleRand: 0.2, StartTranslucency: 0.45,
		}),
		motes: k.emitter(mote, 14, record.ParticleEmitter{
			Motion: drifting, Lifespan: 5, Offset: spread(shape.Up, 0.8, 2.6), A: spread(shape.Up, 0.3, 0.7), StartScale: 1, FinalScale: 0.5,
		}),
	}
}

// portal makes the [Portal]: two whirlpools that turn against each other, in a swarm of sparks.
func (k *Kit) portal() {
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
	k.stock.Prop(stock.Prop{
		ID: Portal, Radius: 0.7, Height: 3, Pose: pose(0),
		Parts: []stock.Part{
			disc(art.Swirl(rgb(0xC890FF), rgb(0x5018B0)), stock.Finish{Blend: record.SurfaceAlpha, Glow: 1}),
			disc(art.Swirl(rgb(0x8080A0), rgb(0x301868)), stock.Radiance),
		},
		Animation: k.stock.Animation(stock.Loop(150, pose)),
		Script:    k.stock.Script(stock.Source{Emitter: swirl, At: v(0, 0, 0.3)}),
		Light:     stock.Light{At: middle, Color: rgb(0xB070FF), Reach: 7},
	})
}

// door makes the [Door], whose one part has its hinge at the origin.
func (k *Kit) door() {
	const on, off record.Command = 0x4000000B, 0x4000000C
	leaf := &shape.Mesh{}
	leaf.Box(k.Boards, v(0, -0.04, 0), v(DoorWidth, 0.04, DoorHeight))
	leaf.Box(k.Iron, v(0, -0.055, 0.42), v(1.15, 0.055, 0.52))
	leaf.Box(k.Iron, v(0, -0.055, 1.88), v(1.15, 0.055, 1.98))
	leaf.Post(k.Gold, v(1.32, 0, 1.1), 0.08, 0.22, 0.08)
	leaf.Block(v(0, -0.06, 0), v(DoorWidth, 0.06, DoorHeight))
	pose := func(t float32) []geom.Frame {
		return []geom.Frame{shape.Placed(-DoorWidth/2, 0, 0, -88*noise.Step(0, 1, t))}
	}
	frames := stock.Once(22, pose)
	frames[2].Hooks = []record.Hook{
		{Type: record.HookEthereal, Direction: record.Forward, Effect: record.Switch{On: 1}},
		{Type: record.HookEthereal, Direction: record.Backward, Effect: record.Switch{}},
	}
	swing := k.stock.Animation(frames)
	held := func(command record.Command, frame int32) record.Motion {
		return record.Motion{Key: record.KeyOf(stock.Peace, command), Clips: []record.Clip{{Animation: swing, LowFrame: frame, HighFrame: frame}}}
	}
	link := func(from, to record.Command, speed float32) record.LinkGroup {
		return record.LinkGroup{From: record.KeyOf(stock.Peace, from), To: []record.Motion{{Key: record.MotionKey(to), Clips: stock.Play(swing, speed)}}}
	}
	k.stock.Put(&record.MotionTable{
		ID: DoorMotions, DefaultStyle: stock.Peace, StyleDefaults: []record.StyleDefault{{Style: stock.Peace, Command: off}},
		Cycles: []record.Motion{held(on, int32(len(frames)-1)), held(off, 0)},
		Links:  []record.LinkGroup{link(on, off, -1), link(off, on, 1)},
	})
	k.stock.Prop(stock.Prop{ID: Door, Parts: []stock.Part{k.stock.Part(leaf)}, Pose: pose(0), Motions: DoorMotions})
}
