package kernel

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"go.uber.org/zap"
)

const (
	control Address = iota + 1
)

const (
	boss = FirstActor + iota
	helper
	clerk
)

type note string

func (note) About() Subject { return Subject{} }

type handler func(Context, Message)

func (h handler) Handle(ctx Context, m Message) { h(ctx, m) }

func cellOf(restarts int, h handler) *Cell {
	role := Role{Address: clerk, Overseer: helper, Restarts: restarts, New: func() Actor { return h }}
	return NewCell(Vocabulary{Fatal: control}, role, 1, zap.NewNop())
}

func TestAPanicSendsOnlyTheCrashAndRestartsByCount(t *testing.T) {
	cell := cellOf(1, func(ctx Context, _ Message) {
		ctx.Send(boss, note("half done"))
		panic("boom")
	})
	for i, want := range []Envelope{
		{clerk, helper, 1, 7, Crashed{Who: clerk, Lost: note("job"), Reason: "boom"}},
		{clerk, control, 2, 7, Crashed{Who: clerk, Lost: note("job"), Reason: "boom", Fatal: true}},
	} {
		if sent, _ := cell.Deliver(7, Envelope{Message: note("job")}, Fault{}); len(sent) != 1 || sent[0] != want {
			t.Errorf("panic %d sent %v, want %v", i+1, sent, want)
		}
	}
	if sent, _ := cell.Deliver(8, Envelope{Message: note("job")}, Fault{}); len(sent) != 0 {
		t.Errorf("a dead actor sent %v", sent)
	}
}

func TestARenamedActorKnowsOnlyItsOwnAddresses(t *testing.T) {
	const shift = 4 // which keeps an edge an edge
	role := Role{Address: clerk ^ shift, Rename: func(a Address) Address { return a ^ shift }, New: func() Actor {
		return handler(func(ctx Context, m Message) {
			switch m := m.(type) {
			case Crashed:
				ctx.Send(boss, note(fmt.Sprint(ctx.Sender() == helper, m.Who == helper)))
				ctx.After(0, note("later"))
			case note:
				panic("boom")
			}
		})
	}}
	cell := NewCell(Vocabulary{Fatal: control}, role, 1, zap.NewNop())
	for _, step := range []struct {
		in, out Message
		to      Address
	}{
		{Crashed{Who: helper ^ shift}, note("true true"), boss ^ shift},
		{Tick{}, note("later"), clerk ^ shift},
		{note("job"), Crashed{Who: clerk ^ shift, Lost: note("job"), Reason: "boom", Fatal: true}, control ^ shift},
	} {
		sent, _ := cell.Deliver(1, Envelope{From: helper ^ shift, Message: step.in}, Fault{})
		if len(sent) != 1 || sent[0].From != role.Address || sent[0].To != step.to || sent[0].Message != step.out {
			t.Errorf("on %v it sent %v, want %v to %d", step.in, sent, step.out, step.to)
		}
	}
}

func TestAFailedReadIsGivenBackWithoutReading(t *testing.T) {
	reads, failure := 0, ReadFailure{Outcome: 2, Reason: "bad disk"}
	var got ReadFailure
	cell := cellOf(0, func(ctx Context, _ Message) {
		got = ctx.Attempt(func() ReadFailure { reads++; return failure })
	})
	_, met := cell.Deliver(1, Envelope{Message: note("")}, Fault{})
	got = ReadFailure{}
	cell.Deliver(2, Envelope{Message: note("")}, met)
	if reads != 1 || got != failure {
		t.Errorf("%d reads gave %v, want one read and %v", reads, got, failure)
	}
}

func TestTimersFireOnLogicalTime(t *testing.T) {
	cell := cellOf(0, func(ctx Context, m Message) {
		if m == note("arm") {
			ctx.After(time.Second, note("ring"))
		}
	})
	cell.Deliver(1, Envelope{Message: note("arm")}, Fault{})
	for i, want := range []int{0, 1, 0} {
		now := time.Duration(i+1) * 600 * time.Millisecond
		if sent, _ := cell.Deliver(2, Envelope{Message: Tick{Now: now}}, Fault{}); len(sent) != want {
			t.Errorf("at %v the timer sent %v", now, sent)
		}
	}
}

func TestRolesThatNoRunCanHaveAreRefused(t *testing.T) {
	start := func() Actor { return handler(nil) }
	for want, roles := range map[string][]Role{
		"<nil>":           {{Address: boss, New: start}, {Address: clerk, Overseer: boss, Child: true, New: start}},
		"FirstActor":      {{Address: control, New: start}},
		"two roles":       {{Address: boss, New: start}, {Address: boss, New: start}},
		"has no New":      {{Address: boss}},
		"not come before": {{Address: clerk, Overseer: boss, Child: true, New: start}, {Address: boss, New: start}},
	} {
		if got := fmt.Sprint(CheckRoles(roles)); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
