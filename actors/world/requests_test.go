package world_test

import (
	"slices"
	"testing"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/view"
	"acdream/actors/world"
	"acdream/actors/world/feature"
	"acdream/content/id"
	"acdream/net/message"
)

const lever, gate id.Object = 0x80000001, 0x80000002

// byTheGate returns a player in the world, with a lever and a gate at hand.
func byTheGate() *lone {
	l := newLone()
	l.logIn()
	l.findSea()
	for _, guid := range []id.Object{lever, gate} {
		l.hear(&message.CreateObject{Object: guid, Physics: message.Physics{Position: shoreline}})
	}
	return l
}

func (l *lone) use(by command.ID, guid id.Object) {
	l.give(msg.Control, msg.Command{ID: by, Command: command.Use{Target: command.Target{Object: guid}}})
}

func (l *lone) expectEnds(t *testing.T, codes map[command.ID]command.Code) {
	t.Helper()
	ends := sentBy[view.Done](l)
	if len(ends) != len(codes) || slices.ContainsFunc(ends, func(d view.Done) bool {
		code, wanted := codes[d.ID]
		return !wanted || code != d.Code
	}) {
		t.Fatalf("the commands ended with %+v, want %v", ends, codes)
	}
	l.sent = nil
}

func usesSent(l *lone) (n int) {
	for _, m := range sentBy[msg.ToServer](l) {
		if _, ok := m.Message.(*message.Use); ok {
			n++
		}
	}
	return n
}

func TestALateAnswerDoesNotEndTheNextRequest(t *testing.T) {
	l := byTheGate()
	l.use(1, lever)
	l.pass(feature.Patience + msg.TickLength)
	l.expectEnds(t, map[command.ID]command.Code{1: command.TimedOut})
	l.use(2, gate)
	l.hear(&message.UseDone{Notice: message.NoticeObjectGone})
	if n := usesSent(l); n != 1 {
		t.Errorf("%d uses went out after the late answer", n)
	}
	l.expectEnds(t, nil)
	l.hear(&message.UseDone{Notice: message.NoticeTooBusy})
	l.expectEnds(t, map[command.ID]command.Code{2: command.Refused})
}

func TestAnAnswerThatNeverComesHoldsUpTheNextRequestOnlyAWhile(t *testing.T) {
	l := byTheGate()
	l.use(1, lever)
	l.pass(feature.Patience + msg.TickLength)
	l.sent = nil
	l.use(2, gate)
	l.pass(6 * time.Second)
	l.hear(&message.UseDone{})
	l.hear(&message.SetAppearance{Object: gate})
	l.expectEnds(t, map[command.ID]command.Code{2: command.OK})
}

func TestABusyServerRefusesTheNewestRequest(t *testing.T) {
	l := byTheGate()
	l.use(1, lever)
	l.use(2, gate)
	l.hear(&message.UseDone{Notice: message.NoticeTooBusy})
	l.expectEnds(t, map[command.ID]command.Code{2: command.Refused})
	l.hear(&message.UseDone{})
	l.hear(&message.SetAppearance{Object: lever})
	l.expectEnds(t, map[command.ID]command.Code{1: command.OK})
}

func TestAUseWithNoTargetTakesTheSelection(t *testing.T) {
	l := byTheGate()
	l.use(1, 0)
	l.give(msg.Control, msg.Command{ID: 2, Command: command.Select{Target: command.Target{Object: gate}}})
	l.expectEnds(t, map[command.ID]command.Code{1: command.NotFound, 2: command.OK})
	l.use(3, 0)
	if sent := sentBy[msg.ToServer](l); *sent[len(sent)-1].Message.(*message.Use) != (message.Use{Object: gate}) {
		t.Errorf("the server was sent %v", sent)
	}
	l.hear(&message.DeleteObject{Object: gate})
	l.pass(msg.TickLength)
	if selected := l.Actor().(*world.Actor).View().Targets.Selected; selected != 0 {
		t.Errorf("%v is still selected", selected)
	}
}

func TestASectionOfTheViewIsKeptUntilItChanges(t *testing.T) {
	l := byTheGate()
	l.pass(time.Second)
	actor := l.Actor().(*world.Actor)
	before := actor.View()
	l.pass(time.Second)
	if after := actor.View(); *after != *before {
		t.Errorf("with nothing changed, %+v became %+v", before, after)
	}
	l.hear(&message.DeleteObject{Object: gate})
	if after := actor.View(); after.Objects.Known != 2 || before.Objects.Known != 3 || after.Player != before.Player {
		t.Errorf("after a delete, %+v became %+v", before, after)
	}
}

func TestTheKeysOfTheCameraRememberTheViewOnTheGround(t *testing.T) {
	l := byTheGate()
	for _, press := range []struct {
		key  command.Command
		want command.Viewpoint
	}{
		{command.View{}, command.FirstPerson}, {command.Fly{}, command.Flight}, {command.Fly{}, command.FirstPerson},
		{command.Fly{}, command.Flight}, {command.View{}, command.Chase},
	} {
		l.give(msg.Control, msg.Command{Command: press.key})
		if got := l.Actor().(*world.Actor).View().Player.Viewpoint; got != press.want {
			t.Fatalf("after %s the view is %s, want %s", press.key.Verb(), got, press.want)
		}
	}
}
