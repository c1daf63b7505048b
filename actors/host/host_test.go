package host

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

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

type panickyRecorder struct{}

func (panickyRecorder) Delivered(kernel.Envelope) kernel.Step { panic("planted") }
func (panickyRecorder) Faulted(kernel.Step, kernel.Fault)     {}

func TestAPanicOutsideAHandlerFailsTheRunAndStopReturns(t *testing.T) {
	for name, plant := range map[string]func(*Config){
		"recorder": func(c *Config) { c.Recorder = panickyRecorder{} },
		"watcher":  func(c *Config) { c.Watch = func(kernel.Envelope) { panic("planted") } },
		"edge":     func(c *Config) { c.Exit = func(kernel.Envelope) { panic("planted") } },
		"latency":  func(c *Config) { c.Latency = func(kernel.Envelope, time.Duration) { panic("planted") } },
	} {
		var told atomic.Int64
		config := Config{
			Log: zap.NewNop(), Exit: func(kernel.Envelope) {}, Panicked: func(error) { told.Add(1) },
			Roles: []kernel.Role{{Address: msg.Dat, New: func() msg.Actor { return forward(msg.Control) }}},
		}
		plant(&config)
		h, err := Start(config)
		if err != nil {
			t.Fatal(err)
		}
		for range 50 {
			if err := h.Input(msg.Clock, msg.Dat, msg.Tick{}); err != nil {
				t.Fatal(err)
			}
		}
		h.Stop()
		if err := h.Err(); !errors.Is(err, ErrPanicked) || !strings.HasSuffix(err.Error(), "dat: planted") || told.Load() != 1 {
			t.Errorf("%s: %v, told %d times", name, err, told.Load())
		}
	}
}
