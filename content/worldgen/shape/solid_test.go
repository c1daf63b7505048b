package shape

import (
	"slices"
	"testing"

	"acdream/content/geom"
	"acdream/content/record"
	"acdream/content/worldgen/noise"
)

func leafAt(tree record.BSP, p geom.Vec3) *record.BSPNode {
	node := &tree[0]
	for !node.IsLeaf() {
		if node.Plane.Distance(p) > 0 {
			node = &tree[node.Pos]
		} else {
			node = &tree[node.Neg]
		}
	}
	return node
}

// The game finds what is solid, and which polygons to collide with, by the tree alone.
func TestThePhysicsTreeAgreesWithItsSolids(t *testing.T) {
	for seed := range noise.Seed(20) {
		dice, m := seed.Dice(), &Mesh{}
		var frames []geom.Frame
		for range 6 {
			box := &Mesh{}
			box.Block(geom.V(-1, -1, -1), geom.V(1, 1, 1))
			frames = append(frames, geom.Frame{Origin: dice.Direction().Scale(2), Rotation: geom.AxisAngle(dice.Direction(), float32(dice.Below(2)))})
			m.Add(box, frames[len(frames)-1])
		}
		shape, _ := m.Record()

		for range 500 {
			p, depth := dice.Direction().Scale(dice.Range(0, 4)), float32(-9)
			for _, frame := range frames {
				local := frame.Local(p)
				depth = max(depth, 1-max(geom.Abs(local.X), geom.Abs(local.Y), geom.Abs(local.Z)))
			}
			if solid := leafAt(shape.PhysicsBSP, p).Solid; geom.Abs(depth) > 0.01 && solid != (depth > 0) {
				t.Fatalf("seed %d: %v is %v deep, and solid is %v", seed, p, depth, solid)
			}
		}
		for i, polygon := range shape.PhysicsPolygons {
			corner := func(n int) record.Vertex { return shape.Vertices[polygon.Vertices[n]] }
			p := corner(0).Position.Lerp(corner(1).Position, dice.Range(0.2, 0.8)).Lerp(corner(2).Position, dice.Range(0.2, 0.8))
			leaf := leafAt(shape.PhysicsBSP, p.Sub(corner(0).Normal.Scale(0.0002)))
			if !slices.Contains(leaf.Polygons, uint16(i)) || p.Sub(leaf.Sphere.Center).Len() > leaf.Sphere.Radius {
				t.Fatalf("seed %d: the leaf behind polygon %d is %+v", seed, i, leaf)
			}
		}
	}
}

func TestFacesLookOutwards(t *testing.T) {
	box, beam := &Mesh{}, &Mesh{}
	box.Box(Paint{}, geom.V(-1, -2, -3), geom.V(1, 2, 3))
	beam.Beam(Paint{}, geom.V(-1, -2, 1), geom.V(1, 2, -1), 0.2)
	for name, m := range map[string]*Mesh{"box": box, "beam": beam, "ball": Ball(Paint{}, 1, 7)} {
		for _, face := range m.Faces {
			if plane := PlaneOf(face.points()); plane.D >= 0 || plane.Normal.Dot(face.Corners[0].Normal) < 0.5 {
				t.Errorf("the %s has a face %+v", name, face)
			}
		}
	}
}
