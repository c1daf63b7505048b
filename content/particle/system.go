package particle

import (
	"slices"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
)

// What one System holds at most. More are not started.
const (
	maxScripts  = 32
	maxEmitters = 128
)

// Particle is one particle after a tick, in the space of its Owner's Frame.
type Particle struct {
	Mesh           asset.Key
	From, To       geom.Frame // before and after the tick
	Scale, Opacity float32
}

// Owner is the object that a System belongs to, as it stands after a tick.
type Owner struct {
	Frame geom.Frame
	Parts []geom.Frame // in object space, as anim.Player.Pose gives them
}

// base falls back on the object itself for a part that it does not have: one
// script serves many Setups.
func (o Owner) base(part int32) geom.Frame {
	if part >= 0 && int(part) < len(o.Parts) {
		return o.Frame.Mul(o.Parts[part])
	}
	return o.Frame
}

// run is a script that is playing, or waiting to.
type run struct {
	effect *Effect
	steps  []record.ScriptStep // those still to come
	clock  float32             // seconds since its start; negative during a pause
}

type emitter struct {
	*record.ParticleEmitter // nil in a free slot
	hook                    record.CreateEmitter
	base                    geom.Frame
	lastPlace               geom.Vec3 // of the last birth
	age, sinceBirth         float32
	born, alive             int32
	started, stopped        bool
}

// System is the scripts and particles of one object. Once it has grown to its
// work, it allocates nothing.
type System struct {
	random       randomSource
	paused       []run // called, but not yet in the queue
	queue        []run // as in the game, each starts when the one before it ends
	emitters     []emitter
	trajectories []trajectory
	shown        []Particle // one for each of lives
}

// NewSystem returns a System with nothing playing. Equal seeds give equal particles.
func NewSystem(seed uint64) *System {
	s := &System{}
	s.random.Seed(seed, seed^0x9E3779B97F4A7C15)
	return s
}

// Full reports whether so many scripts are playing that Play would start none.
func (s *System) Full() bool { return len(s.paused)+len(s.queue) >= maxScripts }

// Play starts an Effect's script, after any that are playing.
func (s *System) Play(e *Effect) { s.call(e, e.first, 0) }

func (s *System) call(e *Effect, script id.PhysicsScript, pause float32) {
	if steps := e.scripts[script]; len(steps) > 0 && !s.Full() {
		s.paused = append(s.paused, run{e, steps, -pause})
	}
}

// Trigger carries out a hook, with the scripts and emitters that e holds. It
// reports whether the hook is of a kind that a System deals with.
func (s *System) Trigger(e *Effect, hook record.Hook) bool {
	switch h := hook.Effect.(type) {
	case record.CallScript:
		// The pause is the most that the game waits, which keeps a row of lamps out of step.
		if h.Pause > 0 && small(h.Pause) {
			s.call(e, h.Script, s.random.between(0, h.Pause))
		} else {
			s.call(e, h.Script, 0)
		}
	case record.CreateEmitter:
		s.create(e.emitters[h.Emitter], h, hook.Type == record.HookCreateBlockingParticle)
	case record.EmitterRef:
		if i := s.numbered(h.Number); i >= 0 && hook.Type == record.HookStopParticle {
			s.emitters[i].stopped = true
		} else if i >= 0 {
			s.destroy(i)
		}
	default:
		return false
	}
	return true
}

// numbered finds an emitter. Number 0 is for those that are never named again.
func (s *System) numbered(number uint32) int {
	return slices.IndexFunc(s.emitters, func(e emitter) bool {
		return number != 0 && e.ParticleEmitter != nil && e.hook.Number == number
	})
}

func (s *System) create(info *record.ParticleEmitter, hook record.CreateEmitter, blocking bool) {
	if i := s.numbered(hook.Number); i >= 0 {
		if blocking {
			return
		}
		s.destroy(i)
	}
	if info == nil || !sane(hook.Offset.Origin) {
		return
	}
	fresh := emitter{ParticleEmitter: info, hook: hook}
	if i := slices.IndexFunc(s.emitters, func(e emitter) bool { return e.ParticleEmitter == nil }); i >= 0 {
		s.emitters[i] = fresh
	} else if len(s.emitters) < maxEmitters {
		s.emitters = append(s.emitters, fresh)
	}
}

func (s *System) destroy(index int) {
	s.keep(func(_ int, l *trajectory) bool { return l.emitter != index })
	s.emitters[index] = emitter{}
}

// keep removes the particles that stay says no to, leaving the rest in order.
func (s *System) keep(stay func(i int, l *trajectory) bool) {
	kept := 0
	for i := range s.trajectories {
		if !stay(i, &s.trajectories[i]) {
			s.emitters[s.trajectories[i].emitter].alive--
			continue
		}
		if kept != i {
			s.trajectories[kept], s.shown[kept] = s.trajectories[i], s.shown[i]
		}
		kept++
	}
	s.trajectories, s.shown = s.trajectories[:kept], s.shown[:kept]
}

