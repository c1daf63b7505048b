package draw

import (
	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/mesh"
	"acdream/render/camera"
)

// This file works out which levels of its textures a list samples. It errs towards the finer.

// LevelBias is added to the level that a sampler chooses without anisotropic
// filtering, since plain mipmaps blur whatever is seen at a slant.
const LevelBias = -0.6

// MaxAnisotropy is the most that the wants allow for.
const MaxAnisotropy = 16

// Want says that a list samples a texture's levels up to the first whose shorter edge is at least Side.
type Want struct {
	Key  asset.Key
	Side float32
}

// grain is the metres that one repeat of a texture covers, as a sampler without and
// with anisotropic filtering reckons it, on the triangle of a batch where they are most.
type grain struct{ plain, anisotropic float32 }

func grainOf(m *mesh.Mesh, b *mesh.Batch) grain {
	if b.Material.Texture == (asset.Key{}) {
		return grain{}
	}
	// The least squares, among the triangles, of the repeats to a metre.
	const none = 1e12
	plain, anisotropic := float32(none), float32(none)
	for corners := m.Indices[b.First:][:b.Count]; len(corners) >= 3; corners = corners[3:] {
		if least, most, seen := repeats(&m.Vertices[corners[0]], &m.Vertices[corners[1]], &m.Vertices[corners[2]]); seen {
			plain, anisotropic = min(plain, most), min(anisotropic, max(least, most/(MaxAnisotropy*MaxAnisotropy)))
		}
	}
	// The screen's axes may lie at 45° to the way in which a texture repeats most.
	const biased, askew = 1.516, 1.415 // 2 to the power of -LevelBias; the root of 2
	return grain{biased * askew / geom.Sqrt(plain+1/none), askew / geom.Sqrt(anisotropic+1/none)}
}

// repeats returns the squares of a texture's repeats to a metre of a triangle, in the
// directions in which they are least and most. A triangle with no area is never seen.
func repeats(a, b, c *mesh.Vertex) (least, most float32, seen bool) {
	e, f := b.Position.Sub(a.Position), c.Position.Sub(a.Position)
	s, t := geom.V(b.U-a.U, b.V-a.V, 0), geom.V(c.U-a.U, c.V-a.V, 0)
	normal, turn := e.Cross(f), s.Cross(t).Z
	area := normal.Dot(normal)
	mean := (f.Dot(f)*s.Dot(s) - 2*e.Dot(f)*s.Dot(t) + e.Dot(e)*t.Dot(t)) / (2 * area)
	spread := geom.Sqrt(max(0, mean*mean-turn*turn/area))
	return max(0, mean-spread), mean + spread, area > 0 && geom.Finite(mean+spread) && mean >= 0
}

// pixelsOn returns the most pixels that a metre of a model covers. ball is its bounds as it stands.
func (b *Builder) pixelsOn(model *Asset, ball geom.Sphere, layer Layer) float32 {
	scale := ball.Radius / model.bounds.Radius
	if !(scale > 0) {
		return Whole
	}
	if layer == Casters {
		return scale * ShadowSide / shadowWidth
	}
	depth := max(ball.Center.Dot(b.list.View.Forward)-ball.Radius, camera.Near)
	return scale * b.rows / (2 * b.list.View.TanY * depth)
}

// sample returns where a texture lies, and notes that a batch shows it at so many pixels to a metre.
func (b *Builder) sample(texture *Asset, of *batch, pixels float32) Layered {
	metres := of.grain.plain
	if b.Anisotropic {
		metres = of.grain.anisotropic
	}
	return b.want(texture, pixels*metres)
}

func (b *Builder) want(texture *Asset, side float32) Layered {
	l := &b.list
	if texture.seen != b.frame {
		texture.seen, texture.wanted = b.frame, len(l.Wants)
		l.Wants = append(l.Wants, Want{Key: texture.key})
	}
	if !(side < Whole) {
		side = Whole
	}
	l.Wants[texture.wanted].Side = max(l.Wants[texture.wanted].Side, side)
	l.Blurred = l.Blurred || float32(texture.layered.Side) < side
	return texture.layered
}
