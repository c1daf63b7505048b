//go:build cgo

package opengl

import (
	"image"
	"regexp"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/content/geom"
	"acdream/content/mesh"
	"acdream/content/sky"
	"acdream/content/terrain"
	"acdream/render/scene"
)

// window gives Draw a window with some samples to a pixel, and returns what draws
// a frame and reads that window.
func (s *stage) window(samples int) func() *image.NRGBA {
	var window target
	if err := s.fit(&window, side, side, samples); err != nil {
		s.t.Fatal(err)
	}
	s.hasScreen, s.Renderer.window = true, window.drawn.name
	return func() *image.NRGBA {
		s.Draw(&s.frame, 1, side, side)
		if err := s.Err(); err != nil {
			s.t.Fatal(err)
		}
		window.resolve()
		m := image.NewNRGBA(image.Rect(0, 0, side, side))
		for y := range side {
			gl.ReadPixels(0, int32(side-1-y), side, 1, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&m.Pix[y*m.Stride]))
		}
		return m
	}
}

func (s *stage) setQuality(q scene.Quality) {
	s.t.Helper()
	if err := s.SetQuality(q); err != nil {
		s.t.Fatal(err)
	}
}

func TestAStrayErrorIsToldOnceAndStopsNothing(t *testing.T) {
	s := newStage(t)
	show := s.window(1)
	s.place(s.card(glowing(red)), ahead)
	for round, want := range [][]error{{driverError(gl.INVALID_ENUM)}, nil} {
		for _, work := range []func(){
			func() { s.expect("a frame", show(), 0.5, 0.5, red) },
			func() { s.expectCenter("a screenshot", red) },
			func() { s.apply(scene.Land{Art: &terrain.Art{}}) },
		} {
			gl.Enable(0xBAD)
			work()
		}
		if got := s.Warnings(); !slices.Equal(got, want) {
			t.Errorf("round %d warns of %v, want %v", round, got, want)
		}
	}
	gl.LineWidth(-1)
	if got := s.Warnings(); len(got) != 1 {
		t.Errorf("an error of another kind gives %v", got)
	}
}

func TestEveryQualityReachesAWindowWithForcedAntiAliasing(t *testing.T) {
	s := newStage(t)
	show := s.window(4)
	s.place(s.card(textured(s.texture(red, green, blue, yellow), mesh.Opaque)), ahead)
	overlay := &scene.Overlay{}
	overlay.Quad(scene.Rect{Left: 9, Top: 9, Right: 10, Bottom: 10}, scene.Solid, scene.Rect{}, white)
	s.Overlay(overlay)
	for _, q := range []scene.Quality{{Samples: 1, Scale: 1}, {Samples: 4, Scale: 0.25}, {Samples: 999, Anisotropy: 999, Scale: 2}} {
		s.setQuality(q)
		m := show()
		s.expect("the world", m, 0.25, 0.25, red)
		s.expect("the world", m, 0.75, 0.75, yellow)
		s.expect("one pixel of the overlay", m, 9.0/side, 9.0/side, white)
		s.expect("the pixel beside it", m, 10.0/side, 9.0/side, red)
		if got := s.screen; int(got.width) != int(side*q.Scale) || int(got.samples) != min(q.Samples, s.maxSamples) {
			t.Errorf("%+v draws %d pixels across with %d samples", q, got.width, got.samples)
		}
	}
	var anisotropy float32
	gl.GetSamplerParameterfv(s.wrap.name, gl.TEXTURE_MAX_ANISOTROPY, &anisotropy)
	if int(anisotropy) != s.maxAnisotropy {
		t.Errorf("the anisotropy is %v, and the driver's most %d", anisotropy, s.maxAnisotropy)
	}
}

func TestAQualityThatTheDriverRefusesIsGivenUp(t *testing.T) {
	s := newStage(t)
	show := s.window(1)
	s.place(s.card(glowing(red)), ahead)
	s.maxSamples = 1024 // more than it can do
	s.setQuality(scene.Quality{Samples: 1024})
	for range 2 {
		s.expect("the world", show(), 0.5, 0.5, red)
	}
	if got := s.Warnings(); len(got) != 1 || s.Info().Samples != 1 {
		t.Errorf("it warns of %v, and draws with %d samples", got, s.Info().Samples)
	}
}

func TestShadowsAreSwitchedDuringPlay(t *testing.T) {
	s := newStage(t)
	s.grass()
	s.apply(scene.Put{Block: meadow(home, 0)})
	s.frame.Sky.Sun, s.frame.Sky.Sunlight, s.frame.Sky.Ambient = geom.V(0, -0.6, 0.8), sky.Color{1.25, 1.25, 1.25}, sky.Color{}
	s.place(s.card(glowing(white)), geom.V(96, 66, 40))
	s.look(geom.V(96, 95.99, 6), geom.V(96, 96, 0), 0)
	s.shoot()
	before := driverObjects()
	s.setQuality(scene.Quality{Shadows: scene.Off})
	s.expectCenter("without shadows", green)
	s.setQuality(scene.Quality{Shadows: scene.On})
	s.expectCenter("with them", rgba{0, 38, 0, 255})
	if more := driverObjects() - before; more != 0 {
		t.Errorf("switching leaves %d objects more", more)
	}
}

// Software drivers keep the neighbours of a discarded pixel alive, so no picture here can show this.
func TestNoShaderTakesADerivativeAfterADiscard(t *testing.T) {
	files, err := shaders.ReadDir("shaders")
	if err != nil {
		t.Fatal(err)
	}
	comment := regexp.MustCompile(`//.*`)
	late := regexp.MustCompile(`discard;.*(\n[\t#].*|\n)*?\b(fwidth|dFdx|dFdy|texture)\(`)
	for _, file := range files {
		text, err := shaders.ReadFile("shaders/" + file.Name())
		if found := late.Find(comment.ReplaceAll(text, nil)); err != nil || found != nil {
			t.Errorf("%s: %v: %s", file.Name(), err, found)
		}
	}
}
