package stage

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/net/message"
)

// solidity is what the physics space has been told of a figure.
type solidity struct {
	solid      bool
	solidAt    place.Position
	solidScale float32
	solidPose  []geom.Frame // empty unless its parts are what collides
}

func (f *figure) shape() *physics.Shape {
	if m := f.model(); m != nil {
		return m.Shape
	}
	return nil
}

func (f *figure) size() physics.Size { return f.shape().Size(f.drawnScale()) }

// extent has the server's scale, since a server runs no scripts.
func (f *figure) extent() physics.Extent { return f.shape().Extent(f.scale) }

// OwnScale returns the scale at which the player is drawn.
func (s *Stage) OwnScale() float32 {
	if s.self == nil {
		return 1
	}
	return s.self.drawnScale()
}

// blocks reports whether a figure stands in the player's way.
func (s *Stage) blocks(f *figure) bool {
	if !f.shape().Solid() || f.drawnScale() == 0 || f.isOwn || f.holder != nil || f.overlay.Ethereal || f.state&message.StateMissile != 0 {
		return false
	}
	if f.kind.Behaviour&message.BehaviourPlayer == 0 {
		return true
	}
	return s.self != nil && f.state&message.StateHidden == 0 && f.kind.Blocks(s.self.kind)
}

// solidify makes a figure solid where it is shown, in the pose and at the scale that it shows.
func (s *Stage) solidify(f *figure) {
	if !s.blocks(f) {
		s.removeSolid(f)
		return
	}
	var pose []geom.Frame
	if f.shape().Jointed() {
		pose = f.pose
	}
	switch scale := f.drawnScale(); {
	case !f.solid || scale != f.solidScale || !slices.Equal(pose, f.solidPose):
		s.space.SetObject(f.guid, physics.Object{Shape: f.shape(), Position: f.at, Scale: scale, Pose: pose, Creature: f.kind.Type&message.ItemCreature != 0})
		f.solidScale, f.solidPose = scale, append(f.solidPose[:0], pose...)
	case f.at != f.solidAt:
		s.space.MoveObject(f.guid, f.at)
	}
	f.solid, f.solidAt = true, f.at
}

func (s *Stage) removeSolid(f *figure) {
	if f.solid {
		s.space.RemoveObject(f.guid)
		f.solid = false
	}
}
