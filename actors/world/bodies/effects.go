package bodies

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
	maxPending    = 256
	maxEffects    = 16 // that one body holds on to
	// effectPatience is how many seconds an effect waits for its body and its particles.
	effectPatience = 2
)

// pendingEffect is an effect that the server has called for.
type pendingEffect struct {
	on     id.Object
	effect *sharedModel
	waited float32
}

// Play runs an effect on a live object as soon as both are ready.
func (s *Set) Play(on id.Object, effect model.Spec) {
	if len(s.pending) < maxPending {
		s.pending = append(s.pending, pendingEffect{on: on, effect: s.models.acquire(effect, effect.Key())})
	}
}

func (s *Set) playPending(seconds float32) {
	kept := s.pending[:0]
	for _, c := range s.pending {
		b, m := s.live[c.on], c.effect.model
		c.waited += seconds
		switch {
		case b != nil && b.current != nil && m != nil && m.Script != nil:
			s.start(b, c.effect)
		case c.waited > effectPatience:
			s.models.release(c.effect)
		default:
			kept = append(kept, c)
		}
	}
	s.pending = kept
}

// start plays an effect that is ready, and keeps its meshes while they are needed.
func (s *Set) start(b *body, effect *sharedModel) {
	b.system().Play(effect.model.Script)
	if slices.ContainsFunc(b.effects, effect.is) || len(b.effects) == maxEffects {
		s.models.release(effect)
	} else {
		b.effects = append(b.effects, effect)
	}
}

func (b *body) system() *particle.System {
	if b.particles == nil {
		b.particles, b.particlesIn = particle.NewSystem(b.seed), b.at
	}
	return b.particles
}

// emitting is a body within range of the eye that has scripts or particles.
type emitting struct {
	*body
	distance float32
}

// emitNearestFirst runs every body's scripts, and shares out the particles.
func (s *Set) emitNearestFirst(seconds float32, eye place.Position) {
	for _, b := range s.all {
		if b.particles == nil {
			continue
		}
		if distance := b.at.In(eye.Cell.Landblock()).Origin.Sub(eye.Origin).Len(); distance <= particleRange && !s.Unwatched {
			s.emitting = append(s.emitting, emitting{b, distance})
		} else {
			s.emit(b, seconds, 0)
		}
	}
	slices.SortStableFunc(s.emitting, func(a, b emitting) int { return cmp.Compare(a.distance, b.distance) })
	budget := maxParticles
	for _, b := range s.emitting {
		s.emit(b.body, seconds, budget)
		budget -= len(b.particles.Particles())
	}
	clear(s.emitting)
	s.emitting = s.emitting[:0]
}

func (s *Set) emit(b *body, seconds float32, budget int) {
	if from, to := b.particlesIn.Cell.Landblock(), b.at.Cell.Landblock(); from != to {
		b.particles.Shift(place.Offset(to, from))
		b.particlesIn = b.at
	}
	s.hooks = b.particles.Advance(seconds, particle.Owner{Frame: b.at.Frame, Parts: b.pose}, budget, s.hooks[:0])
	for _, hook := range s.hooks {
		s.listen(b, hook)
		b.overlay.Apply(hook)
	}
	if b.particles.Idle() && !b.overlay.SwapsParts() {
		for _, effect := range b.effects {
			s.models.release(effect)
		}
		b.effects = nil
	}
}
