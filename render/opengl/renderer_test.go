//go:build cgo

package opengl

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/mesh"
	"acdream/content/sky"
	"acdream/content/terrain"
	"acdream/content/texture"
	"acdream/render/scene"
)

var ahead = geom.V(96, 100, 10)

func textured(key asset.Key, blend mesh.Blend) mesh.Material {
	return mesh.Material{Texture: key, Color: white, Luminosity: 1, Blend: blend}
}

func TestTexturesOfEveryFormatAreUpright(t *testing.T) {
	bothWays(t, func(s *stage) {
		pixels := picture(red, green, blue, yellow)
		for _, format := range []texture.Format{texture.RGBA8, texture.DXT1, texture.DXT3, texture.DXT5} {
			m := &texture.Image{Format: format, Width: 8, Height: 8, Levels: [][]byte{pixels.Pix}}
			if format != texture.RGBA8 {
				m.Levels[0] = texture.Compress(pixels, format)
			}
			key, before := s.key(asset.Texture), s.Stats().Bytes
			s.apply(scene.Upload{Key: key, Texture: m})
			if held := s.Stats().Bytes - before; s.Info().DXT && held != m.Bytes() {
				t.Errorf("format %d takes %d bytes, not its own %d", format, held, m.Bytes())
			}
			s.frame.Parts = nil
			s.place(s.card(textured(key, mesh.Opaque)), ahead)
			s.expectQuarters("a card", red, green, blue, yellow)
		}
	})
}

func TestBlends(t *testing.T) {
	s := newStage(t)
	s.place(s.card(glowing(blue)), geom.V(96, 101, 10))
	pane := s.texture(red, rgba{255, 0, 0, 0}, rgba{255, 0, 0, 200}, rgba{255, 0, 0, 60})
	for blend, want := range map[mesh.Blend][]rgba{
		mesh.Opaque:             {red, red, red, red},
		mesh.CutOut:             {red, blue, red, blue},
		mesh.Translucent:        {red, blue, {200, 0, 55, 255}, {60, 0, 195, 255}},
		mesh.Additive:           {{255, 0, 255, 255}, blue, {200, 0, 255, 255}, {60, 0, 255, 255}},
		mesh.InverseTranslucent: {blue, red, {55, 0, 200, 255}, {195, 0, 60, 255}},
		mesh.InverseAdditive:    {blue, {255, 0, 255, 255}, {55, 0, 255, 255}, {195, 0, 255, 255}},
		mesh.PlainAdditive:      slices.Repeat([]rgba{{255, 0, 255, 255}}, 4),
	} {
		s.frame.Parts = s.frame.Parts[:1]
		s.place(s.card(textured(pane, blend)), ahead)
		s.expectQuarters("a pane", want...)
	}
}

func TestFadedPartsAreDrawnFarthestFirst(t *testing.T) {
	s := newStage(t)
	s.place(s.card(glowing(red)), ahead).Opacity = 0.75
	s.place(s.card(glowing(green)), geom.V(96, 101, 10)).Opacity = 0.99
	s.expectCenter("red over green", rgba{191, 64, 0, 255})
}

func TestSwapsAndPlaceholders(t *testing.T) {
	s := newStage(t)
	plain, dyed, missing := s.texture(red), s.texture(green), s.key(asset.Texture)
	s.apply(scene.Upload{Key: missing})
	part := s.place(s.card(textured(plain, mesh.Opaque)), ahead)
	s.frame.Swaps = []scene.Swap{{From: plain, To: dyed}, {From: plain, To: s.key(asset.DyedTexture)}, {From: plain, To: missing}}
	part.SwapCount = 1
	s.expectCenter("dyed", green)
	part.FirstSwap = 1
	s.expectCenter("a dye that has not come", red)
	part.FirstSwap = 2
	s.expect("a missing texture", s.shoot(), 0.1, 0.1, rgba{255, 0, 255, 255})

	*part = scene.Part{Motion: scene.Still(geom.At(geom.V(96, 106, 4))), Scale: geom.V(12, 12, 12), Opacity: 1}
	if c := s.shoot().NRGBAAt(6, 6); c.R < 30 || c.G > 0 || c.R != c.B {
		t.Errorf("a part with no mesh shows %v, not the placeholder", c)
	}
}

