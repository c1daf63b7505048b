package main

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"go.uber.org/zap"

	"acdream/content/anim"
	"acdream/content/asset"
	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/landblock"
	"acdream/content/model"
	"acdream/content/pak"
	"acdream/content/record"
	"acdream/content/rules"
	"acdream/render/camera"
	"acdream/render/loop"
	"acdream/render/opengl"
	"acdream/render/scene"
)

// square is an empty place into which differently dyed people come, each somewhere from 4 to 30 m before the eye.
type square struct {
	renderer *opengl.Renderer
	dats     *dat.Set
	pak      *pak.Reader
	models   *model.Loader
	sex      *record.Sex
	random   *rand.Rand

	frame    scene.Frame
	uploaded map[asset.Key]bool
	looks    map[string]bool // by the dyed textures of each
}

// crowd counts the calls that people add to an empty picture, their shadows included.
func (b *bench) crowd() error {
	return b.withWorld(func(dats *dat.Set, baked *pak.Reader) error {
		l, err := loop.OpenOffscreen(zap.NewNop())
		if err != nil {
			return err
		}
		defer l.Close()
		land, errLand := landblock.NewLoader(dats)
		tables, errTables := rules.Load(dats)
		if err := errors.Join(errLand, errTables); err != nil {
			return err
		}
		s := &square{
			renderer: l.Renderer, dats: dats, pak: baked, models: model.NewLoader(dats, land), sex: &tables.CharGen.Heritages[0].Sexes[0],
			random: rand.New(rand.NewPCG(1, 2)), uploaded: map[asset.Key]bool{}, looks: map[string]bool{},
		}
		s.frame.Camera = scene.Camera{Motion: scene.Still(camera.LookAt(geom.V(0, 0, 3), geom.V(0, 15, 0))), FOV: fieldOfView}
		var calls [3]int
		for i, people := range [...]int{0, 10, 200} {
			if calls[i], err = s.callsWith(people); err != nil {
				return err
			}
		}
		few, many := calls[1]-calls[0], calls[2]-calls[0]
		b.judge("Draw calls for 200 differently dyed players, against 10", "at most twice", many <= 2*few, "%d against %d: %.2f times", many, few, ratio(many, few))
		return errors.Join(l.Renderer.Warnings()...)
	})
}

func (s *square) callsWith(people int) (int, error) {
	for tries := 0; len(s.looks) < people; tries++ {
		if tries > 100*people {
			return 0, fmt.Errorf("these DATs give only %d ways to dye a person", len(s.looks))
		}
		if err := s.admit(); err != nil {
			return 0, err
		}
	}
	_, err := s.renderer.Capture(&s.frame, 1, viewWidth, viewHeight)
	return s.renderer.Stats().DrawCalls, err
}

// admit dyes a person at random, who comes in unless another looks the same.
func (s *square) admit() error {
	looks := rules.Looks{SkinShade: s.random.Float64(), HairShade: s.random.Float64(), HairColour: s.random.Uint32N(uint32(len(s.sex.HairColours)))}
	for i := range looks.Clothes {
		looks.Clothes[i] = rules.Clothes{Colour: s.sex.ClothingColours[s.random.IntN(len(s.sex.ClothingColours))], Shade: s.random.Float64()}
	}
	figure, err := looks.Dressed(s.dats, s.sex)
	if err != nil {
		return err
	}
	m, err := s.models.Load(model.Spec{Setup: figure.Setup, Appearance: figure.Desc})
	if err != nil {
		return err
	}
	look := fmt.Sprint(m.Parts)
	if s.looks[look] {
		return nil
	}
	s.looks[look] = true
	for _, dyed := range m.Dyed {
		if !s.uploaded[dyed.Key] {
			s.uploaded[dyed.Key] = true
			s.renderer.Queue(scene.Upload{Key: dyed.Key, Texture: dyed.Image})
		}
	}
	away := 4 + 26*s.random.Float32()
	at := geom.At(geom.V(away*(s.random.Float32()-0.5), away, 0))
	pose := anim.NewPlayer(m.Rig, anim.State{}).Pose(nil, 1)
	for i, part := range m.Parts {
		s.frame.Parts = append(s.frame.Parts, scene.Part{
			Mesh: part.Mesh, Motion: scene.Still(at.Mul(pose[i])), Scale: m.Rig.Setup.Scale(i), Opacity: 1,
			FirstSwap: uint16(len(s.frame.Swaps)), SwapCount: uint16(len(part.Swaps)),
		})
		for _, swap := range part.Swaps {
			s.frame.Swaps = append(s.frame.Swaps, scene.Swap(swap))
		}
	}
	return s.upload(m.Needs())
}

func (s *square) upload(keys []asset.Key) error {
	for _, key := range keys {
		if s.uploaded[key] {
			continue
		}
		s.uploaded[key] = true
		a, err := s.pak.Lend(asset.Ref{Key: key})
		if err == nil && a.Mesh != nil {
			err = s.upload(a.Mesh.Needs())
		}
		if err != nil {
			return err
		}
		s.renderer.Queue(scene.Upload{Key: key, Mesh: a.Mesh, Texture: a.Image})
	}
	return nil
}
