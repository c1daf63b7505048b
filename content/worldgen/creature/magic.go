package creature

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/sounds"
	"acdream/content/worldgen/stock"
)

// The Setups of magic.
const (
	FlameBolt, FrostBolt, LightningBolt id.Setup = 0x02000140, 0x02000141, 0x02000142
	Lifestone                           id.Setup = 0x02000143
)

// The retail game's numbers for the effects that HumanScripts has. Beasts and bolts use that table too.
const (
	Explodes     = 0x05
	Strengthened = 0x06
	Weakened     = 0x07
	Quickened    = 0x16
	Healed       = 0x1F
	Shielded     = 0x37
	Fizzles      = 0x51
	Wounded      = 0x60
	LevelGained  = 0x8A
)

// sparks stores an emitter of glowing motes of a colour, which fade as they age.
func sparks(s *stock.Stock, hex uint32, size float32, e record.ParticleEmitter) id.ParticleEmitter {
	card := &shape.Mesh{}
	card.Card(s.Paint(art.Glow(0.25, art.RGB(hex).Lit(0.6), art.RGB(hex)), 1, stock.Radiance), geom.Vec3{}, v(size, 0, 0), v(0, 0, size))
	sprite := s.Graded(stock.Level{Mesh: card, Reach: 100, Facing: stock.Billboard}).ID
	e.ID, e.GfxObj, e.HardwareGfxObj, e.Trigger = id.ParticleEmitter(s.Next(stock.Emitters)), sprite, sprite, record.EmitPerSecond
	e.StartScale, e.FinalScale, e.FinalTranslucency, e.LifespanRand = 1, 0.3, 1, e.Lifespan/4
	s.Put(&e)
	return e.ID
}

func sounding(s *stock.Stock, wave sounds.Wave, source stock.Source) id.PhysicsScript {
	return s.Steps(append(stock.Starting(source), record.ScriptStep{Hook: wave.Hook(0)})...)
}

// The paths of particles.
const drifting, exploding = 2, 6

func effects(s *stock.Stock) (events []record.ScriptEvent) {
	add := func(event uint32, wave sounds.Wave, z float32, emitter id.ParticleEmitter) {
		events = append(events, record.ScriptEvent{Event: event, Choices: []record.ScriptChoice{{UpTo: 1, Script: sounding(s, wave, stock.Source{Emitter: emitter, At: v(0, 0, z)})}}})
	}
	// A ring of motes rises round the body, or sinks.
	ring := func(hex uint32, speed float32, count int32) id.ParticleEmitter {
		return sparks(s, hex, 0.13, record.ParticleEmitter{
			Motion: drifting, Offset: record.Spread{Vector: shape.Up, Min: 0.45, Max: 0.6}, A: record.Spread{Vector: shape.Up.Scale(speed), Min: 0.6, Max: 1.2},
			Interval: 0.02, InitialParticles: 8, MaxParticles: count, TotalParticles: count, Lifespan: 1.1,
		})
	}
	burst := func(hex uint32, size, speed float32, count int32) id.ParticleEmitter {
		return sparks(s, hex, size, record.ParticleEmitter{
			Motion: exploding, A: record.Spread{Vector: v(speed, speed, speed), Min: 0.6, Max: 1}, C: record.Spread{Vector: v(1, 1, 1), Min: 1, Max: 1},
			Interval: 0.01, InitialParticles: count, MaxParticles: count, TotalParticles: count, Lifespan: 0.45,
		})
	}
	add(Explodes, sounds.Burst, 0, burst(0xFFC070, 0.3, 3, 20))
	add(Strengthened, sounds.Chime, 0.1, ring(0xFF5040, 1.8, 32))
	add(Weakened, sounds.Hex, 1.8, ring(0x8040C0, -1.6, 32))
	add(Quickened, sounds.Chime, 0.1, ring(0xF0E050, 1.8, 32))
	add(Healed, sounds.Chime, 0.1, ring(0x50F080, 1.8, 32))
	add(Shielded, sounds.Chime, 0.1, ring(0xB0C8F0, 1.8, 32))
	add(Fizzles, sounds.Fizzle, 1.4, burst(0x9090A0, 0.16, 1.2, 10))
	add(Wounded, sounds.Blow, 0.7, burst(0xFF3820, 0.1, 2.2, 12))
	add(LevelGained, sounds.Fanfare, 0.1, ring(0xFFD860, 3, 90))
	return events
}

func bolts(s *stock.Stock) {
	for i, hex := range [...]uint32{0xFF7020, 0x70C8FF, 0xC890FF} {
		trail := sparks(s, hex, 0.38, record.ParticleEmitter{
			Motion: drifting, Offset: record.Spread{Vector: shape.Up, Max: 0.08}, Interval: 0.02, InitialParticles: 2, MaxParticles: 24, Lifespan: 0.4, TotalSeconds: 3,
		})
		s.Prop(stock.Prop{
			ID: FlameBolt + id.Setup(i), Parts: []stock.Part{s.Part(shape.Ball(s.Color(art.RGB(hex).Lit(0.5), stock.Finish{Glow: 1}), 0.11, 6).Stretch(1, 2.2, 1))},
			Ball: geom.Sphere{Radius: 0.1}, Script: sounding(s, sounds.Launch, stock.Source{Emitter: trail}), Light: stock.Light{Color: art.RGB(hex), Reach: 6},
		})
	}
}

// lifestone is a blue crystal that turns above a plinth.
func lifestone(s *stock.Stock) {
	plinth := shape.Turn(s.Color(art.RGB(0x8C8880), stock.Matte), 8, shape.Profile{{0.62, 0}, {0.58, 0.18}, {0.36, 0.26}, {0.3, 0.7}, {0.44, 0.86}, {0, 0.8}}).Faceted()
	crystal := shape.Turn(s.Color(art.RGB(0x3C88E8), stock.Finish{Glow: 0.45}), 6, shape.Profile{{0, -0.55}, {0.3, -0.15}, {0.26, 0.45}, {0, 0.85}}).Faceted()
	pose := func(t float32) []geom.Frame {
		return []geom.Frame{geom.At(geom.Vec3{}), shape.Placed(0, 0, 1.55+float32(0.06*shape.Around(2*t).Y), 360*t)}
	}
	motes := sparks(s, 0x60B0FF, 0.1, record.ParticleEmitter{
		Motion: drifting, Offset: record.Spread{Vector: shape.Up, Min: 0.3, Max: 0.55}, A: record.Spread{Vector: shape.Up, Min: 0.3, Max: 0.6},
		Interval: 0.3, InitialParticles: 3, MaxParticles: 12, Lifespan: 2.8,
	})
	s.Prop(stock.Prop{
		ID: Lifestone, Parts: []stock.Part{s.Part(plinth), s.Part(crystal)}, Pose: pose(0), Radius: 0.55, Height: 2.4, Animation: s.Animation(stock.Loop(240, pose)),
		Script: s.Script(stock.Source{Emitter: motes, At: v(0, 0, 0.9)}), Light: stock.Light{At: v(0, 0, 1.6), Color: art.RGB(0x70B0FF), Reach: 6},
	})
}
