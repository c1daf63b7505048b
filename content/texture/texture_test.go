package texture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"testing"

	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/record"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func paint(width, height int, at func(x, y int) color.NRGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		m.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	return m
}

// gradient has channels that rise and fall against each other.
func gradient(x, _ int) color.NRGBA {
	return color.NRGBA{uint8(x * 8), uint8(255 - x*6), uint8(x * 3), uint8(255 - x*4)}
}

var dxtFormats = []record.PixelFormat{record.DXT1, record.DXT3, record.DXT5}

func compressed(m *image.NRGBA, format record.PixelFormat) *record.RenderSurface {
	return &record.RenderSurface{Width: m.Rect.Dx(), Height: m.Rect.Dy(), Format: format, Data: Compress(m, formatOf(format))}
}

func TestCompressStaysClose(t *testing.T) {
	want := paint(30, 7, gradient)
	for _, format := range dxtFormats {
		for i, v := range must(Decode(compressed(want, format), nil, false)).Pix {
			d := int(v) - int(want.Pix[i])
			if format == record.DXT1 && i%4 == 3 {
				d = int(v) - 255
			}
			if max(d, -d) > 8 {
				t.Fatalf("%v: byte %d is %d, want %d", format, i, v, want.Pix[i])
			}
		}
	}
}

func TestCutOutsNeitherDarkenNorVanish(t *testing.T) {
	// White bars, one pixel in eight, on clear black.
	fence := paint(64, 64, func(x, _ int) color.NRGBA {
		if x%8 == 3 {
			return color.NRGBA{255, 255, 255, 255}
		}
		return color.NRGBA{}
	})
	images := []*Image{FromRGBA(fence)}
	for _, format := range dxtFormats {
		images = append(images, must(Prepare(compressed(fence, format), nil, true)))
	}
	for _, m := range images {
		cut := uint8(200)
		if m.Format == RGBA8 {
			cut = 100
		}
		for level := range m.Levels {
			pix, passing := m.RGBA(level).Pix, 0
			for i := 0; i < len(pix); i += 4 {
				if pix[i+3] >= cut {
					passing++
				}
				if pix[i+3] > 0 && pix[i] != 255 {
					t.Fatalf("format %d, level %d: a bar has darkened to %d", m.Format, level, pix[i])
				}
			}
			if passing*8 < len(pix)/4 {
				t.Errorf("format %d, level %d: only %d of %d pixels show", m.Format, level, passing, len(pix)/4)
			}
		}
	}
	for _, m := range images {
		if rim := m.RGBA(0).NRGBAAt(4, 0); m.Format != DXT1 && rim != (color.NRGBA{255, 255, 255, 0}) {
			t.Errorf("format %d: the clear pixel beside a bar is %v", m.Format, rim)
		}
	}
	// What is blended and not cut must not thicken with distance.
	veil := must(Prepare(compressed(fence, record.DXT5), nil, false))
	if last := veil.RGBA(len(veil.Levels)-1).NRGBAAt(0, 0); last.A != 32 {
		t.Errorf("from afar a blended fence is %v", last)
	}
}

func TestMipmapsAverage(t *testing.T) {
	for _, alpha := range []uint8{255, 60} {
		m := FromRGBA(paint(4, 2, func(x, y int) color.NRGBA { return color.NRGBA{uint8(x * 40), uint8(y * 200), 255, alpha} }))
		if got := m.RGBA(2).NRGBAAt(0, 0); len(m.Levels) != 3 || got != (color.NRGBA{60, 100, 255, alpha}) {
			t.Errorf("the last of %d levels is %v", len(m.Levels), got)
		}
	}
}

func TestPalettes(t *testing.T) {
	palette := make([]record.Color, 2048)
	for i := range palette {
		palette[i] = 0xFF000000 | record.Color(i)
	}
	s := &record.RenderSurface{ID: 0x06000001, Width: 3, Height: 1, Format: record.Index16, Palette: 0x04000001, Data: []byte{7, 0, 8, 0, 0xFF, 7}}
	if got := must(Decode(s, palette, true)).Pix; !bytes.Equal(got, []byte{0, 0, 0, 0, 0, 0, 8, 255, 0, 7, 255, 255}) {
		t.Errorf("as a clip map: %v", got)
	}
	if got := must(Decode(s, palette[:256], false)).Pix; !bytes.Equal(got, []byte{0, 0, 0, 255, 0, 0, 1, 255, 0, 0, 255, 255}) {
		t.Errorf("with an old palette: %v", got)
	}
	if _, err := Decode(s, palette[:100], false); !errors.Is(err, dat.ErrCorrupt) {
		t.Errorf("with a short palette: %v", err)
	}
	if key := ImageKey(s, &record.Surface{Flags: record.SurfaceClipMap, Palette: 0x04000002}); key != asset.Image(s.ID, s.Palette, true) {
		t.Errorf("the Surface's palette won: %v", key)
	}
}

func smallJPEG(t testing.TB) []byte {
	var data bytes.Buffer
	if err := jpeg.Encode(&data, paint(9, 5, gradient), nil); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestHugeJPEGIsRefused(t *testing.T) {
	data := smallJPEG(t)
	copy(data[bytes.Index(data, []byte{0xFF, 0xC0})+5:], "\xFF\xFF\xFF\xFF")
	if _, err := Decode(&record.RenderSurface{Format: record.JPEG, Data: data}, nil, false); !errors.Is(err, dat.ErrCorrupt) {
		t.Errorf("got %v", err)
	}
}

func FuzzPrepare(f *testing.F) {
	f.Add(uint32(record.JPEG), uint8(0), uint8(0), smallJPEG(f))
	for _, format := range append(dxtFormats, record.P8, record.Index16, record.A8R8G8B8, record.R8G8B8, record.A4R4G4B4, record.A8) {
		f.Add(uint32(format), uint8(5), uint8(3), make([]byte, format.Size(5, 3)))
	}
	palette := make([]record.Color, 300)
	f.Fuzz(func(t *testing.T, format uint32, width, height uint8, data []byte) {
		m, err := Prepare(&record.RenderSurface{Width: int(width), Height: int(height), Format: record.PixelFormat(format), Data: data}, palette, true)
		if err != nil {
			return
		}
		for level, data := range m.Levels {
			if size := m.RGBA(level).Rect.Size(); len(data) != m.Format.Size(size.X, size.Y) {
				t.Fatalf("level %d has %d bytes for %v", level, len(data), size)
			}
		}
	})
}

func BenchmarkPrepare(b *testing.B) {
	source := paint(256, 256, func(x, y int) color.NRGBA { return color.NRGBA{uint8(x * y), uint8(x ^ y), uint8(x), 255} })
	palette := make([]record.Color, 2048)
	for i := range palette {
		palette[i] = 0xFF000000 | record.Color(i*8191)
	}
	indexed := &record.RenderSurface{Width: 256, Height: 256, Format: record.Index16}
	for i := range 256 * 256 {
		indexed.Data = le.AppendUint16(indexed.Data, uint16(i*7%2048))
	}
	for _, s := range []*record.RenderSurface{indexed, compressed(source, record.DXT1), compressed(source, record.DXT5)} {
		b.Run(s.Format.String(), func(b *testing.B) {
			b.SetBytes(int64(len(s.Data)))
			for b.Loop() {
				must(Prepare(s, palette, false))
			}
		})
	}
}
