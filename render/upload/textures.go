package upload

import (
	"errors"
	"fmt"
	"math/bits"

	"acdream/content/asset"
	"acdream/content/texture"
	"acdream/render/draw"
	"acdream/render/scene"
)

// textures keeps each texture's small levels in one slot for as long as it is held. While
// a view needs more, a second slot has all levels from some large one on.
type textures struct {
	out     *packer
	driver  Driver
	shelves shelves
	held    map[asset.Key]*heldTexture
	sharpening
}

type heldTexture struct {
	key          asset.Key
	image        *texture.Image
	small, large slot
	// top is the finest level that is there, finest the finest that can be, and
	// wanted the one that was asked for by the sight numbered seen.
	top, finest, wanted int
	seen                uint64
}

func newTextures(out *packer, driver Driver, limit int) *textures {
	return &textures{
		out: out, driver: driver, held: map[asset.Key]*heldTexture{}, sharpening: sharpening{limit: limit},
		shelves: shelves{out: out, maxLayers: driver.MaxLayers, arrays: map[shelf][]*array{}},
	}
}

func (ts *textures) check(m *texture.Image) error {
	if m.Width < 1 || m.Height < 1 || max(m.Width, m.Height) > ts.driver.MaxSide {
		return fmt.Errorf("it is %d by %d, and this graphics driver takes 1 to %d", m.Width, m.Height, ts.driver.MaxSide)
	}
	if m.Format < texture.RGBA8 || m.Format > texture.DXT5 || len(m.Levels) == 0 {
		return errors.New("it has no pixels of a known format")
	}
	for level, pixels := range m.Levels {
		width, height := m.LevelSize(level)
		toBeRead := pixels == nil && m.Source != nil && level < m.FirstSmall()
		if len(pixels) != m.Format.Size(width, height) && !toBeRead || level >= bits.Len(uint(max(m.Width, m.Height))) {
			return fmt.Errorf("level %d has %d bytes, which is not %d by %d pixels", level, len(pixels), width, height)
		}
	}
	return nil
}

// add lets the chequered texture stand for an image that is nil, or unfit to draw.
func (ts *textures) add(key asset.Key, m *texture.Image) (err error) {
	if m != nil {
		err = ts.check(m)
	}
	t := ts.held[scene.Chequered]
	if m != nil && err == nil {
		t = &heldTexture{key: key, image: m, top: m.FirstSmall()}
		t.small, ts.held[key] = ts.store(ts.shelfOf(t, t.top), m.Format, m.Levels[t.top:]), t
	}
	made := draw.NewTexture(key, t.layered())
	ts.out.change(func(s *draw.Store) { s.Add(made) })
	return err
}

func (ts *textures) free(key asset.Key) {
	if t := ts.held[key]; t != nil {
		ts.shelves.free(t.small)
		ts.shelves.free(t.large)
		delete(ts.held, key)
	}
}

// shelfOf returns where a texture's levels from top on belong.
func (ts *textures) shelfOf(t *heldTexture, top int) shelf {
	m := t.image
	shape := Shape{Format: m.Format, Levels: len(m.Levels) - top, Holes: m.Format == texture.DXT1}
	shape.Width, shape.Height = m.LevelSize(top)
	// Some drivers refuse DXT whose sides are not whole blocks.
	if !ts.driver.DXT || shape.Width%4 != 0 || shape.Height%4 != 0 {
		shape.Format = texture.RGBA8
	}
	return shelf{Shape: shape, dyed: t.key.Kind == asset.DyedTexture, large: top < m.FirstSmall()}
}

// store takes a slot, and fills it with levels of some format.
func (ts *textures) store(on shelf, format texture.Format, levels [][]byte) slot {
	to := ts.shelves.take(on)
	for level, pixels := range levels {
		if format != on.Format {
			stored := texture.Image{Format: format, Width: on.Width, Height: on.Height, Levels: levels}
			pixels = stored.RGBA(level).Pix
		}
		ts.out.copyLevel(to, level, pixels)
	}
	return to
}

// move has the texture drawn from another large slot, or with none from its small one.
func (ts *textures) move(t *heldTexture, large slot, top int) {
	ts.shelves.free(t.large)
	t.large, t.top = large, top
	key, to := t.key, t.layered()
	ts.out.change(func(s *draw.Store) { s.Move(key, to) })
}

func (t *heldTexture) layered() draw.Layered {
	at := t.large
	if at.array == nil {
		at = t.small
	}
	side := min(at.array.Width, at.array.Height)
	if t.top <= t.finest {
		side = draw.Whole
	}
	return draw.Layered{Array: at.array.Handle, Layer: int32(at.layer), Side: int32(side)}
}
