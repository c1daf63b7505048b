package kernel

import (
	"testing"
	"time"

	"go.uber.org/zap"

	"acdream/actors/msg"
)

type note string

func (note) About() msg.Subject { return msg.Subject{} }

type handler func(msg.Context, msg.Message)

func (h handler) Handle(ctx msg.Context, m msg.Message) { h(ctx, m) }

func cellOf(restarts int, h handler) *Cell {
	role := Role{Address: msg.Dat, Overseer: msg.Streamer, Restarts: restarts, New: func() msg.Actor { return h }}
	return NewCell(role, 1, zap.NewNop())
}

func TestAPanicSendsOnlyTheCrashAndRestartsByCount(t *testing.T) {
	cell := cellOf(1, func(ctx msg.Context, _ msg.Message) {
		ctx.Send(msg.World, note("half done"))
		panic("boom")
	})
	for i, want := range []Envelope{
		{msg.Dat, msg.Streamer, 1, 7, msg.Crashed{Who: msg.Dat, Lost: note("job"), Reason: "boom"}},
		{msg.Dat, msg.Control, 2, 7, msg.Crashed{Who: msg.Dat, Lost: note("job"), Reason: "boom", Fatal: true}},
	} {
		if sent, _ := cell.Deliver(7, Envelope{Message: note("job")}, Fault{}); len(sent) != 1 || sent[0] != want {
			t.Errorf("panic %d sent %v, want %v", i+1, sent, want)
		}
	}
	if sent, _ := cell.Deliver(8, Envelope{Message: note("job")}, Fault{}); len(sent) != 0 {
		t.Errorf("a dead actor sent %v", sent)
	}
}

func TestAFailedReadIsGivenBackWithoutReading(t *testing.T) {
	reads, failure := 0, msg.Status{Outcome: msg.Failed, Reason: "bad disk"}
	var got msg.Status
	cell := cellOf(0, func(ctx msg.Context, _ msg.Message) {
		got = ctx.Attempt(func() msg.Status { reads++; return failure })
	})
	_, met := cell.Deliver(1, Envelope{Message: note("")}, Fault{})
	got = msg.Status{}
	cell.Deliver(2, Envelope{Message: note("")}, met)
	if reads != 1 || got != failure {
		t.Errorf("%d reads gave %v, want one read and %v", reads, got, failure)
	}
}

func TestTimersFireOnLogicalTime(t *testing.T) {
	cell := cellOf(0, func(ctx msg.Context, m msg.Message) {
		if m == note("arm") {
			ctx.After(time.Second, note("ring"))
		}
	})
	cell.Deliver(1, Envelope{Message: note("arm")}, Fault{})
	for i, want := range []int{0, 1, 0} {
		now := time.Duration(i+1) * 600 * time.Millisecond
		if sent, _ := cell.Deliver(2, Envelope{Message: msg.Tick{Now: now}}, Fault{}); len(sent) != want {
			t.Errorf("at %v the timer sent %v", now, sent)
		}
	}
}

func TestASwappedOutboxComesBackHoldingNoMessage(t *testing.T) {
	cell := cellOf(0, func(ctx msg.Context, m msg.Message) { ctx.Send(msg.World, m) })
	lent := make([]Envelope, 1)
	cell.SwapOutbox(lent[:0])
	cell.Deliver(1, Envelope{Message: note("first")}, Fault{})
	if lent[0].Message != note("first") {
		t.Fatalf("the lent outbox has %v", lent)
	}
	back := cell.SwapOutbox(nil)
	sent, _ := cell.Deliver(2, Envelope{Message: note("second")}, Fault{})
	if len(back) != 0 || lent[0] != (Envelope{}) || len(sent) != 1 || sent[0].Seq != 2 {
		t.Errorf("got back %v over %v, and then sent %v", back, lent, sent)
	}
}
