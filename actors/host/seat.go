package host

import (
	"sync/atomic"

	"github.com/asynkron/protoactor-go/actor"

	"acdream/actors/kernel"
	"acdream/actors/msg"
)

// seat is the protoactor actor in which a cell runs.
type seat struct {
	host *Host
	role kernel.Role
	cell *kernel.Cell
	pid  *actor.PID

	posted, handled atomic.Int64
	deepest         atomic.Int64
}

// Receive implements actor.Actor.
func (s *seat) Receive(ctx actor.Context) {
	switch m := ctx.Message().(type) {
	case *kernel.Envelope:
		s.deliver(*m)
	case *actor.Stopped:
		s.host.running.Done()
	}
}

func (s *seat) deliver(in kernel.Envelope) {
	h := s.host
	if depth := s.posted.Load() - s.handled.Load(); depth > s.deepest.Load() {
		s.deepest.Store(depth)
	}
	var fault kernel.Fault
	if h.config.Inject != nil {
		fault = h.config.Inject(in)
	}
	step := h.record(in)
	sent, fault := s.cell.Deliver(step, in, fault)
	if fault != (kernel.Fault{}) && h.config.Recorder != nil {
		h.config.Recorder.Faulted(step, fault)
	}
	for _, out := range sent {
		h.post(out)
	}
	s.handled.Add(1)
	h.landed()
}

// Load is how busy an actor's mailbox is.
type Load struct {
	Depth   int64 // messages waiting or in hand
	Deepest int64
	Handled int64
}

// Load returns the counters of an actor, or zeros if the run has none there.
func (h *Host) Load(a msg.Address) Load {
	s := h.seat(a)
	if s == nil {
		return Load{}
	}
	handled := s.handled.Load()
	return Load{Depth: s.posted.Load() - handled, Deepest: s.deepest.Load(), Handled: handled}
}