// Advance moves on by some seconds, and leaves at most budget particles alive.
// To share one budget, advance the nearest objects first and give each what is
// left. It appends to fired the scripts' hooks that are no concern of a System.
func (s *System) Advance(seconds float32, owner Owner, budget int, fired []record.Hook) []record.Hook {
	fired = s.runScripts(seconds, fired)
	for i := range s.emitters {
		s.emitters[i].base = owner.base(s.emitters[i].hook.Part)
	}
	excess := len(s.trajectories) - budget
	s.keep(func(i int, l *trajectory) bool {
		l.age += seconds
		if l.age >= l.span {
			return false
		}
		if i < excess {
			s.emitters[l.emitter].noteDropped()
			return false
		}
		s.show(l, &s.shown[i])
		return true
	})
	for i := range s.emitters {
		if s.emitters[i].ParticleEmitter != nil {
			s.emit(i, seconds, budget)
		}
	}
	return fired
}

func (s *System) runScripts(seconds float32, fired []record.Hook) []record.Hook {
	waiting := s.paused[:0]
	for _, r := range s.paused {
		r.clock += seconds
		if r.clock < 0 {
			waiting = append(waiting, r)
		} else {
			s.queue = append(s.queue, run{r.effect, r.steps, 0})
		}
	}
	s.paused = waiting
	// Scripts called from here wait for the next tick, so a circle of calls ends.
	for len(s.queue) > 0 {
		r := &s.queue[0]
		r.clock += seconds
		for ; len(r.steps) > 0 && float32(r.steps[0].Time) <= r.clock; r.steps = r.steps[1:] {
			if step := r.steps[0]; !s.Trigger(r.effect, step.Hook) {
				fired = append(fired, step.Hook)
			}
			seconds = r.clock - float32(r.steps[0].Time)
		}
		if len(r.steps) > 0 {
			break
		}
		s.queue = slices.Delete(s.queue, 0, 1)
	}
	return fired
}

func (s *System) show(l *trajectory, p *Particle) {
	e, base := &s.emitters[l.emitter], l.birth
	if e.FollowsParent {
		base = e.base
	}
	p.From, p.To = p.To, l.frame(path(e.Motion), base)
	p.Scale, p.Opacity = l.look()
}

func (s *System) emit(index int, seconds float32, budget int) {
	e := &s.emitters[index]
	place := e.base.Apply(e.hook.Offset.Origin)
	e.age += seconds
	e.sinceBirth += seconds
	due := int32(0)
	switch interval := float32(e.Interval); {
	case e.stopped:
	case !e.started:
		due, e.lastPlace, e.sinceBirth = e.InitialParticles, place, 0
		// What lasts can wait for room: a glow may be one particle that never dies.
		e.started = len(s.trajectories) < budget || e.ends()
	// The game emits at most one a tick, however short the interval.
	case e.Trigger&record.EmitPerSecond != 0 && e.sinceBirth >= interval,
		e.Trigger&record.EmitPerMetre != 0 && place.Sub(e.lastPlace).Len() > interval:
		due = 1
	}
	due = min(due, e.MaxParticles-e.alive)
	if due > 0 {
		e.lastPlace, e.sinceBirth = place, 0
		// Births that the budget forbids still count, so that a burst ends on time.
		e.born += due
		for range min(int(due), budget-len(s.trajectories)) {
			s.spawn(index)
		}
	}
	if e.TotalSeconds > 0 && e.age > float32(e.TotalSeconds) || e.TotalParticles > 0 && e.born >= e.TotalParticles {
		e.stopped = true
	}
	if e.stopped && e.alive == 0 {
		*e = emitter{}
	}
}

func (e *emitter) ends() bool { return e.TotalSeconds > 0 || e.TotalParticles > 0 }

// noteDropped notes that the budget has taken a particle. An endless emitter that
// loses its last starts afresh when there is room.
func (e *emitter) noteDropped() {
	if e.alive == 1 && !e.ends() {
		e.started = false
	}
}

func (s *System) spawn(index int) {
	e := &s.emitters[index]
	e.alive++
	l := newTrajectory(e.ParticleEmitter, e.base, e.hook.Offset.Origin, &s.random)
	l.emitter = index
	p := Particle{Mesh: asset.GfxObj(e.HardwareGfxObj)}
	s.show(&l, &p)
	p.From = p.To
	s.trajectories, s.shown = append(s.trajectories, l), append(s.shown, p)
}

// Particles returns the live particles. The slice is good until the System is next used.
func (s *System) Particles() []Particle { return s.shown }

// Shift moves everything by some metres, for when the origin of the Owner's
// Frame changes to another landblock.
func (s *System) Shift(by geom.Vec3) {
	for i := range s.emitters {
		s.emitters[i].lastPlace = s.emitters[i].lastPlace.Add(by)
	}
	for i := range s.trajectories {
		for _, f := range [...]*geom.Frame{&s.trajectories[i].birth, &s.shown[i].From, &s.shown[i].To} {
			f.Origin = f.Origin.Add(by)
		}
	}
}

// Idle reports whether all has ended, so that the System can be dropped.
func (s *System) Idle() bool {
	return len(s.paused)+len(s.queue) == 0 &&
		!slices.ContainsFunc(s.emitters, func(e emitter) bool { return e.ParticleEmitter != nil })
}
