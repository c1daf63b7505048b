package record

import "acdream/content/id"

// SurfaceFlags say how a Surface is drawn.
type SurfaceFlags uint32

// The bits of SurfaceFlags.
const (
	SurfaceSolid        SurfaceFlags = 0x1
	SurfaceImage        SurfaceFlags = 0x2
	SurfaceClipMap      SurfaceFlags = 0x4 // an image with holes in it
	SurfaceTranslucent  SurfaceFlags = 0x10
	SurfaceAlpha        SurfaceFlags = 0x100
	SurfaceInverseAlpha SurfaceFlags = 0x200
	SurfaceAdditive     SurfaceFlags = 0x10000
)

// Surface is a material.
type Surface struct {
	ID      id.Surface
	Flags   SurfaceFlags
	Texture id.SurfaceTexture // if Textured
	Palette id.Palette        // if Textured; an indexed image's own palette wins over it
	Color   Color             // if not Textured
	// Each from 0 to 1. A translucency of 1 is invisible.
	Translucency, Luminosity, Diffuse float32
}

// Textured reports whether the surface has an image rather than a colour.
func (s *Surface) Textured() bool { return s.Flags&(SurfaceImage|SurfaceClipMap) != 0 }

// ClipMap reports whether the surface's image has holes.
func (s *Surface) ClipMap() bool { return s.Flags&SurfaceClipMap != 0 }

// Translucent reports whether Translucency applies. Some retail surfaces have a
// value and no flag, and the game goes by either.
func (s *Surface) Translucent() bool {
	return s.Flags&SurfaceTranslucent != 0 || s.Translucency > 0.0002
}

// ReadSurface reads and decodes a Surface.
func ReadSurface(src Source, which id.Surface) (*Surface, error) {
	return loadAsset[Surface](src, KindSurface, which.Record())
}

func (s *Surface) key() *uint32 { return (*uint32)(&s.ID) }

// Alone among records, a Surface does not begin with its id.
func (s *Surface) layout(c *codec) {
	field(c, &s.Flags)
	if s.Textured() {
		field(c, &s.Texture)
		field(c, &s.Palette)
	} else {
		field(c, &s.Color)
	}
	fields(c, &s.Translucency, &s.Luminosity, &s.Diffuse)
}
