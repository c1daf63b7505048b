package pictures

import (
	"errors"
	"image"
	"testing"

	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/pak"
	"acdream/content/place"
	"acdream/content/sky"
	"acdream/render/camera"
	"acdream/render/opengl"
	"acdream/render/scene"
	"acdream/render/window"
	"acdream/tests/fixture"
)

const nearRadius, farRadius = 3, 10

// view is a camera in a landblock, at a time of day.
type view struct {
	name        string
	block       id.Landblock
	eye, target geom.Vec3
	time        sky.TimeOfDay
}

// studio loads a world straight into a renderer, with no actors between.
type studio struct {
	t        *testing.T
	renderer *opengl.Renderer
	loader   *landblock.Loader
	assets   func(asset.Ref) (pak.Asset, error)
	held     map[asset.Key]bool
	shown    []id.Landblock
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func openWorld(t *testing.T, dir string) *dat.Set {
	dats := must(dat.Open(dir))(t)
	t.Cleanup(func() { must(0, dats.Close())(t) })
	return dats
}

func newStudio(t *testing.T, dats *dat.Set, assets func(asset.Ref) (pak.Asset, error), opts ...opengl.Option) *studio {
	fixture.LockThreadForGL(t)
	context, err := window.OpenOffscreen()
	fixture.Needs(t, err)
	t.Cleanup(context.Close)
	s := &studio{
		t: t, renderer: must(opengl.New(context.ProcAddress, opts...))(t), loader: must(landblock.NewLoader(dats))(t),
		assets: assets, held: map[asset.Key]bool{{}: true},
	}
	t.Cleanup(s.renderer.Close)

	art := s.loader.Art()
	for _, ground := range art.Grounds {
		s.need(asset.Ref{Key: ground.Texture})
	}
	for _, key := range append(sky.Needs(s.loader.Region()), art.Masks...) {
		s.need(asset.Ref{Key: key})
	}
	s.renderer.Queue(scene.Land{Art: art})
	return s
}

func (s *studio) need(ref asset.Ref) {
	if s.held[ref.Key] {
		return
	}
	s.held[ref.Key] = true
	a := must(s.assets(ref))(s.t)
	s.renderer.Queue(scene.Upload{Key: ref.Key, Mesh: a.Mesh, Texture: a.Image})
	if a.Mesh != nil {
		for _, key := range a.Mesh.Needs() {
			s.need(asset.Ref{Key: key})
		}
	}
}

// put returns nil for open sea.
func (s *studio) put(which id.Landblock, detail landblock.Detail) *landblock.Landblock {
	block, err := s.loader.Load(which, detail)
	if errors.Is(err, landblock.ErrAbsent) {
		return nil
	}
	for _, ref := range must(block, err)(s.t).Needs() {
		s.need(ref)
	}
	s.renderer.Queue(scene.Put{Block: block})
	s.shown = append(s.shown, which)
	return block
}

// frame loads what a view shows. Animated statics stand in their rest pose.
func (s *studio) frame(v view) *scene.Frame {
	for _, block := range s.shown {
		s.renderer.Queue(scene.Drop{ID: block})
	}
	s.shown = nil
	home := s.put(v.block, landblock.Near)
	const across = 2*farRadius + 1
	for i := 0; i < across*across && !home.Sealed; i++ {
		which, ok := id.LandblockAt(v.block.X()+i/across-farRadius, v.block.Y()+i%across-farRadius)
		if ok && which.Distance(v.block) > nearRadius {
			s.put(which, landblock.Far)
		} else if ok && which != v.block {
			s.put(which, landblock.Near)
		}
	}

	eye := camera.LookAt(v.eye, v.target)
	cell, indoors := home.CellAt(v.eye)
	if !indoors {
		cell = place.Outdoors(v.block, eye).Cell
	}
	region := s.loader.Region()
	frame := &scene.Frame{
		Origin: v.block, Camera: scene.Camera{Motion: scene.Still(eye), Cell: cell, FOV: 60},
		Sky: sky.At(region, sky.Seconds(region, v.time)), Range: farRadius * place.LandblockSide,
	}
	for _, p := range home.Placements {
		if p.Animated {
			s.need(asset.Ref{Key: p.Mesh})
			frame.Parts = append(frame.Parts, scene.Part{Mesh: p.Mesh, Motion: scene.Still(p.Frame), Scale: geom.V(p.Scale, p.Scale, p.Scale), Cell: p.Cell, Opacity: 1})
		}
	}
	return frame
}

func (s *studio) shoot(frame *scene.Frame, width int) *image.NRGBA {
	picture := must(s.renderer.Capture(frame, 1, width, width*9/16))(s.t)
	must(s.renderer.Finish())(s.t)
	must(0, errors.Join(s.renderer.Warnings()...))(s.t)
	return picture
}
