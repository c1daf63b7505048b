// Package creature makes what lives in the built-in world: people, their
// clothes, what they carry, animals and monsters, and the look of their magic.
package creature

import (
	"encoding/binary"

	"acdream/content/appearance"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/stock"
)

// ramp is a run of the palette that holds the shades of one material, darkest first.
type ramp uint8

// Ramp 0 is left alone, as the game makes its first colours clear on some surfaces.
// Skin, hair and eyes lie where a server dyes them.
const (
	skin, hair, iris ramp = 1, 6, 8

	coat ramp = iota + 9
	trousers
	leather
	trim
	ink // from black to white
	ramps

	shades = 32
)

// Dye is a palette that has one colour in every ramp.
type Dye uint8

// The dyes. Undyed leaves a ramp as it is.
const (
	Undyed Dye = iota
	Pale
	Tan
	Umber
	Black
	Grey
	Flaxen
	Copper
	Red
	Blue
	Green
	Purple
	Ochre
	White
)

var (
	dyes = [...]uint32{
		Pale: 0xF4CCAC, Tan: 0xCC9468, Umber: 0x84583C, Black: 0x38343C, Grey: 0xB0B4BC, Flaxen: 0xE0BC6C, Copper: 0xB85828,
		Red: 0xB83430, Blue: 0x3860A8, Green: 0x4C8444, Purple: 0x70489C, Ochre: 0xD8A038, White: 0xF0ECE0,
	}
	natural = [ramps]uint32{skin: 0xE8B890, hair: 0x6C4428, iris: 0x30241C, coat: 0x2F7C94, trousers: 0x6C5C48, leather: 0x5C3C24, trim: 0xE8D8A8}
)

func (d Dye) palette() id.Palette { return 0x0400007E + id.Palette(d) }

func putPalettes(s *stock.Stock) {
	for dye := range Dye(len(dyes)) {
		putPalette(s, dye.palette(), dye, 0)
	}
	putShades(s)
}

func putPalette(s *stock.Stock, which id.Palette, dye Dye, light float32) {
	colors := make([]record.Color, 2048)
	for i := range colors {
		shade, color := float32(i%shades)/(shades-1), art.RGB(dyes[dye])
		if dye == Undyed {
			color = art.RGB(natural[i/shades%int(ramps)])
		}
		color = color.Lit(light).Lit(float32(0.8*shade) - 0.6)
		if i/shades == int(ink) {
			color = art.RGB(0x181420).Mix(art.RGB(0xFFFFFF), shade)
		}
		colors[i] = record.Color(color.ARGB())
	}
	s.Put(&record.Palette{ID: which, Colors: colors})
}

// Head is a choice of hair or hat.
type Head uint8

// The heads.
const (
	Cropped Head = iota
	LongHaired
	Bearded
	StrawHat
	PointedHat
	Helmet
	Hooded
	Crowned
	heads
)

// Top is a choice of picture on the chest.
type Top uint8

// The tops.
const (
	Laced Top = iota
	Striped
	Aproned
	Mailed
	tops
)

// The meshes and textures that a Look can name.
const (
	firstHead                    id.GfxObj         = 0x01000100
	robeHips, robeThigh, robeHem id.GfxObj         = 0x01000110, 0x01000111, 0x01000112
	firstTop                     id.SurfaceTexture = 0x05000100
)

// Look is how someone differs from the plain [Human].
type Look struct {
	Head                       Head
	Top                        Top
	Robed                      bool
	Skin, Hair, Coat, Trousers Dye
}

// Desc returns the look as a server sends it.
func (l Look) Desc() (desc appearance.Desc) {
	for r, dye := range [...]Dye{skin: l.Skin, hair: l.Hair, coat: l.Coat, trousers: l.Trousers} {
		if dye != Undyed {
			desc.Palette = Undyed.palette()
			desc.Ranges = append(desc.Ranges, record.PaletteRange{Palette: dye.palette(), Offset: uint8(r * shades / 8), Length: shades / 8})
		}
	}
	if l.Top != Laced {
		desc.Textures = []record.TextureChange{{Part: chest, Old: firstTop, New: firstTop + id.SurfaceTexture(l.Top)}}
	}
	if l.Head != Cropped {
		desc.Parts = []record.PartChange{{Part: head, GfxObj: firstHead + id.GfxObj(l.Head)}}
	}
	if l.Robed {
		desc.Parts = append(desc.Parts, record.PartChange{Part: hips, GfxObj: robeHips})
		for _, leg := range []uint8{leftLeg, rightLeg} {
			desc.Parts = append(desc.Parts, record.PartChange{Part: leg, GfxObj: robeThigh}, record.PartChange{Part: leg + 1, GfxObj: robeHem})
		}
	}
	return desc
}

