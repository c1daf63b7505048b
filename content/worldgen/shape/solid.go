package shape

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/record"
)

// tolerance is how near two things are, in metres, when they touch.
const tolerance = 0.001

// solid is a convex piece of matter.
type solid struct {
	faces [][]geom.Vec3
	// exposed counts the leading faces that can be touched. The rest only close the solid.
	exposed int
}

func (s solid) moved(frame geom.Frame) solid {
	faces := make([][]geom.Vec3, len(s.faces))
	for i, face := range s.faces {
		for _, p := range face {
			faces[i] = append(faces[i], frame.Apply(p))
		}
	}
	return solid{faces, s.exposed}
}

// Solid makes the space of a Prism solid, and draws nothing.
func (m *Mesh) Solid(along geom.Vec3, base ...geom.Vec3) {
	faces := prism(along, base)
	m.solids = append(m.solids, solid{faces, len(faces)})
}

// Block makes the space of a Box solid, and draws nothing.
func (m *Mesh) Block(low, high geom.Vec3) {
	along, base := footprint(low, high)
	m.Solid(along, base...)
}

// Barrier makes a face solid from its front, with a little matter behind it.
func (m *Mesh) Barrier(points ...geom.Vec3) {
	base := slices.Clone(points)
	slices.Reverse(base)
	m.solids = append(m.solids, solid{prism(PlaneOf(points).Normal.Scale(-0.09), base), 1})
}

// shard is what is left of a solid's face within a region of the tree.
type shard struct {
	points  []geom.Vec3
	plane   geom.Plane
	polygon int  // index of the physics polygon, or -1
	used    bool // its plane already bounds the region
}

// piece is what is left of a solid within a region.
type piece []shard

// physicsTree divides space until each region is empty or inside a solid. As in
// retail files, only leaves list polygons, and every inner node has two children.
type physicsTree struct {
	nodes  record.BSP
	leaves int32
}

func (t *physicsTree) grow(pieces []piece) int32 {
	var points []geom.Vec3
	var polygons []uint16
	filled := false
	for _, p := range pieces {
		filled = filled || !slices.ContainsFunc(p, func(s shard) bool { return !s.used })
		for _, s := range p {
			points = append(points, s.points...)
			if s.polygon >= 0 {
				polygons = append(polygons, uint16(s.polygon))
			}
		}
	}
	at := int32(len(t.nodes))
	t.nodes = append(t.nodes, record.BSPNode{Sphere: enclose(points)})
	if filled || len(pieces) == 0 {
		leaf := &t.nodes[at]
		leaf.Tag, leaf.Leaf, leaf.Solid, leaf.Polygons = record.TagLeaf, t.leaves, filled, polygons
		t.leaves++
		return at
	}
	plane := splitter(pieces)
	var front, back []piece
	for _, p := range pieces {
		ahead, behind := p.split(plane)
		if len(ahead) > 0 {
			front = append(front, ahead)
		}
		if len(behind) > 0 {
			back = append(back, behind)
		}
	}
	pos := t.grow(front)
	neg := t.grow(back)
	t.nodes[at].Plane, t.nodes[at].Pos, t.nodes[at].Neg = plane, pos, neg
	return at
}

// splitter returns the plane that cuts fewest pieces and shares them most evenly.
func splitter(pieces []piece) (best geom.Plane) {
	var tried []geom.Plane
	lowest := 1 << 30
	for _, p := range pieces {
		for _, s := range p {
			if s.used || slices.Contains(tried, s.plane) {
				continue
			}
			tried = append(tried, s.plane)
			var balance, cuts int
			for _, other := range pieces {
				switch ahead, behind := other.sides(s.plane); {
				case ahead && behind:
					cuts++
				case ahead:
					balance++
				default:
					balance--
				}
			}
			if cost := 4*cuts + max(balance, -balance); cost < lowest {
				best, lowest = s.plane, cost
			}
		}
	}
	return best
}

func (p piece) sides(plane geom.Plane) (ahead, behind bool) {
	for _, s := range p {
		for _, point := range s.points {
			d := plane.Distance(point)
			ahead, behind = ahead || d > tolerance, behind || d < -tolerance
		}
	}
	return ahead, behind
}

func (p piece) split(plane geom.Plane) (front, back piece) {
	for _, s := range p {
		switch ahead, behind := (piece{s}).sides(plane); {
		case ahead && behind:
			rest := s
			s.points = clip(s.points, plane)
			rest.points = clip(rest.points, geom.Plane{Normal: plane.Normal.Neg(), D: -plane.D})
			front, back = append(front, s), append(back, rest)
		case ahead:
			front = append(front, s)
		case behind:
			back = append(back, s)
		default:
			// A face in the plane goes to the side that its matter is on.
			s.used = true
			if s.plane.Normal.Dot(plane.Normal) > 0 {
				back = append(back, s)
			} else {
				front = append(front, s)
			}
		}
	}
	return front, back
}

// clip returns the part of a polygon in front of a plane.
func clip(points []geom.Vec3, plane geom.Plane) (kept []geom.Vec3) {
	for i, p := range points {
		next := points[(i+1)%len(points)]
		here, there := plane.Distance(p), plane.Distance(next)
		if here >= -tolerance {
			kept = append(kept, p)
		}
		if min(here, there) < -tolerance && max(here, there) > tolerance {
			kept = append(kept, p.Lerp(next, here/(here-there)))
		}
	}
	return kept
}