func TestMotionIsDrawnBetweenTicks(t *testing.T) {
	s := newStage(t)
	s.place(s.card(glowing(red)), ahead).Motion = scene.Motion{From: geom.At(geom.V(76, 100, 10)), To: geom.At(geom.V(116, 100, 10))}
	for between, want := range map[float32]rgba{0: black, 0.5: red, 1: black} {
		m, err := s.Capture(&s.frame, between, side, side)
		if err != nil {
			t.Fatal(err)
		}
		s.expect("a passing card", m, 0.5, 0.3, want)
	}
}

func TestTheFarCornerOfTheWorldLooksTheSame(t *testing.T) {
	s := newStage(t)
	s.place(s.card(textured(s.texture(red, green, blue, yellow), mesh.Opaque)), geom.V(96.013, 120, 10))
	var pictures []string
	for _, s.frame.Origin = range []id.Landblock{0x0000, 0xFEFE} {
		block := &landblock.Landblock{ID: s.frame.Origin, Placements: []landblock.Placement{
			{Mesh: s.frame.Parts[0].Mesh, Frame: geom.At(geom.V(90.007, 110, 9)), Scale: 0.5},
		}}
		s.apply(scene.Put{Block: block})
		pictures = append(pictures, string(s.shoot().Pix))
		s.apply(scene.Drop{ID: block.ID})
	}
	if pictures[0] != pictures[1] {
		t.Error("the pictures differ")
	}
}

func TestDepthTellsApartDistantSurfaces(t *testing.T) {
	bothWays(t, func(s *stage) {
		for i, c := range []rgba{red, green} {
			s.place(s.card(glowing(c)), geom.V(96, 390+0.2*float32(i), 10)).Scale = geom.V(20, 1, 20)
		}
		s.expectCenter("20 cm apart at 300 m", red)
	})
}

func TestMasksTurnAnticlockwise(t *testing.T) {
	s := newStage(t)
	s.apply(scene.Land{Art: &terrain.Art{
		Grounds: []terrain.Ground{{Texture: s.texture(green), Tiling: 1}, {Texture: s.texture(red), Tiling: 2}},
		Masks:   []asset.Key{s.texture(white), s.texture(black, white, white, white)},
	}})
	s.look(geom.V(12, 11.99, 20.8), geom.V(12, 12, 0), 0)
	for turns, quarter := range []int{0, 2, 3, 1} {
		block := meadow(home, 0)
		block.Terrain.Blends[0].Roads[1] = terrain.Layer{Used: true, Ground: 1, Mask: 1, Turns: uint8(turns)}
		s.apply(scene.Put{Block: block})
		want := []rgba{green, green, green, green}
		want[quarter] = red
		s.expectQuarters("a corner of road", want...)
	}
}

func TestFogHidesTheEndOfTheTerrain(t *testing.T) {
	s := newStage(t)
	s.grass()
	s.apply(scene.Put{Block: meadow(home, 0)})
	s.frame.Sky.Fog = sky.Color{1, 0, 0}
	s.look(geom.V(96, 0, 60), geom.V(96, 150, 0), 0)
	s.expectCenter("with no range", green)
	s.frame.Range = 120
	s.expectCenter("beyond the range", red)
}

func TestOverlayIsOneCallAndFollowsItsVersions(t *testing.T) {
	s := newStage(t)
	s.shoot()
	before := s.Stats().DrawCalls
	o := &scene.Overlay{Atlas: scene.OverlayImage{Pixels: picture(red, green)}, Map: scene.OverlayImage{Pixels: picture(blue)}}
	o.Quad(scene.Rect{Right: 32, Bottom: 32}, scene.FromAtlas, scene.Rect{Left: 4, Right: 8, Bottom: 4}, white)
	o.Quad(scene.Rect{Left: 32, Right: 64, Bottom: 32}, scene.FromMap, scene.Rect{Right: 8, Bottom: 8}, white)
	o.Quad(scene.Rect{Top: 32, Right: 64, Bottom: 64}, scene.Solid, scene.Rect{}, red)
	o.Quad(scene.Rect{Left: 32, Top: 32, Right: 64, Bottom: 64}, scene.Solid, scene.Rect{}, rgba{0, 255, 0, 128})
	s.Overlay(o)
	s.expectQuarters("an overlay", green, blue, red, rgba{127, 128, 0, 255})
	if calls := s.Stats().DrawCalls - before; calls != 1 {
		t.Errorf("the overlay takes %d calls", calls)
	}
	o.Map.Pixels = picture(yellow)
	s.Overlay(o)
	s.expectQuarters("the same version", green, blue)
	o.Map.Version++
	s.Overlay(o)
	s.expectQuarters("a new version", green, yellow)
	s.Overlay(nil)
	s.expectQuarters("none", black, black)
}

