package record

import "acdream/content/id"

// SurfaceTexture lists the resolutions of a texture.
type SurfaceTexture struct {
	ID       id.SurfaceTexture
	Category uint32
	// Images has the largest first, which may be only in the high-res file.
	Images []id.RenderSurface
}

// ReadSurfaceTexture reads and decodes a SurfaceTexture.
func ReadSurfaceTexture(src Source, which id.SurfaceTexture) (*SurfaceTexture, error) {
	return loadAsset[SurfaceTexture](src, KindSurfaceTexture, which.Record())
}

func (s *SurfaceTexture) key() *uint32 { return (*uint32)(&s.ID) }

func (s *SurfaceTexture) layout(c *codec) {
	const twoDimensional = 2
	c.echo(s)
	field(c, &s.Category)
	value(c, uint8(twoDimensional))
	counted(c, &s.Images)
}
