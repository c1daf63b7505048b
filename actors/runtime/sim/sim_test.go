package sim

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"acdream/actors/runtime/kernel"
)

const (
	control kernel.Address = iota + 1
)

const (
	boss = kernel.FirstActor + iota
	helper
	clerk
	nobody
)

type word struct{ Text string }

func (word) About() kernel.Subject { return kernel.Subject{} }

type handler func(kernel.Context, kernel.Message)

func (h handler) Handle(ctx kernel.Context, m kernel.Message) { h(ctx, m) }

func role(a kernel.Address, h handler) kernel.Role {
	return kernel.Role{Address: a, Overseer: control, Restarts: 1, New: func() kernel.Actor { return h }}
}

// triangle has the boss send a and c to the clerk and, between them, b by way of the helper.
func triangle(heard *string) *Sim {
	pass := func(to kernel.Address) handler { return func(ctx kernel.Context, m kernel.Message) { ctx.Send(to, m) } }
	return New(Config{
		Roles: []kernel.Role{
			role(boss, func(ctx kernel.Context, _ kernel.Message) {
				ctx.Send(clerk, word{Text: "a"})
				ctx.Send(helper, word{Text: "b"})
				ctx.Send(nobody, word{Text: "to no one"})
				ctx.Send(clerk, word{Text: "c"})
			}),
			role(helper, pass(clerk)), role(clerk, pass(control)),
		},
		Exit: func(e kernel.Envelope) {
			if m, ok := e.Message.(word); ok {
				*heard += m.Text
			} else {
				*heard += kernel.Name(e.Message)
			}
		},
	})
}

func start(t testing.TB, s *Sim) {
	if err := s.Input(control, boss, word{}); err != nil {
		t.Fatal(err)
	}
}

func TestMovesGiveExactlyTheOrdersOfALiveRun(t *testing.T) {
	orders, random := map[string]bool{}, rand.New(rand.NewPCG(1, 2))
	for range 500 {
		heard := ""
		s := triangle(&heard)
		for start(t, s); len(s.Ready()) > 0; {
			s.Move(s.Ready()[random.IntN(len(s.Ready()))], kernel.Fault{})
		}
		orders[heard] = true
		if s.Steps() != 8 {
			t.Fatalf("%d steps", s.Steps())
		}
	}
	// b may overtake c, but never a, which was in the clerk's mailbox before b was sent.
	if got := slices.Sorted(maps.Keys(orders)); !slices.Equal(got, []string{"abc", "acb"}) {
		t.Errorf("orders %q", got)
	}
}

func TestTakeFollowsAGivenOrder(t *testing.T) {
	heard := ""
	s := triangle(&heard)
	s.Deliver(kernel.Envelope{From: control, To: boss, Message: word{}}, kernel.Fault{})
	for _, pair := range [][2]kernel.Address{{boss, helper}, {boss, clerk}, {boss, clerk}, {helper, clerk}} {
		e, ok := s.Take(pair[0], pair[1])
		if !ok {
			t.Fatalf("nothing from %v to %v", pair[0], pair[1])
		}
		s.Deliver(e, kernel.Fault{})
	}
	if _, ok := s.Take(boss, clerk); ok || s.Settle() != nil || heard != "acb" {
		t.Errorf("heard %q", heard)
	}
}

func TestAnInjectedPanicSendsNothingButTheCrash(t *testing.T) {
	heard := ""
	s := triangle(&heard)
	start(t, s)
	if next, sending := s.Peek(boss); sending || next.From != control {
		t.Fatalf("next is %+v", next)
	}
	s.Move(boss, kernel.Fault{Panic: true})
	if err := s.Settle(); err != nil || heard != "Crashed" {
		t.Errorf("heard %q, %v", heard, err)
	}
	if s.Input(boss, clerk, word{}) == nil || s.Input(control, nobody, word{}) == nil {
		t.Error("an input came from an actor, or went to no one")
	}
}

func BenchmarkStep(b *testing.B) {
	heard := ""
	s := triangle(&heard)
	for b.Loop() {
		heard = ""
		start(b, s)
		if err := s.Settle(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(s.Steps()), "ns/step")
}
