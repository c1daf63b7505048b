package particle

import (
	"math"
	"slices"
	"testing"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/internal/testdats"
	"acdream/content/record"
)

const (
	script, other id.PhysicsScript   = 0x33000001, 0x33000002
	flame         id.ParticleEmitter = 0x32000001
	spark         id.GfxObj          = 0x01000001

	// tick is exact in binary.
	tick   = 1.0 / 32
	plenty = 1000
)

var (
	home  = Owner{Frame: geom.At(geom.Vec3{})}
	chime = record.Hook{Type: record.HookSoundTable, Effect: record.TableSound{Type: 7}}
)

// fountain emits a particle each quarter of a second, which lives for two.
func fountain() *record.ParticleEmitter {
	return &record.ParticleEmitter{
		ID: flame, Trigger: record.EmitPerSecond, Motion: uint32(still), GfxObj: 0x01000009, HardwareGfxObj: spark,
		Interval: 0.25, MaxParticles: 100, InitialParticles: 1, Lifespan: 2, StartScale: 1, FinalScale: 3, FinalTranslucency: 0.5,
	}
}

func create(number uint32, part int32, offset geom.Vec3) record.Hook {
	return record.Hook{Type: record.HookCreateParticle, Effect: record.CreateEmitter{Emitter: flame, Part: part, Offset: geom.At(offset), Number: number}}
}

func call(which id.PhysicsScript, pause float32) record.Hook {
	return record.Hook{Type: record.HookCallScript, Effect: record.CallScript{Script: which, Pause: pause}}
}

func play(t *testing.T, seed uint64, e *record.ParticleEmitter, steps ...record.ScriptStep) *System {
	t.Helper()
	if steps == nil {
		steps = []record.ScriptStep{{Hook: create(1, -1, geom.Vec3{})}}
	}
	effect := Load(testdats.Of(t, e, &record.PhysicsScript{ID: script, Steps: steps}), script)
	if len(effect.Problems) > 0 {
		t.Fatal(effect.Problems)
	}
	s := NewSystem(seed)
	s.Play(effect)
	return s
}

func advance(s *System, ticks int, owner Owner, budget int) (fired []record.Hook) {
	for range ticks {
		fired = s.Advance(tick, owner, budget, fired)
	}
	return fired
}

func wantAlive(t *testing.T, s *System, want int) {
	t.Helper()
	if got := len(s.Particles()); got != want {
		t.Fatalf("%d particles are alive, want %d", got, want)
	}
}

func near(a, b geom.Vec3) bool { return a.Sub(b).Len() < 1e-3 }

// The owner faces west, so its x is the world's y. Each path is looked at after a second.
func TestPaths(t *testing.T) {
	owner := Owner{Frame: geom.Frame{Origin: geom.V(100, 0, 0), Rotation: geom.FromHeading(270)}}
	const c = math.Pi / 2
	north, west := geom.V(0, 1, 0), geom.V(-1, 0, 0)
	for p, want := range map[path]struct{ moved, facing geom.Vec3 }{
		still:             {geom.Vec3{}, west},
		localVelocity:     {geom.V(0, 2, 1), west},
		globalVelocity:    {geom.V(2, 0, 1), west},
		thrown:            {geom.V(0, 5, 1), west},
		thrownSpinning:    {geom.V(0, 5, 1), geom.V(0, 0, 1)},
		localArc:          {geom.V(-3, 2, 1), west},
		localArcSpinning:  {geom.V(-3, 2, 1), west},
		globalArc:         {geom.V(2, 3, 1), west},
		globalArcSpinning: {geom.V(2, 3, 1), geom.V(0, 0, 1)},
		swarm:             {geom.V(0, 2+c*-0.27942, 1), west},
		implode:           {geom.V(0, 6-1+c*(1-0.41615), 0), west},
		explode:           {geom.V(0, 6+2, 1), west},
	} {
		e := fountain()
		e.Motion = uint32(p)
		e.A, e.B, e.C = record.Spread{Vector: geom.V(2, 0, 1), Min: 1, Max: 1}, record.Spread{Vector: north, Min: 6, Max: 6}, record.Spread{Vector: north, Min: c, Max: c}
		s := play(t, 1, e, record.ScriptStep{Hook: create(0, -1, geom.V(1, 0, 0))})
		advance(s, 32, owner, plenty)
		before := s.Particles()[0].To
		advance(s, 1, owner, plenty)
		got := s.Particles()[0]
		moved := got.To.Origin.Sub(geom.V(100, 1, 0))
		if p == explode && near(moved, geom.V(0, 6-2, 1)) {
			moved = want.moved // it goes either way along c
		}
		if !near(moved, want.moved) || !near(got.To.Rotation.Rotate(north), want.facing) {
			t.Errorf("path %d: moved %v facing %v, want %v", p, moved, got.To.Rotation.Rotate(north), want)
		}
		if got.From != before || got.Mesh != asset.GfxObj(spark) || got.Scale != 2 || got.Opacity != 0.75 {
			t.Errorf("path %d: %+v", p, got)
		}
	}
}

