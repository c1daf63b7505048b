package shape

import (
	"math"
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
)

// vertexSet shares vertices between polygons, as retail meshes do.
type vertexSet struct {
	list  []record.Vertex
	index map[[2]geom.Vec3]uint16
}

func (s *vertexSet) add(at, normal geom.Vec3) uint16 {
	key := [2]geom.Vec3{at, normal}
	i, ok := s.index[key]
	if !ok || len(s.list[i].UVs) == math.MaxUint8 {
		i = uint16(len(s.list))
		s.index[key] = i
		s.list = append(s.list, record.Vertex{Position: at, Normal: normal})
	}
	return i
}

// slot returns where item is in a list, adding it if need be.
func slot[T comparable](list *[]T, item T) int {
	if i := slices.Index(*list, item); i >= 0 {
		return i
	}
	*list = append(*list, item)
	return len(*list) - 1
}

// Record returns the mesh as a GfxObj or a room holds it, and the surfaces that
// its polygons index. Polygons keep the order of the faces. Portals lists the
// faces that are openings, in the order of the owner's portals.
func (m *Mesh) Record(portals ...uint16) (out record.Shape, surfaces []id.Surface) {
	vertices := vertexSet{index: map[[2]geom.Vec3]uint16{}}
	for _, face := range m.Faces {
		polygon := record.Polygon{FrontSurface: int16(slot(&surfaces, face.Paint.Surface)), BackSurface: -1}
		for _, c := range face.Corners {
			i := vertices.add(c.At, c.Normal)
			polygon.Vertices = append(polygon.Vertices, i)
			if face.Paint.Tile != 0 {
				polygon.FrontUVs = append(polygon.FrontUVs, uint8(slot(&vertices.list[i].UVs, record.UV{U: c.U, V: c.V})))
			}
		}
		if face.Paint.Tile != 0 && !face.Clamped {
			polygon.Mode = record.WrapFront
		}
		if face.Back == face.Paint {
			polygon.Sides = record.TwoSided
		} else if face.Back.Surface != 0 {
			polygon.Sides, polygon.BackSurface, polygon.BackUVs = record.TwoSurfaces, int16(slot(&surfaces, face.Back.Surface)), polygon.FrontUVs
		}
		out.Polygons = append(out.Polygons, polygon)
	}
	out.DrawingBSP = m.drawingTree(portals)

	pieces := make([]piece, len(m.solids))
	for i, s := range m.solids {
		for j, face := range s.faces {
			whole := shard{points: face, plane: PlaneOf(face), polygon: -1}
			if j < s.exposed {
				polygon := record.Polygon{BackSurface: -1}
				for _, p := range face {
					polygon.Vertices = append(polygon.Vertices, vertices.add(p, whole.plane.Normal))
				}
				whole.polygon, out.PhysicsPolygons = len(out.PhysicsPolygons), append(out.PhysicsPolygons, polygon)
			}
			pieces[i] = append(pieces[i], whole)
		}
	}
	if len(pieces) > 0 {
		var tree physicsTree
		tree.grow(pieces)
		out.PhysicsBSP = tree.nodes
	}
	out.Vertices = vertices.list
	return out, surfaces
}

// drawingTree has a node for each portal, and then one with all other polygons.
// It does not order them, which only a renderer with no depth buffer needs.
func (m *Mesh) drawingTree(portals []uint16) (tree record.BSP) {
	bounds := m.Bounds()
	for i, polygon := range portals {
		at := int32(len(tree))
		tree = append(tree, record.BSPNode{
			Tag: record.TagPortal, Neg: at + 1, Pos: at + 2, Plane: PlaneOf(m.Faces[polygon].points()), Sphere: bounds,
			Portals: []record.BSPPortal{{Polygon: int16(polygon), Portal: int16(i)}},
		}, record.BSPNode{Tag: record.TagLeaf, Leaf: int32(i)})
	}
	rest := record.BSPNode{Sphere: bounds}
	for i := range m.Faces {
		if !slices.Contains(portals, uint16(i)) {
			rest.Polygons = append(rest.Polygons, uint16(i))
		}
	}
	return append(tree, rest)
}
