package extract

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/mesh"
	"acdream/content/record"
	"acdream/content/texture"
)

// unreadable stands in for a Surface that cannot be read.
var unreadable = mesh.Material{Color: [4]uint8{255, 0, 255, 255}, Diffuse: 1}

// Material returns how a Surface is drawn, but for Wrap, which each polygon decides.
func (x *Extractor) Material(which id.Surface) (mesh.Material, error) {
	return x.materials.get(which, func() (mesh.Material, error) {
		s, err := record.ReadSurface(x.dats, which)
		if err != nil {
			return unreadable, err
		}
		m := mesh.Material{Color: [4]uint8{255, 255, 255, 255}, Luminosity: share(s.Luminosity), Diffuse: share(s.Diffuse), Blend: blendOf(s)}
		m.Texture, err = texture.SurfaceKey(x.dats, s)
		if err != nil {
			return unreadable, err
		}
		if !s.Textured() {
			c := s.Color.NRGBA()
			m.Color = [4]uint8{c.R, c.G, c.B, 255}
		}
		if s.Translucent() && m.Blend != mesh.PlainAdditive {
			m.Color[3] = uint8(float32((1-share(s.Translucency))*255) + 0.5)
		}
		return m, nil
	})
}

// blendOf follows the retail client. Translucency turns off a clip map's alpha
// test, and its adding, as on the rain clouds; the alpha flag does not.
func blendOf(s *record.Surface) mesh.Blend {
	adds, alpha := s.Flags&record.SurfaceAdditive != 0, s.Flags&record.SurfaceAlpha != 0
	inverse := !alpha && s.Flags&record.SurfaceInverseAlpha != 0
	switch {
	case s.ClipMap() && s.Translucent():
		return mesh.Translucent
	case adds && (alpha || s.ClipMap()): // weighting by alpha leaves a clip map's holes out
		return mesh.Additive
	case adds && inverse:
		return mesh.InverseAdditive
	case adds:
		return mesh.PlainAdditive
	case s.ClipMap():
		return mesh.CutOut
	case inverse:
		return mesh.InverseTranslucent
	case alpha || s.Translucent():
		return mesh.Translucent
	}
	return mesh.Opaque
}

func share(x float32) float32 {
	if !geom.Finite(x) {
		return 0
	}
	return min(max(x, 0), 1)
}
