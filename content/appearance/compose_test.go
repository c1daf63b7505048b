package appearance

import (
	"encoding/binary"
	"image/color"
	"slices"
	"testing"

	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/internal/testdats"
	"acdream/content/record"
	"acdream/content/texture"
)

// Colour i of a palette has the palette's low byte for red, and i for green and blue.
const (
	body, tan, crimson, costume, old id.Palette = 0x04000001, 0x04000002, 0x04000003, 0x04000004, 0x04000005

	bodySetup id.Setup = 0x02000001
)

// Each of these numbers a GfxObj, its Surface, its SurfaceTexture and its image.
const (
	head = iota + 1
	chest
	plate
	farPlate
	robe
	mask
	brocade
	hide
	antique
)

// The colours that each image has, from the left.
var (
	skin   = []int{8, 9, 191, 192}
	cloth  = []int{3, 320, 335, 336}
	lining = []int{321, 322, 10, 2047}
)

func gfx(n int) id.GfxObj         { return 0x01000000 + id.GfxObj(n) }
func tex(n int) id.SurfaceTexture { return 0x05000000 + id.SurfaceTexture(n) }

func colorOf(p id.Palette, i int) color.NRGBA {
	return color.NRGBA{uint8(p), uint8(i >> 8), uint8(i), 255}
}

func clothingDats(t *testing.T) testdats.Source {
	var all []record.Record
	for p, size := range map[id.Palette]int{body: 2048, tan: 2048, crimson: 2048, costume: 2048, old: 256} {
		palette := &record.Palette{ID: p}
		for i := range size {
			palette.Colors = append(palette.Colors, record.Color(0xFF000000|uint32(uint8(p))<<16|uint32(i)))
		}
		all = append(all, palette)
	}
	indexed := func(palette id.Palette, indices []int) *record.RenderSurface {
		s := &record.RenderSurface{Width: len(indices), Height: 1, Format: record.Index16, Palette: palette}
		for _, i := range indices {
			s.Data = binary.LittleEndian.AppendUint16(s.Data, uint16(i))
		}
		return s
	}
	for n, image := range map[int]*record.RenderSurface{
		head: indexed(body, skin), chest: indexed(body, skin), plate: indexed(body, cloth), farPlate: indexed(body, cloth[:2]),
		robe: indexed(body, cloth), mask: indexed(costume, skin), brocade: indexed(body, lining),
		hide:    {Width: 1, Height: 1, Format: record.A8R8G8B8, Data: []byte{3, 2, 1, 255}},
		antique: {Width: 2, Height: 1, Format: record.P8, Palette: old, Data: []byte{39, 40}},
	} {
		image.ID = 0x06000000 + id.RenderSurface(n)
		surface := &record.Surface{ID: 0x08000000 + id.Surface(n), Flags: record.SurfaceImage, Texture: tex(n)}
		g := &record.GfxObj{ID: gfx(n), Surfaces: []id.Surface{0x080000FF, surface.ID}}
		switch n {
		case robe:
			surface.Flags = record.SurfaceClipMap
		case plate:
			g.Degrade = 0x11000001
		}
		all = append(all, image, surface, g, &record.SurfaceTexture{ID: tex(n), Images: []id.RenderSurface{image.ID}})
	}
	return testdats.Of(t, append(all,
		&record.Surface{ID: 0x080000FF, Flags: record.SurfaceSolid},
		&record.DegradeInfo{ID: 0x11000001, Levels: []record.DegradeLevel{{GfxObj: gfx(plate)}, {GfxObj: gfx(farPlate)}, {}}},
		&record.Setup{ID: bodySetup, Parts: []id.GfxObj{gfx(head), gfx(chest)}})...)
}

var (
	tanned = record.PaletteRange{Palette: tan, Offset: 0, Length: 24}
	dyeRed = record.PaletteRange{Palette: crimson, Offset: 40, Length: 2}
)

func compose(t *testing.T, desc Desc, problems int) *Look {
	t.Helper()
	look, err := Compose(clothingDats(t), bodySetup, desc)
	if err != nil || len(look.Problems) != problems {
		t.Fatal(err, look)
	}
	return look
}

// shows checks the pixels that a part has where its mesh names the n'th texture.
func shows(t *testing.T, look *Look, part, n int, want ...color.NRGBA) asset.Key {
	t.Helper()
	dats := clothingDats(t)
	surface, _ := record.ReadSurface(dats, 0x08000000+id.Surface(n))
	key, _ := texture.SurfaceKey(dats, surface)
	image, err := texture.Load(dats, key)
	if err != nil {
		t.Fatal(err)
	}
	for _, swap := range look.Parts[part].Swaps {
		if swap.From == key {
			key, image = swap.To, look.Textures[slices.IndexFunc(look.Textures, func(d Dyed) bool { return d.Key == swap.To })].Image
		}
	}
	var got []color.NRGBA
	for x := range image.Width {
		c := image.RGBA(0).NRGBAAt(x, 0)
		if c.A == 0 {
			c = color.NRGBA{} // a hole has no colour that shows
		}
		got = append(got, c)
	}
	if !slices.Equal(got, want) {
		t.Errorf("part %d shows %v, want %v", part, got, want)
	}
	return key
}

func TestPlainMonster(t *testing.T) {
	look := compose(t, Desc{}, 0)
	key := shows(t, look, 1, chest, colorOf(body, 8), colorOf(body, 9), colorOf(body, 191), colorOf(body, 192))
	if key.Kind != asset.Texture || len(look.Textures) > 0 || look.Parts[1].Mesh != asset.GfxObj(gfx(chest)) {
		t.Errorf("got %+v", look)
	}
	look = compose(t, Desc{Textures: []record.TextureChange{{Part: 1, Old: tex(chest), New: tex(hide)}}}, 0)
	key = shows(t, look, 1, chest, color.NRGBA{1, 2, 3, 255})
	if key.Kind != asset.DyedTexture || len(look.Parts[0].Swaps) > 0 {
		t.Errorf("got %+v", look)
	}
}

