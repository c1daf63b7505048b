package world_test

import (
	"testing"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/world"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/physics"
	"acdream/content/terrain"
	"acdream/net/message"
)

func (l *lone) report() *report.Report { return l.Actor().(*world.Actor).Report() }

func TestTheOpenSeaIsCrossedAtARun(t *testing.T) {
	l := newLone()
	l.give(msg.Control, msg.Command{ID: 1, Command: command.Teleport{Place: shoreline.Place()}})
	l.findSea()
	l.give(msg.Control, msg.Steer{Forward: 1})
	l.pass(60 * msg.TickLength)
	if went := l.report().Player.Position[1] - shoreline.Origin.Y; geom.Abs(went-8) > 0.01 {
		t.Errorf("it went %v m in 2 s", went)
	}
}

func TestAHouseLetsInWhomTheServerSays(t *testing.T) {
	const house, owner, monarch id.Object = 0x72020001, 0x50000009, 0x50000005
	describe := func(owner id.Object, guests message.GuestList) message.Message {
		return &message.CreateObject{Object: house, Physics: message.Physics{Position: shoreline}, Weenie: message.Weenie{HouseOwner: owner, Guests: &guests}}
	}
	private, guest := describe(owner, message.GuestList{}), message.GuestList{Guests: []message.Guest{{Player: myself}}}
	admin := func(flags message.Behaviour) message.Message {
		return &message.CreateObject{Object: myself, Physics: message.Physics{Position: shoreline}, Weenie: message.Weenie{Behaviour: message.BehaviourAdmin | flags}}
	}
	for name, c := range map[string]struct {
		heard  []message.Message
		admits bool
	}{
		"not described":    {nil, false},
		"private":          {[]message.Message{private}, false},
		"nobody's":         {[]message.Message{describe(0, message.GuestList{})}, true},
		"open":             {[]message.Message{describe(owner, message.GuestList{Open: true})}, true},
		"one's own":        {[]message.Message{private, &message.UpdateObjectLink{Object: house, Key: message.LinkHouseOwner, To: myself}}, true},
		"a guest":          {[]message.Message{private, &message.UpdateGuests{House: house, Guests: guest}}, true},
		"a former guest":   {[]message.Message{describe(owner, guest), &message.UpdateGuests{House: house}}, false},
		"another monarch":  {[]message.Message{describe(owner, message.GuestList{Monarch: monarch})}, false},
		"the same monarch": {[]message.Message{describe(owner, message.GuestList{Monarch: monarch}), &message.UpdateObjectLink{Object: myself, Key: message.LinkMonarch, To: monarch}}, true},
		"an admin":         {[]message.Message{private, admin(0)}, false},
		"an exempt admin":  {[]message.Message{private, admin(message.BehaviourIgnoresBarriers)}, true},
	} {
		l, ground := newLone(), &terrain.Patch{}
		l.logIn()
		// The house has the cell that begins 24 m north of the player.
		l.give(msg.Streamer, msg.Begun{Epoch: 1}, msg.LandblockLoaded{Block: &landblock.Landblock{
			ID: shore, Detail: landblock.Near, Terrain: ground,
			Collision: physics.NewBlock(physics.Plan{ID: shore, Terrain: ground, Barriers: []physics.Barrier{{Cell: shoreline.Cell + 1, House: house}}}),
		}})
		for _, m := range c.heard {
			l.hear(m)
		}
		l.give(msg.Control, msg.Steer{Forward: 1})
		l.pass(8 * time.Second)
		r := l.report()
		if y := r.Player.Position[1]; y < 119.5 || y > 120 != c.admits || len(r.Chat) == 1 == c.admits {
			t.Errorf("%s: the player came to %v, and heard %q", name, y, r.Chat)
		}
	}
}
