package texture

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
)

// FirstImage returns the first of a texture's images that exists. The best one is
// often only in the high-res file, which many players lack.
func FirstImage(src record.Source, texture id.SurfaceTexture) (*record.RenderSurface, error) {
	return firstImage(nil, src, texture)
}

func firstImage(scratch *record.Scratch, src record.Source, texture id.SurfaceTexture) (*record.RenderSurface, error) {
	list, err := record.ReadSurfaceTexture(src, texture)
	if err != nil {
		return nil, err
	}
	err = dat.ErrNotFound
	for _, which := range list.Images {
		var s *record.RenderSurface
		s, err = scratch.RenderSurface(src, which)
		if !errors.Is(err, dat.ErrNotFound) {
			return s, err
		}
	}
	return nil, fmt.Errorf("SurfaceTexture %v has no image: %w", texture, err)
}

// SurfaceKey returns the key of a Surface's texture, or the zero Key for a solid colour.
func SurfaceKey(src record.Source, surface *record.Surface) (asset.Key, error) {
	if !surface.Textured() {
		return asset.Key{}, nil
	}
	s, err := FirstImage(src, surface.Texture)
	if err != nil {
		return asset.Key{}, err
	}
	return ImageKey(s, surface), nil
}

// Keyer returns a function that finds the keys of textures that no Surface paints with, such
// as the terrain's. It reads every image into the same memory, so it belongs to one goroutine.
func Keyer(src record.Source) func(id.SurfaceTexture) (asset.Key, error) {
	var scratch record.Scratch
	return func(texture id.SurfaceTexture) (asset.Key, error) {
		s, err := firstImage(&scratch, src, texture)
		if err != nil {
			return asset.Key{}, err
		}
		return ImageKey(s, &record.Surface{Flags: record.SurfaceImage}), nil
	}
}

// ImageKey returns the key of an image as a Surface uses it. As in the game, an
// indexed image's own palette wins over the one that the Surface names.
func ImageKey(s *record.RenderSurface, surface *record.Surface) asset.Key {
	if !s.Format.Indexed() {
		// Translucency turns the alpha test off.
		return asset.Image(s.ID, 0, surface.ClipMap() && !surface.Translucent())
	}
	return asset.Image(s.ID, cmp.Or(s.Palette, surface.Palette), surface.ClipMap())
}

// Load reads and prepares the texture that an asset.Image key names. A key with no
// palette takes the image's own.
func Load(src record.Source, key asset.Key) (*Image, error) { return load(src, key, Prepare) }

// LoadRGBA is Load for the plain pixels, as Decode gives them.
func LoadRGBA(src record.Source, key asset.Key) (*image.NRGBA, error) { return load(src, key, Decode) }

func load[T any](src record.Source, key asset.Key, build func(*record.RenderSurface, []record.Color, bool) (*T, error)) (*T, error) {
	which, paletteID, clipMap := key.ImageParts()
	stored, err := src.ReadAsset(which.Record())
	if err != nil {
		return nil, err
	}
	if record.KindOf(dat.Portal, stored.ID) != record.KindRenderSurface {
		return nil, stored.Fault(fmt.Errorf("%w: it is not a RenderSurface, whose ids begin with 0x06", dat.ErrUnsupported))
	}
	decoded, err := record.Decode(record.KindRenderSurface, stored)
	if err != nil {
		return nil, err
	}
	s, palette := decoded.(*record.RenderSurface), &record.Palette{}
	if s.Format.Indexed() {
		palette, err = record.ReadPalette(src, cmp.Or(paletteID, s.Palette))
		if err != nil {
			return nil, fmt.Errorf("the palette of image %v: %w", which, err)
		}
	}
	built, err := build(s, palette.Colors, clipMap)
	if err != nil {
		return nil, stored.Fault(err)
	}
	return built, nil
}
