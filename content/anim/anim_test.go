package anim

import (
	"flag"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/internal/testdats"
	"acdream/content/record"
)

const (
	person, door, mill id.Setup = 0x02000001, 0x02000002, 0x02000003

	peace, war     record.Command = 0x8000003D, 0x8000003C
	ready, walking record.Command = 0x41000003, 0x45000005
	running        record.Command = 0x44000007

	handCombat Command = 0x3C
	// tick is one frame at the rate of these tables, and exact in binary.
	tick = 1.0 / 32
)

// The animations. Frame f of animation a puts the first part at x = a+f, so a
// pose tells what is playing.
const (
	idle = 10 * (iota + 1)
	walk
	run
	start
	stop
	wave
	draw
	guard
	fall
	turn
	swing
	die
	frames = 2
)

func animationID(a int) id.Animation { return 0x03000000 + id.Animation(a) }

func motion(key record.MotionKey, a int) record.Motion {
	return record.Motion{Key: key, Clips: []record.Clip{{Animation: animationID(a), HighFrame: -1, FrameRate: 1 / tick}}}
}

func link(to record.Command, a int) record.Motion { return motion(record.MotionKey(to), a) }

func ethereal(d record.Direction, on uint32) record.Hook {
	return record.Hook{Type: record.HookEthereal, Direction: d, Effect: record.Switch{On: on}}
}

var sparks = record.Hook{Type: record.HookCallScript, Effect: record.CallScript{Script: 0x33000001}}

func records() []record.Record {
	var all []record.Record
	for a := idle; a <= die; a += 10 {
		made := &record.Animation{ID: animationID(a), Parts: 1}
		for f := range frames {
			made.Frames = append(made.Frames, record.Pose{Parts: []geom.Frame{geom.At(geom.V(float32(a+f), 0, 0))}})
		}
		switch a {
		case walk:
			made.Moves = []geom.Frame{geom.At(geom.V(0, 0.0625, 0)), geom.At(geom.V(0, 0.125, 0))}
		case swing:
			made.Frames[1].Hooks = []record.Hook{ethereal(record.Forward, 1), ethereal(record.Backward, 0), sparks}
		}
		all = append(all, made)
	}
	key := record.KeyOf
	runCycle, turnCycle := motion(key(peace, running), run), motion(key(peace, 0x6500000D), turn)
	runCycle.Velocity.Y, turnCycle.Omega.Z = 5, -math.Pi
	still := func(c record.Command, a int, frame int32) record.Motion {
		return record.Motion{Key: key(peace, c), Clips: []record.Clip{{Animation: animationID(a), LowFrame: frame, HighFrame: frame}}}
	}
	shut := link(0x4000000C, swing)
	shut.Clips[0].FrameRate *= -1
	pose := func(key uint32, x float32) record.Placement {
		return record.Placement{Key: key, Pose: record.Pose{Parts: []geom.Frame{geom.At(geom.V(x, 0, 0)), {Origin: geom.V(0, 0, x), Rotation: geom.Quat{Z: 1}}}}}
	}
	return append(all,
		&record.Setup{
			ID: person, Parts: []id.GfxObj{1, 2}, MotionTable: 0x09000001,
			Placements: []record.Placement{pose(0, 1), pose(record.RestingPlacement, 2), pose(1, 3)},
			Holds:      []record.Attachment{{Key: 1, Part: 1, Frame: geom.At(geom.V(1, 0, 0))}, {Key: 3, Part: 2, Frame: geom.At(geom.V(0, 1, 0))}},
		},
		&record.Setup{ID: door, Parts: []id.GfxObj{1}},
		&record.Setup{ID: mill, Parts: []id.GfxObj{1}, Animation: animationID(idle)},
		&record.MotionTable{
			ID: 0x09000001, DefaultStyle: peace, StyleDefaults: []record.StyleDefault{{Style: peace, Command: ready}, {Style: war, Command: ready}},
			Cycles: []record.Motion{
				motion(key(peace, ready), idle), motion(key(peace, walking), walk), runCycle, turnCycle,
				motion(key(war, ready), guard), motion(key(peace, 0x40000015), fall), {Key: key(peace, 0x40000011)},
			},
			Modifiers: []record.Motion{{Key: key(0, 0x6500000F), Velocity: geom.V(2, 0, 0)}},
			Links: []record.LinkGroup{
				{From: key(peace, ready), To: []record.Motion{link(walking, start), link(running, start), link(0x13000087, wave), link(war, draw), link(0x40000011, die)}},
				{From: key(peace, walking), To: []record.Motion{link(ready, stop)}},
				{From: key(peace, running), To: []record.Motion{link(ready, stop)}},
			},
		},
		&record.MotionTable{
			ID: 0x09000002, DefaultStyle: peace, StyleDefaults: []record.StyleDefault{{Style: peace, Command: 0x4000000C}},
			Cycles: []record.Motion{still(0x4000000B, swing, -1), still(0x4000000C, swing, 0)},
			Links: []record.LinkGroup{
				{From: key(peace, 0x4000000C), To: []record.Motion{link(0x4000000B, swing)}},
				{From: key(peace, 0x4000000B), To: []record.Motion{shut}},
			},
		})
}

