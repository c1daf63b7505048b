package draw

import (
	"acdream/content/geom"
	"acdream/content/place"
)

// ShadowSide is the side of the shadow map, in texels.
const ShadowSide = 2048

// The box in which shadows fall lies along the sunlight. In metres:
const (
	shadowWidth = 200
	shadowDepth = 600
	shadowLead  = 60 // from the eye to its centre
)

// Shadow is the box around the view in which the Casters block the sun.
type Shadow struct {
	Strength float32 // 0 where there are no shadows, to 1
	// Axes take a point to the map's two coordinates and its depth, each 0 to 1 in the box.
	Axes [3]geom.Plane
}

// aim places the box. It moves by whole texels, so that shadows do not shimmer.
func (s *Shadow) aim(l *List) {
	sun := l.Sky.Sun
	// A low sun's shadows would be longer than the box.
	s.Strength = max(0, min(1, (sun.Z-0.05)*8, l.Sky.Sunlight[1]*10))
	across := geom.V(sun.Y, -sun.X, 0).Unit()
	if across == (geom.Vec3{}) {
		across = geom.Vec3{X: 1}
	}
	center := l.Eye.Add(l.View.Forward.Scale(shadowLead))
	for i, axis := range [...]geom.Vec3{across.Scale(1.0 / shadowWidth), sun.Cross(across).Scale(1.0 / shadowWidth), sun.Scale(-1.0 / shadowDepth)} {
		s.Axes[i] = geom.Plane{Normal: axis, D: 0.5 + axis.Dot(l.Eye) - geom.Floor(axis.Dot(center)*ShadowSide)/ShadowSide}
	}
}

// Sees reports whether a ball may cast a shadow into the box.
func (s *Shadow) Sees(center geom.Vec3, radius float32) bool {
	reach := 0.5 + radius/shadowWidth
	return geom.Abs(s.Axes[0].Distance(center)-0.5) < reach && geom.Abs(s.Axes[1].Distance(center)-0.5) < reach &&
		geom.Abs(s.Axes[2].Distance(center)-0.5) < reach
}

// addCasters adds the outdoor statics in the box, in view or not.
func (b *Builder) addCasters() {
	how := manner{layer: Casters, opacity: 1}
	for _, block := range b.store.blocks {
		if !block.Sealed && b.list.Shadow.Sees(block.bounds.Center.Add(block.offset), block.bounds.Radius+place.CellSide) {
			for i := range block.outdoors {
				b.addStill(&block.outdoors[i], block, &how)
			}
		}
	}
}
