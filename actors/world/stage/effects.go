package stage

import (
	"slices"

	"acdream/content/id"
	"acdream/content/model"
	"acdream/content/particle"
	"acdream/content/place"
)

const (
	maxParticles  = 2048 // in all, the nearest landblocks first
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
		switch c.waited += seconds; {
		case f != nil && f.worn != nil && m != nil && m.Script != nil:
			f.system().Play(m.Script)
			if slices.Contains(f.effects, c.effect) || len(f.effects) == maxEffects {
				s.wardrobe.giveBack(c.effect)
			} else {
				f.effects = append(f.effects, c.effect)
			}
		case c.waited > cuePatience:
			s.wardrobe.giveBack(c.effect)
		default:
			kept = append(kept, c)
		}
	}
	s.cues = kept
}

func (f *figure) system() *particle.System {
	if f.particles == nil {
		f.particles, f.particlesIn = particle.NewSystem(f.seed), f.at
	}
	return f.particles
}

func (s *Stage) emit(f *figure, seconds float32, eye place.Position) {
	if f.particles == nil {
		return
	}
	if from, to := f.particlesIn.Cell.Landblock(), f.at.Cell.Landblock(); from != to {
		f.particles.Shift(place.Offset(to, from))
		f.particlesIn = f.at
	}
	budget := s.budget
	if f.at.In(eye.Cell.Landblock()).Origin.Sub(eye.Origin).Len() > particleRange {
		budget = 0
	}
	s.hooks = f.particles.Advance(seconds, particle.Owner{Frame: f.at.Frame, Parts: f.pose}, budget, s.hooks[:0])
	for _, hook := range s.hooks {
		f.overlay.Apply(hook)
	}
	s.budget -= len(f.particles.Particles())
	if f.particles.Idle() {
		for _, effect := range f.effects {
			s.wardrobe.giveBack(effect)
		}
		f.effects = nil
	}
}