func load(t testing.TB, which id.Setup, motions id.MotionTable) *Rig {
	t.Helper()
	rig, err := Load(testdats.Of(t, records()...), nil, which, motions)
	if err != nil || len(rig.Problems) > 0 {
		t.Fatal(err, rig)
	}
	return rig
}

// shows checks the frames of the next ticks, and returns the hooks that fire in them.
func shows(t *testing.T, p *Player, want ...float32) (fired []record.Hook) {
	t.Helper()
	var got []float32
	for range want {
		got = append(got, p.Pose(nil, 1)[0].Origin.X)
		fired = p.Advance(tick, fired)
	}
	if !slices.Equal(got, want) {
		t.Errorf("showed %v, want %v", got, want)
	}
	return fired
}

func forward(c Command, speed float32) State { return State{Forward: Motion{c, speed}} }

func TestCyclesAndLinks(t *testing.T) {
	p := NewPlayer(load(t, person, 0), State{})
	shows(t, p, idle, idle+1, idle)
	p.Set(forward(WalkForward, 1))
	shows(t, p, start, start+1, walk, walk+1, walk)
	p.Set(forward(WalkForward, 0.5))
	shows(t, p, walk+1, walk+0.5, walk, walk+0.5, walk+1)
	p.Set(forward(RunForward, 1))
	shows(t, p, stop, stop+1, start, start+1, run, run+1)
	p.Set(State{Stance: handCombat})
	shows(t, p, stop, stop+1, draw, draw+1, guard, guard+1)
	p.Set(State{Stance: 0x1234, Turn: Motion{Command: TurnLeft}})
	shows(t, p, turn+1, turn, turn+1)
}

func TestBackwardsPlaysLinksInReverse(t *testing.T) {
	p := NewPlayer(load(t, person, 0), State{})
	p.Set(forward(WalkForward, -1))
	shows(t, p, stop+1, stop, walk+1, walk, walk+1)
	p.Set(forward(WalkForward, 1))
	shows(t, p, start+1, start, start, start+1, walk, walk+1)
}

func TestActions(t *testing.T) {
	p := NewPlayer(load(t, person, 0), forward(WalkForward, 1))
	if p.Act(Motion{Command: 0x999}) || p.Busy() || !p.Act(Motion{Command: Wave}) || !p.Busy() {
		t.Error("only an action that the table has should play")
	}
	shows(t, p, stop, stop+1, wave, wave+1, start, start+1, walk)
	p.Set(forward(Wave, 1))
	p.Set(forward(Wave, 1))
	shows(t, p, stop, stop+1, wave, wave+1, wave, wave+1, idle, idle+1, idle)
}

func TestTappingKeysPilesNothingUp(t *testing.T) {
	p := NewPlayer(load(t, person, 0), State{})
	for range 50 {
		p.Set(forward(RunForward, 1))
		p.Set(State{})
	}
	shows(t, p, start, start+1, stop, stop+1, idle)
}

func TestFallingAndDying(t *testing.T) {
	p := NewPlayer(load(t, person, 0), State{})
	p.Act(Motion{Command: Wave})
	p.SetAirborne(true)
	p.Set(forward(RunForward, 1))
	shows(t, p, fall, fall+1, fall)
	p.SetAirborne(false)
	shows(t, p, start, start+1, run)
	p.Set(forward(Dead, 1))
	shows(t, p, stop, stop+1, die, die+1, die+1, die+1)
	if p.Busy() {
		t.Error("a corpse is busy")
	}
	shows(t, NewPlayer(p.Rig(), forward(Dead, 1)), die+1, die+1)
}

