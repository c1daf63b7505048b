// Package bulk fills a world's asset files up to the counts and sizes of the
// retail game's. What it makes costs as much to read, bake and draw as real
// assets do, but is not meant to be looked at.
package bulk

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// The retail game's counts and sizes.
const (
	palettes        = 4521
	images          = 20684
	imageBytes      = 606e6
	surfaceTextures = 7221
	surfaces        = 6152
	highResImages   = 2294
	highResBytes    = 130e6
	iconSide        = 32
	sheetSide       = 512
)

// coding is a pixel format, with the share of textures in a thousand that have
// it, and the bits of every 16 bytes that can be random without hiding the picture.
type coding struct {
	format record.PixelFormat
	share  int
	grain  [2]uint64
}

var codings = [...]coding{
	{record.Index16, 540, [2]uint64{0x001F001F001F001F, 0x001F001F001F001F}},
	{record.DXT1, 260, [2]uint64{0x5555555500000000, 0x5555555500000000}},
	{record.A8R8G8B8, 60, [2]uint64{0x000F0F0F000F0F0F, 0x000F0F0F000F0F0F}},
	{record.R8G8B8, 90, [2]uint64{0x0F0F0F0F0F0F0F0F, 0x0F0F0F0F0F0F0F0F}},
	{record.DXT5, 18, [2]uint64{0x2492492492490000, 0x5555555500000000}},
	{record.DXT3, 4, [2]uint64{0x1111111111111111, 0x5555555500000000}},
	{record.P8, 4, [2]uint64{0x1F1F1F1F1F1F1F1F, 0x1F1F1F1F1F1F1F1F}},
	{record.R5G6B5, 4, [2]uint64{0x1863186318631863, 0x1863186318631863}},
	{record.A4R4G4B4, 4, [2]uint64{0x0333033303330333, 0x0333033303330333}},
	{record.A8, 4, [2]uint64{0x1F1F1F1F1F1F1F1F, 0x1F1F1F1F1F1F1F1F}},
	{record.JPEG, 12, [2]uint64{}},
}

// iconCoding indexes codings.
const iconCoding = 2

// Filler makes assets in one stock.
type Filler struct {
	stock *stock.Stock
	dice  *noise.Dice
	tick  func()
	// Each image is a cutting from one of a few painted sheets, with grain of its own.
	pictures []*image.NRGBA
	sheets   [len(codings)][][]byte
	palettes []id.Palette
	// Paints holds the textured surfaces that have been made.
	Paints []shape.Paint
	// Props holds the models that have been made to stand still.
	Props []id.Model
}

// Ticks is how often a Filler reports progress in all.
const Ticks = 2 * ticksPerStage

const ticksPerStage = 20

// New returns a filler that calls tick as it works.
func New(s *stock.Stock, seed noise.Seed, tick func()) *Filler {
	f := &Filler{stock: s, dice: seed.Dice(), tick: tick}
	for i := range 4 {
		dark, light := art.RGB(0x404040|f.dice.Bits()&0x3F3F3F), art.RGB(0x909090|f.dice.Bits()&0x2F2F2F)
		picture := art.Crag(seed.Fork(i), sheetSide, dark, light)
		if i%2 == 0 {
			picture = art.Cobbles(seed.Fork(i), sheetSide, 16, dark, light, dark.Lit(-0.4))
		}
		f.pictures = append(f.pictures, picture.Image())
		for j, c := range codings[:len(codings)-1] {
			f.sheets[j] = append(f.sheets[j], stock.Pixels(f.pictures[i], c.format))
		}
	}
	return f
}

// forEach counts to total, and ticks evenly on the way. It stops early if the stock has failed.
func (f *Filler) forEach(total int, step func(i int)) {
	for i := 0; i < total && f.stock.Err() == nil; i++ {
		step(i)
		if (i+1)*ticksPerStage/total != i*ticksPerStage/total {
			f.tick()
		}
	}
}