// pattern gives the ramp of each point of a texture, and its shade from 0 to 1.
// A ramp has its own colour at the shade 0.75.
type pattern func(u, v float32) (ramp, float32)

func putIndexed(s *stock.Stock, texture id.SurfaceTexture, side int, at pattern) {
	image := record.RenderSurface{Width: side, Height: side, Format: record.Index16, Palette: Undyed.palette()}
	for i := range side * side {
		r, shade := at((float32(i%side)+0.5)/float32(side), (float32(i/side)+0.5)/float32(side))
		image.Data = binary.LittleEndian.AppendUint16(image.Data, uint16(r)*shades+uint16(noise.Clamp(shade)*(shades-1)))
	}
	s.Image(texture, image)
}

const weave noise.Seed = 7

func folds(u, v float32) float32 { return 0.74 + float32(0.12*weave.Tiled(u, v, 16, 2, 2)) }

func plain(r ramp) pattern {
	return func(u, v float32) (ramp, float32) { return r, folds(u, v) }
}

// hemmed is cloth with a band of trim along its lower edge.
func hemmed(u, v float32) (ramp, float32) {
	if v > 0.86 {
		return trim, folds(u, v)
	}
	return coat, folds(u, v)
}

func strands(u, v float32) (ramp, float32) {
	return hair, 0.66 + float32(0.3*weave.Tiled(u, v, 32, 2, 2))
}

// face has one of the faceChoices of eyes, and of mouth. The upper lid cuts the iris, or the eyes would stare.
func face(choice int) pattern {
	open, brow := [...]float32{0.026, 0.02, 0.03}[choice], [...]float32{0.012, 0.018, 0.008}[choice]
	wide, smile := [...]float32{0.056, 0.05, 0.064}[choice], [...]float32{0.01, -0.002, 0.02}[choice]
	return func(u, v float32) (ramp, float32) {
		side := geom.Abs(u - 0.5)
		away := func(du, dv, width, height float32) float32 { return noise.Hypot((side-du)/width, (v-dv)/height) }
		// arch is 1 in the middle of a feature, and 0 at its ends.
		arch := func(du, width float32) float32 { return 1 - float32(((side-du)/width)*((side-du)/width)) }
		eye, lips := arch(0.069, 0.034), arch(0, wide)
		lid, mouth := 0.48-float32(open*eye), 0.768+float32(smile*lips)
		inEye := eye > 0 && v > lid && v < 0.48+float32(0.018*eye)
		switch {
		case v < 0.17+float32(2.6*side*side) || side > 0.21 && v < 0.5 || side > 0.29 && v < 0.8:
			return strands(u, v)
		case eye > -0.15 && v <= lid && v > lid-0.009:
			return ink, 0.08
		case inEye && away(0.066, 0.47, 0.0075, 0.014) < 1:
			return ink, 0
		case inEye && away(0.066, 0.472, 0.016, 0.03) < 1:
			return iris, 0.7
		case inEye:
			return ink, 0.8
		case arch(0.072, 0.046) > 0 && geom.Abs(v-0.408+float32(0.016*arch(0.078, 0.046))) < brow*(0.45+float32(0.55*arch(0.06, 0.06))):
			return hair, 0.45
		case lips > 0 && geom.Abs(v-mouth) < 0.0055:
			return skin, 0.05
		case lips > 0 && v > mouth-float32(0.018*lips) && v < mouth+float32(0.026*lips):
			return skin, 0.48
		}
		socket := float32(0.16 * noise.Step(1, 0.4, away(0.064, 0.462, 0.055, 0.07)))
		cheek := float32(0.05 * noise.Step(1, 0, away(0.1, 0.6, 0.06, 0.09)))
		return skin, 0.74 - socket + cheek
	}
}

func (t Top) pattern(u, v float32) (ramp, float32) {
	side, row := geom.Abs(u-0.5), int(v*16)
	switch {
	case v > 0.84 && side < 0.03:
		return trim, 0.8
	case v > 0.84:
		return leather, 0.7
	case t == Mailed && side > 0.1 && side < 0.4:
		return ink, 0.45 + float32(0.2*float32((int(u*64)+int(v*32))%2))
	case v < 0.1, t == Striped && row%3 == 0, t == Aproned && (v > 0.42 && side < 0.15 || geom.Abs(side-0.11) < 0.015):
		return trim, folds(u, v)
	case t == Laced && side < 0.09*(0.62-v) && row%2 == 0:
		return trim, 0.7
	case t == Laced && side < 0.09*(0.62-v):
		return coat, 0.25
	}
	return coat, folds(u, v)
}
