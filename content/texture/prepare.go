package texture

import (
	"image"
	"image/draw"

	"github.com/zeebo/xxh3"

	"acdream/content/record"
)

func formatOf(stored record.PixelFormat) Format {
	switch stored {
	case record.DXT1:
		return DXT1
	case record.DXT3:
		return DXT3
	case record.DXT5:
		return DXT5
	}
	return RGBA8
}

// Size returns the bytes that one level of so many pixels takes.
func (f Format) Size(width, height int) int {
	if f == RGBA8 {
		return width * height * 4
	}
	return (width + 3) / 4 * ((height + 3) / 4) * f.blockSize()
}

// Prepare makes an image ready for upload, with mipmaps down to one pixel. DXT stays
// DXT, with its first level untouched; all else becomes RGBA8. The arguments are Decode's.
func Prepare(s *record.RenderSurface, palette []record.Color, clipMap bool) (*Image, error) {
	pixels, err := Decode(s, palette, clipMap)
	if err != nil {
		return nil, err
	}
	if !s.Format.Compressed() {
		return withMipmaps(pixels, RGBA8, nil), nil
	}
	blocks, err := pixelData(s)
	if err != nil {
		return nil, err
	}
	return withMipmaps(pixels, formatOf(s.Format), blocks), nil
}

// FromRGBA is Prepare for pixels that are already at hand. It copies them.
func FromRGBA(m *image.NRGBA) *Image {
	own := image.NewNRGBA(image.Rectangle{Max: m.Rect.Size()})
	// Copied as RGBA, the bytes are not converted, so clear pixels keep their colour.
	draw.Draw((*image.RGBA)(own), own.Rect, (*image.RGBA)(m), m.Rect.Min, draw.Src)
	return withMipmaps(own, RGBA8, nil)
}

// withMipmaps takes the first level as it is, if it is given one.
func withMipmaps(pixels *image.NRGBA, format Format, level []byte) *Image {
	m := &Image{Format: format, Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy()}
	m.Hash = uint64(format)<<48 | uint64(m.Width)<<24 | uint64(m.Height)
	for alpha := profileOf(pixels); ; pixels, level = halve(pixels), nil {
		if format == RGBA8 {
			level = alpha.finish(pixels).Pix
		} else if level == nil {
			level = Compress(alpha.finish(pixels), format)
		}
		m.Levels, m.Hash = append(m.Levels, level), xxh3.HashSeed(level, m.Hash)
		if len(pixels.Pix) <= 4 {
			return m
		}
	}
}

// LevelSize returns the width and height of a level.
func (m *Image) LevelSize(level int) (width, height int) {
	return max(m.Width>>level, 1), max(m.Height>>level, 1)
}

// RGBA returns a level's pixels, for a GPU without DXT or for work on the CPU. For
// RGBA8 they are the Image's own, and must not be changed.
func (m *Image) RGBA(level int) *image.NRGBA {
	width, height := m.LevelSize(level)
	if m.Format == RGBA8 {
		return &image.NRGBA{Pix: m.Levels[level], Stride: width * 4, Rect: image.Rect(0, 0, width, height)}
	}
	return decompress(m.Levels[level], m.Format, width, height)
}
