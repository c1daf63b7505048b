package invariants

import (
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

// trips holds what World tells a server to the order of a passage through portal space.
type trips struct {
	owed        bool    // the server waits for LoginComplete
	destination id.Cell // zero until it has said
	placed      bool    // it has given the player a first position
	sequences   message.Sequences

	stood *place.Position // before the echo that World has in hand
}

func (t *trips) toWorld(f *facts, m kernel.Message) {
	t.stood = nil
	if f.endsStay(m) {
		*t = trips{}
	}
	heard, _ := m.(msg.FromServer)
	switch m := heard.Message.(type) {
	case *message.PlayerCreate:
		t.owed, t.destination = true, 0
	case *message.CreateObject:
		if m.Object == f.player && !t.placed {
			t.placed, t.destination, t.sequences = true, m.Physics.Position.Cell, m.Physics.Sequences
		}
	case *message.PlayerTeleport:
		if t.placed && m.Sequence.After(t.sequences.Teleport) {
			t.owed, t.destination = true, 0
		}
	case *message.UpdatePosition:
		t.moved(f, m)
	case *message.UpdatePositionAndMotion:
		position, _ := m.Split()
		t.moved(f, position)
	}
}

func (t *trips) moved(f *facts, m *message.UpdatePosition) {
	if m.Object != f.player || !t.placed || t.sequences.Instance.After(m.Instance) {
		return
	}
	forced := m.ForcePosition.After(t.sequences.ForcePosition)
	if forced {
		t.sequences.ForcePosition = m.ForcePosition
	}
	switch world := f.world(); {
	case m.Teleport.After(t.sequences.Teleport):
		t.owed, t.destination, t.sequences.Teleport = true, m.Position.Cell, m.Teleport
	case forced && t.destination != 0:
		t.destination = m.Position.Cell
	case !forced && !f.overheard && world != nil && world.Trip == nil:
		t.stood = new(world.Avatar.Body.Position)
	}
}

func (t *trips) handled(f *facts, h sim.Handling) {
	world := f.world()
	if t.stood != nil && (world.Avatar.Body.Position != *t.stood || world.Trip != nil) {
		f.fail(NewsInOrder, "the server's echo of a move has taken the player away from %s", t.stood.Loc())
	}
	for _, out := range h.Sent {
		action, _ := out.Message.(msg.ToServer)
		switch m := action.Message.(type) {
		case *message.LoginComplete:
			t.completed(f, world.Land.Ground(t.destination.Landblock()) != nil)
		case *message.AutonomousPosition, *message.MoveToState, *message.Jump:
			if t.owed {
				f.fail(ProtocolOrder, "%s is sent before LoginComplete, and so the server ignores it", message.Name(m))
			}
		}
	}
}

func (t *trips) completed(f *facts, loaded bool) {
	switch block := t.destination.Landblock(); {
	case !t.owed:
		f.fail(ProtocolOrder, "LoginComplete is sent, and the server waits for none")
	case t.destination == 0:
		f.fail(ProtocolOrder, "LoginComplete is sent before the server has named the destination")
	case !loaded && !f.missed[block]:
		f.fail(ProtocolOrder, "LoginComplete is sent before landblock %v has loaded", block)
	}
	t.owed = false
}
