package appearance

import (
	"bytes"
	"fmt"
	"slices"

	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/internal/audit"
	"acdream/content/record"
	"acdream/content/texture"
)

// Look is a Setup, dressed. It is never changed once it is made.
type Look struct {
	Parts    []Part   // one for each of the Setup's
	Textures []Dyed   // every texture that a Swap leads to, each once
	Problems []string // what made no sense and was left out
	Hash     uint64   // stands for the Look in a journal
}

// Part is a GfxObj mesh from the pak, and the textures to draw it with instead of its own.
type Part struct {
	Mesh  asset.Key
	Swaps []Swap // for the mesh and all its detail levels
}

// Swap puts the texture To wherever a mesh names From.
type Swap struct{ From, To asset.Key }

// Dyed is a texture that is made during play. Its key is of the kind
// asset.DyedTexture and follows from its pixels alone, so all who wear the same
// dye share it, whatever else they wear. A texture that is only replaced is made
// in the same way, since the pak holds just those that some Surface uses.
type Dyed struct {
	Key   asset.Key
	Image *texture.Image
}

// Compose applies a Desc to a Setup. Only an unreadable Setup is an error: as in
// the game, a change that cannot be made does not stop the others.
func Compose(dats record.Source, which id.Setup, desc Desc) (*Look, error) {
	c := composer{
		Look: &Look{}, src: &audit.Source{Source: dats},
		images: map[id.SurfaceTexture]*record.RenderSurface{}, made: map[recipe]asset.Key{},
	}
	c.src.Mix(desc.Hash())
	setup, err := record.ReadSetup(c.src, which)
	if err != nil {
		return nil, err
	}
	inRange := func(part uint8) bool {
		if int(part) >= len(setup.Parts) {
			c.src.Skip("setup %v has no part %d", which, part)
		}
		return int(part) < len(setup.Parts)
	}
	parts := slices.Clone(setup.Parts)
	for _, change := range desc.Parts {
		if !inRange(change.Part) {
			continue
		}
		if _, err := record.ReadGfxObj(c.src, change.GfxObj); c.ok(err) {
			parts[change.Part] = change.GfxObj
		}
	}
	changes := make([][]record.TextureChange, len(parts))
	for _, change := range desc.Textures {
		if inRange(change.Part) {
			changes[change.Part] = append(changes[change.Part], change)
		}
	}
	if len(desc.Ranges) > 0 {
		c.dye = mix(c.src, desc.Palette, desc.Ranges)
	}
	for i, g := range parts {
		part := Part{Mesh: asset.GfxObj(g)}
		if c.dye != nil || len(changes[i]) > 0 {
			part.Swaps = c.swaps(g, changes[i])
		}
		c.Parts = append(c.Parts, part)
	}
	c.Problems, c.Hash = c.src.Problems, c.src.Hash
	return c.Look, nil
}

type composer struct {
	*Look
	src    *audit.Source
	dye    *dye
	images map[id.SurfaceTexture]*record.RenderSurface // nil for one that cannot be read
	made   map[recipe]asset.Key                        // zero where the baked texture will do
}

// recipe is all that decides a texture, given the composer's dye.
type recipe struct {
	plain          asset.Key
	dyed, replaced bool
}

func (c *composer) ok(err error) bool {
	if err != nil {
		c.src.Skip("%v", err)
	}
	return err == nil
}

func (c *composer) image(which id.SurfaceTexture) *record.RenderSurface {
	image, seen := c.images[which]
	if !seen {
		var err error
		image, err = texture.FirstImage(c.src, which)
		c.images[which] = image
		c.ok(err)
	}
	return image
}

// surfaces returns the textured surfaces that a part may be drawn with, and how
// many of them belong to its nearest detail level.
func (c *composer) surfaces(which id.GfxObj) (surfaces []*record.Surface, nearest int) {
	levels := []id.GfxObj{which}
	g, err := record.ReadGfxObj(c.src, which)
	if !c.ok(err) {
		return nil, 0
	}
	if g.Degrade != 0 {
		if info, err := record.ReadDegradeInfo(c.src, g.Degrade); c.ok(err) && len(info.Levels) > 0 {
			levels = nil
			for _, level := range info.Levels {
				levels = append(levels, level.GfxObj)
			}
		}
	}
	for i, level := range levels {
		drawn := g
		if level == 0 {
			continue
		} else if level != which {
			drawn, err = record.ReadGfxObj(c.src, level)
			if !c.ok(err) {
				continue
			}
		}
		for _, surface := range drawn.Surfaces {
			if s, err := record.ReadSurface(c.src, surface); c.ok(err) && s.Textured() && c.image(s.Texture) != nil {
				surfaces = append(surfaces, s)
			}
		}
		if i == 0 {
			nearest = len(surfaces)
		}
	}
	return surfaces, nearest
}

// takesDye reports whether a part was painted against the dye's base palette.
// Its first indexed image decides, before any is replaced. A costume with a
// palette of its own would turn to noise in the colours of its wearer's skin.
func (c *composer) takesDye(surfaces []*record.Surface) bool {
	for _, s := range surfaces {
		if _, palette, _ := texture.ImageKey(c.image(s.Texture), s).ImageParts(); palette != 0 {
			return c.dye != nil && palette == c.dye.base
		}
	}
	return false
}

func (c *composer) swaps(which id.GfxObj, changes []record.TextureChange) []Swap {
	surfaces, nearest := c.surfaces(which)
	dyed := c.takesDye(surfaces[:nearest])
	var swaps []Swap
	for _, s := range surfaces {
		image := c.image(s.Texture)
		from := texture.ImageKey(image, s)
		if slices.ContainsFunc(swaps, func(swap Swap) bool { return swap.From == from }) {
			continue
		}
		for _, change := range changes {
			if change.Old == s.Texture && c.image(change.New) != nil {
				image = c.image(change.New)
			}
		}
		plain := texture.ImageKey(image, s)
		r := recipe{plain, dyed && image.Format.Indexed(), plain != from}
		to, done := c.made[r]
		if !done && (r.dyed || r.replaced) {
			var err error
			to, err = c.paint(image, r)
			if err != nil {
				c.src.Skip("image %v: %v", image.ID, err)
			}
			c.made[r] = to
		}
		if to != (asset.Key{}) {
			swaps = append(swaps, Swap{from, to})
		}
	}
	return swaps
}

// paint returns the zero Key if the baked texture already has the right pixels.
func (c *composer) paint(image *record.RenderSurface, r recipe) (asset.Key, error) {
	var made *texture.Image
	if r.dyed {
		_, _, clipMap := r.plain.ImageParts()
		pixels, err := texture.Decode(image, c.dye.colorsFor(image.Format), clipMap)
		if err != nil {
			return asset.Key{}, fmt.Errorf("dyed over palette %v: %w", c.dye.base, err)
		}
		if !r.replaced {
			if plain, err := texture.LoadRGBA(c.src, r.plain); c.ok(err) && bytes.Equal(plain.Pix, pixels.Pix) {
				return asset.Key{}, nil
			}
		}
		made = texture.FromRGBA(pixels)
	} else {
		var err error
		made, err = texture.Load(c.src, r.plain)
		if err != nil {
			return asset.Key{}, err
		}
	}
	key := asset.Key{Kind: asset.DyedTexture, ID: made.Hash}
	if !slices.ContainsFunc(c.Textures, func(d Dyed) bool { return d.Key == key }) {
		c.Textures = append(c.Textures, Dyed{key, made})
	}
	return key, nil
}
