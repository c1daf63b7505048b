// Package sim runs the actors on one goroutine, in an order that the caller picks.
//
// Each actor has a FIFO mailbox, and an outbox of what its last handler sent.
// One move of an actor posts the oldest message of its outbox or, when that is
// empty, handles the oldest of its mailbox. That allows exactly the orders that
// a live run can have.
package sim

import (
	"fmt"
	"slices"

	"go.uber.org/zap"

	"acdream/actors/runtime/kernel"
)

// MaxSettleSteps is how many steps Settle allows before it calls a run endless.
const MaxSettleSteps = 1 << 24

// Config describes a run.
type Config struct {
	Vocabulary kernel.Vocabulary
	Roles      []kernel.Role // which kernel.CheckRoles must accept
	Seed       uint64

	// The rest is optional.

	Log *zap.Logger
	// Exit takes each message that is sent to an edge. It may call Input.
	Exit     func(kernel.Envelope)
	Recorder kernel.Recorder
	// Watch sees each delivery as a Recorder does.
	Watch func(kernel.Envelope)
	// Handled sees what each handler has done.
	Handled func(Handling)
}

// Handling is one run of a handler. Sent is valid until the actor's next.
type Handling struct {
	In    kernel.Envelope
	Fault kernel.Fault
	Sent  []kernel.Envelope
}

// Panic returns the handler's panic, unless there was none or it was injected.
func (h Handling) Panic() (crash kernel.Crashed, own bool) {
	crash, crashed := kernel.CrashOf(h.Sent)
	return crash, crashed && !h.Fault.Panic
}

// Sim is a run in progress. One goroutine uses it at a time.
type Sim struct {
	config    Config
	processes []*process // by address
	ready     []kernel.Address
	edgeSeq   [kernel.FirstActor]uint64
	steps     kernel.Step
}

// process is an actor with its queues.
type process struct {
	address         kernel.Address
	cell            *kernel.Cell
	mailbox, outbox queue
	place           int // in Sim.ready, or -1
}

// New starts the actors, with nothing to do.
func New(config Config) *Sim {
	if config.Log == nil {
		config.Log = zap.NewNop()
	}
	s := &Sim{config: config}
	for _, role := range config.Roles {
		if short := int(role.Address) + 1 - len(s.processes); short > 0 {
			s.processes = append(s.processes, make([]*process, short)...)
		}
		s.processes[role.Address] = &process{address: role.Address, cell: kernel.NewCell(config.Vocabulary, role, config.Seed, config.Log), place: -1}
	}
	return s
}

// Steps returns the number of the last step. Handling a message is a step, and
// so is its leaving by an edge; posting one to a mailbox is not.
func (s *Sim) Steps() kernel.Step { return s.steps }

// Has reports whether the run has an actor at a.
func (s *Sim) Has(a kernel.Address) bool { return s.process(a) != nil }

// Actor returns the instance at a, or nil if there is none or it has crashed for good.
func (s *Sim) Actor(a kernel.Address) kernel.Actor {
	if at := s.process(a); at != nil {
		return at.cell.Actor()
	}
	return nil
}

// Input puts a message from an edge into an actor's mailbox.
func (s *Sim) Input(from, to kernel.Address, m kernel.Message) error {
	if !from.IsEdge() || !s.Has(to) {
		return fmt.Errorf("the input %s cannot go from %s to %s: it must go from an edge to an actor", kernel.Name(m), s.name(from), s.name(to))
	}
	s.edgeSeq[from]++
	s.post(kernel.Envelope{From: from, To: to, Seq: s.edgeSeq[from], Message: m})
	return nil
}

// Ready returns the actors that can move, in an order that depends only on the
// run so far. It is empty at rest, and valid until the run next changes.
func (s *Sim) Ready() []kernel.Address { return s.ready }

// Peek returns the message that a ready actor's next move concerns, and whether
// the move sends it rather than handles it.
func (s *Sim) Peek(a kernel.Address) (next kernel.Envelope, sending bool) {
	at := s.processes[a]
	if waiting := at.outbox.all(); len(waiting) > 0 {
		return waiting[0], true
	}
	return at.mailbox.all()[0], false
}

