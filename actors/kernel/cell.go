// Package kernel runs one actor's handler on one message. Live play, replay and
// exploration all deliver through a Cell, so an actor cannot tell them apart:
// they differ only in who picks the next message.
package kernel

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"time"

	"go.uber.org/zap"

	"acdream/actors/msg"
)

// Step numbers the deliveries of a run, from 1.
type Step uint64

// Envelope is a message on its way.
type Envelope struct {
	From, To msg.Address
	Seq      uint64 // counts the sender's messages, from 1
	Cause    Step   // the delivery whose handler sent it; 0 for an input
	Message  msg.Message
}

// Role is one actor of a run.
type Role struct {
	Address msg.Address
	New     func() msg.Actor
	// Overseer is sent msg.Crashed when the actor panics.
	Overseer msg.Address
	// Child makes the actor a child of its overseer, which must come before it.
	Child bool
	// Restarts is how many panics the actor is replaced after. The next one is fatal.
	Restarts int
}

// Fault is what went wrong in a delivery for a reason that lies outside the
// actors. The zero Fault is none.
type Fault struct {
	Panic  bool       // the handler is made to panic
	Status msg.Status // the handler's Attempt gives this
}

// Cell holds an actor with all that belongs to it. One goroutine uses it at a time.
type Cell struct {
	role    Role
	actor   msg.Actor // nil after a fatal panic
	ctx     context
	seq     uint64
	crashes int
}

// NewCell starts an actor. The seed is the run's.
func NewCell(role Role, seed uint64, log *zap.Logger) *Cell {
	return &Cell{role: role, actor: role.New(), ctx: context{
		self:   role.Address,
		random: rand.New(rand.NewPCG(seed, uint64(role.Address))),
		log:    log.Named(role.Address.String()),
	}}
}

// Actor returns the current instance, or nil after a fatal panic.
func (c *Cell) Actor() msg.Actor { return c.actor }

// SwapOutbox gives the cell other memory in which to gather what a handler sends, and
// returns what it had, emptied. A host of many actors thus keeps a few, and those in the cache.
func (c *Cell) SwapOutbox(empty []Envelope) []Envelope {
	had := c.ctx.sent
	clear(had)
	c.ctx.sent = empty
	return had[:0]
}

// Deliver runs the handler under the given fault. It returns what the handler
// sent, which is valid until the next call, and the fault that a replay of this
// step must be given.
func (c *Cell) Deliver(step Step, in Envelope, fault Fault) ([]Envelope, Fault) {
	if c.actor == nil {
		return nil, Fault{}
	}
	ctx := &c.ctx
	clear(ctx.sent)
	ctx.sent, ctx.sender, ctx.planned, ctx.met = ctx.sent[:0], in.From, fault, Fault{Panic: fault.Panic}
	c.handle(in.Message)
	for i := range ctx.sent {
		c.seq++
		ctx.sent[i].Seq, ctx.sent[i].Cause = c.seq, step
	}
	return ctx.sent, ctx.met
}

func (c *Cell) handle(m msg.Message) {
	defer func() {
		if reason := recover(); reason != nil {
			c.crash(m, fmt.Sprint(reason))
		}
	}()
	if c.ctx.planned.Panic {
		panic("injected fault")
	}
	if tick, ok := m.(msg.Tick); ok {
		c.ctx.advance(tick.Now)
	}
	c.actor.Handle(&c.ctx, m)
}

// crash replaces the actor by count, never by a time window, so that a replay
// makes the same choice.
func (c *Cell) crash(lost msg.Message, reason string) {
	c.crashes++
	fatal := c.crashes > c.role.Restarts
	c.ctx.log.Error("panic", zap.String("message", msg.Name(lost)), zap.String("reason", reason),
		zap.Bool("fatal", fatal), zap.ByteString("stack", debug.Stack()))
	c.actor, c.ctx.sent, c.ctx.timers = nil, c.ctx.sent[:0], nil
	if !fatal {
		c.actor = c.role.New()
	}
	overseer := c.role.Overseer
	if fatal {
		overseer = msg.Control
	}
	c.ctx.Send(overseer, msg.Crashed{Who: c.role.Address, Lost: lost, Reason: reason, Fatal: fatal})
}

// context implements msg.Context.
type context struct {
	self, sender msg.Address
	now          time.Duration
	random       *rand.Rand
	log          *zap.Logger
	sent         []Envelope
	timers       []timer
	planned, met Fault
}

type timer struct {
	due     time.Duration
	message msg.Message
}

func (c *context) Sender() msg.Address { return c.sender }
func (c *context) Now() time.Duration  { return c.now }
func (c *context) Rand() *rand.Rand    { return c.random }
func (c *context) Log() *zap.Logger    { return c.log }

func (c *context) Send(to msg.Address, m msg.Message) {
	c.sent = append(c.sent, Envelope{From: c.self, To: to, Message: m})
}

func (c *context) After(delay time.Duration, m msg.Message) {
	c.timers = append(c.timers, timer{c.now + delay, m})
}

func (c *context) Attempt(read func() msg.Status) msg.Status {
	c.met.Status = c.planned.Status
	if c.met.Status.Outcome == msg.Loaded {
		c.met.Status = read()
	}
	return c.met.Status
}

func (c *context) advance(now time.Duration) {
	c.now = max(c.now, now)
	c.timers = slices.DeleteFunc(c.timers, func(t timer) bool {
		if t.due <= c.now {
			c.Send(c.self, t.message)
		}
		return t.due <= c.now
	})
}
