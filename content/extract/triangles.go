package extract

import (
	"cmp"
	"fmt"
	"slices"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/mesh"
	"acdream/content/record"
)

// side is one face of a polygon.
type side struct {
	polygon  *record.Polygon
	surface  int16
	uvs      []uint8
	wrap     bool
	back     bool
	material int // index into the mesh's batches
}

func sidesOf(p *record.Polygon) (sides [2]side, n int) {
	sides[0] = side{polygon: p, surface: p.FrontSurface, uvs: p.FrontUVs, wrap: p.Mode&record.WrapFront != 0}
	switch p.Sides {
	case record.TwoSided:
		sides[1] = sides[0]
	case record.TwoSurfaces:
		sides[1] = side{polygon: p, surface: p.BackSurface, uvs: p.BackUVs, wrap: p.Mode&record.WrapBack != 0}
	default:
		return sides, 1
	}
	sides[1].back = true
	return sides, 2
}

// triangles makes a mesh with one batch for each material, opaque ones first.
//
// In a structure, which is a building or a room, the game draws nothing that has
// no texture: that is how doorways are left open. An opening with a texture and
// UVs is drawn, as a pane or a grating.
func (x *Extractor) triangles(shape *record.Shape, surfaces []id.Surface, structure bool, openings []uint16) (m *mesh.Mesh, flaw error) {
	var materials []mesh.Material
	drawn := make([]side, 0, len(shape.Polygons))
	for i := range shape.Polygons {
		p := &shape.Polygons[i]
		if slices.ContainsFunc(p.Vertices, func(v uint16) bool { return !shape.Vertices[v].Position.Finite() }) {
			flaw = fmt.Errorf("a corner of polygon %d is not a number", i)
			continue
		}
		sides, n := sidesOf(p)
		for _, s := range sides[:n] {
			if len(p.Vertices) < 3 || s.surface < 0 || len(s.uvs) == 0 && slices.Contains(openings, uint16(i)) {
				continue
			}
			if int(s.surface) >= len(surfaces) {
				flaw = fmt.Errorf("polygon %d has surface %d of %d", i, s.surface, len(surfaces))
				continue
			}
			material, err := x.Material(surfaces[s.surface])
			solid := material.Texture == asset.Key{}
			if err != nil {
				flaw = err
			} else if material.Color[3] == 0 || structure && solid {
				continue
			}
			if len(s.uvs) == 0 && !solid {
				s.uvs = make([]uint8, len(p.Vertices)) // the game takes each vertex's first
			}
			material.Wrap = s.wrap && !solid
			s.material = slices.Index(materials, material)
			if s.material < 0 {
				s.material, materials = len(materials), append(materials, material)
			}
			drawn = append(drawn, s)
		}
	}
	slices.SortStableFunc(drawn, func(a, b side) int {
		return cmp.Or(cmp.Compare(materials[a.material].Blend, materials[b.material].Blend), cmp.Compare(a.material, b.material))
	})

	b := builder{shape: shape, known: make(map[mesh.Vertex]uint32, len(shape.Vertices))}
	for i, s := range drawn {
		if i == 0 || s.material != drawn[i-1].material {
			b.Batches = append(b.Batches, mesh.Batch{First: uint32(len(b.Indices)), Material: materials[s.material]})
		}
		b.fan(s)
		last := &b.Batches[len(b.Batches)-1]
		last.Count = uint32(len(b.Indices)) - last.First
	}
	return &b.Mesh, flaw
}

type builder struct {
	mesh.Mesh
	shape *record.Shape
	known map[mesh.Vertex]uint32
}

func (b *builder) fan(s side) {
	hub, previous := b.corner(s, 0), b.corner(s, 1)
	for i := 2; i < len(s.polygon.Vertices); i++ {
		next := b.corner(s, i)
		if s.back {
			b.Indices = append(b.Indices, hub, next, previous)
		} else {
			b.Indices = append(b.Indices, hub, previous, next)
		}
		previous = next
	}
}

// corner returns the index of a side's i'th vertex, adding it if it is new.
func (b *builder) corner(s side, i int) uint32 {
	at := func(i int) *record.Vertex { return &b.shape.Vertices[s.polygon.Vertices[i]] }
	v := mesh.Vertex{Position: at(i).Position, Normal: at(i).Normal}
	if v.Normal == (geom.Vec3{}) || !v.Normal.Finite() {
		v.Normal = at(1).Position.Sub(at(0).Position).Cross(at(2).Position.Sub(at(0).Position)).Unit()
	}
	if s.back {
		v.Normal = v.Normal.Neg()
	}
	if len(s.uvs) > 0 {
		if uv := at(i).UV(s.uvs[i]); geom.Finite(uv.U) && geom.Finite(uv.V) {
			v.U, v.V = uv.U, uv.V
		}
	}
	index, ok := b.known[v]
	if !ok {
		index = uint32(len(b.Vertices))
		b.known[v], b.Vertices = index, append(b.Vertices, v)
	}
	return index
}
