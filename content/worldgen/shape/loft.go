package shape

import "acdream/content/geom"

// Section is a level ellipse: its height, half its width and depth, and how far forward its middle is.
type Section struct{ Z, Width, Depth, Forward float32 }

// Loft returns a smooth skin over sections, which run upwards. One with no Width closes it.
// The texture goes once round, as with Wrap, and evenly from the top to the bottom.
func Loft(paint Paint, sides int, sections ...Section) *Mesh {
	last := len(sections) - 1
	point := func(ring, side int) geom.Vec3 {
		s, out := sections[max(0, min(ring, last))], Around(float32((side+sides)%sides)/float32(sides)-0.25)
		return geom.V(float32(out.X*s.Width), float32(out.Y*s.Depth)+s.Forward, s.Z)
	}
	corner := func(ring, side int) Corner {
		normal := point(ring, side+1).Sub(point(ring, side-1)).Cross(point(ring+1, side).Sub(point(ring-1, side))).Unit()
		if sections[ring].Width == 0 {
			normal = Up.Scale(float32(2*min(ring, 1) - 1))
		}
		return Corner{
			At: point(ring, side), Normal: normal,
			U: float32(side) / float32(sides), V: (sections[last].Z - sections[ring].Z) / (sections[last].Z - sections[0].Z),
		}
	}
	m := &Mesh{}
	for ring := range last {
		for side := range sides {
			a, b, c, d := corner(ring, side), corner(ring, side+1), corner(ring+1, side+1), corner(ring+1, side)
			if sections[ring].Width != 0 {
				m.Faces = append(m.Faces, Face{Corners: []Corner{a, b, c}, Paint: paint})
			}
			if sections[ring+1].Width != 0 {
				m.Faces = append(m.Faces, Face{Corners: []Corner{a, c, d}, Paint: paint})
			}
		}
	}
	return m
}
