package world_test

import (
	"testing"
	"time"

	"go.uber.org/zap"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/world"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/place"
	"acdream/net/message"
)

// lone is World with nobody around it, so that a test chooses the order of its messages.
type lone struct {
	*kernel.Cell
	now  time.Duration
	sent []kernel.Message
}

const (
	shore  id.Landblock = 0x2020
	myself id.Object    = 0x50000001
)

var shoreline = place.Outdoors(shore, geom.At(geom.V(191, 96, 0)))

func newLone() *lone {
	l := &lone{Cell: kernel.NewCell(msg.Vocabulary, kernel.Role{Address: msg.World, New: func() kernel.Actor { return world.New() }}, 1, zap.NewNop())}
	l.give(msg.Control, msg.Configure{Radius: 1})
	return l
}

func (l *lone) give(from kernel.Address, all ...kernel.Message) {
	for _, m := range all {
		sent, _ := l.Deliver(1, kernel.Envelope{From: from, To: msg.World, Message: m}, kernel.Fault{})
		var reminders []kernel.Message
		for _, e := range sent {
			if l.sent = append(l.sent, e.Message); e.To == msg.World {
				reminders = append(reminders, e.Message)
			}
		}
		l.give(msg.World, reminders...)
	}
}

func (l *lone) pass(d time.Duration) {
	for end := l.now + d; l.now < end; {
		l.now += msg.TickLength
		l.give(msg.Clock, kernel.Tick{Now: l.now})
	}
}

func (l *lone) hear(m message.Message) { l.give(msg.Session, msg.FromServer{Message: m}) }

func (l *lone) logIn() {
	l.give(msg.Session, msg.SessionState{Phase: msg.InWorld})
	l.hear(&message.PlayerCreate{Object: myself})
	self := &message.CreateObject{Object: myself}
	self.Physics.Position = shoreline
	l.hear(self)
}

// findSea answers for Streamer, and for the server, that the shore will not come.
func (l *lone) findSea() {
	l.give(msg.Streamer, msg.Begun{Epoch: 1}, msg.LandblockMissed{ID: shore, Detail: landblock.Near, Status: msg.Status{Outcome: msg.Absent}})
	l.give(msg.Session, msg.LandblockFetched{ID: shore})
	l.sent = nil
}

func sentBy[T kernel.Message](l *lone) (found []T) {
	for _, m := range l.sent {
		if m, ok := m.(T); ok {
			found = append(found, m)
		}
	}
	return found
}

func TestATeleportWithinAMissedLandblockAsksAfterItAgain(t *testing.T) {
	l := newLone()
	l.logIn()
	l.findSea()
	l.hear(&message.PlayerTeleport{Sequence: 1})
	l.hear(&message.UpdatePosition{Object: myself, Position: shoreline, Teleport: 1, Sequence: 1})
	if len(sentBy[msg.Focus](l)) != 1 {
		t.Errorf("the player waits in portal space for news that nobody will send: World sent %v", l.sent)
	}
}

func TestALoginThatCrossesTheQuitLoadsNothing(t *testing.T) {
	l := newLone()
	l.give(msg.Control, msg.Quit{})
	l.logIn()
	if foci := sentBy[msg.Focus](l); len(foci) > 0 {
		t.Errorf("after the quit World asked for %v, which is never freed", foci)
	}
}

func TestDriftingAshoreWaitsForTheLand(t *testing.T) {
	l := newLone()
	l.give(msg.Control, msg.Command{ID: 1, Command: command.Teleport{Place: shoreline.Place()}})
	l.findSea()
	l.give(msg.Control, msg.Steer{Right: 1})
	l.pass(time.Second)
	if p := l.Actor().(*world.Actor).Report().Player; p.Cell.Landblock() == shore || !p.InPortalSpace {
		t.Errorf("got %+v, want a player who waits for the next landblock", p)
	}
}

func TestATeleportOutlivesACrashOfDat(t *testing.T) {
	l := newLone()
	l.logIn()
	l.findSea()
	l.give(msg.Control, msg.Command{ID: 1, Command: command.Teleport{Place: place.In(shore)}})
	l.pass(1500 * time.Millisecond)
	asked := sentBy[msg.Request](l)
	if len(asked) != 2 {
		t.Fatalf("with no answer, Dat was asked %d times", len(asked))
	}
	l.sent = nil
	for _, r := range asked {
		l.give(msg.Dat, msg.Answer{Ticket: r.Ticket, Job: r.Job})
	}
	if told := sentBy[msg.ToServer](l); len(told) != 1 {
		t.Errorf("two answers made %d requests to the server", len(told))
	}
	if l.pass(2 * time.Second); len(sentBy[msg.Request](l)) > 0 {
		t.Error("Dat was asked again after its answer")
	}
}

func TestACrashOfStreamerDuringAFetchDoesNotEndPortalSpace(t *testing.T) {
	l := newLone()
	l.logIn()
	l.give(msg.Streamer, msg.Begun{Epoch: 1}, msg.LandblockMissed{ID: shore, Detail: landblock.Near, Status: msg.Status{Outcome: msg.Absent}})
	l.pass(time.Second)
	l.give(msg.Streamer, kernel.Crashed{Who: msg.Streamer, Lost: msg.Credit{}})
	if wanted := sentBy[msg.WantLandblocks](l); len(wanted) != 1 || !l.Actor().(*world.Actor).Report().Player.InPortalSpace {
		t.Errorf("World wanted %v, and has let the player out", wanted)
	}
}

func TestAFreshStreamerMayYetBringMissedGround(t *testing.T) {
	l := newLone()
	l.logIn()
	l.findSea()
	l.give(msg.Streamer, kernel.Crashed{Who: msg.Streamer, Lost: msg.Credit{}})
	if p := l.Actor().(*world.Actor).Report().Player; !p.InPortalSpace {
		t.Errorf("got %+v, want a player who waits for the second try", p)
	}
}

func TestACorrectionOutOfTheOpenSeaWaitsForItsGround(t *testing.T) {
	l := newLone()
	l.logIn()
	l.findSea()
	l.hear(&message.UpdatePosition{Object: myself, Position: shoreline, Teleport: 1})
	l.findSea()
	l.hear(&message.UpdatePosition{Object: myself, Position: place.Outdoors(0xA9B4, shoreline.Frame), Teleport: 1, ForcePosition: 1})
	l.pass(5 * time.Second)
	if sent := sentBy[msg.ToServer](l); len(sent) > 0 {
		t.Errorf("with no ground it has sent %s", message.Name(sent[0].Message))
	}
}
