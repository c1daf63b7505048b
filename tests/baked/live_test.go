package baked_test

import (
	"slices"
	"testing"

	"acdream/content/anim"
	"acdream/content/appearance"
	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/extract"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/particle"
	"acdream/content/record"
	"acdream/content/worldgen"
	"acdream/tests/fixture"
)

const tick = 1.0 / 30

func rigOf(t *testing.T, dats *dat.Set, setup id.Setup, motions id.MotionTable) *anim.Rig {
	rig := must(anim.Load(dats, nil, setup, motions))
	if len(rig.Problems) > 0 {
		t.Error(rig.Problems)
	}
	return rig
}

// burns returns the particles that a Setup's own script has after some seconds.
func burns(t *testing.T, dats *dat.Set, setup id.Setup) []particle.Particle {
	effect := particle.Load(dats, rigOf(t, dats, setup, 0).Setup.Script)
	system := particle.NewSystem(1)
	system.Play(effect)
	for range 90 {
		system.Advance(tick, particle.Owner{Frame: geom.At(geom.Vec3{})}, 1000, nil)
	}
	if len(effect.Problems) > 0 || len(system.Particles()) == 0 {
		t.Errorf("%v has no particles: %v", setup, effect.Problems)
	}
	return system.Particles()
}

func liveObjects(t *testing.T, dats *dat.Set) {
	x, atlas := extract.New(dats), worldgen.NewAtlas(0)
	for _, desc := range atlas.Looks {
		look := must(appearance.Compose(dats, worldgen.HumanSetup, desc))
		if len(look.Problems) > 0 || len(look.Textures) == 0 {
			t.Errorf("%+v gives %+v", desc, look)
		}
		for _, part := range look.Parts {
			named := must(x.Asset(asset.Ref{Key: part.Mesh})).Mesh.Needs()
			for _, swap := range part.Swaps {
				if !slices.Contains(named, swap.From) {
					t.Errorf("%v does not name %v", part.Mesh, swap.From)
				}
			}
		}
	}
	for _, r := range atlas.Residents {
		rig := rigOf(t, dats, r.Setup, r.Motions)
		walker := anim.NewPlayer(rig, anim.Keys{Forward: 1}.State(0, 1))
		before := walker.Pose(nil, 1)
		walker.Advance(5*tick, nil)
		_, holds := rig.Holding(worldgen.RightHand, before, 1)
		if slices.Equal(before, walker.Pose(nil, 1)) || walker.Pace().Velocity.Y <= 0 || r.Holds != 0 && !holds {
			t.Errorf("%s goes at %v; has a hand: %v", r.Name, walker.Pace(), holds)
		}
	}

	door := anim.NewPlayer(rigOf(t, dats, worldgen.DoorSetup, worldgen.DoorMotions), anim.State{})
	shut := door.Pose(nil, 1)
	var overlay anim.Overlay
	for _, command := range []anim.Command{anim.On, anim.Off} {
		door.Set(anim.State{Forward: anim.Motion{Command: command}})
		for _, hook := range door.Advance(5, nil) {
			overlay.Apply(hook)
		}
		if open := command == anim.On; slices.Equal(shut, door.Pose(nil, 1)) == open || overlay.Ethereal != open {
			t.Errorf("after %v the door is at %v, and ethereal is %v", command, door.Pose(nil, 1), overlay.Ethereal)
		}
	}
	burns(t, dats, worldgen.PortalSetup)
}

// The conformance world's walk keeps its speed in position frames, and its run in the table.
func TestConformanceWorldMoves(t *testing.T) {
	named := fixture.JSON[struct {
		Records map[string]id.Setup `json:"named_records"`
	}](t, "world/manifest.json").Records
	dats := openDATs(t, fixture.World(t))
	rig := rigOf(t, dats, named["humanoid"], 0)

	steps, stride := must(record.ReadAnimation(dats, id.Animation(named["anim_walk"]))).Moves, float32(0)
	for _, step := range steps {
		stride += step.Origin.Y
	}
	walk, run := rig.Pace(anim.Keys{Forward: 1}.State(0, 1)), rig.Pace(anim.Keys{Forward: 1, TurnRight: 1, Run: true}.State(0, 1))
	if geom.Abs(walk.Velocity.Y-stride*30/float32(len(steps))) > 1e-3 || run.Velocity != geom.V(0, 4, 0) || geom.Abs(geom.Radians(run.Turn)-2.25) > 1e-3 {
		t.Errorf("walks at %v and runs at %v", walk, run)
	}
	if !anim.NewPlayer(rig, anim.State{}).Act(anim.Motion{Command: anim.Wave}) || !rigOf(t, dats, named["windmill"], 0).Animated() {
		t.Error("the humanoid should wave, and the windmill turn")
	}
	for _, p := range burns(t, dats, named["lamp"]) {
		if p.To.Origin.Z < 2.1 || p.Mesh != asset.GfxObj(id.GfxObj(named["particle_quad"])) {
			t.Errorf("the lamp's flame has %+v", p)
		}
	}
}
