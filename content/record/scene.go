package record

import (
	"acdream/content/geom"
	"acdream/content/id"
)

// Scene is a recipe for the trees and rocks around one terrain post.
type Scene struct {
	ID      id.Scene
	Objects []SceneObject
}

// SceneObject is something that may be placed.
type SceneObject struct {
	Model                id.Model
	Frame                geom.Frame
	Frequency            float32 // the chance that it is placed
	DisplaceX, DisplaceY float32 // metres, at most
	MinScale, MaxScale   float32
	MaxRotation          float32 // degrees
	MinSlope, MaxSlope   float32 // bounds on the z of the ground's normal
	Align                uint32  // if not zero, it faces downhill
	Orient               uint32  // unused
	ServerObject         uint32  // if not zero, the server places it and the client must not
}

// ReadScene reads and decodes a Scene.
func ReadScene(src Source, which id.Scene) (*Scene, error) {
	return loadAsset[Scene](src, KindScene, which.Record())
}

func (s *Scene) key() *uint32 { return (*uint32)(&s.ID) }

func (s *Scene) layout(c *codec) {
	c.echo(s)
	counted(c, &s.Objects)
}
