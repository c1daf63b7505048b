// Package stock numbers the generator's assets and writes them to the portal DAT.
package stock

import (
	"context"
	"slices"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/shape"
)

// firstNumber is the low half of the first id that Next gives. Lower ones are
// for the assets whose ids a server has to know.
const firstNumber = 0x1000

// The top bytes of ids.
const (
	GfxObjs         = 0x01
	Setups          = 0x02
	Animations      = 0x03
	Palettes        = 0x04
	SurfaceTextures = 0x05
	RenderSurfaces  = 0x06
	Surfaces        = 0x08
	MotionTables    = 0x09
	Environments    = 0x0D
	PaletteSets     = 0x0F
	DegradeInfos    = 0x11
	Scenes          = 0x12
	Emitters        = 0x32
	Scripts         = 0x33
)

// Stock writes records. It keeps its first error, and writes nothing after it.
type Stock struct {
	ctx      context.Context
	out      *dat.Writer
	err      error
	numbered [256]uint32
	written  [256]int
	colors   map[record.Surface]id.Surface
	blank    Part

	total, polygons, rooms, imageBytes int
}

// New returns a stock that writes to out until ctx is done.
func New(ctx context.Context, out *dat.Writer) *Stock {
	return &Stock{ctx: ctx, out: out, colors: map[record.Surface]id.Surface{}}
}

// Err returns the first error.
func (s *Stock) Err() error { return s.err }

// Next returns an unused id with the given top byte.
func (s *Stock) Next(kind uint8) uint32 {
	for {
		next := uint32(kind)<<24 | (firstNumber + s.numbered[kind])
		s.numbered[kind]++
		if !slices.Contains(record.BrokenSetups[:], id.Setup(next)) {
			return next
		}
	}
}

// Put writes a record.
func (s *Stock) Put(r record.Record) {
	s.PutIn(s.out, r)
	s.written[record.IDOf(r)>>24]++
	s.total++
	switch r := r.(type) {
	case *record.GfxObj:
		s.polygons += len(r.Polygons)
	case *record.Environment:
		s.rooms += len(r.Rooms)
	case *record.RenderSurface:
		s.imageBytes += len(r.Data)
	}
}

// PutIn writes a record to another DAT.
func (s *Stock) PutIn(file *dat.Writer, r record.Record) {
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	if s.err == nil {
		s.err = record.Write(file, r)
	}
}

// Count returns how many records with the given top byte have been put.
func (s *Stock) Count(kind uint8) int { return s.written[kind] }

// Polygons returns how many the GfxObjs so far draw.
func (s *Stock) Polygons() int { return s.polygons }

// Total returns how many records have been put.
func (s *Stock) Total() int { return s.total }

// Rooms returns how many the Environments so far have.
func (s *Stock) Rooms() int { return s.rooms }

// ImageBytes returns the size of the images so far.
func (s *Stock) ImageBytes() int { return s.imageBytes }

// Finish is how a surface blends, and how much light it has of itself.
type Finish struct {
	Blend record.SurfaceFlags
	Glow  float32
	Fade  float32 // of a picture, from 0 for none to 1 for unseen
}

// The usual finishes.
var (
	Matte    = Finish{}
	CutOut   = Finish{Blend: record.SurfaceClipMap}
	Veil     = Finish{Blend: record.SurfaceAlpha}
	Radiance = Finish{Blend: record.SurfaceAlpha | record.SurfaceAdditive, Glow: 1}
)

// Color returns a paint of one colour.
func (s *Stock) Color(color art.Color, finish Finish) shape.Paint {
	surface := record.Surface{
		Flags: record.SurfaceSolid | finish.Blend, Color: record.Color(color.Alpha(1).ARGB()),
		Translucency: 1 - color.A, Luminosity: finish.Glow, Diffuse: 1,
	}
	if s.colors[surface] == 0 {
		s.colors[surface] = s.surface(surface)
	}
	return shape.Paint{Surface: s.colors[surface]}
}

// Invisible returns the paint of a portal's polygon.
func (s *Stock) Invisible() shape.Paint {
	return s.Color(art.Color{}, Finish{Blend: record.SurfaceTranslucent})
}

func (s *Stock) surface(surface record.Surface) id.Surface {
	surface.ID = id.Surface(s.Next(Surfaces))
	s.Put(&surface)
	return surface.ID
}

// Paint returns a paint whose picture covers tile metres.
func (s *Stock) Paint(picture *art.Canvas, tile float32, finish Finish) shape.Paint {
	format := record.A8R8G8B8
	if finish.Blend == 0 {
		format = record.DXT1
	}
	return s.Textured(s.Texture(picture, format), tile, finish)
}

// Textured is Paint for a texture that is already in stock.
func (s *Stock) Textured(texture id.SurfaceTexture, tile float32, finish Finish) shape.Paint {
	surface := record.Surface{Flags: finish.Blend, Texture: texture, Translucency: finish.Fade, Luminosity: finish.Glow, Diffuse: 1}
	if !surface.ClipMap() {
		surface.Flags |= record.SurfaceImage
	}
	return shape.Paint{Surface: s.surface(surface), Tile: tile}
}

// Texture stores a picture in a format that has no palette.
func (s *Stock) Texture(picture *art.Canvas, format record.PixelFormat) id.SurfaceTexture {
	pixels, texture := picture.Image(), id.SurfaceTexture(s.Next(SurfaceTextures))
	s.Image(texture, record.RenderSurface{Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy(), Format: format, Data: Pixels(pixels, format)})
	return texture
}

// Image stores a texture of one resolution under a given id.
func (s *Stock) Image(texture id.SurfaceTexture, image record.RenderSurface) {
	image.ID = id.RenderSurface(s.Next(RenderSurfaces))
	s.Put(&image)
	s.Put(&record.SurfaceTexture{ID: texture, Images: []id.RenderSurface{image.ID}})
}
