package stage

import (
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/net/message"
)

// solidity is what the physics space has been told of a figure.
type solidity struct {
	solid   bool
	solidAt place.Position
}

func (f *figure) size() physics.Size {
	if m := f.model(); m != nil {
		return m.Shape.Size(f.scale)
	}
	return physics.Human()
}

// solidify keeps the figure's place in the physics space true. As in the game,
// players who are not fighting pass through each other.
func (s *Stage) solidify(f *figure) {
	m := f.model()
	solid := m != nil && m.Shape.Solid() && !f.isOwn && f.holder == nil && !f.overlay.Ethereal &&
		f.state&message.StateMissile == 0 && f.kind.Behaviour&message.BehaviourPlayer == 0
	switch {
	case solid && !f.solid:
		s.space.SetObject(f.guid, physics.Object{Shape: m.Shape, Position: f.at, Scale: f.scale, Creature: f.kind.Type&message.ItemCreature != 0})
	case solid && f.at != f.solidAt:
		s.space.MoveObject(f.guid, f.at)
	case !solid && f.solid:
		s.space.RemoveObject(f.guid)
	}
	f.solid, f.solidAt = solid, f.at
}

func (s *Stage) removeSolid(f *figure) {
	if f.solid {
		s.space.RemoveObject(f.guid)
		f.solid = false
	}
}