func TestOverlayIconsAreUploadedWhereTheyChanged(t *testing.T) {
	s := newStage(t)
	o := &scene.Overlay{Icons: scene.OverlayImage{Pixels: picture(red)}}
	o.Quad(scene.Rect{Right: 64, Bottom: 64}, scene.FromIcons, scene.Rect{Right: 8, Bottom: 8}, white)
	s.Overlay(o)
	s.expectQuarters("icons", red, red, red, red)
	o.Icons = scene.OverlayImage{Version: 1, Pixels: picture(green), Changed: image.Rect(4, 4, 8, 8)}
	s.Overlay(o)
	s.expectQuarters("the next version", red, red, red, green)
	o.Icons.Version, o.Icons.Pixels = 3, picture(blue)
	s.Overlay(o)
	s.expectQuarters("after a version that was missed", blue, blue, blue, blue)
}

// town fills the stage with some of everything, and returns what empties it.
func (s *stage) town() (undo []scene.Apply) {
	s.grass()
	block := s.house()
	leaf := s.texture(green, rgba{})
	tree := s.card(textured(leaf, mesh.CutOut))
	for i := range 50 {
		block.Placements = append(block.Placements, landblock.Placement{Mesh: tree, Frame: geom.At(geom.V(float32(50+2*i), 150, 6)), Scale: 1})
		s.place(tree, geom.V(float32(50+2*i), 140, 6)).SwapCount = 1
		s.place(tree, geom.V(float32(50+2*i), 130, 6)).Opacity = 0.5
	}
	s.frame.Swaps = []scene.Swap{{From: leaf, To: s.texture(red)}}
	s.frame.Sky.Sunlight = sky.Color{1, 1, 1}
	s.frame.Sky.Objects[0] = sky.Object{Mesh: tree, Rotation: geom.NoRotation, Opacity: 1}
	s.apply(scene.Put{Block: block}, scene.Put{Block: meadow(home+1, 0)})
	s.look(geom.V(96, 90, 1.5), geom.V(96, 100, 1.5), 0)
	undo = []scene.Apply{scene.Drop{ID: home}, scene.Drop{ID: home + 1}, scene.Land{}}
	for _, key := range s.keys {
		undo = append(undo, scene.Free{Key: key})
	}
	s.keys = nil
	return undo
}

// driverObjects asks GL itself how many objects there are.
func driverObjects() (count int) {
	gl.BindVertexArray(0)
	for name := range uint32(2000) {
		for _, is := range []func(uint32) bool{gl.IsBuffer, gl.IsVertexArray, gl.IsTexture, gl.IsSampler, gl.IsFramebuffer, gl.IsRenderbuffer, gl.IsProgram, gl.IsShader} {
			if is(name) {
				count++
			}
		}
	}
	return count
}

