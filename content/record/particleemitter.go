package record

import (
	"acdream/content/geom"
	"acdream/content/id"
)

// The bits of ParticleEmitter.Trigger.
const (
	EmitPerSecond = 1 << iota
	EmitPerMetre
)

// ParticleEmitter describes a source of particles. Times are in seconds, and each
// field that ends in Rand is the most by which its partner varies either way.
type ParticleEmitter struct {
	ID                     id.ParticleEmitter
	Trigger                uint32
	Motion                 uint32 // 1 to 12: the path of a particle, and so the meaning of A, B and C
	GfxObj                 id.GfxObj
	HardwareGfxObj         id.GfxObj // the one to draw on a GPU
	Interval               float64   // seconds or metres between particles
	MaxParticles           int32
	InitialParticles       int32
	TotalParticles         int32   // 0 for no end
	TotalSeconds           float64 // 0 for no end
	Lifespan, LifespanRand float64
	Offset                 Spread // particles start at right angles to its vector
	A, B, C                Spread // mostly velocity, acceleration and spin

	StartScale, FinalScale, ScaleRand                      float32
	StartTranslucency, FinalTranslucency, TranslucencyRand float32
	FollowsParent                                          bool
}

// Spread is a vector, and the range of a random factor for it.
type Spread struct {
	Vector   geom.Vec3
	Min, Max float32
}

// ReadParticleEmitter reads and decodes a ParticleEmitter.
func ReadParticleEmitter(src Source, which id.ParticleEmitter) (*ParticleEmitter, error) {
	return loadAsset[ParticleEmitter](src, KindParticleEmitter, which.Record())
}

func (p *ParticleEmitter) key() *uint32 { return (*uint32)(&p.ID) }

func (p *ParticleEmitter) layout(c *codec) {
	c.echo(p)
	value(c, uint32(0)) // unused
	fields(c, &p.Trigger, &p.Motion)
	fields(c, &p.GfxObj, &p.HardwareGfxObj)
	field(c, &p.Interval)
	fields(c, &p.MaxParticles, &p.InitialParticles, &p.TotalParticles)
	fields(c, &p.TotalSeconds, &p.Lifespan, &p.LifespanRand)
	fields(c, &p.Offset, &p.A, &p.B, &p.C)
	fields(c, &p.StartScale, &p.FinalScale, &p.ScaleRand, &p.StartTranslucency, &p.FinalTranslucency, &p.TranslucencyRand)
	c.flag(&p.FollowsParent)
}
