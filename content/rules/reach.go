package rules

import (
	"acdream/content/geom"
	"acdream/content/place"
)

// Extent is the upright cylinder by which a server measures reach: a Setup's own
// radius and height, in metres. It has nothing to do with what collides.
type Extent struct{ Radius, Height float32 }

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
	switch both := geom.Sqrt(float32(beside*beside) + float32(above*above)); {
	case beside > 0 && above > 0:
		return both
	case beside < 0 && above < 0:
		return -both
	}
	return beside
}
