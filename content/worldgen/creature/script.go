package creature

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// HumanScripts is the script table that a server gives a [Human].
const HumanScripts id.PhysicsScriptTable = 0x34000004

// The table's events. A server plays hide as a recall ends. A client plays the
// other two by itself, as an object's state ceases and begins to say Hidden.
const (
	hide   = 0x74
	unhide = 0x75
	hidden = 0x76
)

// bubbling holds the parts that bubbles rise from while a human is hidden.
var bubbling = [...]int32{
	hips, leftLeg, leftLeg + 1, leftLeg + 2, rightLeg, rightLeg + 1, rightLeg + 2,
	chest, leftArm, leftArm + 2, rightArm, rightArm + 2, head, rightArm + 1,
}

// humanScripts follows the retail table: the bubbles never end by themselves, nor does the body come back. Only unhide does both.
func humanScripts(s *stock.Stock) {
	const firstNumber, fadeSeconds = 1000, 0.75
	card := &shape.Mesh{}
	card.Card(s.Paint(art.Glow(0.3, art.RGB(0xD8B0FF), art.RGB(0x9040F0)), 1, stock.Radiance), geom.Vec3{}, v(0.11, 0, 0), v(0, 0, 0.11))
	sprite := s.Graded(stock.Level{Mesh: card, Reach: 50, Facing: stock.Billboard}).ID
	bubbles := record.ParticleEmitter{
		ID: id.ParticleEmitter(s.Next(stock.Emitters)), GfxObj: sprite, HardwareGfxObj: sprite, Trigger: record.EmitPerSecond,
		Motion: 12, A: record.Spread{Vector: shape.Up, Min: 0.1, Max: 0.4}, Offset: record.Spread{Vector: shape.Up, Max: 0.12},
		Interval: 0.3, MaxParticles: 3, InitialParticles: 1, Lifespan: 0.7, StartScale: 1, FinalScale: 0.5, FinalTranslucency: 1,
	}
	s.Put(&bubbles)

	var start, stop []record.ScriptStep
	for i, part := range bubbling {
		number := uint32(firstNumber + i)
		start = append(start, stock.Step(0, record.HookCreateParticle, record.CreateEmitter{Emitter: bubbles.ID, Part: part, Offset: geom.At(geom.Vec3{}), Number: number}))
		stop = append(stop, stock.Step(0, record.HookStopParticle, record.EmitterRef{Number: number}))
	}
	event := func(event uint32, fade record.Ramp, steps []record.ScriptStep) record.ScriptEvent {
		script := s.Steps(append([]record.ScriptStep{stock.Step(0, record.HookTransparent, fade)}, steps...)...)
		return record.ScriptEvent{Event: event, Choices: []record.ScriptChoice{{UpTo: 1, Script: script}}}
	}
	s.Put(&record.PhysicsScriptTable{ID: HumanScripts, Events: append(effects(s),
		event(hide, record.Ramp{Start: 0, End: 1, Time: fadeSeconds}, start),
		event(unhide, record.Ramp{Start: 1, End: 0, Time: fadeSeconds}, stop),
		event(hidden, record.Ramp{Start: 1, End: 1}, start),
	)})
}
