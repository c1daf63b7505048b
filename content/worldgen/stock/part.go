package stock

import (
	"math"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/shape"
)

// Part is a GfxObj that is in stock.
type Part struct {
	ID     id.GfxObj
	Bounds geom.Sphere
	Solid  bool
}

// Part stores a mesh.
func (s *Stock) Part(m *shape.Mesh) Part { return s.PartAs(id.GfxObj(s.Next(GfxObjs)), m) }

// PartAs stores a mesh under a given id.
func (s *Stock) PartAs(which id.GfxObj, m *shape.Mesh) Part { return s.gfxObj(which, m, 0, nil) }

func (s *Stock) gfxObj(which id.GfxObj, m *shape.Mesh, degrade id.DegradeInfo, portals []uint16) Part {
	object := record.GfxObj{ID: which, Degrade: degrade}
	object.Shape, object.Surfaces = m.Record(portals...)
	bounds := object.DrawingBSP[0].Sphere
	object.SortCenter = bounds.Center
	s.Put(&object)
	return Part{which, bounds, len(object.PhysicsBSP) > 0}
}

// Facing is how a detail level turns towards the viewer.
type Facing uint32

// The ways to face that retail files use. The zero Facing is Fixed too.
const (
	Fixed     Facing = 1
	Billboard Facing = 2
	AboutY    Facing = 4 // it keeps its y axis, and shows its -x side
	Upright   Facing = 5 // it keeps its z axis
)

// Level is one of a mesh's detail levels.
type Level struct {
	Mesh *shape.Mesh
	// Reach is how far it is drawn, in metres beyond [record.DegradeOffset].
	Reach  float32
	Facing Facing
	// Owner marks the level whose GfxObj names the others, and is the one that is placed. By default it is the nearest.
	Owner bool
	// Portals is as for [shape.Mesh.Record]. Only the owner has any.
	Portals []uint16
}

// beyond is the last of all detail levels, which draws nothing.
var beyond = record.DegradeLevel{Facing: uint32(Fixed), Min: math.MaxFloat32, Ideal: math.MaxFloat32, Max: math.MaxFloat32}

// Graded stores a mesh with detail levels, nearest first. Beyond the last it is not drawn.
func (s *Stock) Graded(levels ...Level) (owner Part) {
	info := record.DegradeInfo{ID: id.DegradeInfo(s.Next(DegradeInfos))}
	owning := 0
	for i, level := range levels {
		if level.Owner {
			owning = i
		}
	}
	for i, level := range levels {
		var part Part
		if i == owning {
			part = s.gfxObj(id.GfxObj(s.Next(GfxObjs)), level.Mesh, info.ID, level.Portals)
			owner = part
		} else {
			part = s.Part(level.Mesh)
		}
		info.Levels = append(info.Levels, record.DegradeLevel{
			GfxObj: part.ID, Facing: uint32(max(Fixed, level.Facing)), Min: level.Reach / 4, Ideal: level.Reach / 2, Max: level.Reach,
		})
	}
	info.Levels = append(info.Levels, beyond)
	s.Put(&info)
	return owner
}

// blankID is the retail id of the Blank part, which servers name in appearances.
const blankID id.GfxObj = 0x010001EC

// Blank returns the part that is never drawn. As in retail files it has a mesh of
// a glaring colour, and only its detail levels hide it: the first reaches no distance.
func (s *Stock) Blank() Part {
	if s.blank.ID == 0 {
		m := &shape.Mesh{}
		m.Post(s.Color(art.RGB(0x00FF00), Finish{Glow: 1}), geom.Vec3{}, 0.2, 0.2, 0.2)
		info := record.DegradeInfo{ID: id.DegradeInfo(s.Next(DegradeInfos)), Levels: []record.DegradeLevel{{GfxObj: blankID, Facing: uint32(Fixed)}, beyond}}
		s.Put(&info)
		s.blank = s.gfxObj(blankID, m, info.ID, nil)
	}
	return s.blank
}
