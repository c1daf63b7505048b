package host

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"
	"go.uber.org/zap"

	"acdream/actors/kernel"
	"acdream/actors/msg"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type forward msg.Address

func (to forward) Handle(ctx msg.Context, m msg.Message) { ctx.Send(msg.Address(to), m) }

func TestEveryInputIsHandledOrRefused(t *testing.T) {
	var accepted, arrived atomic.Int64
	worker := msg.Dat.Worker(0)
	h, err := Start(Config{
		Log: zap.NewNop(),
		Roles: []kernel.Role{
			{Address: msg.Dat, New: func() msg.Actor { return forward(worker) }},
			{Address: worker, Overseer: msg.Dat, Child: true, New: func() msg.Actor { return forward(msg.Control) }},
		},
		Exit: func(kernel.Envelope) { arrived.Add(1) },
	})
	if err != nil {
		t.Fatal(err)
	}
	var senders sync.WaitGroup
	for range 4 {
		senders.Go(func() {
			for h.Input(msg.Clock, msg.Dat, msg.Tick{}) == nil {
				if accepted.Add(1) == 5000 {
					senders.Go(h.Stop)
				}
			}
		})
	}
	senders.Wait()
	h.Stop()
	if accepted.Load() != arrived.Load() {
		t.Errorf("%d inputs were accepted, and %d came through", accepted.Load(), arrived.Load())
	}
	if err := h.Input(msg.Clock, msg.Dat, msg.Tick{}); !errors.Is(err, ErrStopped) {
		t.Errorf("an input after Stop gave %v", err)
	}
}