func TestAResetPlayerKeepsNothingOfItsPast(t *testing.T) {
	p := NewPlayer(load(t, person, 0), forward(RunForward, 1))
	p.SetAirborne(true)
	p.Act(Motion{Command: Wave})
	p.Advance(tick, nil)
	p.Reset(load(t, door, 0x09000002), forward(On, 1))
	shows(t, p, swing+1, swing+1)
	p.Reset(load(t, person, 0), State{})
	shows(t, p, idle, idle+1, idle)
}

func TestDoor(t *testing.T) {
	rig := load(t, door, 0x09000002)
	shows(t, NewPlayer(rig, forward(On, 1)), swing+1, swing+1)
	p := NewPlayer(rig, State{})
	fired := shows(t, p, swing, swing)
	p.Set(forward(On, 1))
	fired = append(fired, shows(t, p, swing, swing+1, swing+1, swing+1)...)
	p.Set(forward(Off, 1))
	fired = append(fired, shows(t, p, swing+1, swing, swing, swing)...)
	want := []record.Hook{ethereal(record.Forward, 1), sparks, ethereal(record.Backward, 0), sparks}
	if !slices.Equal(fired, want) || !slices.Equal(rig.Effects, []record.Hook{sparks}) {
		t.Errorf("fired %v; the rig's effects are %v", fired, rig.Effects)
	}
}

func TestStatics(t *testing.T) {
	rig := load(t, mill, 0)
	p := NewPlayer(rig, State{})
	p.Advance(2.5/defaultRate, nil)
	if x := p.Pose(nil, 1)[0].Origin.X; geom.Abs(x-(idle+0.5)) > 1e-3 || !rig.Animated() || load(t, door, 0).Animated() {
		t.Errorf("the mill is at %v", x)
	}
}

func TestPlacementsAndHolding(t *testing.T) {
	rig := load(t, person, 0)
	p := NewPlayer(rig, State{})
	// The animation has one part of the two, and the other keeps its placement.
	for _, test := range []struct {
		placement uint32
		z         float32
	}{{record.RestingPlacement, 4}, {1, 6}, {77, 2}} {
		p.SetPlacement(test.placement)
		held, ok := rig.Holding(1, p.Pose(nil, 2), 2)
		if want := geom.V(-2, 0, test.z); !ok || held.Origin != want {
			t.Errorf("placement %d: held at %v, want %v", test.placement, held.Origin, want)
		}
	}
	if _, ok := rig.Holding(2, p.Pose(nil, 1), 1); ok {
		t.Error("there is no second hand")
	}
	if held, ok := rig.Holding(3, p.Pose(nil, 1), 1); !ok || held.Origin != geom.V(0, 1, 0) || len(rig.Problems) > 0 {
		t.Errorf("a hold on a part that is not there is on the object itself: got %v, %v, %q", held.Origin, ok, rig.Problems)
	}
}

func TestPace(t *testing.T) {
	rig := load(t, person, 0)
	for _, test := range []struct {
		keys           Keys
		table, nominal Pace
	}{
		{Keys{}, Pace{}, Pace{}},
		{Keys{Forward: 1}, Pace{geom.V(0, 3, 0), 0}, Pace{geom.V(0, 3.12, 0), 0}},
		{Keys{Forward: -1, Run: true}, Pace{geom.V(0, -5.85, 0), 0}, Pace{geom.V(0, -6.084, 0), 0}},
		{Keys{Right: -1, TurnRight: 1}, Pace{geom.V(-2.496, 0, 0), 180}, Pace{geom.V(-1.56, 0, 0), 85.944}},
		{Keys{Forward: 1, Right: 1, TurnRight: -1, Run: true}, Pace{geom.V(6, 15, 0), -270}, Pace{geom.V(3.75, 12, 0), -128.916}},
	} {
		state := test.keys.State(NonCombat, 3)
		if diff := cmp.Diff([]Pace{test.table, test.nominal}, []Pace{rig.Pace(state), state.NominalPace()}, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
			t.Errorf("%+v: %s", test.keys, diff)
		}
	}
	if got := load(t, door, 0).Pace(forward(RunForward, 0)); got.Velocity.Y != runSpeed {
		t.Errorf("with no table: %v", got)
	}
}

