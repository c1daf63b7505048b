//go:build cgo

package opengl

import (
	"image"
	"image/color"
	"testing"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/mesh"
	"acdream/content/record"
	"acdream/content/sky"
	"acdream/content/terrain"
	"acdream/content/texture"
	"acdream/render/scene"
)

func TestClipMapsAreCutByTheirFormat(t *testing.T) {
	s := newStage(t)
	s.place(s.card(glowing(blue)), geom.V(96, 101, 10))
	pixels := picture(rgba{255, 0, 0, 99}, rgba{255, 0, 0, 100}, rgba{255, 0, 0, 199}, rgba{255, 0, 0, 200})
	for key, want := range map[asset.Key][]rgba{
		asset.Image(0x06000001, 0x04000001, true): {blue, red, red, red},
		asset.Image(0x06000001, 0, true):          {blue, blue, blue, red},
	} {
		s.apply(scene.Upload{Key: key, Texture: texture.FromRGBA(pixels)})
		s.frame.Parts = s.frame.Parts[:1]
		s.place(s.card(textured(key, mesh.CutOut)), ahead)
		s.expectQuarters(key.String(), want...)
	}
}

func TestHolesLeaveNoDarkFringe(t *testing.T) {
	bothWays(t, func(s *stage) {
		s.place(s.card(glowing(white)), geom.V(96, 100.1, 10))
		bars := image.NewNRGBA(image.Rect(0, 0, 8, 8))
		for i := range 64 {
			if i%4 < 2 {
				bars.SetNRGBA(i%8, i/8, color.NRGBA{255, 255, 255, 255})
			}
		}
		for stored, format := range map[record.PixelFormat]texture.Format{record.DXT1: texture.DXT1, record.DXT3: texture.DXT3, record.DXT5: texture.DXT5} {
			prepared, err := texture.Prepare(&record.RenderSurface{Width: 8, Height: 8, Format: stored, Data: texture.Compress(bars, format)}, nil, true)
			if err != nil {
				s.t.Fatal(err)
			}
			key := s.key(asset.Texture)
			s.apply(scene.Upload{Key: key, Texture: prepared})
			for _, blend := range []mesh.Blend{mesh.CutOut, mesh.Translucent} {
				s.frame.Parts = s.frame.Parts[:1]
				s.place(s.card(textured(key, blend)), ahead)
				m, darkest := s.shoot(), uint8(255)
				for x := range side {
					darkest = min(darkest, m.NRGBAAt(x, side/2).G)
				}
				if darkest < 250 {
					s.t.Errorf("%v, blend %d: white bars on white have a rim of %d", stored, blend, darkest)
				}
			}
		}
	})
}

func TestATextureSlidesOnEveryCopyOfItsMesh(t *testing.T) {
	s := newStage(t)
	material := textured(s.texture(red, green, blue, yellow), mesh.Opaque)
	material.Wrap = true
	stream := s.card(material)
	s.apply(scene.Put{Block: &landblock.Landblock{ID: home, Placements: []landblock.Placement{{Mesh: stream, Frame: geom.At(ahead), Scale: 1}}}})
	s.frame.Slides = []scene.Slide{{Mesh: stream, To: [2]float32{0.5, 1}}}
	s.expectQuarters("half a width on", green, red, yellow, blue)
	s.frame.Slides = nil
	s.expectQuarters("at rest", red, green, blue, yellow)
}

func TestHooksLightAndDimOnePart(t *testing.T) {
	s := newStage(t)
	s.frame.Sky.Ambient = sky.Color{}
	card := s.card(mesh.Material{Color: red, Diffuse: 1})
	s.place(card, ahead.Sub(geom.Vec3{X: 6}))
	part := s.place(card, ahead.Add(geom.Vec3{X: 6}))
	part.Luminosity = 1
	s.expectQuarters("in the dark", black, red)
	s.frame.Sky.Sun, s.frame.Sky.Sunlight = geom.Vec3{Y: -1}, sky.Color{1, 1, 1}
	part.Luminosity, part.Dimness = 0, 1
	s.expectQuarters("in the sun", red, rgba{33, 0, 0, 255})
}

