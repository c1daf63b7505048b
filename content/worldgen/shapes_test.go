package worldgen

import (
	"maps"
	"slices"
	"testing"

	"acdream/content/anim"
	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/record"
	"acdream/content/sky"
	"acdream/content/worldgen/creature"
)

// Code that is right for one generator's shapes can be wrong for the game's, so
// both worlds must have every shape that the census names, and these as often as retail files.
var exactly = map[string]int{
	"rooms whose cell tree does not end in a BPFL node": 0,
	"rooms whose last polygon is no portal":             0,
	"rooms whose last plane is no portal's":             0,
	"Setups that cannot build their parts":              2,
	"kinds of day":                                      20,
}

// shapesCounted guards the census itself: a shape whose records are gone is not even counted as none.
const shapesCounted = 44

func checkShapes(t *testing.T, dats *dat.Set) map[string]int {
	counts := takeCensus(t, dats)
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%7d %s", counts[name], name)
		if want, exact := exactly[name]; exact && counts[name] != want {
			t.Errorf("there are %d %s, not %d", counts[name], name, want)
		} else if !exact && counts[name] == 0 {
			t.Errorf("there are no %s", name)
		}
	}
	if len(counts) != shapesCounted {
		t.Errorf("%d shapes were counted, not %d", len(counts), shapesCounted)
	}
	near(t, "sky objects", counts["sky objects"], 232, 5)
	near(t, "invisible cell statics in a hundred", 100*counts["cell statics that are invisible"]/counts["cell statics"], 26, 20)
	checkDoor(t, dats)
	checkHuman(t, dats)
	return counts
}

func TestTheWorldHasRetailsShapes(t *testing.T) { checkShapes(t, demo.dats) }

func checkDoor(t *testing.T, dats *dat.Set) {
	rig := must(anim.Load(dats, anim.NewCache(1<<20), DoorSetup, DoorMotions))(t)
	angle := func(state anim.Command) float32 {
		return geom.WrapDegrees(-anim.NewPlayer(rig, anim.State{Forward: anim.Motion{Command: state}}).Pose(nil, 1)[0].Rotation.Heading())
	}
	door := rig.Setup
	atRest := geom.WrapDegrees(-door.RestPose()[0].Rotation.Heading())
	if len(door.Parts) != 2 || door.MotionTable != 0 || angle(anim.Off) != 0 || geom.Abs(3*atRest-angle(anim.On)) > 0.1 {
		t.Errorf("a door is open by %v° at rest, %v° when off and %v° when on, and is %+v", atRest, angle(anim.Off), angle(anim.On), door)
	}
}

func checkHuman(t *testing.T, dats *dat.Set) {
	human := must(record.ReadSetup(dats, HumanSetup))(t)
	if hand := human.Holds[0]; len(human.Parts) != 34 || hand.Key != RightHand || hand.Part != 15 || human.MotionTable != 0 || human.ScriptTable != 0 {
		t.Errorf("a human is %+v", human)
	}
	speeds := map[uint16]float32{uint16(anim.WalkForward): 3.12, uint16(anim.RunForward): 4}
	for _, cycle := range must(record.ReadMotionTable(dats, HumanMotions))(t).Cycles {
		if speed, ok := speeds[uint16(cycle.Key)]; ok {
			clip := cycle.Clips[0]
			step := must(record.ReadAnimation(dats, clip.Animation))(t).Moves[0].Origin
			if cycle.Velocity != (geom.Vec3{}) || geom.Abs(step.Y*clip.FrameRate-speed) > 0.001 {
				t.Errorf("cycle %+v steps by %v", cycle, step)
			}
		}
	}
}

func TestTheDeadLieDownFromAnyMotion(t *testing.T) {
	const head = 16
	rig := must(anim.Load(demo.dats, anim.NewCache(1<<20), HumanSetup, HumanMotions))(t)
	for _, from := range []anim.State{{}, {Forward: anim.Motion{Command: anim.RunForward}}, {Stance: 0x3E}} {
		human := anim.NewPlayer(rig, from)
		human.Set(anim.State{Stance: from.Stance, Forward: anim.Motion{Command: anim.Dead}})
		before := human.Pose(nil, 1)[head].Origin.Z
		human.Advance(3, nil)
		if after := human.Pose(nil, 1)[head].Origin.Z; before < 1.3 || after > 0.3 {
			t.Errorf("from %+v the head goes from %v m to %v m", from, before, after)
		}
	}
}

func TestOnlyUnhidingBringsAHumanBack(t *testing.T) {
	table := must(record.ReadPhysicsScriptTable(demo.dats, HumanScripts))(t)
	read := func(event uint32) (fade record.Ramp, started, stopped []uint32) {
		for _, step := range must(record.ReadPhysicsScript(demo.dats, table.Script(event, 1)))(t).Steps {
			switch effect := step.Hook.Effect.(type) {
			case record.Ramp:
				fade = effect
			case record.CreateEmitter:
				if e := must(record.ReadParticleEmitter(demo.dats, effect.Emitter))(t); e.TotalParticles == 0 && e.TotalSeconds == 0 {
					started = append(started, effect.Number)
				}
			case record.EmitterRef:
				stopped = append(stopped, effect.Number)
			}
		}
		return fade, started, stopped
	}
	fade, _, stopped := read(0x75)
	if fade != (record.Ramp{Start: 1, Time: 0.75}) || len(stopped) != 14 {
		t.Errorf("unhiding fades by %+v, and stops %v", fade, stopped)
	}
	for _, event := range []uint32{0x74, 0x76} {
		if fade, endless, _ := read(event); fade.End != 1 || !slices.Equal(endless, stopped) {
			t.Errorf("event %#x fades by %+v, and starts the endless emitters %v", event, fade, endless)
		}
	}
}

func TestWhatIsCarriedCanGiveLight(t *testing.T) {
	if lights := must(record.ReadSetup(demo.dats, creature.Lantern))(t).Lights; len(lights) != 1 {
		t.Errorf("a lantern has the lights %v", lights)
	}
}

func TestTheFirstDayIsDryAndTheSecondWet(t *testing.T) {
	region := must(record.ReadRegion(demo.dats))(t)
	for day, wet := range []bool{false, true} {
		state := sky.At(region, sky.Seconds(region, sky.Midday)+float64(day)*float64(region.Calendar.DayLength))
		if misty := state.FogFar < 2000; misty != wet {
			t.Errorf("on day %d the fog ends at %v m", day+1, state.FogFar)
		}
	}
}