// Textures makes up the palettes, images and surfaces. Nothing that has any may be made afterwards.
func (f *Filler) Textures(highRes *dat.Writer) error {
	s := f.stock
	for s.Count(stock.Palettes) < palettes {
		f.palette()
	}
	textures := surfaceTextures - s.Count(stock.SurfaceTextures)
	icons := images - s.Count(stock.RenderSurfaces) - textures
	for range icons {
		icon := f.newImage(iconCoding, iconSide, iconSide)
		s.Put(&icon)
	}

	// Sizes are drawn round what is left for each image, so that the totals come out right.
	portalLeft, highLeft := imageBytes-s.ImageBytes(), int(highResBytes)
	var err error
	f.forEach(textures, func(i int) {
		texture, kind := record.SurfaceTexture{ID: id.SurfaceTexture(s.Next(stock.SurfaceTextures))}, f.coding()
		width, height := f.size(kind, portalLeft/(textures-i))
		if i < highResImages {
			kind = i % 2
			width, height = f.size(kind, highLeft/(highResImages-i))
			high := f.newImage(kind, width, height)
			s.PutIn(highRes, &high)
			texture.Images, highLeft, width, height = []id.RenderSurface{high.ID}, highLeft-len(high.Data), width/2, height/2
		}
		low := f.newImage(kind, width, height)
		if low.Format == record.JPEG && err == nil {
			var file bytes.Buffer
			err = jpeg.Encode(&file, noise.Pick(f.dice, f.pictures...).SubImage(image.Rect(i%256, 0, i%256+256, 256)), nil)
			low.Width, low.Height, low.Data = 0, 0, file.Bytes()
		}
		s.Put(&low)
		texture.Images, portalLeft = append(texture.Images, low.ID), portalLeft-len(low.Data)
		s.Put(&texture)
		if f.dice.Below(textures-i) < surfaces-s.Count(stock.Surfaces) {
			f.Paints = append(f.Paints, s.Textured(texture.ID, 2, stock.Matte))
		}
	})
	return err
}

func (f *Filler) palette() {
	palette := record.Palette{ID: id.Palette(f.stock.Next(stock.Palettes)), Colors: make([]record.Color, 2048)}
	base := art.RGB(0x505050 + f.dice.Bits()&0x7F7F7F)
	for i := range palette.Colors {
		palette.Colors[i] = record.Color(base.Lit(float32(i%256-128)/160).ARGB() ^ f.dice.Bits()&0x070707)
	}
	f.stock.Put(&palette)
	f.palettes = append(f.palettes, palette.ID)
}

func (f *Filler) coding() (kind int) {
	for roll := f.dice.Below(1000); roll >= codings[kind].share; kind++ {
		roll -= codings[kind].share
	}
	return kind
}

// size returns sides that take about mean bytes on average: most less, and a few far more.
func (f *Filler) size(kind, mean int) (width, height int) {
	want := mean * noise.Pick(f.dice, 1, 1, 2, 2, 4, 4, 8, 8, 16, 32) / 8
	for width, height = 16, 16; height < sheetSide && codings[kind].format.Size(width, height)*4 < want*3; {
		if width == height {
			width *= 2
		} else {
			height *= 2
		}
	}
	return width, height
}

// newImage returns a new image. That of a JPEG has no data yet.
func (f *Filler) newImage(kind, width, height int) record.RenderSurface {
	c := codings[kind]
	cut := record.RenderSurface{ID: id.RenderSurface(f.stock.Next(stock.RenderSurfaces)), Width: width, Height: height, Format: c.format}
	if c.format == record.JPEG {
		return cut
	}
	if c.format.Indexed() {
		cut.Palette = noise.Pick(f.dice, f.palettes...)
	}
	// A row of a DXT image is a row of blocks.
	row := 1
	if c.format.Compressed() {
		row = 4
	}
	sheet, stride := noise.Pick(f.dice, f.sheets[kind]...), c.format.Size(sheetSide, row)
	start := f.dice.Below((sheetSide-height)/row+1)*stride + c.format.Size(f.dice.Below((sheetSide-width)/4+1)*4, row)
	cut.Data = make([]byte, 0, c.format.Size(width, height))
	for y := range height / row {
		cut.Data = append(cut.Data, sheet[start+y*stride:][:c.format.Size(width, row)]...)
	}
	random := uint64(f.dice.Bits())<<32 | uint64(cut.ID)
	for at := 0; at+8 <= len(cut.Data); at += 8 {
		random ^= random << 13
		random ^= random >> 7
		random ^= random << 17
		binary.LittleEndian.PutUint64(cut.Data[at:], binary.LittleEndian.Uint64(cut.Data[at:])^random&c.grain[at/8%2])
	}
	return cut
}