func TestBirthsAndEnds(t *testing.T) {
	for name, test := range map[string]struct {
		change       func(*record.ParticleEmitter)
		alive, later int // after one second, and after ten
	}{
		"endless":         {func(*record.ParticleEmitter) {}, 5, 8},
		"capped":          {func(e *record.ParticleEmitter) { e.MaxParticles, e.InitialParticles = 3, math.MaxInt32 }, 3, 3},
		"total particles": {func(e *record.ParticleEmitter) { e.TotalParticles = 2 }, 2, 0},
		"total seconds":   {func(e *record.ParticleEmitter) { e.TotalSeconds = 0.6 }, 3, 0},
		"one a tick":      {func(e *record.ParticleEmitter) { e.Interval = 0 }, 33, 64},
	} {
		t.Run(name, func(t *testing.T) {
			e := fountain()
			test.change(e)
			s := play(t, 1, e)
			advance(s, 33, home, plenty)
			wantAlive(t, s, test.alive)
			advance(s, 9*32, home, plenty)
			wantAlive(t, s, test.later)
			if s.Idle() != (test.later == 0) {
				t.Errorf("Idle is %v", s.Idle())
			}
		})
	}
}

func TestMovingOwner(t *testing.T) {
	at := func(x float32) Owner {
		return Owner{Frame: geom.At(geom.V(x, 0, 0)), Parts: []geom.Frame{geom.At(geom.V(0, 0, 2))}}
	}
	for follows, x := range map[bool]float32{false: -192, true: -191} {
		e := fountain()
		e.Trigger, e.FollowsParent = record.EmitPerMetre, follows
		s := play(t, 1, e, record.ScriptStep{Hook: create(0, 0, geom.Vec3{})})
		advance(s, 20, at(0), plenty)
		s.Shift(geom.V(-192, 0, 0))
		advance(s, 20, at(-192), plenty)
		wantAlive(t, s, 1)
		advance(s, 1, at(-191), plenty)
		wantAlive(t, s, 2)
		if p := s.Particles()[0]; p.From.Origin != geom.V(-192, 0, 2) || p.To.Origin != geom.V(x, 0, 2) {
			t.Errorf("follows %v: %+v", follows, p)
		}
	}
}

func TestBudget(t *testing.T) {
	s := play(t, 1, fountain())
	for _, budget := range []int{plenty, 3, 0, -1, 5} {
		advance(s, 1, home, budget)
		if len(s.Particles()) > max(budget, 0) {
			t.Fatalf("%d particles on a budget of %d", len(s.Particles()), budget)
		}
		advance(s, 100, home, budget)
	}
	wantAlive(t, s, 5)

	glow := fountain()
	glow.Trigger, glow.Lifespan = 0, 1e30
	s = play(t, 1, glow)
	for _, budget := range []int{0, 1, 0, 1} {
		advance(s, 3, home, budget)
		wantAlive(t, s, budget)
	}

	burst := fountain()
	burst.TotalParticles = 3
	s = play(t, 1, burst)
	advance(s, 32, home, 0)
	if !s.Idle() {
		t.Error("a burst that had no room has not ended")
	}
}

func TestNumberedEmitters(t *testing.T) {
	again, blocking := create(1, -1, geom.Vec3{}), create(1, -1, geom.Vec3{})
	blocking.Type = record.HookCreateBlockingParticle
	for hook, want := range map[record.Hook]int{
		again: 2, blocking: 6, create(0, -1, geom.Vec3{}): 8,
		{Type: record.HookStopParticle, Effect: record.EmitterRef{Number: 1}}:    4,
		{Type: record.HookDestroyParticle, Effect: record.EmitterRef{Number: 1}}: 0,
		{Type: record.HookDestroyParticle, Effect: record.EmitterRef{Number: 2}}: 6,
	} {
		s := play(t, 1, fountain(), record.ScriptStep{Time: 1, Hook: hook}, record.ScriptStep{Hook: again})
		advance(s, 44, home, plenty)
		if len(s.Particles()) != want {
			t.Errorf("after %+v: %d particles, want %d", hook, len(s.Particles()), want)
		}
	}
}

