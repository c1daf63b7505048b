package stock

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
)

// Light is a lamp. One with no Reach is none.
type Light struct {
	At    geom.Vec3
	Color art.Color
	Reach float32 // metres
}

// Prop describes a Setup. It collides by its parts' BSPs if they have any, else
// by the cylinder of Radius and Height, else by Ball.
type Prop struct {
	ID    id.Setup // zero takes the next
	Parts []Part
	Pose  []geom.Frame // at rest; empty puts every part at the origin
	// Default, if set, is the default placement, and Pose then the resting one.
	Default        []geom.Frame
	Radius, Height float32
	Ball           geom.Sphere
	Light          Light
	Animation      id.Animation
	Script         id.PhysicsScript
}

// Prop stores a Setup.
func (s *Stock) Prop(prop Prop) id.Model {
	setup := s.Setup(prop)
	s.Put(setup)
	return id.Model(setup.ID)
}

// Setup returns a prop's record, for the caller to add to and Put.
func (s *Stock) Setup(prop Prop) *record.Setup {
	if prop.ID == 0 {
		prop.ID = id.Setup(s.Next(Setups))
	}
	if prop.Pose == nil {
		prop.Pose = slices.Repeat([]geom.Frame{geom.At(geom.Vec3{})}, len(prop.Parts))
	}
	setup := &record.Setup{
		ID: prop.ID, FreeHeading: true, Radius: prop.Radius, Height: prop.Height,
		Placements: []record.Placement{{Key: record.DefaultPlacement, Pose: record.Pose{Parts: prop.Pose}}},
		Animation:  prop.Animation, Script: prop.Script,
	}
	if prop.Default != nil {
		setup.Placements = []record.Placement{
			{Key: record.DefaultPlacement, Pose: record.Pose{Parts: prop.Default}}, {Key: record.RestingPlacement, Pose: record.Pose{Parts: prop.Pose}},
		}
	}
	all := geom.Sphere{Center: prop.Pose[0].Apply(prop.Parts[0].Bounds.Center)}
	for i, part := range prop.Parts {
		setup.Parts = append(setup.Parts, part.ID)
		setup.HasPhysicsBSP = setup.HasPhysicsBSP || part.Solid
		all.Radius = max(all.Radius, prop.Pose[i].Apply(part.Bounds.Center).Sub(all.Center).Len()+part.Bounds.Radius)
	}
	setup.SortingSphere, setup.SelectionSphere = all, all
	if prop.Radius > 0 {
		setup.Cylinders = []record.Cylinder{{Radius: prop.Radius, Height: prop.Height}}
	} else {
		setup.Radius, setup.Height = all.Radius, all.Center.Z+all.Radius
	}
	if prop.Ball.Radius > 0 {
		setup.Spheres = []geom.Sphere{prop.Ball}
	}
	if light := prop.Light; light.Reach > 0 {
		setup.Lights = []record.Light{{Frame: geom.At(light.At), Color: record.Color(light.Color.ARGB()), Intensity: 100, Falloff: light.Reach}}
	}
	return setup
}

// PutBrokenSetups stores the [record.BrokenSetups]. Of their 22 parts one exists, and the rest are zero or absent.
func (s *Stock) PutBrokenSetups() {
	const absent id.GfxObj = 0x01004E29
	for _, which := range record.BrokenSetups {
		parts := make([]Part, 22)
		parts[0], parts[1].ID = s.Blank(), absent
		s.Prop(Prop{ID: which, Parts: parts})
	}
}