func TestRobedFigure(t *testing.T) {
	desc := Desc{Palette: body, Ranges: []record.PaletteRange{tanned, dyeRed}, Parts: []record.PartChange{{Part: 1, GfxObj: gfx(robe)}}}
	look := compose(t, desc, 0)
	shows(t, look, 0, head, colorOf(tan, 8), colorOf(tan, 9), colorOf(tan, 191), colorOf(body, 192))
	shows(t, look, 1, robe, color.NRGBA{}, colorOf(crimson, 320), colorOf(crimson, 335), colorOf(body, 336))
	if look.Parts[1].Mesh != asset.GfxObj(gfx(robe)) {
		t.Errorf("the chest is %v", look.Parts[1].Mesh)
	}

	desc.Textures = []record.TextureChange{{Part: 1, Old: tex(robe), New: tex(hide)}, {Part: 1, Old: tex(robe), New: tex(brocade)}, {Part: 0, Old: tex(robe), New: tex(hide)}}
	desc.Parts = append(desc.Parts, record.PartChange{Part: 0, GfxObj: gfx(mask)})
	look = compose(t, desc, 0)
	shows(t, look, 0, mask, colorOf(costume, 8), colorOf(costume, 9), colorOf(costume, 191), colorOf(costume, 192))
	shows(t, look, 1, robe, colorOf(crimson, 321), colorOf(crimson, 322), colorOf(tan, 10), colorOf(body, 2047))
}

func TestDyedArmour(t *testing.T) {
	wear := func(ranges ...record.PaletteRange) *Look {
		return compose(t, Desc{Palette: body, Ranges: ranges, Parts: []record.PartChange{{Part: 1, GfxObj: gfx(plate)}}}, 0)
	}
	red := []color.NRGBA{colorOf(body, 3), colorOf(crimson, 320), colorOf(crimson, 335), colorOf(body, 336)}
	look := wear(dyeRed)
	key := shows(t, look, 1, plate, red...)
	shows(t, look, 1, farPlate, red[:2]...)
	if key.Kind != asset.DyedTexture || len(look.Parts[0].Swaps) > 0 {
		t.Errorf("only the armour should leave the pak's textures: %+v", look)
	}

	other := wear(record.PaletteRange{Palette: tan, Offset: 1, Length: 23}, dyeRed)
	if shows(t, other, 1, plate, red...) != key || other.Hash == look.Hash || wear(dyeRed).Hash != look.Hash {
		t.Error("another wearer of the same dye should share the texture, and not the hash")
	}
	allTan := wear(dyeRed, record.PaletteRange{Palette: tan})
	if shows(t, allTan, 1, plate, colorOf(tan, 3), colorOf(tan, 320), colorOf(tan, 335), colorOf(tan, 336)) == key {
		t.Error("two dyes share a key")
	}
}

func TestEqualPixelsAreMadeOnce(t *testing.T) {
	if look := compose(t, Desc{Palette: body, Ranges: []record.PaletteRange{tanned}}, 0); len(look.Textures) != 1 || len(look.Parts[1].Swaps) != 1 {
		t.Errorf("got %+v", look)
	}
}

func TestOldPalette(t *testing.T) {
	look := compose(t, Desc{Palette: old, Ranges: []record.PaletteRange{dyeRed}, Parts: []record.PartChange{{Part: 0, GfxObj: gfx(antique)}}}, 0)
	shows(t, look, 0, antique, colorOf(old, 39), colorOf(crimson, 320))
}

func TestNonsenseIsReportedOnceAndSkipped(t *testing.T) {
	look := compose(t, Desc{
		Palette:  body,
		Ranges:   []record.PaletteRange{{Palette: 0x04000099, Offset: 0, Length: 1}, {Palette: crimson, Offset: 1, Length: 0}, tanned},
		Textures: []record.TextureChange{{Part: 2, Old: tex(head), New: tex(hide)}, {Part: 0, Old: tex(head), New: tex(99)}, {Part: 1, Old: tex(chest), New: tex(99)}},
		Parts:    []record.PartChange{{Part: 2, GfxObj: gfx(robe)}, {Part: 0, GfxObj: gfx(99)}},
	}, 5)
	shows(t, look, 0, head, colorOf(tan, 8), colorOf(tan, 9), colorOf(tan, 191), colorOf(body, 192))
	if look := compose(t, Desc{Ranges: []record.PaletteRange{tanned}}, 1); len(look.Textures) > 0 {
		t.Error("dyed with no base palette")
	}
	if _, err := Compose(clothingDats(t), bodySetup+1, Desc{}); err == nil {
		t.Error("a missing Setup was dressed")
	}
}

func TestDescHash(t *testing.T) {
	seen := map[uint64]bool{}
	for _, d := range []Desc{
		{}, {Palette: body}, {Ranges: []record.PaletteRange{{Palette: 1, Offset: 0, Length: 1}}}, {Ranges: []record.PaletteRange{{Palette: 1, Offset: 1, Length: 0}}}, {Parts: []record.PartChange{{Part: 1, GfxObj: 1}}},
		{Textures: []record.TextureChange{{Part: 0, Old: 1, New: 2}}}, {Textures: []record.TextureChange{{Part: 0, Old: 2, New: 1}}},
	} {
		if seen[d.Hash()] || (d.Hash() == 0) != d.IsZero() {
			t.Errorf("%+v has the hash %x", d, d.Hash())
		}
		seen[d.Hash()] = true
	}
}
