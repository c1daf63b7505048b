package record

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
)

// Setup is a model of several parts. Lengths are in metres.
type Setup struct {
	ID    id.Setup
	Parts []id.GfxObj
	// Parents is empty, or has each part's parent or -1, unchecked. The game does
	// not use it: part frames are in object space, never chained.
	Parents          []int32
	Scales           []geom.Vec3 // empty, or one for each part; see Scale
	FreeHeading      bool
	HasPhysicsBSP    bool         // a hint that the game ignores; look at the parts
	Holds            []Attachment // where it holds other objects
	Connections      []Attachment
	Placements       []Placement
	Cylinders        []Cylinder
	Spheres          []geom.Sphere
	Height, Radius   float32
	StepUp, StepDown float32
	SortingSphere    geom.Sphere
	SelectionSphere  geom.Sphere
	Lights           []Light

	// What an object starts with. Each may be zero.
	Animation   id.Animation
	Script      id.PhysicsScript
	MotionTable id.MotionTable
	SoundTable  id.Record
	ScriptTable id.PhysicsScriptTable
}

// BrokenSetups holds the two Setups of the retail files that name parts which
// those files lack. They are no sign of damage.
var BrokenSetups = [...]id.Setup{0x02001C4F, 0x02001C50}

// Attachment is a named place on a part.
type Attachment struct {
	Key   uint32 // the server's ParentLocation
	Part  int32  // not checked; -1 is the object itself
	Frame geom.Frame
}

// Placement is a still pose.
type Placement struct {
	Key uint32
	Pose
}

// The placements that the client asks for by itself.
const (
	DefaultPlacement = 0
	RestingPlacement = 101
)

// Cylinder is an upright collision volume.
type Cylinder struct {
	Base           geom.Vec3
	Radius, Height float32
}

// Light is a point light in object space.
type Light struct {
	Key                uint32
	Frame              geom.Frame
	Color              Color
	Intensity, Falloff float32
	ConeAngle          float32 // garbage in retail files
}

// Pose returns each part's frame in a placement, or else in the default placement,
// or else at the origin. Do not change the result.
func (s *Setup) Pose(placement uint32) []geom.Frame {
	for _, key := range [...]uint32{placement, DefaultPlacement} {
		for i := range s.Placements {
			if s.Placements[i].Key == key {
				return s.Placements[i].Parts
			}
		}
	}
	return slices.Repeat([]geom.Frame{geom.At(geom.Vec3{})}, len(s.Parts))
}

// RestPose returns each part's frame when nothing animates or holds the model.
func (s *Setup) RestPose() []geom.Frame { return s.Pose(RestingPlacement) }

// Scale returns the scale of a part.
func (s *Setup) Scale(part int) geom.Vec3 {
	if part < len(s.Scales) {
		return s.Scales[part]
	}
	return geom.V(1, 1, 1)
}

// ReadSetup reads and decodes a Setup.
func ReadSetup(src Source, which id.Setup) (*Setup, error) {
	return loadAsset[Setup](src, KindSetup, which.Record())
}

func (s *Setup) key() *uint32 { return (*uint32)(&s.ID) }

func (s *Setup) layout(c *codec) {
	const hasParents, hasScales, freeHeading, hasPhysicsBSP = 1, 2, 4, 8
	c.echo(s)
	flags := value(c, bit(hasParents, len(s.Parents) > 0)|bit(hasScales, len(s.Scales) > 0)|
		bit(freeHeading, s.FreeHeading)|bit(hasPhysicsBSP, s.HasPhysicsBSP))
	set(c, &s.FreeHeading, flags&freeHeading != 0)
	set(c, &s.HasPhysicsBSP, flags&hasPhysicsBSP != 0)
	counted(c, &s.Parts)
	if flags&hasParents != 0 {
		array(c, &s.Parents, len(s.Parts))
	}
	if flags&hasScales != 0 {
		array(c, &s.Scales, len(s.Parts))
	}
	counted(c, &s.Holds)
	counted(c, &s.Connections)
	for p := range eachCounted(c, &s.Placements, 4+poseSize(len(s.Parts))) {
		field(c, &p.Key)
		p.layout(c, len(s.Parts))
	}
	counted(c, &s.Cylinders)
	counted(c, &s.Spheres)
	fields(c, &s.Height, &s.Radius, &s.StepUp, &s.StepDown)
	fields(c, &s.SortingSphere, &s.SelectionSphere)
	counted(c, &s.Lights)
	field(c, &s.Animation)
	field(c, &s.Script)
	field(c, &s.MotionTable)
	field(c, &s.SoundTable)
	field(c, &s.ScriptTable)
}
