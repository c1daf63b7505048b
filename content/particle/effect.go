// Package particle runs the game's physics scripts and the particles that they
// start: fires, portals, spells. An Effect is loaded once, off the tick, and
// shared; each object has a System, which reads no file.
package particle

import (
	"cmp"
	"slices"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/internal/audit"
	"acdream/content/record"
)

const (
	// maxRecords bounds the scripts and emitters that one Effect draws in.
	maxRecords = 1024
	// maxMagnitude bounds each number of an emitter, so that no path overflows.
	maxMagnitude = 1e6
)

// Effect is a script with every script and emitter that it leads to. It is never
// changed once it is made.
type Effect struct {
	Meshes []asset.Key // what its particles and swapped parts are drawn with, each once
	// Restyles says that it changes how its owner is drawn, and does not only add particles.
	Restyles bool
	// FinalScale is the scale that its last scale hook gives its owner, or zero.
	FinalScale float32
	Problems   []string // what made no sense and was left out
	Hash       uint64   // stands for the Effect in a journal

	first    id.PhysicsScript
	scripts  map[id.PhysicsScript][]record.ScriptStep // by time
	emitters map[id.ParticleEmitter]*record.ParticleEmitter
}

// Load reads a script. What cannot be read, even the script itself, goes into
// Problems, and the rest plays.
func Load(dats record.Source, script id.PhysicsScript) *Effect {
	l := newLoader(dats)
	return l.finish(script)
}

// LoadEvent reads the script that a table has for an event of some intensity,
// which is how servers name most effects. If it has none, the Effect does nothing.
func LoadEvent(dats record.Source, table id.PhysicsScriptTable, event uint32, intensity float32) *Effect {
	l := newLoader(dats)
	t, err := record.ReadPhysicsScriptTable(l.src, table)
	if err != nil {
		l.src.Skip("%v", err)
		return l.finish(0)
	}
	return l.finish(t.Script(event, intensity))
}

// LoadHooks reads what the hooks of animations will ask for, for System.Trigger.
func LoadHooks(dats record.Source, hooks []record.Hook) *Effect {
	l := newLoader(dats)
	for _, hook := range hooks {
		l.hook(hook)
	}
	return l.finish(0)
}

type loader struct {
	*Effect
	src *audit.Source
}

func newLoader(dats record.Source) loader {
	return loader{&Effect{
		scripts:  map[id.PhysicsScript][]record.ScriptStep{},
		emitters: map[id.ParticleEmitter]*record.ParticleEmitter{},
	}, &audit.Source{Source: dats}}
}

func (l loader) finish(first id.PhysicsScript) *Effect {
	l.script(first)
	l.first, l.Problems, l.Hash = first, l.src.Problems, l.src.Hash
	return l.Effect
}

func (l loader) full() bool {
	if len(l.scripts)+len(l.emitters) < maxRecords {
		return false
	}
	l.src.Skip("an effect leads to more than %d scripts and emitters", maxRecords)
	return true
}

func (l loader) hook(hook record.Hook) {
	switch e := hook.Effect.(type) {
	case record.CallScript:
		l.script(e.Script)
	case record.ReplacePart:
		l.Restyles = true
		l.mesh(e.GfxObj)
	case record.Rescale:
		l.Restyles = true
		if e.End > 0 && small(e.End) {
			l.FinalScale = e.End
		}
	case record.Ramp, record.PartRamp:
		l.Restyles = true
	case record.Switch:
		l.Restyles = l.Restyles || hook.Type == record.HookNoDraw
	case record.CreateEmitter:
		l.emitter(e.Emitter)
		if !sane(e.Offset.Origin) {
			l.src.Skip("emitter %v is started at a place that makes no sense", e.Emitter)
		}
	}
}

func (l loader) script(which id.PhysicsScript) {
	if _, seen := l.scripts[which]; seen || which == 0 || l.full() {
		return
	}
	l.scripts[which] = nil
	script, err := record.ReadPhysicsScript(l.src, which)
	if err != nil {
		l.src.Skip("%v", err)
		return
	}
	steps := slices.DeleteFunc(script.Steps, func(s record.ScriptStep) bool {
		bad := !small(float32(s.Time))
		if bad {
			l.src.Skip("script %v has a step at %v seconds", which, s.Time)
		}
		return bad
	})
	slices.SortStableFunc(steps, func(a, b record.ScriptStep) int { return cmp.Compare(a.Time, b.Time) })
	l.scripts[which] = steps
	for _, step := range steps {
		l.hook(step.Hook)
	}
}

func (l loader) emitter(which id.ParticleEmitter) {
	if _, seen := l.emitters[which]; seen || l.full() {
		return
	}
	l.emitters[which] = nil
	e, err := record.ReadParticleEmitter(l.src, which)
	switch {
	case err != nil:
		l.src.Skip("%v", err)
	case e.HardwareGfxObj == 0:
		// The game starts no such emitter, though it may have a mesh for software.
	case !saneEmitter(e):
		l.src.Skip("emitter %v has a number that makes no sense", which)
	default:
		l.emitters[which] = e
		l.mesh(e.HardwareGfxObj)
	}
}

func (l loader) mesh(which id.GfxObj) {
	if key := asset.GfxObj(which); which != 0 && len(l.Meshes) < maxRecords && !slices.Contains(l.Meshes, key) {
		l.Meshes = append(l.Meshes, key)
	}
}

// small is false for NaN.
func small(x float32) bool { return geom.Abs(x) <= maxMagnitude }

func sane(v geom.Vec3) bool { return small(v.X) && small(v.Y) && small(v.Z) }

func saneEmitter(e *record.ParticleEmitter) bool {
	for _, s := range [...]record.Spread{e.Offset, e.A, e.B, e.C} {
		if !sane(s.Vector) || !small(s.Min) || !small(s.Max) {
			return false
		}
	}
	// A time may be as long as it likes: that is one way to say "for ever".
	times := geom.V(float32(e.Interval), float32(e.Lifespan), float32(e.LifespanRand))
	return e.Motion <= uint32(globalVelocity) && times.Finite() && geom.Finite(float32(e.TotalSeconds)) &&
		sane(geom.V(e.StartScale, e.FinalScale, e.ScaleRand)) &&
		sane(geom.V(e.StartTranslucency, e.FinalTranslucency, e.TranslucencyRand))
}
