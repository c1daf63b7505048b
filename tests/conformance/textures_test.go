package conformance

import (
	"bytes"
	"image"
	"math/bits"
	"os"
	"path/filepath"
	"testing"

	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/texture"
	"acdream/tests/fixture"
)

type expectedTexture struct {
	Dat, Format, SHA256      string
	ID                       id.RenderSurface
	Width, Height, Tolerance int
	Samples                  [][6]int
	RGBA                     []byte `json:"rgba_base64"`
	ClipMapSHA256            string `json:"clipmap_sha256"`
	WhiteAlphaSHA256         string `json:"white_alpha_sha256"`
}

func TestTexturesMatchThePeers(t *testing.T) {
	portal := embeddedDat(t, dat.Portal.FileName())
	files := map[string]*dat.File{portal.Path(): portal, dat.HighRes.FileName(): embeddedDat(t, dat.HighRes.FileName())}
	formats := map[string]bool{}
	for _, want := range fixture.JSON[struct{ Textures []expectedTexture }](t, "world/textures.json").Textures {
		formats[want.Format] = true
		t.Run(want.Format+" "+want.ID.String(), func(t *testing.T) {
			s, palette := decodeStored(t, files[want.Dat], want.ID.Record()).(*record.RenderSurface), []record.Color(nil)
			if s.Format.Indexed() {
				palette = decodeStored(t, portal, s.Palette.Record()).(*record.Palette).Colors
			}
			got, err := texture.Decode(s, palette, false)
			if err != nil || s.Format.String() != want.Format || got.Rect != image.Rect(0, 0, want.Width, want.Height) {
				t.Fatalf("wrong format (%v) or size: %v", s.Format, err)
			}
			want.check(t, got)
			if clipped, err := texture.Decode(s, palette, true); err != nil || want.ClipMapSHA256 != "" && sha256Hex(clipped.Pix) != want.ClipMapSHA256 {
				t.Errorf("the clip map differs: %v", err)
			}
			prepared, err := texture.Prepare(s, palette, false)
			if err != nil || len(prepared.Levels) != bits.Len(uint(max(want.Width, want.Height))) {
				t.Fatalf("the mipmaps do not reach one pixel: %v", err)
			}
			for level, data := range prepared.Levels {
				if len(data) != prepared.Format.Size(prepared.LevelSize(level)) {
					t.Errorf("level %d has %d bytes", level, len(data))
				}
			}
			if s.Format.Compressed() && (!bytes.Equal(prepared.Levels[0], s.Data) || !bytes.Equal(prepared.RGBA(0).Pix, got.Pix)) {
				t.Error("DXT blocks were not passed through")
			}
		})
	}
	if len(formats) != 13 {
		t.Errorf("only %d formats were compared", len(formats))
	}
}

func (want *expectedTexture) check(t *testing.T, got *image.NRGBA) {
	near := func(at, value int) {
		if d := int(got.Pix[at]) - value; max(d, -d) > want.Tolerance {
			t.Fatalf("pixel %d, channel %d = %d, want %d", at/4, at%4, got.Pix[at], value)
		}
	}
	for _, sample := range want.Samples {
		for channel, value := range sample[2:] {
			near(got.PixOffset(sample[0], sample[1])+channel, value)
		}
	}
	for at, value := range want.RGBA {
		near(at, int(value))
	}
	if want.Tolerance == 0 && sha256Hex(got.Pix) != want.SHA256 {
		t.Error("the pixels' hash differs")
	}
	if want.WhiteAlphaSHA256 != "" {
		var white []byte
		for at := 0; at < len(got.Pix); at += 4 {
			white = append(white, 255, 255, 255, got.Pix[at])
		}
		if sha256Hex(white) != want.WhiteAlphaSHA256 {
			t.Error("the mask differs")
		}
	}
}

func TestSurfacesResolveWithAndWithoutHighRes(t *testing.T) {
	named := fixture.JSON[struct {
		Records map[string]id.Record `json:"named_records"`
	}](t, "world/manifest.json").Records
	plain := func(name string) asset.Key { return asset.Image(id.RenderSurface(named[name]), 0, false) }
	full, dir := fixture.Open(t, fixture.World(t)), fixture.World(t)
	if err := os.Remove(filepath.Join(dir, dat.HighRes.FileName())); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		set     *dat.Set
		surface string
		want    asset.Key
	}{
		{full, "surface_highres_then_portal", plain("texture_highres_only")},
		{fixture.Open(t, dir), "surface_highres_then_portal", plain("texture_lowres_partner")},
		{full, "surface_clipmap", asset.Image(id.RenderSurface(named["texture_clipmap_index16"]), id.Palette(named["palette_2048"]), true)},
		{full, "surface_solid", asset.Key{}},
	} {
		surface, err := record.ReadSurface(c.set, id.Surface(named[c.surface]))
		if err != nil {
			t.Fatal(err)
		}
		key, err := texture.SurfaceKey(c.set, surface)
		if err != nil || key != c.want {
			t.Fatalf("%s = %v, %v; want %v", c.surface, key, err, c.want)
		}
		if !surface.Textured() {
			continue
		}
		if m, err := texture.Load(c.set, key); err != nil || m.RGBA(0).Opaque() == surface.ClipMap() {
			t.Errorf("%s has holes, or lacks them: %v", c.surface, err)
		}
	}
	if file, _, err := full.Lookup(named["texture_in_both"]); err != nil || file.Kind() != dat.Portal {
		t.Errorf("the portal file did not win: %v", err)
	}
}