func TestNonsenseIsReportedOnceAndSkipped(t *testing.T) {
	nan := geom.At(geom.V(float32(math.NaN()), 0, 0))
	dats := testdats.Of(t, append(records(),
		&record.Animation{ID: animationID(stop), Parts: 1, Frames: []record.Pose{{Parts: []geom.Frame{nan}}}},
		&record.Animation{ID: animationID(wave)},
		&record.Setup{
			ID: person, Parts: []id.GfxObj{1}, MotionTable: 0x09000001, Holds: []record.Attachment{{Frame: nan}},
			Placements: []record.Placement{{Pose: record.Pose{Parts: []geom.Frame{nan}}}},
		})...)
	delete(dats, animationID(start).Record())
	rig, err := Load(dats, nil, person, 0)
	if err != nil || len(rig.Problems) != 5 {
		t.Fatal(err, strings.Join(rig.Problems, "\n"))
	}
	p := NewPlayer(rig, State{})
	p.Set(forward(WalkForward, float32(math.NaN())))
	shows(t, p, walk, walk+1)
	rig, err = Load(dats, nil, door, 0x09000099)
	if err != nil || len(rig.Problems) != 1 {
		t.Errorf("a missing table: %v, %v", err, rig)
	}
	if _, err := Load(dats, nil, 0x02000099, 0); err == nil {
		t.Error("a missing Setup was loaded")
	}
}

func TestCacheSharesAndIsBounded(t *testing.T) {
	dats, plain := testdats.Of(t, records()...), load(t, person, 0)
	for _, room := range []int{0, 500, 1 << 20} {
		cache := NewCache(room)
		first, _ := Load(dats, cache, mill, 0)
		second, _ := Load(dats, cache, mill, 0)
		rig, _ := Load(dats, cache, person, 0)
		held := cache.recent.Cost()
		if shared := first.idle[0].animation == second.idle[0].animation; shared != (room > 0) || held > room || rig.Hash != plain.Hash {
			t.Errorf("room %d: shared %v, held %d, hash %x", room, shared, held, rig.Hash)
		}
	}
	dats[animationID(walk).Record()][20]++
	if edited, _ := Load(dats, nil, person, 0); edited.Hash == plain.Hash {
		t.Error("the hash misses an edit")
	}
}

// Whatever it is told, a Player stays small and ends up in the cycle of its state.
func TestAnyOrdersSettle(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" && seed.Set("1") != nil {
		t.Fatal("cannot fix the seed")
	}
	rig := load(t, person, 0)
	motions := rapid.Custom(func(t *rapid.T) Motion {
		commands := []Command{0, Ready, WalkForward, WalkBackwards, RunForward, TurnLeft, SidestepRight, Dead, Wave, 0x999}
		return Motion{rapid.SampledFrom(commands).Draw(t, "command"), rapid.SampledFrom([]float32{0, 0.5, -1, 3, 1e30}).Draw(t, "speed")}
	})
	rapid.Check(t, func(t *rapid.T) {
		p := NewPlayer(rig, State{})
		t.Repeat(map[string]func(*rapid.T){
			"set": func(t *rapid.T) {
				stance := rapid.SampledFrom([]Command{0, handCombat}).Draw(t, "stance")
				p.Set(State{stance, motions.Draw(t, "forward"), motions.Draw(t, "sidestep"), motions.Draw(t, "turn")})
			},
			"act":     func(t *rapid.T) { p.Act(motions.Draw(t, "action")) },
			"jump":    func(t *rapid.T) { p.SetAirborne(rapid.Bool().Draw(t, "airborne")) },
			"advance": func(t *rapid.T) { p.Advance(rapid.Float32Range(0, 0.1).Draw(t, "seconds"), nil) },
			"": func(t *rapid.T) {
				if !allFinite(p.Pose(nil, 1)) || len(p.queue) > maxQueued+8 {
					t.Fatalf("pose %v with %d clips queued", p.Pose(nil, 1), len(p.queue))
				}
			},
		})
		p.Advance(10, nil)
		if want := p.wanted(); p.Busy() || p.goal != want || p.cyclic > 0 && p.queue[0].clip != &rig.table.cycle(want.stance, want.Command).clips[0] {
			t.Fatalf("settled in %+v, want %+v", p, want)
		}
	})
}

