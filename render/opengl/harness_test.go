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
	"acdream/content/sky"
	"acdream/content/terrain"
	"acdream/content/texture"
	"acdream/render/camera"
	"acdream/render/scene"
	"acdream/render/window"
	"acdream/tests/fixture"
)

const (
	home = id.Landblock(0xA9B4)
	side = 64 // of a test's pictures
)

type rgba = [4]uint8

var (
	red, green, blue = rgba{255, 0, 0, 255}, rgba{0, 255, 0, 255}, rgba{0, 0, 255, 255}
	white, black     = rgba{255, 255, 255, 255}, rgba{0, 0, 0, 255}
	yellow           = rgba{255, 255, 0, 255}
)

// stage is a renderer, and a frame whose light leaves colours as they are.
type stage struct {
	*Renderer
	t     testing.TB
	frame scene.Frame
	keys  []asset.Key
}

func newStage(t testing.TB, opts ...Option) *stage {
	t.Helper()
	fixture.LockThreadForGL(t)
	context, err := window.OpenOffscreen()
	fixture.Needs(t, err)
	t.Cleanup(context.Close)
	r, err := New(context.ProcAddress, opts...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if warnings := r.Warnings(); warnings != nil {
			t.Errorf("the renderer warns of %v", warnings)
		}
		r.Close()
	})
	s := &stage{Renderer: r, t: t, frame: scene.Frame{Origin: home}}
	s.frame.Sky = sky.State{Sun: geom.Vec3{Z: 1}, Ambient: sky.Color{1, 1, 1}, FogNear: 1e5, FogFar: 1e6}
	s.look(geom.V(96, 90, 10), geom.V(96, 100, 10), 0)
	return s
}

func (s *stage) look(eye, target geom.Vec3, cell id.Cell) {
	if cell == 0 {
		cell = s.frame.Origin.Cell(1)
	}
	s.frame.Camera = scene.Camera{Motion: scene.Still(camera.LookAt(eye, target)), Cell: cell, FOV: 60}
}

func (s *stage) apply(changes ...scene.Apply) {
	s.t.Helper()
	for _, change := range changes {
		s.Queue(change)
	}
	if _, err := s.Finish(); err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) key(kind asset.Kind) asset.Key {
	key := asset.Key{Kind: kind, ID: uint64(100 + len(s.keys))}
	s.keys = append(s.keys, key)
	return key
}

// picture is 8 by 8, with four colours: top left, top right, bottom left, bottom right.
func picture(quarters ...rgba) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	for i := range 64 {
		c := quarters[(i/32*2+i%8/4)%len(quarters)]
		m.SetNRGBA(i%8, i/8, color.NRGBA{c[0], c[1], c[2], c[3]})
	}
	return m
}

func (s *stage) texture(quarters ...rgba) asset.Key {
	key := s.key(asset.Texture)
	s.apply(scene.Upload{Key: key, Texture: texture.FromRGBA(picture(quarters...))})
	return key
}

// glowing is a material that no light changes.
func glowing(c rgba) mesh.Material { return mesh.Material{Color: c, Luminosity: 1} }

// face is a rectangle that is seen from where across points right and up points up.
type face struct {
	center, across, up geom.Vec3
	material           mesh.Material
}

func (f face) corners() []geom.Vec3 {
	low, high := f.center.Sub(f.up), f.center.Add(f.up)
	return []geom.Vec3{low.Sub(f.across), low.Add(f.across), high.Add(f.across), high.Sub(f.across)}
}

func (s *stage) mesh(faces ...face) asset.Key {
	m := &mesh.Mesh{}
	for _, f := range faces {
		n := uint32(len(m.Vertices))
		for i, corner := range f.corners() {
			m.Vertices = append(m.Vertices, mesh.Vertex{Position: corner, Normal: f.across.Cross(f.up).Unit(), U: float32((i + 1) / 2 % 2), V: float32(1 - i/2)})
			m.Bounds.Radius = max(m.Bounds.Radius, corner.Len())
		}
		m.Batches = append(m.Batches, mesh.Batch{First: uint32(len(m.Indices)), Count: 6, Material: f.material})
		m.Indices = append(m.Indices, n, n+1, n+2, n, n+2, n+3)
	}
	key := s.key(asset.GfxObjMesh)
	s.apply(scene.Upload{Key: key, Mesh: m})
	return key
}

// card uploads a square that faces south, and fills the first view from 10 m.
func (s *stage) card(material mesh.Material) asset.Key {
	return s.mesh(face{across: geom.Vec3{X: 6}, up: geom.Vec3{Z: 6}, material: material})
}

func (s *stage) place(key asset.Key, at geom.Vec3) *scene.Part {
	s.frame.Parts = append(s.frame.Parts, scene.Part{Mesh: key, Motion: scene.Still(geom.At(at)), Scale: geom.V(1, 1, 1), Opacity: 1})
	return &s.frame.Parts[len(s.frame.Parts)-1]
}

// meadow returns a flat landblock of ground 0.
func meadow(block id.Landblock, height float32) *landblock.Landblock {
	patch := &terrain.Patch{}
	for i := range patch.Heights {
		patch.Heights[i] = height
	}
	return &landblock.Landblock{ID: block, Detail: landblock.Near, Terrain: patch}
}

func (s *stage) grass() {
	s.apply(scene.Land{Art: &terrain.Art{Grounds: []terrain.Ground{{Texture: s.texture(green), Tiling: 1}}}})
}

func (s *stage) shoot() *image.NRGBA {
	s.t.Helper()
	m, err := s.Capture(&s.frame, 1, side, side)
	if err != nil {
		s.t.Fatal(err)
	}
	return m
}

// expect checks the colour at a point given in shares of the picture from its top left.
func (s *stage) expect(what string, m *image.NRGBA, x, y float32, want rgba) {
	s.t.Helper()
	c := m.NRGBAAt(int(x*side), int(y*side))
	for i, got := range [4]uint8{c.R, c.G, c.B, c.A} {
		if miss := int(got) - int(want[i]); max(miss, -miss) > 24 {
			s.t.Errorf("%s: the picture has %v at (%v, %v), want %v", what, c, x, y, want)
			return
		}
	}
}

func (s *stage) expectCenter(what string, want rgba) {
	s.t.Helper()
	s.expect(what, s.shoot(), 0.5, 0.5, want)
}

func (s *stage) expectQuarters(what string, want ...rgba) {
	s.t.Helper()
	m := s.shoot()
	for i, c := range want {
		s.expect(what, m, 0.25+float32(i%2)/2, 0.25+float32(i/2)/2, c)
	}
}

// bothWays runs a test with every extension that the driver has, and with none.
func bothWays(t *testing.T, test func(s *stage)) {
	t.Run("extensions", func(t *testing.T) { test(newStage(t)) })
	t.Run("core", func(t *testing.T) { test(newStage(t, CoreOnly())) })
}
