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

	"acdream/actors/runtime/kernel"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	clock kernel.Address = iota + 1
	control
)

const (
	boss = kernel.FirstActor + iota
	clerk
)

var vocabulary = kernel.Vocabulary{AddressName: func(a kernel.Address) string { return map[kernel.Address]string{boss: "boss", clerk: "clerk"}[a] }}

type forward kernel.Address

func (to forward) Handle(ctx kernel.Context, m kernel.Message) { ctx.Send(kernel.Address(to), m) }

func TestEveryInputIsHandledOrRefused(t *testing.T) {
	var accepted, arrived atomic.Int64
	child := clerk + 50
	h, err := Start(Config{
		Roles: []kernel.Role{
			{Address: clerk, New: func() kernel.Actor { return forward(child) }},
			{Address: child, Overseer: clerk, Child: true, New: func() kernel.Actor { return forward(control) }},
		},
		Exit: func(kernel.Envelope) { arrived.Add(1) },
	})
	if err != nil {
		t.Fatal(err)
	}
	var senders sync.WaitGroup
	for range 4 {
		senders.Go(func() {
			for h.Input(clock, clerk, kernel.Tick{}) == nil {
				if accepted.Add(1) == 5000 {
					senders.Go(func() { _ = h.Stop() }) // checked below
				}
			}
		})
	}
	senders.Wait()
	if err := h.Stop(); err != nil {
		t.Error(err)
	}
	if accepted.Load() != arrived.Load() {
		t.Errorf("%d inputs were accepted, and %d came through", accepted.Load(), arrived.Load())
	}
	if err := h.Input(clock, clerk, kernel.Tick{}); !errors.Is(err, ErrStopped) {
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
			Log: zap.NewNop(), Exit: func(kernel.Envelope) {}, Vocabulary: vocabulary, Failed: func(error) { told.Add(1) },
			Roles: []kernel.Role{{Address: clerk, New: func() kernel.Actor { return forward(control) }}},
		}
		plant(&config)
		h, err := Start(config)
		if err != nil {
			t.Fatal(err)
		}
		for range 50 {
			if err := h.Input(clock, clerk, kernel.Tick{}); err != nil {
				t.Fatal(err)
			}
		}
		if err := h.Stop(); !errors.Is(err, ErrPanicked) || !strings.HasSuffix(err.Error(), "clerk: planted") || told.Load() != 1 {
			t.Errorf("%s: %v, told %d times", name, err, told.Load())
		}
	}
}

func TestWithNoExitAFatalCrashIsTheRunsError(t *testing.T) {
	h, err := Start(Config{
		Vocabulary: vocabulary, Roles: []kernel.Role{{Address: clerk, New: func() kernel.Actor { return forward(control) }}},
		Inject: func(kernel.Envelope) kernel.Fault { return kernel.Fault{Panic: true} },
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(h.Input(clock, clerk, kernel.Tick{}), h.Stop()); err == nil || err.Error() != "the clerk actor crashed on Tick: injected fault" {
		t.Error(err)
	}
}