func TestTicksAllocateNothing(t *testing.T) {
	p := NewPlayer(load(t, person, 0), State{})
	var pose []geom.Frame
	if n := testing.AllocsPerRun(5, func() {
		for i := range 100 {
			p.Set(Keys{Forward: i/10%3 - 1, Run: true}.State(0, 1))
			p.Advance(1.0/30, nil)
			pose = p.Pose(pose, p.Pace().Turn+1)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestOverlay(t *testing.T) {
	var o Overlay
	for _, hook := range []record.Hook{
		ethereal(record.Forward, 1),
		{Type: record.HookTransparent, Effect: record.Ramp{End: 1, Time: 2}},
		{Type: record.HookTransparentPart, Effect: record.PartRamp{Part: 1, End: 0.75}},
		{Type: record.HookTransparentPart, Effect: record.PartRamp{Part: -5, End: 1}},
		{Type: record.HookLuminous, Effect: record.Ramp{End: 1}},
		{Type: record.HookScale, Effect: record.Rescale{End: 3, Time: 2}},
		{Type: record.HookScale, Effect: record.Rescale{End: float32(math.NaN())}},
	} {
		o.Apply(hook)
	}
	for _, want := range [][4]float32{{0, 0.75, 0, 2}, {0.5, 0.75, 0.5, 2.5}, {1, 0.75, 1, 3}, {1, 0.75, 1, 3}} {
		if got := [4]float32{o.Look(0).Translucency, o.Look(1).Translucency, o.Look(2).Translucency, o.Scale(2)}; got != want || !o.Ethereal {
			t.Errorf("got %v, want %v", got, want)
		}
		o.Advance(1)
	}
}

func TestHooksRestyleParts(t *testing.T) {
	var o Overlay
	for _, hook := range []record.Hook{
		{Type: record.HookLuminous, Effect: record.Ramp{End: 1, Time: 4}},
		{Type: record.HookLuminousPart, Effect: record.PartRamp{Part: 1, End: 9}},
		{Type: record.HookDiffusePart, Effect: record.PartRamp{Part: 1, Start: 1, Time: 2}},
		{Type: record.HookTextureVelocity, Effect: record.Scroll{U: 1, V: 2}},
		{Type: record.HookTextureVelocityPart, Effect: record.PartScroll{Part: 1, V: -3}},
		{Type: record.HookTextureVelocity, Effect: record.Scroll{U: float32(math.NaN())}},
		{Type: record.HookReplacePart, Effect: record.ReplacePart{Part: 1, GfxObj: 0x01000BB4}},
		{Type: record.HookSetLight, Effect: record.Switch{On: 1}},
	} {
		o.Apply(hook)
	}
	o.Advance(1)
	plain := Look{Luminosity: 0.25, Slide: [2]float32{1, 2}}
	for part, want := range []Look{plain, {Luminosity: 1, Dimness: 0.5, Slide: [2]float32{0, -3}, GfxObj: 0x01000BB4}, plain} {
		if got := o.Look(part); got != want || !o.Lit {
			t.Errorf("part %d is %+v, want %+v", part, got, want)
		}
	}
}

// BenchmarkTick is one object with as many parts as a retail human.
func BenchmarkTick(b *testing.B) {
	const parts = 34
	pose := record.Pose{Parts: slices.Repeat([]geom.Frame{geom.At(geom.V(1, 2, 3))}, parts)}
	rig, err := Load(testdats.Of(b,
		&record.Setup{ID: mill, Parts: make([]id.GfxObj, parts), Animation: animationID(idle)},
		&record.Animation{ID: animationID(idle), Parts: parts, Frames: slices.Repeat([]record.Pose{pose}, 30)}), nil, mill, 0)
	if err != nil {
		b.Fatal(err)
	}
	p := NewPlayer(rig, State{})
	var into []geom.Frame
	for b.Loop() {
		p.Advance(0.037, nil)
		into = p.Pose(into, 1)
	}
}
