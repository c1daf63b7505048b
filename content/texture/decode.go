package texture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"

	"acdream/content/dat"
	"acdream/content/record"
)

// clipIndices is the number of palette indices, from 0, that are holes in a clip
// map: the eight shades of what was once colour 0.
const clipIndices = 8

var le = binary.LittleEndian

// Decode returns an image's pixels. The palette and the clip-map rule apply to the
// indexed formats alone. The two alpha formats come out as opaque greys.
func Decode(s *record.RenderSurface, palette []record.Color, clipMap bool) (*image.NRGBA, error) {
	if s.Format == record.JPEG {
		return decodeJPEG(s.Data)
	}
	data, err := pixelData(s)
	if err != nil {
		return nil, err
	}
	if s.Format.Compressed() {
		return decompress(data, formatOf(s.Format), s.Width, s.Height), nil
	}
	m := image.NewNRGBA(image.Rect(0, 0, s.Width, s.Height))
	if s.Format.Indexed() {
		if err := lookUp(m.Pix, data, s.Format, palette, clipMap); err != nil {
			return nil, err
		}
		return m, nil
	}
	convert(m.Pix, data, s.Format)
	return m, nil
}

// pixelData checks a record that need not have come from the decoder.
func pixelData(s *record.RenderSurface) ([]byte, error) {
	if err := checkSize(s.Width, s.Height); err != nil {
		return nil, err
	}
	switch want := s.Format.Size(s.Width, s.Height); {
	case want == 0:
		return nil, fmt.Errorf("%w: pixel %v", dat.ErrUnsupported, s.Format)
	case len(s.Data) == want:
		return s.Data, nil
	case len(s.Data) < want && s.Format.Compressed() && (s.Width|s.Height)%4 != 0:
		// The game does not round a size up to whole blocks.
		return append(bytes.Clone(s.Data), make([]byte, want-len(s.Data))...), nil
	default:
		return nil, dat.Corruptf("%d×%d pixels of %v take %d bytes, not %d", s.Width, s.Height, s.Format, want, len(s.Data))
	}
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > record.MaxImageSide {
		return dat.Corruptf("an image of %d×%d is empty, or over the limit of %d a side", width, height, record.MaxImageSide)
	}
	return nil
}

// pack makes the word whose bytes in memory are R, G, B, A.
func pack(r, g, b, a uint32) uint32 { return r | g<<8 | b<<16 | a<<24 }

func fromARGB(c uint32) uint32 { return c&0xFF00FF00 | c>>16&0xFF | c&0xFF<<16 }

// from565 repeats each channel's high bits in its low ones, so that white is white.
func from565(c uint16) (r, g, b uint32) {
	r, g, b = uint32(c>>11), uint32(c>>5&63), uint32(c&31)
	return r<<3 | r>>2, g<<2 | g>>4, b<<3 | b>>2
}

func convert(out, in []byte, format record.PixelFormat) {
	switch format {
	case record.A8R8G8B8:
		for ; len(in) >= 4; in, out = in[4:], out[4:] {
			le.PutUint32(out, fromARGB(le.Uint32(in)))
		}
	case record.R8G8B8:
		for ; len(in) >= 3; in, out = in[3:], out[4:] {
			le.PutUint32(out, pack(uint32(in[2]), uint32(in[1]), uint32(in[0]), 255))
		}
	case record.LandscapeRGB:
		for ; len(in) >= 3; in, out = in[3:], out[4:] {
			le.PutUint32(out, pack(uint32(in[0]), uint32(in[1]), uint32(in[2]), 255))
		}
	case record.R5G6B5:
		for ; len(in) >= 2; in, out = in[2:], out[4:] {
			r, g, b := from565(le.Uint16(in))
			le.PutUint32(out, pack(r, g, b, 255))
		}
	case record.A4R4G4B4:
		for ; len(in) >= 2; in, out = in[2:], out[4:] {
			c := uint32(le.Uint16(in))
			le.PutUint32(out, pack(c>>8&15, c>>4&15, c&15, c>>12)*17)
		}
	case record.A8, record.LandscapeAlpha:
		for i, v := range in {
			le.PutUint32(out[i*4:], uint32(v)*0x010101|0xFF000000)
		}
	}
}

func lookUp(out, in []byte, format record.PixelFormat, palette []record.Color, clipMap bool) error {
	wide, shades := format == record.Index16, 1
	if wide && len(palette) == 256 {
		shades = 8 // the game stretches an old palette to 2,048 colours
	}
	table := make([]uint32, min(len(palette)*shades, 1<<16))
	for i := range table {
		if !clipMap || i >= clipIndices {
			table[i] = fromARGB(uint32(palette[i/shades]))
		}
	}
	for i := range len(out) / 4 {
		index := int(in[i])
		if wide {
			index = int(le.Uint16(in[2*i:]))
		}
		if index >= len(table) {
			return dat.Corruptf("pixel %d has colour %d of a palette of %d", i, index, len(palette))
		}
		le.PutUint32(out[4*i:], table[index])
	}
	return nil
}

func decodeJPEG(data []byte) (*image.NRGBA, error) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, dat.Corruptf("%v", err)
	}
	if err := checkSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	decoded, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, dat.Corruptf("%v", err)
	}
	// The image is opaque, so the two layouts agree, and draw is quick only into RGBA.
	m := image.NewRGBA(decoded.Bounds())
	draw.Draw(m, m.Rect, decoded, m.Rect.Min, draw.Src)
	return (*image.NRGBA)(m), nil
}
