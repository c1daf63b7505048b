package physics

import (
	"acdream/content/geom"
	"acdream/content/rules"
)

// Extent returns the shape's at some scale. The nil Shape is a point.
func (s *Shape) Extent(scale float32) rules.Extent {
	if s == nil || !geom.Finite(s.extent.Radius+s.extent.Height) {
		return rules.Extent{}
	}
	if !saneScale(scale) {
		return s.extent
	}
	return rules.Extent{Radius: float32(s.extent.Radius * scale), Height: float32(s.extent.Height * scale)}
}
