package stock

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
)

// Source is an emitter at a point of its owner.
type Source struct {
	Emitter id.ParticleEmitter
	At      geom.Vec3
}

// Starting returns the steps that start emitters at once.
func Starting(sources ...Source) (steps []record.ScriptStep) {
	for i, source := range sources {
		steps = append(steps, Step(0, record.HookCreateParticle,
			record.CreateEmitter{Emitter: source.Emitter, Part: -1, Offset: geom.At(source.At), Number: uint32(i + 1)}))
	}
	return steps
}

// Step returns a hook that fires some seconds into a script.
func Step(seconds float64, hook record.HookType, effect record.Effect) record.ScriptStep {
	return record.ScriptStep{Time: seconds, Hook: record.Hook{Type: hook, Effect: effect}}
}

// Script stores a script that starts emitters.
func (s *Stock) Script(sources ...Source) id.PhysicsScript { return s.Steps(Starting(sources...)...) }

// Steps stores a script.
func (s *Stock) Steps(steps ...record.ScriptStep) id.PhysicsScript {
	script := record.PhysicsScript{ID: id.PhysicsScript(s.Next(Scripts)), Steps: steps}
	s.Put(&script)
	return script.ID
}

// Repeating stores a script that calls itself every period, in seconds. It returns the step that sets it going.
func (s *Stock) Repeating(period float64, steps ...record.ScriptStep) record.ScriptStep {
	which := id.PhysicsScript(s.Next(Scripts))
	s.Put(&record.PhysicsScript{ID: which, Steps: append(steps, Step(period, record.HookCallScript, record.CallScript{Script: which}))})
	return Step(0, record.HookCallScript, record.CallScript{Script: which})
}
