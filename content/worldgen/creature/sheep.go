package creature

import (
	"acdream/content/geom"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

func sheep(s *stock.Stock, seed noise.Seed) {
	wool := s.Paint(art.Cobbles(seed, 64, 8, art.RGB(0xEAE4D4), art.RGB(0xFAF6EC), art.RGB(0xD4CCBC)), 0.9, stock.Matte)
	dark := s.Color(art.RGB(0x403834), stock.Matte)
	body := shape.Ball(wool, 0.36, 10).Roughen(seed, 0.07).Stretch(1, 1.5, 0.95)
	body.Put(shape.Ball(wool, 0.08, 5), v(0, -0.56, 0.1))
	face := &shape.Mesh{}
	face.Put(shape.Ball(dark, 0.125, 8).Stretch(1, 1.7, 1.1), v(0, 0.24, 0.02))
	face.Put(shape.Ball(wool, 0.1, 6), v(0, 0.17, 0.12))
	for _, hand := range []float32{-1, 1} {
		face.Put(shape.Ball(dark, 0.04, 5).Stretch(2.2, 1, 0.7), v(0.18*hand, 0.18, 0.06))
		face.Put(shape.Ball(wool, 0.02, 4), v(0.08*hand, 0.355, 0.07))
	}
	leg := s.Part(shape.Turn(dark, 5, shape.Profile{{0, -0.45}, {0.04, -0.45}, {0.06, 0}}))

	// It trots on diagonal pairs of legs, and grazes when it stands.
	pose := func(reach, graze float32) stock.Poser {
		return func(t float32) []geom.Frame {
			swing := reach * shape.Around(t).Y
			down := float32(graze * noise.Step(0.42, 0.3, geom.Abs(t-0.5)) * (1 + float32(0.06*shape.Around(t*9).Y)))
			frames := []geom.Frame{geom.At(v(0, 0, 0.66+geom.Abs(swing)/900)), {Origin: v(0, 0.42, 0.8-down/220), Rotation: pitched(-12 - down)}}
			for i := range 4 {
				x, y := float32(i%2*2-1), float32(i/2*2-1)
				frames = append(frames, geom.Frame{Origin: v(0.17*x, 0.3*y, 0.45), Rotation: pitched(swing * x * y)})
			}
			return frames
		}
	}
	trot, turn := s.Animation(stock.Loop(14, pose(32, 0))), modifier(stock.Peace, TurnRight)
	turn.Clips = stock.Play(trot, 0.5)
	// Unlike a human, it moves by its cycles' velocities.
	cycle := func(command record.Command, speed float32, clips []record.Clip) record.Motion {
		return record.Motion{Key: record.KeyOf(stock.Peace, command), Clips: clips, Velocity: v(0, speed, 0)}
	}
	table := &record.MotionTable{
		ID: SheepMotions, DefaultStyle: stock.Peace, StyleDefaults: []record.StyleDefault{{Style: stock.Peace, Command: Ready}},
		Modifiers: []record.Motion{modifier(stock.Peace, TurnRight), modifier(stock.Peace, StepRight)},
		Cycles: []record.Motion{
			cycle(Ready, 0, stock.Play(s.Animation(stock.Loop(240, pose(0, 55))), 1)),
			cycle(Walk, walkSpeed, stock.Play(trot, 1)), cycle(Run, runSpeed, stock.Play(trot, 1.3)), turn,
		},
	}
	s.Put(table)
	setup := s.Setup(stock.Prop{
		ID: Sheep, Parts: []stock.Part{s.Part(body), s.Part(face), leg, leg, leg, leg}, Pose: pose(0, 0)(0),
		Ball: geom.Sphere{Center: v(0, 0, 0.5), Radius: 0.5},
	})
	setup.MotionTable = table.ID
	setup.Height, setup.Radius, setup.StepUp, setup.StepDown = 1, 0.6, 0.5, 1
	s.Put(setup)
}
