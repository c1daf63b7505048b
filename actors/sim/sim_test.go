package sim

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"acdream/actors/kernel"
	"acdream/actors/msg"
)

type handler func(msg.Context, msg.Message)

func (h handler) Handle(ctx msg.Context, m msg.Message) { h(ctx, m) }

func role(a msg.Address, h handler) kernel.Role {
	return kernel.Role{Address: a, Overseer: msg.Control, Restarts: 1, New: func() msg.Actor { return h }}
}

// triangle has World send a and c to Dat and, between them, b by way of Streamer.
func triangle(heard *string) *Sim {
	pass := func(to msg.Address) handler { return func(ctx msg.Context, m msg.Message) { ctx.Send(to, m) } }
	return New(Config{
		Roles: []kernel.Role{
			role(msg.World, func(ctx msg.Context, _ msg.Message) {
				ctx.Send(msg.Dat, msg.Heard{Text: "a"})
				ctx.Send(msg.Streamer, msg.Heard{Text: "b"})
				ctx.Send(msg.Pak, msg.Heard{Text: "to no one"})
				ctx.Send(msg.Dat, msg.Heard{Text: "c"})
			}),
			role(msg.Streamer, pass(msg.Dat)), role(msg.Dat, pass(msg.Control)),
		},
		Exit: func(e kernel.Envelope) {
			if m, ok := e.Message.(msg.Heard); ok {
				*heard += m.Text
			} else {
				*heard += msg.Name(e.Message)
			}
		},
	})
}

func start(t testing.TB, s *Sim) {
	if err := s.Input(msg.Control, msg.World, msg.Mark{}); err != nil {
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
		if orders[heard] = true; s.Steps() != 8 {
			t.Fatalf("%d steps", s.Steps())
		}
	}
	// b may overtake c, but never a, which was in Dat's mailbox before b was sent.
	if got := slices.Sorted(maps.Keys(orders)); !slices.Equal(got, []string{"abc", "acb"}) {
		t.Errorf("orders %q", got)
	}
}

func TestTakeFollowsAGivenOrder(t *testing.T) {
	heard := ""
	s := triangle(&heard)
	s.Deliver(kernel.Envelope{From: msg.Control, To: msg.World, Message: msg.Mark{}}, kernel.Fault{})
	for _, pair := range [][2]msg.Address{{msg.World, msg.Streamer}, {msg.World, msg.Dat}, {msg.World, msg.Dat}, {msg.Streamer, msg.Dat}} {
		e, ok := s.Take(pair[0], pair[1])
		if !ok {
			t.Fatalf("nothing from %v to %v", pair[0], pair[1])
		}
		s.Deliver(e, kernel.Fault{})
	}
	if _, ok := s.Take(msg.World, msg.Dat); ok || s.Settle() != nil || heard != "acb" {
		t.Errorf("heard %q", heard)
	}
}

func TestAnInjectedPanicSendsNothingButTheCrash(t *testing.T) {
	heard := ""
	s := triangle(&heard)
	start(t, s)
	if next, sending := s.Peek(msg.World); sending || next.From != msg.Control {
		t.Fatalf("next is %+v", next)
	}
	s.Move(msg.World, kernel.Fault{Panic: true})
	if err := s.Settle(); err != nil || heard != "Crashed" {
		t.Errorf("heard %q, %v", heard, err)
	}
	if s.Input(msg.World, msg.Dat, msg.Mark{}) == nil || s.Input(msg.Control, msg.Pak, msg.Mark{}) == nil {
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
