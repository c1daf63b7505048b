package kernel

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"time"

	"go.uber.org/zap"
)

// Cell holds an actor with all that belongs to it. One goroutine uses it at a time.
type Cell struct {
	role    Role
	fatalTo Address
	actor   Actor // nil after a fatal panic
	ctx     context
	seq     uint64
	crashes int
}

// NewCell starts an actor. The seed is the run's.
func NewCell(vocabulary Vocabulary, role Role, seed uint64, log *zap.Logger) *Cell {
	return &Cell{role: role, fatalTo: vocabulary.Fatal, actor: role.New(), ctx: context{
		self:   role.Address,
		rename: role.Rename,
		random: rand.New(rand.NewPCG(seed, uint64(role.Address))),
		log:    log.Named(vocabulary.NameOf(role.Address)),
	}}
}

// Actor returns the current instance, or nil after a fatal panic.
func (c *Cell) Actor() Actor { return c.actor }

// Deliver runs the handler under the given fault. It returns what the handler
// sent, which is valid until the next call, and the fault that a replay of this
// step must be given.
func (c *Cell) Deliver(step Step, in Envelope, fault Fault) ([]Envelope, Fault) {
	if c.actor == nil {
		return nil, Fault{}
	}
	ctx := &c.ctx
	if ctx.rename != nil {
		in = in.Renamed(ctx.rename)
	}
	clear(ctx.sent)
	ctx.sent, ctx.sender, ctx.planned, ctx.met = ctx.sent[:0], in.From, fault, Fault{Panic: fault.Panic}
	c.handle(in.Message)
	for i := range ctx.sent {
		c.seq++
		ctx.sent[i].Seq, ctx.sent[i].Cause = c.seq, step
	}
	return ctx.sent, ctx.met
}

func (c *Cell) handle(m Message) {
	defer func() {
		if reason := recover(); reason != nil {
			c.crash(m, fmt.Sprint(reason))
		}
	}()
	if c.ctx.planned.Panic {
		panic("injected fault")
	}
	if tick, ok := m.(Tick); ok {
		c.ctx.advance(tick.Now)
	}
	c.actor.Handle(&c.ctx, m)
}

// crash replaces the actor by count, never by a time window, so that a replay
// makes the same choice.
func (c *Cell) crash(lost Message, reason string) {
	c.crashes++
	fatal := c.crashes > c.role.Restarts
	c.ctx.log.Error("panic", zap.String("message", Name(lost)), zap.String("reason", reason),
		zap.Bool("fatal", fatal), zap.ByteString("stack", debug.Stack()))
	c.actor, c.ctx.sent, c.ctx.timers = nil, c.ctx.sent[:0], nil
	told := c.ctx.inRun(c.fatalTo)
	if !fatal {
		c.actor, told = c.role.New(), c.role.Overseer
	}
	c.ctx.post(told, Crashed{Who: c.role.Address, Lost: lost, Reason: reason, Fatal: fatal})
}

// context implements Context.
type context struct {
	self, sender Address
	rename       func(Address) Address // or nil
	now          time.Duration
	random       *rand.Rand
	log          *zap.Logger
	sent         []Envelope
	timers       []timer
	planned, met Fault
}

type timer struct {
	due     time.Duration
	message Message
}

func (c *context) Sender() Address    { return c.sender }
func (c *context) Now() time.Duration { return c.now }
func (c *context) Rand() *rand.Rand   { return c.random }
func (c *context) Log() *zap.Logger   { return c.log }

func (c *context) Send(to Address, m Message) { c.post(c.inRun(to), m) }

// inRun returns the run's address for one that the actor knows.
func (c *context) inRun(a Address) Address {
	if c.rename == nil {
		return a
	}
	return c.rename(a)
}

func (c *context) post(to Address, m Message) {
	c.sent = append(c.sent, Envelope{From: c.self, To: to, Message: m})
}

func (c *context) After(delay time.Duration, m Message) {
	c.timers = append(c.timers, timer{c.now + delay, m})
}

func (c *context) Attempt(read func() ReadFailure) ReadFailure {
	c.met.Read = c.planned.Read
	if c.met.Read.Outcome == 0 {
		c.met.Read = read()
	}
	return c.met.Read
}

func (c *context) advance(now time.Duration) {
	c.now = max(c.now, now)
	due := func(t timer) bool { return t.due <= c.now }
	for _, t := range c.timers {
		if due(t) {
			c.post(c.self, t.message)
		}
	}
	c.timers = slices.DeleteFunc(c.timers, due)
}
