package texture

import (
	"image"
	"image/draw"

	"github.com/zeebo/xxh3"

	"acdream/content/asset"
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

// The least alpha, of 255, at which the game shows a clip map's pixel.
const (
	indexedCut = 100
	directCut  = 200 // DXT, and every other format without a palette
)

// Cut returns the least alpha, from 0 to 1, at which a clip map's pixel shows.
func Cut(key asset.Key) float32 {
	if _, palette, _ := key.ImageParts(); palette != 0 {
		return indexedCut / 255.0
	}
	return directCut / 255.0
}

// Prepare makes an image ready for upload, with mipmaps down to one pixel. DXT stays
// DXT, and all else becomes RGBA8. The arguments are Decode's.
func Prepare(s *record.RenderSurface, palette []record.Color, clipMap bool) (*Image, error) {
	pixels, err := Decode(s, palette, clipMap)
	if err != nil {
		return nil, err
	}
	cut := 0
	if clipMap && s.Format.Indexed() {
		cut = indexedCut
	} else if clipMap {
		cut = directCut
	}
	if !s.Format.Compressed() {
		return withMipmaps(pixels, cut, RGBA8, nil), nil
	}
	blocks, err := pixelData(s)
	if err != nil {
		return nil, err
	}
	format := formatOf(s.Format)
	if clipMap && format != DXT1 { // a DXT1 hole can only be black, which a renderer allows for
		blocks = withRim(blocks, pixels, format)
	}
	return withMipmaps(pixels, cut, format, blocks), nil
}

// FromRGBA is Prepare for the pixels of an indexed image, whose holes are a clip map's. It copies them.
func FromRGBA(m *image.NRGBA) *Image {
	own := image.NewNRGBA(image.Rectangle{Max: m.Rect.Size()})
	// Copied as RGBA, the bytes are not converted, so clear pixels keep their colour.
	draw.Draw((*image.RGBA)(own), own.Rect, (*image.RGBA)(m), m.Rect.Min, draw.Src)
	return withMipmaps(own, indexedCut, RGBA8, nil)
}

// withMipmaps takes the first level as it is, if it is given one.
func withMipmaps(pixels *image.NRGBA, cut int, format Format, level []byte) *Image {
	m := &Image{Format: format, Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy()}
	m.Hash = uint64(format)<<48 | uint64(m.Width)<<24 | uint64(m.Height)
	for alpha := profileOf(pixels, cut); ; pixels, level = halve(pixels), nil {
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
