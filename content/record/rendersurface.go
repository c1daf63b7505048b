package record

import (
	"fmt"

	"acdream/content/id"
)

// MaxImageSide limits an image's width and height, in pixels.
const MaxImageSide = 4096

// PixelFormat is Direct3D's number for a layout of pixels, or one of the game's own.
type PixelFormat uint32

// The formats of retail files. Direct3D's name channels from the high bit down, so
// that R8G8B8 has blue in its first byte.
const (
	R8G8B8         PixelFormat = 20
	A8R8G8B8       PixelFormat = 21
	R5G6B5         PixelFormat = 23
	A4R4G4B4       PixelFormat = 26
	A8             PixelFormat = 28
	P8             PixelFormat = 41
	Index16        PixelFormat = 101
	LandscapeRGB   PixelFormat = 243 // red first
	LandscapeAlpha PixelFormat = 244
	JPEG           PixelFormat = 500
	DXT1           PixelFormat = 'D' | 'X'<<8 | 'T'<<16 | '1'<<24
	DXT3           PixelFormat = 'D' | 'X'<<8 | 'T'<<16 | '3'<<24
	DXT5           PixelFormat = 'D' | 'X'<<8 | 'T'<<16 | '5'<<24
)

var pixelFormats = map[PixelFormat]struct {
	name string
	bits int
}{
	R8G8B8:         {"R8G8B8", 24},
	A8R8G8B8:       {"A8R8G8B8", 32},
	R5G6B5:         {"R5G6B5", 16},
	A4R4G4B4:       {"A4R4G4B4", 16},
	A8:             {"A8", 8},
	P8:             {"P8", 8},
	Index16:        {"INDEX16", 16},
	LandscapeRGB:   {"CUSTOM_LSCAPE_R8G8B8", 24},
	LandscapeAlpha: {"CUSTOM_LSCAPE_ALPHA", 8},
	JPEG:           {"CUSTOM_RAW_JPEG", 0},
	DXT1:           {"DXT1", 4},
	DXT3:           {"DXT3", 8},
	DXT5:           {"DXT5", 8},
}

func (f PixelFormat) String() string {
	if known, ok := pixelFormats[f]; ok {
		return known.name
	}
	return fmt.Sprintf("format %d", uint32(f))
}

// Indexed reports whether pixels are indices into a palette.
func (f PixelFormat) Indexed() bool { return f == P8 || f == Index16 }

// Compressed reports whether pixels come in DXT blocks of four by four.
func (f PixelFormat) Compressed() bool { return f == DXT1 || f == DXT3 || f == DXT5 }

// Size returns the bytes that an image takes: 0 for JPEG or an unknown format.
func (f PixelFormat) Size(width, height int) int {
	if f.Compressed() {
		width, height = (width+3)&^3, (height+3)&^3
	}
	return width * height * pixelFormats[f].bits / 8
}

// RenderSurface is an image, top row first, with no mipmaps.
type RenderSurface struct {
	ID            id.RenderSurface
	Category      uint32
	Width, Height int // a JPEG states its own, and may have 0 here
	Format        PixelFormat
	Palette       id.Palette // if Format is Indexed
	Data          []byte
}

// ReadRenderSurface reads and decodes a RenderSurface.
func ReadRenderSurface(src Source, which id.RenderSurface) (*RenderSurface, error) {
	return loadAsset[RenderSurface](src, KindRenderSurface, which.Record())
}

func (r *RenderSurface) key() *uint32 { return (*uint32)(&r.ID) }

func (r *RenderSurface) layout(c *codec) {
	c.echo(r)
	field(c, &r.Category)
	set(c, &r.Width, count[uint32](c, r.Width))
	set(c, &r.Height, count[uint32](c, r.Height))
	field(c, &r.Format)
	size := count[uint32](c, len(r.Data))
	format, known := pixelFormats[r.Format]
	// The game reckons a DXT image's size without rounding up to whole blocks.
	unrounded := r.Width * r.Height * format.bits / 8
	switch {
	case !known:
		c.unsupportedf("no retail image has pixel %v", r.Format)
	case r.Width > MaxImageSide || r.Height > MaxImageSide:
		c.failf("an image of %d×%d is over the limit of %d a side", r.Width, r.Height, MaxImageSide)
	case r.Format != JPEG && size != r.Format.Size(r.Width, r.Height) && size != unrounded:
		c.failf("%d×%d pixels of %v take %d bytes, not %d", r.Width, r.Height, r.Format, r.Format.Size(r.Width, r.Height), size)
	}
	array(c, &r.Data, size)
	if r.Format.Indexed() {
		field(c, &r.Palette)
	}
}
