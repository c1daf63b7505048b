package bodies_test

import (
	"testing"

	"acdream/actors/msg"
	"acdream/actors/world/bodies"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/physics"
	"acdream/content/record"
	"acdream/content/terrain"
)

func TestAStaticIsSolidAtTheScaleThatItShows(t *testing.T) {
	p, space := newProps(t, record.Hook{Type: record.HookScale, Effect: record.Rescale{End: 3, Time: 2}}), physics.NewSpace()
	p.Set = bodies.New(space)
	pillar := physics.NewSetupShape(&record.Setup{Cylinders: []record.Cylinder{{Radius: 1, Height: 2}}}, nil)
	placement := landblock.Placement{Model: id.Model(prop), Frame: geom.At(geom.V(90, 90, 0)), Scale: 1, Animated: true}
	p.block.Placements, p.block.Lively = []landblock.Placement{placement}, []int32{0}
	space.Add(physics.NewBlock(physics.Plan{ID: town, Terrain: &terrain.Patch{}, Statics: []physics.Static{
		{Shape: pillar, Frame: placement.Frame, Scale: 3, Key: placement.StaticKey(0)},
	}}))
	radius := func() float32 {
		walker := &physics.Body{Position: at(85, 90), OnGround: true}
		walker.Origin.Z = 0
		space.Step(walker, geom.V(4, 0, 0), 0, 2)
		return 90 - walker.Origin.X - physics.Human().Radius
	}

	p.Sync(nil, []*landblock.Landblock{p.block}, p.table)
	want := p.Demands()[0].(msg.WantModel)
	loaded := p.load(want.Spec)
	loaded.Shape = pillar
	p.Ready(msg.ModelReady{Handle: want.Handle, Model: loaded})
	if p.ticks(32); geom.Abs(radius()-2) > 0.05 {
		t.Errorf("half grown, its radius is %v", radius())
	}
	if p.Clear(); geom.Abs(radius()-3) > 0.01 {
		t.Errorf("with no body, its radius is %v", radius())
	}
}
