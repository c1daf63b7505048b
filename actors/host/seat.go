package host

import (
	"fmt"
	"iter"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"go.uber.org/zap"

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
	panics          atomic.Int64
	inHand          atomic.Pointer[kernel.Envelope]
}

// parcel is the messages that one handler sent to one actor in a row. They pass
// through the mailbox together, and are still delivered and journalled one by one.
type parcel struct {
	first kernel.Envelope
	rest  *[]kernel.Envelope // from spareRuns; nil in most parcels
	sent  time.Time
}

// Runs pass from one processor to another, and outboxes stay on one.
var spareRuns, spareOutboxes = sync.Pool{New: newEnvelopes}, sync.Pool{New: newEnvelopes}

func newEnvelopes() any { return new([]kernel.Envelope) }

func pack(run []kernel.Envelope) *parcel {
	p := &parcel{first: run[0]}
	if len(run) > 1 {
		p.rest = spareRuns.Get().(*[]kernel.Envelope)
		*p.rest = append((*p.rest)[:0], run[1:]...)
	}
	return p
}

// Receive implements actor.Actor.
func (s *seat) Receive(ctx actor.Context) {
	switch m := ctx.Message().(type) {
	case *parcel:
		s.unpack(m)
	case *actor.Stopped:
		s.host.running.Done()
	}
}

func (s *seat) unpack(p *parcel) {
	h := s.host
	defer h.landed()
	defer s.failOnPanic()
	if depth := s.posted.Load() - s.handled.Load(); depth > s.deepest.Load() {
		s.deepest.Store(depth)
	}
	outbox := spareOutboxes.Get().(*[]kernel.Envelope)
	s.cell.SwapOutbox(*outbox)
	s.inHand.Store(&p.first)
	s.deliver(p.first)
	last, count := p.first, 1
	if p.rest != nil {
		for _, last = range *p.rest {
			s.deliver(last)
		}
		count += len(*p.rest)
		clear(*p.rest)
		spareRuns.Put(p.rest)
	}
	s.inHand.Store(nil)
	*outbox = s.cell.SwapOutbox(nil)
	spareOutboxes.Put(outbox)
	if h.config.Latency != nil {
		h.config.Latency(last, time.Since(p.sent))
	}
	s.handled.Add(int64(count))
}

// failOnPanic ends the run when one of the Config's functions panics. The cell
// catches a handler's own panics, but here messages have been lost half way.
func (s *seat) failOnPanic() {
	cause := recover()
	if cause == nil {
		return
	}
	h := s.host
	s.inHand.Store(nil)
	err := fmt.Errorf("%w %v: %v", ErrPanicked, s.role.Address, cause)
	if !h.panicked.CompareAndSwap(nil, &err) {
		return
	}
	h.config.Log.Error("panic outside a handler", zap.Error(err), zap.ByteString("stack", debug.Stack()))
	if h.config.Panicked != nil {
		h.config.Panicked(err)
	}
}

func (s *seat) deliver(in kernel.Envelope) {
	h := s.host
	var fault kernel.Fault
	if h.config.Inject != nil {
		fault = h.config.Inject(in)
	}
	step := h.record(in)
	sent, fault := s.cell.Deliver(step, in, fault)
	if fault != (kernel.Fault{}) && h.config.Recorder != nil {
		h.config.Recorder.Faulted(step, fault)
	}
	if len(sent) == 1 {
		if crash, ok := sent[0].Message.(msg.Crashed); ok && crash.Who == in.To {
			s.panics.Add(1)
		}
	}
	h.post(sent)
}

// Load is how busy an actor's mailbox is.
type Load struct {
	Depth   int64 // messages waiting or in hand
	Deepest int64
	Handled int64
	Panics  int64
}

// Load returns the counters of an actor, or zeros if the run has none there.
func (h *Host) Load(a msg.Address) Load {
	s := h.seat(a)
	if s == nil {
		return Load{}
	}
	handled := s.handled.Load()
	return Load{Depth: s.posted.Load() - handled, Deepest: s.deepest.Load(), Handled: handled, Panics: s.panics.Load()}
}

// Loads yields the counters of every actor, by address.
func (h *Host) Loads() iter.Seq2[msg.Address, Load] {
	return func(yield func(msg.Address, Load) bool) {
		for _, s := range h.seats {
			if s != nil && !yield(s.role.Address, h.Load(s.role.Address)) {
				return
			}
		}
	}
}
