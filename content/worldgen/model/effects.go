package model

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// The paths of particles.
const (
	drifting = 2 // A is a velocity
	falling  = 3 // and B an acceleration
	swarming = 5 // A is a velocity, B a rate of circling and C a radius
)

// emitters holds those that burning and glowing things share.
type emitters struct{ flame, candle, smoke, motes, sparks id.ParticleEmitter }

// sprite is a particle that faces the viewer.
func (k *Kit) sprite(picture *art.Canvas, finish stock.Finish, half float32) id.GfxObj {
	return k.spriteWithin(picture, finish, half, 150)
}

func (k *Kit) spriteWithin(picture *art.Canvas, finish stock.Finish, half, reach float32) id.GfxObj {
	m := &shape.Mesh{}
	m.Card(k.stock.Paint(picture, 1, finish), geom.Vec3{}, v(half, 0, 0), v(0, 0, half))
	return k.stock.Graded(stock.Level{Mesh: m.Edit(func(c *shape.Corner) { c.Normal = shape.Up }), Reach: reach, Facing: stock.Billboard}).ID
}

// emitter keeps count particles alive for ever, each fading as it ages.
func (k *Kit) emitter(sprite id.GfxObj, count int32, e record.ParticleEmitter) id.ParticleEmitter {
	e.ID, e.GfxObj, e.HardwareGfxObj = id.ParticleEmitter(k.stock.Next(stock.Emitters)), sprite, sprite
	e.Trigger, e.Interval, e.MaxParticles, e.InitialParticles = record.EmitPerSecond, e.Lifespan/float64(count), count+2, max(1, e.InitialParticles)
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
		sparks: k.emitter(flame, 3, record.ParticleEmitter{
			Motion: falling, Lifespan: 1.4, Offset: spread(shape.Up, 0, 0.3), A: spread(shape.Up, 1.6, 2.6), B: spread(v(0.6, 0.2, -1), 0.4, 1), StartScale: 0.14, FinalScale: 0.1,
		}),
		motes: k.emitter(mote, 14, record.ParticleEmitter{
			Motion: drifting, Lifespan: 5, Offset: spread(shape.Up, 0.8, 2.6), A: spread(shape.Up, 0.3, 0.7), StartScale: 1, FinalScale: 0.5,
		}),
	}
}