func TestScriptsThatCallThemselves(t *testing.T) {
	// A call waits for the script that made it to end.
	s := play(t, 1, fountain(), record.ScriptStep{Hook: call(script, 0)}, record.ScriptStep{Time: 1, Hook: chime})
	if fired := advance(s, 3*32+8, home, plenty); !slices.Equal(fired, []record.Hook{chime, chime, chime}) {
		t.Errorf("fired %v", fired)
	}
	s = play(t, 1, fountain(), record.ScriptStep{Hook: call(script, 1)}, record.ScriptStep{Hook: chime})
	if n := len(advance(s, 100*32, home, plenty)); n < 170 || n > 230 {
		t.Errorf("pauses of up to a second gave %d calls in 100", n)
	}
	twice := record.ScriptStep{Hook: call(script, 0)}
	s = play(t, 1, fountain(), twice, twice, record.ScriptStep{Hook: create(0, -1, geom.Vec3{})})
	advance(s, 100, home, 50)
	wantAlive(t, s, 50)
	if len(s.emitters) > maxEmitters || len(s.paused)+len(s.queue) > maxScripts {
		t.Errorf("%d emitters and %d scripts", len(s.emitters), len(s.paused)+len(s.queue))
	}
}

func TestSeedDecidesAndTicksAllocateNothing(t *testing.T) {
	e := fountain()
	e.Motion, e.TotalSeconds, e.LifespanRand, e.ScaleRand = uint32(explode), 1, 0.5, 100
	e.Offset = record.Spread{Vector: geom.V(0, 0, 1), Min: 1, Max: 2}
	after := func(seed uint64) *System {
		s := play(t, seed, e, record.ScriptStep{Hook: create(0, -1, geom.Vec3{})}, record.ScriptStep{Time: 0.5, Hook: call(script, 0)})
		advance(s, 1000, home, plenty)
		return s
	}
	s := after(1)
	if !slices.Equal(s.Particles(), after(1).Particles()) || slices.Equal(s.Particles(), after(2).Particles()) {
		t.Error("the seed does not decide the particles")
	}
	for _, p := range s.Particles() {
		if at := p.To.Origin; at.Z != 0 || at.Len() < 0.999 || at.Len() > 2.001 || p.Scale < minScale-1e-5 || p.Scale > maxScale {
			t.Errorf("out of its ranges: %+v", p)
		}
	}
	if n := testing.AllocsPerRun(5, func() { advance(s, 100, home, plenty) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestLoading(t *testing.T) {
	broken := fountain()
	broken.ID, broken.A.Max = flame+1, float32(math.NaN())
	creates := func(e id.ParticleEmitter) record.ScriptStep {
		return record.ScriptStep{Hook: record.Hook{Type: record.HookCreateParticle, Effect: record.CreateEmitter{Emitter: e, Part: 99}}}
	}
	dats := testdats.Of(t, fountain(), broken,
		&record.PhysicsScript{ID: script, Steps: []record.ScriptStep{
			creates(flame + 1), creates(flame + 2), creates(flame + 2), {Hook: call(other, 0)}, {Hook: call(other+1, 0)}, {Time: math.NaN(), Hook: chime},
		}},
		&record.PhysicsScript{ID: other, Steps: []record.ScriptStep{creates(flame)}},
		&record.PhysicsScriptTable{ID: 0x34000001, Events: []record.ScriptEvent{{Event: 8, Choices: []record.ScriptChoice{{UpTo: 0.5, Script: other}, {UpTo: 1, Script: script}}}}})
	hashes := map[uint64]bool{}
	for name, test := range map[string]struct {
		effect          *Effect
		problems, alive int
	}{
		"nonsense":     {Load(dats, script), 4, 1},
		"no script":    {Load(dats, other+1), 1, 0},
		"weak event":   {LoadEvent(dats, 0x34000001, 8, 0.5), 0, 1},
		"strong event": {LoadEvent(dats, 0x34000001, 8, 0.6), 4, 1},
		"no event":     {LoadEvent(dats, 0x34000001, 9, 1), 0, 0},
		"no table":     {LoadEvent(dats, 0x34000002, 8, 1), 1, 0},
	} {
		s := NewSystem(1)
		s.Play(test.effect)
		advance(s, 3, home, plenty)
		if len(test.effect.Problems) != test.problems || len(s.Particles()) != test.alive || len(test.effect.Meshes) != test.alive || hashes[test.effect.Hash] {
			t.Errorf("%s: %d particles from %+v", name, len(s.Particles()), test.effect)
		}
		hashes[test.effect.Hash] = true
	}

	s, effect := NewSystem(1), LoadHooks(dats, []record.Hook{call(other, 0)})
	if !s.Trigger(effect, call(other, 0)) || s.Trigger(effect, chime) {
		t.Error("Trigger should take the call and leave the sound")
	}
	advance(s, 1, home, plenty)
	wantAlive(t, s, 1)
}
