package shape

import (
	"acdream/content/geom"
	"acdream/content/worldgen/noise"
)

// Profile is the outline of a turned form, as pairs of radius and height. The
// outside is on the right as the outline runs, so it usually runs upwards.
type Profile [][2]float32

// Turn returns a smooth form turned about the z axis. Its texture keeps its scale.
func Turn(paint Paint, sides int, profile Profile) *Mesh {
	var widest, length float32
	for i, ring := range profile {
		widest = max(widest, ring[0])
		if i > 0 {
			length += noise.Hypot(ring[0]-profile[i-1][0], ring[1]-profile[i-1][1])
		}
	}
	m := Wrap(paint, sides, profile)
	if paint.Tile == 0 {
		return m
	}
	repeats := max(1, geom.Floor(widest*6.3/paint.Tile+0.5))
	return m.Edit(func(c *Corner) { c.U, c.V = c.U*repeats, (c.V-1)*length/paint.Tile })
}

// Wrap is Turn with the texture wrapped once round, from the back, and once
// from top to bottom. The middle of the picture faces +y.
func Wrap(paint Paint, sides int, profile Profile) *Mesh {
	// Each band has its own outward normal, as (radial, vertical).
	normals := make([]geom.Vec3, len(profile)-1)
	along := make([]float32, len(profile))
	for i := range normals {
		step := geom.V(profile[i+1][1]-profile[i][1], 0, profile[i][0]-profile[i+1][0])
		normals[i], along[i+1] = step.Unit(), along[i]+step.Len()
	}
	corner := func(band, ring, side int) Corner {
		normal := normals[band]
		// A gentle bend is smoothed over, and a sharp one keeps its crease.
		if other := 2*ring - band - 1; other >= 0 && other < len(normals) && normal.Dot(normals[other]) > 0.45 {
			normal = normal.Add(normals[other]).Unit()
		}
		out := Around(float32(side%sides)/float32(sides) - 0.25)
		return Corner{
			At:     out.Scale(profile[ring][0]).Add(Up.Scale(profile[ring][1])),
			Normal: out.Scale(normal.X).Add(Up.Scale(normal.Z)),
			U:      float32(side) / float32(sides), V: 1 - along[ring]/along[len(normals)],
		}
	}
	m := &Mesh{}
	for band := range normals {
		for side := range sides {
			corners := []Corner{corner(band, band, side), corner(band, band, side+1), corner(band, band+1, side+1), corner(band, band+1, side)}
			switch {
			case profile[band][0] == 0:
				corners = corners[1:]
			case profile[band+1][0] == 0:
				corners = corners[:3]
			}
			m.Faces = append(m.Faces, Face{Corners: corners, Paint: paint})
		}
	}
	return m
}

// Round returns the profile of a ball about the origin, in the given number of bands.
func Round(radius float32, bands int) Profile {
	profile := make(Profile, bands+1)
	for i := range profile {
		out := Around(float32(i)/float32(2*bands) - 0.25).Scale(radius)
		profile[i] = [2]float32{out.X, out.Y}
	}
	profile[0][0], profile[bands][0] = 0, 0
	return profile
}

// Ball returns a ball about the origin.
func Ball(paint Paint, radius float32, sides int) *Mesh {
	return Turn(paint, sides, Round(radius, sides/2+1))
}

// Limb adds a round, tapering branch between two points.
func (m *Mesh) Limb(paint Paint, sides int, from, to geom.Vec3, thick, thin float32) {
	along := to.Sub(from)
	frame := geom.At(from)
	if axis := Up.Cross(along); axis.Len() > tolerance {
		frame.Rotation = geom.AxisAngle(axis.Unit(), geom.Atan2(axis.Len(), along.Z))
	}
	m.Add(Turn(paint, sides, Profile{{thick, 0}, {thin, along.Len()}}), frame)
}

// Roughen moves each point towards or away from the origin by up to the
// fraction amount, and returns m. Faces become triangles, so that they stay flat.
func (m *Mesh) Roughen(seed noise.Seed, amount float32) *Mesh {
	m.Edit(func(c *Corner) {
		grid := c.At.Scale(64)
		c.At = c.At.Scale(geom.Lerp(1-amount, 1+amount, seed.Fork(int(grid.Z)).At(int(grid.X), int(grid.Y))))
	})
	var triangles []Face
	for _, face := range m.Faces {
		for i := 2; i < len(face.Corners); i++ {
			triangle := face
			triangle.Corners = []Corner{face.Corners[0], face.Corners[i-1], face.Corners[i]}
			triangles = append(triangles, triangle)
		}
	}
	m.Faces = triangles
	return m
}

// Faceted returns m with flat shading, and with its textures laid on afresh.
func (m *Mesh) Faceted() *Mesh {
	flat := &Mesh{solids: m.solids}
	for _, face := range m.Faces {
		flat.Polygon(face.Paint, face.points()...)
	}
	return flat
}