func TestUnloadingFreesEveryObject(t *testing.T) {
	s := newStage(t)
	s.shoot()
	empty := driverObjects()
	for range 2 {
		undo := s.town()
		s.shoot()
		if held := s.Stats().Objects; held == 0 || driverObjects() != empty+held {
			t.Errorf("the renderer counts %d objects, and GL %d", held, driverObjects()-empty)
		}
		s.apply(undo...)
		s.shoot()
		if stats := s.Stats(); stats.Objects != 0 || stats.Bytes != 0 || driverObjects() != empty {
			t.Errorf("after unloading: %+v, and GL has %d objects more", stats, driverObjects()-empty)
		}
	}
	s.town()
	s.Draw(&s.frame, 1, side, side)
	s.Close()
	s.Close()
	if left := driverObjects(); left != 0 {
		t.Errorf("%d objects outlive Close", left)
	}
	if _, err := s.Finish(); !errors.Is(err, ErrClosed) {
		t.Errorf("Finish after Close gives %v", err)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	s := newStage(t)
	s.town()
	overlay := &scene.Overlay{Atlas: scene.OverlayImage{Pixels: picture(red)}}
	overlay.Quad(scene.Rect{Right: 8, Bottom: 8}, scene.Solid, scene.Rect{}, red)
	for name, step := range map[string]func(){
		"outdoors": func() { s.look(geom.V(96, 90, 1.5), geom.V(96, 100, 1.5), 0) },
		"indoors":  func() { s.look(geom.V(96, 102, 1.5), geom.V(96, 90, 1.5), hall) },
	} {
		step()
		allocations := testing.AllocsPerRun(5, func() {
			overlay.Version++
			s.Overlay(overlay)
			s.Draw(&s.frame, 0.5, side, side)
			s.Stats()
		})
		if allocations != 0 || s.Stats().DrawCalls < 5 {
			t.Errorf("%s: a frame of %d calls allocates %v times", name, s.Stats().DrawCalls, allocations)
		}
	}
	if err := s.Err(); err != nil {
		t.Error(err)
	}
}

func TestTerrainIsOneCallHoweverWide(t *testing.T) {
	s := newStage(t)
	s.grass()
	for i := range 25 * 25 {
		block, _ := id.LandblockAt(home.X()+i/25-12, home.Y()+i%25-12)
		s.apply(scene.Put{Block: meadow(block, 0)})
	}
	s.look(geom.V(96, 95, 3500), geom.V(96, 96, 0), 0)
	s.expectQuarters("the whole window", green, green, green, green)
	if stats := s.Stats(); stats.DrawCalls != 2 || stats.Triangles < 400*128 {
		t.Errorf("terrain and sky: %+v", stats)
	}
}

func TestBadChangesAreRefusedInWords(t *testing.T) {
	s := newStage(t)
	held, badMesh := s.texture(red), s.key(asset.GfxObjMesh)
	for want, change := range map[string]scene.Apply{
		"uploaded twice": scene.Upload{Key: held},
		"not held":       scene.Free{Key: s.key(asset.Texture)},
		"no landblock":   scene.Put{},
		"vertex 7 of 1":  scene.Upload{Key: badMesh, Mesh: &mesh.Mesh{Vertices: make([]mesh.Vertex, 1), Indices: []uint32{0, 0, 7}}},
		"index 9 of 0":   scene.Upload{Key: s.key(asset.GfxObjMesh), Mesh: &mesh.Mesh{Batches: []mesh.Batch{{First: 6, Count: 3}}}},
		"level 0 has 3":  scene.Upload{Key: s.key(asset.Texture), Texture: &texture.Image{Format: texture.DXT1, Width: 4, Height: 4, Levels: [][]byte{{1, 2, 3}}}},
		"0 by 0":         scene.Upload{Key: s.key(asset.Texture), Texture: &texture.Image{}},
		"65 ground":      scene.Land{Art: &terrain.Art{Grounds: make([]terrain.Ground, 65)}},
	} {
		s.Queue(change)
		_, err := s.Finish()
		if err = errors.Join(append(s.Warnings(), err)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	s.place(badMesh, ahead)
	if s.shoot(); s.Stats().Instances != 1 {
		t.Error("no placeholder stands for a refused mesh")
	}
	if _, err := s.Capture(&s.frame, 1, 1<<20, 1); err == nil {
		t.Error("a picture a million pixels wide is not refused")
	}
	if s.Draw(&s.frame, 1, -1, 5); s.Err() == nil || s.Err() != nil {
		t.Error("a failed Draw is not reported just once")
	}
}

func TestWhatIsOutOfViewCastsAShadow(t *testing.T) {
	bothWays(t, func(s *stage) {
		s.grass()
		s.apply(scene.Put{Block: meadow(home, 0)})
		s.frame.Sky.Sun, s.frame.Sky.Sunlight, s.frame.Sky.Ambient = geom.V(0, -0.6, 0.8), sky.Color{1.25, 1.25, 1.25}, sky.Color{}
		s.place(s.card(textured(s.texture(white, rgba{}), mesh.CutOut)), geom.V(96, 66, 40))
		s.look(geom.V(96, 95.99, 6), geom.V(96, 96, 0), 0)
		shade := rgba{0, 38, 0, 255}
		s.expectQuarters("the ground behind half a card", shade, green, shade, green)
	})
}
