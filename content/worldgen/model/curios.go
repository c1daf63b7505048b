package model

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// Curios holds statics that hooks and detail levels change as they stand.
type Curios struct {
	// Fountain's script slides the texture of its water.
	Fountain id.Model
	// Signal's animation swaps its lamp for one of another colour.
	Signal id.Model
	// GiantToadstool's script trebles its size.
	GiantToadstool id.Model
	// LightShaft hangs from its origin, and turns to the viewer about its own y axis.
	LightShaft id.Model
}

// curioMaker makes the Curios.
type curioMaker struct{ *Kit }

func (k curioMaker) curios() Curios {
	return Curios{k.fountain(), k.signal(), k.giantToadstool(), k.lightShaft()}
}

func (k curioMaker) fountain() id.Model {
	basin := shape.Turn(k.Stone, 14, shape.Profile{{2, -0.2}, {2, 0.6}, {1.7, 0.6}, {1.7, 0.3}})
	basin.Put(shape.Turn(k.Stone, 10, shape.Profile{{0.4, 0.3}, {0.22, 1.4}, {0.85, 1.8}, {0, 1.8}}), geom.Vec3{})
	ripples := k.stock.Paint(art.Ripples(k.seed, rgb(0x3C8CB8), rgb(0xD8F0F8)), 1.5, stock.Finish{Blend: record.SurfaceAlpha, Glow: 0.15})
	water := shape.Turn(ripples, 14, shape.Profile{{1.7, 0.45}, {1.15, 0.45}, {1.05, 1.3}, {0.87, 1.82}, {0, 1.9}})
	water.Put(shape.Turn(k.Water, 14, shape.Profile{{1.7, 0.42}, {0, 0.42}}), geom.Vec3{})
	drop := k.sprite(art.Glow(0.4, rgb(0xFFFFFF), rgb(0xA0D8F0)), stock.Veil, 0.1)
	jet := k.emitter(drop, 14, record.ParticleEmitter{
		Motion: falling, Lifespan: 0.9, Offset: spread(shape.Up, 0, 0.1), A: spread(shape.Up, 3, 4), B: spread(shape.Up, -9, -8), StartScale: 1, FinalScale: 1.6,
	})
	flow := stock.Step(0, record.HookTextureVelocityPart, record.PartScroll{Part: 1, V: -0.6})
	return k.stock.Prop(stock.Prop{
		Parts: []stock.Part{k.stock.Part(basin), k.stock.Part(water)}, Radius: 2, Height: 1.9,
		Script: k.stock.Steps(append(stock.Starting(stock.Source{Emitter: jet, At: v(0, 0, 1.9)}), flow)...),
	})
}

func (k curioMaker) signal() id.Model {
	const frames = 120
	lamp := func(hex uint32) stock.Part {
		return k.stock.Part(shape.Ball(k.stock.Color(rgb(hex), stock.Finish{Glow: 1}), 0.28, 8))
	}
	post := shape.Turn(k.Iron, 6, shape.Profile{{0.16, 0}, {0.06, 0.4}, {0.05, 2.4}, {0.2, 2.55}, {0, 2.55}})
	green, red, pose := lamp(0x50E070), lamp(0xF05038), []geom.Frame{geom.At(geom.Vec3{}), geom.At(v(0, 0, 2.78))}
	poses := stock.Loop(frames, func(float32) []geom.Frame { return pose })
	for i, part := range [...]stock.Part{green, red} {
		poses[i*frames/2].Hooks = []record.Hook{{Type: record.HookReplacePart, Effect: record.ReplacePart{Part: 1, GfxObj: part.ID}}}
	}
	return k.stock.Prop(stock.Prop{Parts: []stock.Part{k.stock.Part(post), green}, Pose: pose, Radius: 0.15, Height: 3, Animation: k.stock.Animation(poses)})
}

func (k curioMaker) giantToadstool() id.Model {
	m := shape.Turn(k.Linen, 8, shape.Profile{{0.2, -0.1}, {0.13, 0.3}, {0.12, 0.8}, {0.55, 0.8}})
	m.Put(shape.Turn(k.solid(0xCC3C2C), 10, shape.Profile{{0.56, 0.8}, {0.45, 1}, {0.22, 1.13}, {0, 1.16}}), geom.Vec3{})
	for i := range 6 {
		m.Put(shape.Ball(k.Linen, 0.06, 5).Stretch(1, 1, 0.6), shape.Around(float32(i)/6).Scale(0.35).Add(v(0, 0, 1.04)))
	}
	return k.prop(m, stock.Prop{Radius: 0.2, Height: 1.1, Script: k.stock.Steps(stock.Step(0, record.HookScale, record.Rescale{End: 3}))})
}

func (k curioMaker) lightShaft() id.Model {
	const half = 2.2
	m := &shape.Mesh{}
	m.Picture(k.stock.Paint(art.Beam(rgb(0xC8E0FF)), 1, stock.Radiance), v(0, -half, 0), v(0, 0, 0.9), v(0, half, 0))
	part := k.stock.Graded(stock.Level{Mesh: m, Reach: 50, Facing: stock.AboutY})
	return k.stock.Prop(stock.Prop{Parts: []stock.Part{part}, Pose: []geom.Frame{{Rotation: geom.AxisAngle(v(1, 0, 0), geom.Radians(90))}}})
}
