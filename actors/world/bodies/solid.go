package bodies

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

// solidity is what the physics space has been told of a body.
type solidity struct {
	staticKey  int32 // of a static that may change its shape, or zero
	solid      bool
	solidAt    place.Position
	solidScale float32
	solidPose  []geom.Frame // empty unless its parts are what collides
}

func (b *body) shape() *physics.Shape {
	if m := b.model(); m != nil {
		return m.Shape
	}
	return nil
}

func (b *body) size() physics.Size { return b.shape().Size(b.drawnScale()) }

// extent has the server's scale, since a server runs no scripts.
func (b *body) extent() rules.Extent { return b.shape().Extent(b.scale) }

// OwnScale returns the scale at which the player is drawn.
func (s *Set) OwnScale() float32 {
	if s.self == nil {
		return 1
	}
	return s.self.drawnScale()
}

// blocks reports whether a body stands in the player's way.
func (s *Set) blocks(b *body) bool {
	if !b.shape().Solid() || b.drawnScale() == 0 || b.isOwn || b.holder != nil || b.overlay.Ethereal || b.object.State&message.StateMissile != 0 {
		return false
	}
	if b.object.Kind.Behaviour&message.BehaviourPlayer == 0 {
		return true
	}
	return s.self != nil && b.object.State&message.StateHidden == 0 && b.object.Kind.Blocks(s.self.object.Kind)
}

// solidify makes a body solid where it is shown, in the pose and at the scale that it shows.
func (s *Set) solidify(b *body) {
	if !s.blocks(b) {
		s.removeSolid(b)
		return
	}
	var pose []geom.Frame
	if b.shape().Jointed() {
		pose = b.pose
	}
	switch scale := b.drawnScale(); {
	case !b.solid || scale != b.solidScale || !slices.Equal(pose, b.solidPose):
		s.space.SetObject(b.object.GUID, physics.Object{
			Shape: b.shape(), Position: b.at, Scale: scale, Pose: pose,
			Creature: b.object.Kind.Type&rules.ItemCreature != 0, Door: b.object.Kind.Behaviour&message.BehaviourDoor != 0,
		})
		b.solidScale, b.solidPose = scale, append(b.solidPose[:0], pose...)
	case b.at != b.solidAt:
		s.space.MoveObject(b.object.GUID, b.at)
	}
	b.solid, b.solidAt = true, b.at
}

// solidifyStatic does the same for a static that is animated or rescaled. Until its
// model has come, it is solid as its landblock has it.
func (s *Set) solidifyStatic(b *body) {
	if b.staticKey != 0 && b.shape().Solid() {
		scale := b.drawnScale()
		s.space.SetStatic(b.at.Cell.Landblock(), b.staticKey, physics.Object{
			Shape: b.shape(), Position: b.at, Scale: scale, Pose: b.pose, Ethereal: b.overlay.Ethereal || scale == 0,
		})
		b.solid = true
	}
}

func (s *Set) removeSolid(b *body) {
	switch {
	case b.solid && b.live:
		s.space.RemoveObject(b.object.GUID)
	case b.solid:
		s.space.ResetStatic(b.at.Cell.Landblock(), b.staticKey)
	}
	b.solid = false
}