// Move makes a ready actor's next move. The fault counts only if the move runs a handler.
func (s *Sim) Move(a kernel.Address, fault kernel.Fault) {
	at := s.processes[a]
	if len(at.outbox.all()) == 0 {
		s.Deliver(at.mailbox.remove(0), fault)
		return
	}
	out := at.outbox.remove(0)
	s.update(at)
	s.post(out)
}

// Settle moves the actors in turn, with no faults, until none can move.
func (s *Sim) Settle() error {
	last := s.steps + MaxSettleSteps
	for turn := 0; len(s.ready) > 0; turn++ {
		at := s.processes[s.ready[turn%len(s.ready)]]
		if s.steps > last {
			next, _ := s.Peek(at.address)
			return fmt.Errorf("the actors did not come to rest in %d steps: %s still sends %s to %s",
				MaxSettleSteps, s.name(next.From), kernel.Name(next.Message), s.name(next.To))
		}
		s.Move(at.address, kernel.Fault{})
		for len(at.outbox.all()) > 0 {
			s.Move(at.address, kernel.Fault{})
		}
	}
	return nil
}

// Take removes from an actor's outbox its oldest message to one receiver. With
// Deliver it follows a known order of deliveries, which needs no mailboxes.
func (s *Sim) Take(from, to kernel.Address) (kernel.Envelope, bool) {
	at := s.process(from)
	if at == nil {
		return kernel.Envelope{}, false
	}
	i := slices.IndexFunc(at.outbox.all(), func(e kernel.Envelope) bool { return e.To == to })
	if i < 0 {
		return kernel.Envelope{}, false
	}
	out := at.outbox.remove(i)
	s.update(at)
	return out, true
}

// Deliver makes the next step of a message, past any mailbox. Its receiver
// must be an edge or an actor of the run.
func (s *Sim) Deliver(in kernel.Envelope, fault kernel.Fault) {
	s.steps++
	if in.From.IsEdge() {
		s.edgeSeq[in.From] = max(s.edgeSeq[in.From], in.Seq)
	}
	if s.config.Watch != nil {
		s.config.Watch(in)
	}
	recorder := s.config.Recorder
	if recorder != nil {
		recorder.Delivered(in)
	}
	if in.To.IsEdge() {
		if s.config.Exit != nil {
			s.config.Exit(in)
		}
		return
	}
	at := s.processes[in.To]
	sent, fault := at.cell.Deliver(s.steps, in, fault)
	if recorder != nil && fault != (kernel.Fault{}) {
		recorder.Faulted(s.steps, fault)
	}
	if timer, ok := recorder.(kernel.Timer); ok {
		timer.Timed(s.steps, kernel.Timing{Waiting: len(at.mailbox.all())})
	}
	if s.config.Handled != nil {
		s.config.Handled(Handling{in, fault, sent})
	}
	for _, out := range sent {
		if out.To.IsEdge() || s.Has(out.To) {
			at.outbox.push(out)
		} else {
			s.config.Log.Error("no such actor", zap.String("from", s.name(out.From)), zap.String("to", s.name(out.To)),
				zap.String("message", kernel.Name(out.Message)))
		}
	}
	s.update(at)
}

func (s *Sim) name(a kernel.Address) string { return s.config.Vocabulary.NameOf(a) }

func (s *Sim) process(a kernel.Address) *process {
	if int(a) >= len(s.processes) {
		return nil
	}
	return s.processes[a]
}

func (s *Sim) post(e kernel.Envelope) {
	if e.To.IsEdge() {
		s.Deliver(e, kernel.Fault{})
		return
	}
	at := s.processes[e.To]
	at.mailbox.push(e)
	s.update(at)
}

// update keeps an actor in Sim.ready exactly while it can move.
func (s *Sim) update(at *process) {
	switch busy := len(at.mailbox.all())+len(at.outbox.all()) > 0; {
	case busy && at.place < 0:
		at.place, s.ready = len(s.ready), append(s.ready, at.address)
	case !busy && at.place >= 0:
		last := s.processes[s.ready[len(s.ready)-1]]
		s.ready[at.place], last.place = last.address, at.place
		at.place, s.ready = -1, s.ready[:len(s.ready)-1]
	}
}
