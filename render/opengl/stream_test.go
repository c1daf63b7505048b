//go:build cgo

package opengl

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/mesh"
	"acdream/content/texture"
	"acdream/render/scene"
	"acdream/render/upload"
)

// speckled uploads a texture each of whose levels has noise of its own, so that a picture shows which it samples.
func (s *stage) speckled(format texture.Format, width, height int) asset.Key {
	m, key := &texture.Image{Format: format, Width: width, Height: height}, s.key(asset.Texture)
	for level := 0; max(width, height)>>level > 0; level++ {
		pixels := make([]byte, format.Size(m.LevelSize(level)))
		_, _ = rand.NewChaCha8([32]byte{byte(level)}).Read(pixels)
		m.Levels = append(m.Levels, pixels)
	}
	s.apply(scene.Upload{Key: key, Texture: m})
	return key
}

func TestAPictureIsTheSameAsWithWholeTextures(t *testing.T) {
	bothWays(t, func(s *stage) {
		random, streamed := rand.New(rand.NewPCG(5, 6)), 0
		for i := range 24 {
			s.setQuality(scene.Quality{Anisotropy: 1 + i%2*15, Shadows: scene.Off})
			key := s.speckled(texture.Format(1+i/2%4), 512, 512>>(i%3))
			card := s.mesh(face{across: geom.Vec3{X: 6}, up: geom.Vec3{Z: 6 / float32(1+i%5)}, material: textured(key, mesh.Opaque)})
			s.frame.Parts = nil
			part := s.place(card, ahead.Add(geom.V(8*random.Float32()-4, 12*random.Float32(), 0)))
			part.To.Rotation = geom.FromHeadingPitch(120*random.Float32()-60, 120*random.Float32()-60)
			first, held := s.shoot(), s.Stats().Bytes
			s.Look(&s.frame, 1, 100*side, 100*side)
			if s.apply(); s.Stats().Bytes > held {
				streamed++
			}
			if whole := s.shoot(); !near(first, whole) {
				s.t.Errorf("card %d looks different with its whole texture", i)
			}
			s.apply(scene.Free{Key: key})
		}
		if streamed < 12 {
			s.t.Errorf("only %d cards were first drawn without their largest level", streamed)
		}
	})
}

// near allows for the rounding of a level's weight.
func near(a, b *image.NRGBA) bool {
	for i := range a.Pix {
		if miss := int(a.Pix[i]) - int(b.Pix[i]); max(miss, -miss) > 4 {
			return false
		}
	}
	return true
}

func TestFramesStayWithinTheirBudgetUntilTheViewIsFinal(t *testing.T) {
	bothWays(t, func(s *stage) {
		s.place(s.card(textured(s.speckled(texture.RGBA8, 2048, 2048), mesh.Opaque)), geom.V(96, 91, 10))
		budget, frames := upload.Cost{Bytes: upload.CrateBytes, Calls: 100}, 0
		show := s.window(1)
		for show(); !s.Final(); show() {
			progress, err := s.Stream(budget)
			if err != nil || !progress.Spent.Within(budget) {
				s.t.Fatalf("a frame spends %+v: %v", progress.Spent, err)
			}
			if progress.Spent != (upload.Cost{}) {
				frames++
			}
		}
		// It is more than all the crates hold, so each has been lent again.
		last := show()
		if s.apply(); frames <= upload.Crates || !bytes.Equal(last.Pix, show().Pix) {
			s.t.Errorf("after %d frames the picture is not final", frames)
		}
	})
}

func TestAViewOverTheLimitIsDrawnWithCoarserLevels(t *testing.T) {
	const limit = 1 << 20
	s := newStage(t, LargeLimit(limit))
	s.place(s.card(textured(s.speckled(texture.RGBA8, 1024, 1024), mesh.Opaque)), geom.V(96, 91, 10))
	s.shoot()
	if held := s.Stats().LargeBytes; held < limit/8 || held > limit || s.Final() {
		t.Errorf("large levels take %d bytes", held)
	}
}

func TestACrowdInManyDyesTakesTheCallsOfOne(t *testing.T) {
	s := newStage(t)
	cloth := s.texture(white)
	robe := s.mesh(face{across: geom.Vec3{X: 0.3}, up: geom.Vec3{Z: 0.3}, material: textured(cloth, mesh.Opaque)})
	dye := func(i int) rgba { return rgba{uint8(i % 4 * 80), uint8(i / 4 % 4 * 80), uint8(i / 16 * 80), 255} }
	var calls []int
	for i := range 64 {
		key := s.key(asset.DyedTexture)
		s.apply(scene.Upload{Key: key, Texture: texture.FromRGBA(picture(dye(i)))})
		s.frame.Swaps = append(s.frame.Swaps, scene.Swap{From: cloth, To: key})
		// The picture is 11.5 m wide there.
		part := s.place(robe, ahead.Add(geom.V(float32(i%8)-3.5, 0, 3.5-float32(i/8)).Scale(11.547/8)))
		part.FirstSwap, part.SwapCount, part.Scale = uint16(i), 1, geom.V(2, 2, 2)
		if i == 0 || i == 63 {
			s.shoot()
			calls = append(calls, s.Stats().DrawCalls)
		}
	}
	m := s.shoot()
	for i := range 64 {
		s.expect("a wearer", m, (float32(i%8)+0.5)/8, (float32(i/8)+0.5)/8, dye(i))
	}
	if calls[0] != calls[1] {
		t.Errorf("one takes %d calls, and 64 take %d", calls[0], calls[1])
	}
}

func TestPortalSpaceHidesTheWorldUntilTheAwaitedLandblockIsIn(t *testing.T) {
	s := newStage(t)
	s.place(s.card(glowing(green)), ahead)
	s.frame.InPortalSpace = true
	portal := s.shoot()
	s.frame.InPortalSpace, s.frame.Awaits = false, home.Cell(1)
	if !bytes.Equal(portal.Pix, s.shoot().Pix) {
		t.Error("a half-built scene shows")
	}
	s.apply(scene.Put{Block: meadow(home, 0)})
	s.expectCenter("with the landblock", green)
}
