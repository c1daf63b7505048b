package physics

import (
	"acdream/content/geom"
	"acdream/content/place"
)

// Extent is the upright cylinder by which a server measures reach: a Setup's own
// radius and height, in metres. It has nothing to do with what collides.
type Extent struct{ Radius, Height float32 }

// Extent returns the shape's at some scale. The nil Shape is a point.
func (s *Shape) Extent(scale float32) Extent {
	if s == nil || !geom.Finite(s.extent.Radius+s.extent.Height) {
		return Extent{}
	}
	if !saneScale(scale) {
		return s.extent
	}
	return Extent{float32(s.extent.Radius * scale), float32(s.extent.Height * scale)}
}

// Placed is an Extent in its place.
type Placed struct {
	place.Position
	Extent
}

// Way returns the way from p's feet to another's.
func (p Placed) Way(to Placed) geom.Vec3 { return to.In(p.Cell.Landblock()).Origin.Sub(p.Origin) }

// Gap returns the game's distance between two things, which is negative where they
// overlap. It starts from the distance between their feet in three dimensions, so
// on a slope one has to come nearer than on the level.
func (p Placed) Gap(to Placed) float32 {
	way := p.Way(to)
	beside, above := way.Len()-(p.Radius+to.Radius), way.Z-p.Height
	if way.Z < 0 {
		above = -way.Z - to.Height
	}
	switch both := geom.Sqrt(square(beside) + square(above)); {
	case beside > 0 && above > 0:
		return both
	case beside < 0 && above < 0:
		return -both
	}
	return beside
}
