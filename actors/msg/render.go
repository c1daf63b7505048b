package msg

import "acdream/render/scene"

// Apply carries a change from World to the renderer. None is ever dropped.
type Apply struct{ Change scene.Apply }

// Draw carries a frame from World to the renderer. Only the newest counts.
type Draw struct {
	Frame    *scene.Frame
	Snapshot *Snapshot
}

// Applied is the renderer's acknowledgement to World.
type Applied struct {
	Count     uint64 // of all Apply messages so far
	Resources scene.Resources
}

func (Draw) About() Subject    { return Subject{} }
func (Applied) About() Subject { return Subject{} }

func (m Apply) About() Subject {
	switch change := m.Change.(type) {
	case scene.Put:
		return At(change.Block.ID)
	case scene.Drop:
		return At(change.ID)
	}
	return Subject{}
}
