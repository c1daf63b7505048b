package particle

import (
	"math"
	"math/rand/v2"

	"acdream/content/geom"
	"acdream/content/record"
)

// path is how a particle moves, and so what its vectors a, b and c mean. Local
// vectors turn with the owner as it stood at the particle's birth.
type path uint32

const (
	still             path = iota + 1
	localVelocity          // a is a local velocity
	thrown                 // and b a global acceleration
	thrownSpinning         // and c a global spin
	swarm                  // a is a local drift; b and c are a wobble's rate and reach on each axis
	explode                // a.X is the speed in a random direction, weighted by c; a.Z lifts, b accelerates
	implode                // a.X is the rate of a swing through the centre; c scales the start, b accelerates
	localArc               // a is a local velocity and b a local acceleration
	localArcSpinning       // and c a local spin
	globalArc              // a is a global velocity and b a global acceleration
	globalArcSpinning      // and c a global spin
	globalVelocity         // a is a global velocity
)

// The game holds a particle's scale within these.
const (
	minScale = 0.1
	maxScale = 10
)

// randomSource is a seeded source of chance.
type randomSource struct{ rand.PCG }

// between returns a number from low to high.
func (d *randomSource) between(low, high float32) float32 {
	return geom.Lerp(low, high, float32(d.Uint64()>>40)/(1<<24))
}

func (d *randomSource) around(middle, reach, low, high float32) float32 {
	return min(max(middle+float32(reach*d.between(-1, 1)), low), high)
}

func (d *randomSource) vector(s record.Spread) geom.Vec3 {
	return s.Vector.Scale(d.between(s.Min, s.Max))
}

// across returns a random vector at right angles to the spread's.
func (d *randomSource) across(s record.Spread) geom.Vec3 {
	v := geom.V(d.between(-1, 1), d.between(-1, 1), d.between(-1, 1))
	return v.Sub(s.Vector.Scale(s.Vector.Dot(v))).Unit().Scale(d.between(s.Min, s.Max))
}

func (d *randomSource) direction(weights geom.Vec3) geom.Vec3 {
	east, north := geom.Sincos(d.between(-math.Pi, math.Pi))
	up, level := geom.Sincos(d.between(-math.Pi, math.Pi))
	return geom.V(north*level, east*level, up).Mul(weights).Unit()
}

// trajectory is all that decides where a particle is at any age. Nothing is integrated,
// so the length of a tick does not bend a path.
type trajectory struct {
	emitter                int // index into System.emitters
	age, span              float32
	birth                  geom.Frame // of the owner, or of its part
	offset, a, b, c        geom.Vec3
	startScale, finalScale float32
	startClear, finalClear float32 // translucency
}

func newTrajectory(e *record.ParticleEmitter, birth geom.Frame, offset geom.Vec3, d *randomSource) trajectory {
	turn := birth.Rotation.Rotate
	l := trajectory{
		birth:      birth,
		span:       d.around(float32(e.Lifespan), float32(e.LifespanRand), 0, math.MaxFloat32),
		startScale: d.around(e.StartScale, e.ScaleRand, minScale, maxScale),
		finalScale: d.around(e.FinalScale, e.ScaleRand, minScale, maxScale),
		startClear: d.around(e.StartTranslucency, e.TranslucencyRand, 0, 1),
		finalClear: d.around(e.FinalTranslucency, e.TranslucencyRand, 0, 1),
		offset:     turn(offset.Add(d.across(e.Offset))),
		a:          d.vector(e.A), b: d.vector(e.B), c: d.vector(e.C),
	}
	switch path(e.Motion) {
	case localVelocity, thrown, thrownSpinning, swarm:
		l.a = turn(l.a)
	case localArc, localArcSpinning:
		l.a, l.b, l.c = turn(l.a), turn(l.b), turn(l.c)
	case explode:
		l.a = d.direction(l.c).Scale(l.a.X).Add(geom.Vec3{Z: l.a.Z})
	case implode:
		l.offset = l.offset.Mul(l.c)
	}
	return l
}

// frame returns where the particle is, given the frame that it hangs from.
func (l *trajectory) frame(p path, base geom.Frame) geom.Frame {
	t := l.age
	drift, pull := l.a.Scale(t), l.b.Scale(t*t)
	var moved geom.Vec3
	switch p {
	case localVelocity, globalVelocity:
		moved = drift
	case thrownSpinning, localArcSpinning, globalArcSpinning:
		if rate := l.c.Len(); rate > 0 {
			base.Rotation = geom.AxisAngle(l.c.Unit(), rate*t).Mul(base.Rotation)
		}
		fallthrough
	case thrown, localArc, globalArc:
		moved = drift.Add(pull.Scale(0.5))
	case swarm:
		_, x := geom.Sincos(l.b.X * t)
		y, _ := geom.Sincos(l.b.Y * t)
		_, z := geom.Sincos(l.b.Z * t)
		moved = drift.Add(l.c.Mul(geom.V(x, y, z)))
	case explode:
		moved = drift.Add(pull)
	case implode:
		_, swing := geom.Sincos(l.a.X * t)
		moved = pull.Add(l.offset.Scale(swing))
	}
	base.Origin = base.Origin.Add(l.offset).Add(moved)
	return base
}

func (l *trajectory) look() (scale, opacity float32) {
	share := float32(1)
	if l.age < l.span {
		share = l.age / l.span
	}
	return geom.Lerp(l.startScale, l.finalScale, share), 1 - geom.Lerp(l.startClear, l.finalClear, share)
}
