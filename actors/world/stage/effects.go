package stage

import (
	"cmp"
	"slices"

	"acdream/content/id"
	"acdream/content/model"
	"acdream/content/particle"
	"acdream/content/place"
)

const (
	maxParticles  = 2048 // in all, the nearest to the eye first
	particleRange = 150  // metres
	maxCues       = 256
	maxEffects    = 16 // that one figure holds on to
	// cuePatience is how many seconds an effect waits for its figure and its particles.
	cuePatience = 2
)

// cue is an effect that the server has called for.
type cue struct {
	on     id.Object
	effect *loan
	waited float32
}

// Play runs an effect on a live object as soon as both are ready.
func (s *Stage) Play(on id.Object, effect model.Spec) {
	if len(s.cues) < maxCues {
		s.cues = append(s.cues, cue{on: on, effect: s.wardrobe.borrow(effect, effect.Key())})
	}
}

func (s *Stage) playCues(seconds float32) {
	kept := s.cues[:0]
	for _, c := range s.cues {
		f, m := s.live[c.on], c.effect.model
		c.waited += seconds
		switch {
		case f != nil && f.worn != nil && m != nil && m.Script != nil:
			s.start(f, c.effect)
		case c.waited > cuePatience:
			s.wardrobe.giveBack(c.effect)
		default:
			kept = append(kept, c)
		}
	}
	s.cues = kept
}

// start plays an effect that is ready, and keeps its meshes while they are needed.
func (s *Stage) start(f *figure, effect *loan) {
	f.system().Play(effect.model.Script)
	if slices.Contains(f.effects, effect) || len(f.effects) == maxEffects {
		s.wardrobe.giveBack(effect)
	} else {
		f.effects = append(f.effects, effect)
	}
}

func (f *figure) system() *particle.System {
	if f.particles == nil {
		f.particles, f.particlesIn = particle.NewSystem(f.seed), f.at
	}
	return f.particles
}

// emitting is a figure within range of the eye that has scripts or particles.
type emitting struct {
	*figure
	distance float32
}

// emitNearestFirst runs every figure's scripts, and shares out the particles.
func (s *Stage) emitNearestFirst(seconds float32, eye place.Position) {
	for _, f := range s.figures {
		if f.particles == nil {
			continue
		}
		if distance := f.at.In(eye.Cell.Landblock()).Origin.Sub(eye.Origin).Len(); distance <= particleRange {
			s.emitting = append(s.emitting, emitting{f, distance})
		} else {
			s.emit(f, seconds, 0)
		}
	}
	slices.SortStableFunc(s.emitting, func(a, b emitting) int { return cmp.Compare(a.distance, b.distance) })
	budget := maxParticles
	for _, f := range s.emitting {
		s.emit(f.figure, seconds, budget)
		budget -= len(f.particles.Particles())
	}
	clear(s.emitting)
	s.emitting = s.emitting[:0]
}

func (s *Stage) emit(f *figure, seconds float32, budget int) {
	if from, to := f.particlesIn.Cell.Landblock(), f.at.Cell.Landblock(); from != to {
		f.particles.Shift(place.Offset(to, from))
		f.particlesIn = f.at
	}
	s.hooks = f.particles.Advance(seconds, particle.Owner{Frame: f.at.Frame, Parts: f.pose}, budget, s.hooks[:0])
	for _, hook := range s.hooks {
		f.overlay.Apply(hook)
	}
	if f.particles.Idle() && !f.overlay.SwapsParts() {
		for _, effect := range f.effects {
			s.wardrobe.giveBack(effect)
		}
		f.effects = nil
	}
}
