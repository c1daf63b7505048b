package stock

import (
	"encoding/binary"
	"image"

	"acdream/content/record"
	"acdream/content/texture"
)

// Pixels returns a picture in any format but JPEG. An indexed format gets each pixel's green as its index.
func Pixels(picture *image.NRGBA, format record.PixelFormat) []byte {
	switch format {
	case record.DXT1:
		return texture.Compress(picture, texture.DXT1)
	case record.DXT3:
		return texture.Compress(picture, texture.DXT3)
	case record.DXT5:
		return texture.Compress(picture, texture.DXT5)
	}
	data := make([]byte, 0, format.Size(picture.Rect.Dx(), picture.Rect.Dy()))
	for p := picture.Pix; len(p) > 0; p = p[4:] {
		r, g, b, a := p[0], p[1], p[2], p[3]
		switch format {
		case record.A8R8G8B8:
			data = append(data, b, g, r, a)
		case record.R8G8B8:
			data = append(data, b, g, r)
		case record.LandscapeRGB:
			data = append(data, r, g, b)
		case record.R5G6B5:
			data = binary.LittleEndian.AppendUint16(data, uint16(r>>3)<<11|uint16(g>>2)<<5|uint16(b>>3))
		case record.A4R4G4B4:
			data = append(data, g&0xF0|b>>4, a&0xF0|r>>4)
		case record.Index16:
			data = append(data, g, 0)
		case record.P8:
			data = append(data, g)
		default:
			data = append(data, a)
		}
	}
	return data
}
