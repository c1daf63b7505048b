package host

import (
	"fmt"
	"iter"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"go.uber.org/zap"

	"acdream/actors/runtime/kernel"
)

// process is the protoactor actor in which a cell runs.
type process struct {
	host *Host
	role kernel.Role
	cell *kernel.Cell
	pid  *actor.PID

	posted, handled atomic.Int64
	deepest         atomic.Int64
	panics          atomic.Int64
	inHand          atomic.Pointer[kernel.Envelope]
}

// batch is the messages that one handler sent to one actor in a row. They pass
// through the mailbox together, and are still delivered and journalled one by one.
type batch struct {
	messages []kernel.Envelope
	sent     time.Time
}

// Receive implements actor.Actor.
func (p *process) Receive(ctx actor.Context) {
	switch m := ctx.Message().(type) {
	case *batch:
		p.handle(m)
	case *actor.Stopped:
		p.host.running.Done()
	}
}

func (p *process) handle(b *batch) {
	h := p.host
	defer h.finishOne()
	defer p.failOnPanic()
	if depth := p.posted.Load() - p.handled.Load(); depth > p.deepest.Load() {
		p.deepest.Store(depth)
	}
	for i := range b.messages {
		p.inHand.Store(&b.messages[i])
		p.deliver(b.messages[i], i)
	}
	p.inHand.Store(nil)
	if h.config.Latency != nil {
		h.config.Latency(b.messages[len(b.messages)-1], time.Since(b.sent))
	}
	p.handled.Add(int64(len(b.messages)))
}

// failOnPanic ends the run when one of the Config's functions panics. The cell
// catches a handler's own panics, but here messages have been lost half way.
func (p *process) failOnPanic() {
	cause := recover()
	if cause == nil {
		return
	}
	h := p.host
	p.inHand.Store(nil)
	err := fmt.Errorf("%w %s: %v", ErrPanicked, h.name(p.role.Address), cause)
	if h.failure.Load() == nil {
		h.config.Log.Error("panic outside a handler", zap.Error(err), zap.ByteString("stack", debug.Stack()))
	}
	h.fail(err)
}

// deliver handles the ith message of a batch.
func (p *process) deliver(in kernel.Envelope, i int) {
	h := p.host
	var fault kernel.Fault
	if h.config.Inject != nil {
		fault = h.config.Inject(in)
	}
	step := h.record(in)
	sent, fault := p.timeHandler(step, in, fault, i)
	if fault != (kernel.Fault{}) && h.config.Recorder != nil {
		h.config.Recorder.Faulted(step, fault)
	}
	if _, crashed := kernel.CrashOf(sent); crashed {
		p.panics.Add(1)
	}
	h.post(sent)
}

func (p *process) timeHandler(step kernel.Step, in kernel.Envelope, fault kernel.Fault, i int) ([]kernel.Envelope, kernel.Fault) {
	h := p.host
	if h.timer == nil {
		return p.cell.Deliver(step, in, fault)
	}
	waiting, began := int(p.posted.Load()-p.handled.Load())-i-1, time.Since(h.began)
	sent, fault := p.cell.Deliver(step, in, fault)
	h.timer.Timed(step, kernel.Timing{Took: time.Since(h.began) - began, Waiting: waiting})
	return sent, fault
}

// Load is how busy an actor's mailbox is.
type Load struct {
	Depth   int64 // messages waiting or in hand
	Deepest int64
	Handled int64
	Panics  int64
}

// Load returns the counters of an actor, or zeros if the run has none there.
func (h *Host) Load(a kernel.Address) Load {
	p := h.process(a)
	if p == nil {
		return Load{}
	}
	handled := p.handled.Load()
	return Load{Depth: p.posted.Load() - handled, Deepest: p.deepest.Load(), Handled: handled, Panics: p.panics.Load()}
}

// Loads yields the counters of every actor, by address.
func (h *Host) Loads() iter.Seq2[kernel.Address, Load] {
	return func(yield func(kernel.Address, Load) bool) {
		for _, p := range h.processes {
			if p != nil && !yield(p.role.Address, h.Load(p.role.Address)) {
				return
			}
		}
	}
}
