package landblock

import (
	"testing"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
)

func TestAStaticFollowsWhatItsScriptDoesToIt(t *testing.T) {
	const boulder, first, called = id.Setup(0x02007001), id.PhysicsScript(0x33007001), id.PhysicsScript(0x33007002)
	for name, c := range map[string]struct {
		hook     record.Hook
		animated bool
		scale    float32
	}{
		"a scale":         {record.Hook{Type: record.HookScale, Effect: record.Rescale{End: 3, Time: 1}}, true, 3},
		"a glow":          {record.Hook{Type: record.HookLuminous, Effect: record.Ramp{End: 1}}, true, 1},
		"a sliding paint": {record.Hook{Type: record.HookTextureVelocity, Effect: record.Scroll{V: 1}}, false, 1},
	} {
		world := openWorld(t)
		world.put(&record.Setup{ID: boulder, Script: first, Spheres: []geom.Sphere{{Radius: 1}}})
		world.put(&record.PhysicsScript{ID: first, Steps: []record.ScriptStep{{Hook: record.Hook{Type: record.HookCallScript, Effect: record.CallScript{Script: called}}}}})
		world.put(&record.PhysicsScript{ID: called, Steps: []record.ScriptStep{{Hook: c.hook}}})
		a := &assembly{Landblock: &Landblock{ID: town}, loader: must(NewLoader(world))}
		a.place(Placement{Role: Static, Model: id.Model(boulder), Frame: geom.At(geom.Vec3{}), Scale: 1})
		if p, solid := a.Placements[0], a.plan.Statics[0]; p.Animated != c.animated || solid.Scale != c.scale || len(a.Lively) != 1 {
			t.Errorf("%s: it is placed as %+v, and solid at scale %v", name, p, solid.Scale)
		}
	}
}
