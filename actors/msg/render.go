package msg

import (
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/render/scene"
)

// Apply carries a change from World to the renderer. None is ever dropped.
type Apply struct{ Change scene.Apply }

// Draw carries a frame, and the view that goes with it, from World to the renderer. Only the newest counts.
type Draw struct {
	Frame *scene.Frame
	View  *view.View
}

// Applied is the renderer's acknowledgement to World.
type Applied struct {
	Count     uint64 // of all Apply messages so far
	Resources scene.Resources
}

func (Draw) About() kernel.Subject    { return kernel.Subject{} }
func (Applied) About() kernel.Subject { return kernel.Subject{} }

func (m Apply) About() kernel.Subject {
	switch change := m.Change.(type) {
	case scene.Put:
		return At(change.Block.ID)
	case scene.Drop:
		return At(change.ID)
	}
	return kernel.Subject{}
}
