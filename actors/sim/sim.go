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

	"acdream/actors/host"
	"acdream/actors/kernel"
	"acdream/actors/msg"
)

// MaxSettleSteps is how many steps Settle allows before it calls a run endless.
const MaxSettleSteps = 1 << 24

// Config describes a run.
type Config struct {
	Roles []kernel.Role
	Seed  uint64
	Log   *zap.Logger // optional
	// Exit, if set, takes each message that is sent to an edge. It may call Input.
	Exit     func(kernel.Envelope)
	Recorder host.Recorder // optional
}

// Sim is a run in progress. One goroutine uses it at a time.
type Sim struct {
	config  Config
	seats   []*seat // by address
	ready   []msg.Address
	edgeSeq [msg.World]uint64
	steps   kernel.Step
}

type seat struct {
	address         msg.Address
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
		if short := int(role.Address) + 1 - len(s.seats); short > 0 {
			s.seats = append(s.seats, make([]*seat, short)...)
		}
		s.seats[role.Address] = &seat{address: role.Address, cell: kernel.NewCell(role, config.Seed, config.Log), place: -1}
	}
	return s
}

// Steps returns the number of the last step. Handling a message is a step, and
// so is its leaving by an edge; posting one to a mailbox is not.
func (s *Sim) Steps() kernel.Step { return s.steps }

// Has reports whether the run has an actor at a.
func (s *Sim) Has(a msg.Address) bool { return s.seat(a) != nil }

// Actor returns the instance at a, or nil if there is none or it has crashed for good.
func (s *Sim) Actor(a msg.Address) msg.Actor {
	if at := s.seat(a); at != nil {
		return at.cell.Actor()
	}
	return nil
}

// Input puts a message from an edge into an actor's mailbox.
func (s *Sim) Input(from, to msg.Address, m msg.Message) error {
	if !from.IsEdge() || !s.Has(to) {
		return fmt.Errorf("%s cannot go from %v to %v", msg.Name(m), from, to)
	}
	s.edgeSeq[from]++
	s.post(kernel.Envelope{From: from, To: to, Seq: s.edgeSeq[from], Message: m})
	return nil
}

// Ready returns the actors that can move, in an order that depends only on the
// run so far. It is empty at rest, and valid until the run next changes.
func (s *Sim) Ready() []msg.Address { return s.ready }

// Peek returns the message that a ready actor's next move concerns, and whether
// the move sends it rather than handles it.
func (s *Sim) Peek(a msg.Address) (next kernel.Envelope, sending bool) {
	at := s.seats[a]
	if waiting := at.outbox.all(); len(waiting) > 0 {
		return waiting[0], true
	}
	return at.mailbox.all()[0], false
}

// Move makes a ready actor's next move. The fault counts only if the move runs a handler.
func (s *Sim) Move(a msg.Address, fault kernel.Fault) {
	at := s.seats[a]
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
		at := s.seats[s.ready[turn%len(s.ready)]]
		if s.steps > last {
			next, _ := s.Peek(at.address)
			return fmt.Errorf("the actors did not come to rest in %d steps: %v still sends %s to %v",
				MaxSettleSteps, next.From, msg.Name(next.Message), next.To)
		}
		for s.Move(at.address, kernel.Fault{}); len(at.outbox.all()) > 0; {
			s.Move(at.address, kernel.Fault{})
		}
	}
	return nil
}

// Take removes from an actor's outbox its oldest message to one receiver. With
// Deliver it follows a known order of deliveries, which needs no mailboxes.
func (s *Sim) Take(from, to msg.Address) (kernel.Envelope, bool) {
	at := s.seat(from)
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
	at := s.seats[in.To]
	sent, fault := at.cell.Deliver(s.steps, in, fault)
	if recorder != nil && fault != (kernel.Fault{}) {
		recorder.Faulted(s.steps, fault)
	}
	for _, out := range sent {
		if out.To.IsEdge() || s.Has(out.To) {
			at.outbox.push(out)
		} else {
			s.config.Log.Error("no such actor", zap.Stringer("from", out.From), zap.Stringer("to", out.To),
				zap.String("message", msg.Name(out.Message)))
		}
	}
	s.update(at)
}

func (s *Sim) seat(a msg.Address) *seat {
	if int(a) >= len(s.seats) {
		return nil
	}
	return s.seats[a]
}

func (s *Sim) post(e kernel.Envelope) {
	if e.To.IsEdge() {
		s.Deliver(e, kernel.Fault{})
		return
	}
	at := s.seats[e.To]
	at.mailbox.push(e)
	s.update(at)
}

// update keeps an actor in Sim.ready exactly while it can move.
func (s *Sim) update(at *seat) {
	switch busy := len(at.mailbox.all())+len(at.outbox.all()) > 0; {
	case busy && at.place < 0:
		at.place, s.ready = len(s.ready), append(s.ready, at.address)
	case !busy && at.place >= 0:
		last := s.seats[s.ready[len(s.ready)-1]]
		s.ready[at.place], last.place = last.address, at.place
		at.place, s.ready = -1, s.ready[:len(s.ready)-1]
	}
}