func TestALiveLightLightsTheGroundAndARoom(t *testing.T) {
	s := newStage(t)
	s.grass()
	s.apply(scene.Put{Block: s.house()})
	s.frame.Sky.Ambient = sky.Color{}
	s.place(s.mesh(face{across: geom.Vec3{X: 1}, up: geom.Vec3{Y: 1}, material: mesh.Material{Color: green, Diffuse: 1}}), geom.V(96, 103, 0.2)).Cell = hall
	for _, c := range []struct {
		at   geom.Vec3
		cell id.Cell
	}{{geom.V(50, 50, 1), 0}, {geom.V(96, 103, 1), hall}} {
		s.look(c.at.Add(geom.V(0, -0.1, 1)), c.at, c.cell)
		s.frame.Lights = nil
		dark := s.shoot().NRGBAAt(side/2, side/2).G
		s.frame.Lights = []scene.Light{{To: c.at, Cell: c.cell, Color: [3]float32{1, 1, 1}, Intensity: 100, Falloff: 6}}
		if lit := s.shoot().NRGBAAt(side/2, side/2).G; int(lit) < int(dark)+60 {
			t.Errorf("in cell %v a torch takes the floor from %d to %d", c.cell, dark, lit)
		}
	}
}

func TestRainIsDrawnOverTheLandAndCloudsBehindIt(t *testing.T) {
	s := newStage(t)
	s.place(s.card(glowing(blue)), ahead)
	curtain := s.mesh(face{center: geom.V(0, 113, 130), across: geom.Vec3{X: 100}, up: geom.Vec3{Z: 100}, material: mesh.Material{Color: red, Luminosity: 1, Blend: mesh.Additive}})
	rain := &s.frame.Sky.Objects[0]
	*rain = sky.Object{Mesh: curtain, Rotation: geom.NoRotation, Opacity: 1, Luminosity: -1, Diffuse: -1, Properties: sky.Weather}
	s.expectQuarters("the far curtain", blue, blue, blue, blue)
	rain.Properties |= sky.InFront
	wet := rgba{255, 0, 255, 255}
	s.expectQuarters("the near curtain", wet, wet, wet, wet)

	*rain, s.frame.Parts = sky.Object{}, nil
	s.frame.Overhead = []scene.Part{{Mesh: s.card(glowing(yellow)), Motion: scene.Still(geom.At(geom.V(0, 700, 200))), Scale: geom.V(20, 20, 20), Opacity: 1}}
	s.expect("a particle of the sky", s.shoot(), 0.5, 0.25, yellow)
}

func TestAServersFogHidesTheSkyAndAllButTheNearestGround(t *testing.T) {
	s := newStage(t)
	s.grass()
	s.apply(scene.Put{Block: meadow(home, 0)})
	s.frame.Overhead = []scene.Part{{Mesh: s.card(glowing(yellow)), Motion: scene.Still(geom.At(geom.V(0, 70, 20))), Scale: geom.V(2, 2, 2), Opacity: 1}}
	s.frame.Sky.Fog, s.frame.Sky.FogNear, s.frame.Sky.FogFar, s.frame.Sky.Overcast = sky.Color{1, 0, 0}, 0, 30, 1
	s.look(geom.V(108, 108, 1), geom.V(108, 118, 1), 0) // in the middle of a square, 17 m from each corner
	m := s.shoot()
	s.expect("the sky", m, 0.5, 0.25, red)
	s.expect("the ground underfoot", m, 0.5, 0.99, rgba{17, 238, 0, 255})
}

func TestAFarHillIsGreyOnARainyDay(t *testing.T) {
	s := newStage(t)
	s.place(s.card(glowing(green)), ahead)
	s.frame.Sky.Fog, s.frame.Sky.FogNear, s.frame.Sky.FogFar, s.frame.Sky.Grey = sky.Color{0.6, 0.6, 0.6}, 0, 5, 1
	s.expect("what is high in the fog", s.shoot(), 0.5, 0.1, rgba{153, 153, 153, 255})
}

func TestTheGroundHasDetailOnlyNearby(t *testing.T) {
	s := newStage(t)
	art := &terrain.Art{Grounds: []terrain.Ground{{Texture: s.texture(green), Tiling: 1}}, Detail: s.texture(rgba{255, 0, 0, 128}, rgba{}), DetailTiling: 4}
	s.apply(scene.Land{Art: art}, scene.Put{Block: meadow(home, 0)})
	for height, want := range map[float32]rgba{8: {128, 127, 0, 255}, 30: {64, 191, 0, 255}, 51: green} {
		s.look(geom.V(7.5, 11.99, height), geom.V(7.5, 12, 0), 0)
		s.frame.Camera.FOV = 5
		s.expectCenter("the grain", want)
		s.look(geom.V(10.5, 11.99, height), geom.V(10.5, 12, 0), 0)
		s.frame.Camera.FOV = 5
		s.expectCenter("3 m on, where it is clear", green)
	}
	s.apply(scene.Free{Key: art.Detail}, scene.Upload{Key: art.Detail})
	s.look(geom.V(7.5, 11.99, 8), geom.V(7.5, 12, 0), 0)
	s.expectCenter("with the texture missing", green)
}
