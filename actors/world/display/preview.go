package display

import (
	"time"

	"acdream/actors/command"
	"acdream/actors/world/bodies"
	"acdream/actors/world/feature"
	"acdream/actors/world/objects"
	"acdream/content/geom"
	"acdream/content/model"
	"acdream/content/place"
	"acdream/content/sky"
	"acdream/render/scene"
)

// stage is where a preview stands: at sea, in a corner of the map.
var stage = place.Outdoors(0x0101, geom.At(geom.V(96, 96, 200)))

// previewing shows a character that is being made, in place of portal space.
type previewing struct {
	feature.Simple
	command.Preview
}

func (previewing) Timing(*feature.State) feature.Timing { return feature.Anytime }

func (t previewing) Start(c feature.Call) feature.Status {
	c.Preview = nil
	if t.Figure != nil && c.Stay.Player == 0 {
		spec := model.Spec{Setup: t.Figure.Setup, MotionTable: t.Motions, Appearance: t.Figure.Desc}
		c.Preview = &feature.Preview{Face: t.Face, Object: &objects.Object{Kind: &objects.Kind{Model: spec, ModelKey: spec.Key(), Scale: t.Scale}}}
	}
	return feature.Succeeded
}

// previewed turns the figure round, or from close by only from side to side.
func previewed(s *feature.State) *bodies.Self {
	const lap = 12 * time.Second
	degrees, at := 360*float32(s.Now%lap)/float32(lap), stage
	if s.Preview.Face {
		sin, _ := geom.Sincos(geom.Radians(degrees))
		degrees = 40 * sin
	}
	at.Rotation = geom.FromHeading(180 + float32(degrees))
	return &bodies.Self{Object: s.Preview.Object, Position: at, State: s.Avatar.State()}
}

// previewFrame has the figure right of the middle, since the choices stand on the left.
func previewFrame(s *feature.State) *scene.Frame {
	const fov = 30
	height := float32(1.8)
	if m := s.Bodies.OwnModel(); m != nil {
		height = m.Shape.Extent(s.Bodies.OwnScale()).Height
	}
	eye := geom.V(-0.55, -2.6, 0.5).Scale(height)
	if s.Preview.Face {
		eye = geom.V(-0.17, -0.8, 0.9).Scale(height)
	}
	frame := &scene.Frame{
		Time: s.Now, Origin: stage.Cell.Landblock(), Range: place.LandblockSide,
		Camera: scene.Camera{Motion: scene.Still(geom.At(stage.Origin.Add(eye))), Cell: stage.Cell, FOV: fov},
		Sky:    sky.State{Sun: geom.V(-0.48, -0.64, 0.6), Sunlight: sky.Color{0.7, 0.66, 0.6}, Ambient: sky.Color{0.5, 0.52, 0.58}, Fog: sky.Color{0.16, 0.2, 0.27}, FogNear: 100, FogFar: 150, Overcast: 1},
	}
	s.Bodies.Draw(frame)
	frame.Overhead, frame.Weather = nil, nil
	return frame
}
