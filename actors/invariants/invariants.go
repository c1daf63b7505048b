// Package invariants is what must hold in every run of the game. A Checker sees each step,
// keeps its own account of what the actors should hold, and compares. It decides by the steps
// alone and changes nothing, so an exploration and the replay of its journal come to one verdict.
package invariants

import (
	"fmt"
	"time"

	"acdream/actors/msg"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
)

// The game's invariants, beside those of package explore. docs/debugging.md says what each holds.
const (
	ObjectsKept      explore.Invariant = "objects-kept"
	PossessionsKept  explore.Invariant = "possessions-kept"
	NewsInOrder      explore.Invariant = "news-in-order"
	BodiesMatch      explore.Invariant = "bodies-match"
	SolidsMatch      explore.Invariant = "solids-match"
	WindowLoaded     explore.Invariant = "window-loaded"
	AppliedInOrder   explore.Invariant = "applied-in-order"
	FreedOnce        explore.Invariant = "freed-once"
	GroundLoaded     explore.Invariant = "ground-loaded"
	RequestsAnswered explore.Invariant = "requests-answered"
	RightContent     explore.Invariant = "right-content"
	ProtocolOrder    explore.Invariant = "protocol-order"
)

// Run is what a Checker reads of a run beside its steps.
type Run interface {
	Actor(kernel.Address) kernel.Actor
	Steps() kernel.Step
}

// Violation is a broken invariant.
type Violation struct {
	Invariant explore.Invariant `json:"invariant"`
	Step      kernel.Step       `json:"step"`
	Detail    string            `json:"detail"`
}

func (v *Violation) Error() string {
	return fmt.Sprintf("the replay breaks %s: at step %d, %s", v.Invariant, v.Step, v.Detail)
}

// Checker checks one run. It is plain data, so it goes into a checkpoint with the run.
type Checker struct {
	clients []*Client // the partner is among them from its first step
}

// New returns a Checker for a run that has yet to begin. scripted says that it is one of explore's scenarios.
func New(run Run, scripted bool) *Checker {
	return &Checker{clients: []*Client{newClient(run, msg.FirstClient, scripted)}}
}

// Attach gives a Checker that was restored from a checkpoint its run.
func (c *Checker) Attach(run Run) {
	for _, client := range c.clients {
		client.run = run
	}
}

// Of returns the account of one client, which it opens if this is the first that it hears of the partner.
func (c *Checker) Of(who msg.Client) *Client {
	if int(who) == len(c.clients) {
		first := c.clients[msg.FirstClient]
		partner := newClient(first.run, who, first.scripted)
		partner.strict, partner.now, partner.progress.inputAt = first.strict, first.now, first.progress.inputAt
		c.clients = append(c.clients, partner)
	}
	return c.clients[who]
}

// Now returns the logical time.
func (c *Checker) Now() time.Duration { return c.clients[msg.FirstClient].now }

// Broken returns the first violation, or nil. After one, nothing more is checked of that client.
func (c *Checker) Broken() (first *Violation) {
	for _, client := range c.clients {
		if v := client.broken; v != nil && (first == nil || v.Step < first.Step) {
			first = v
		}
	}
	return first
}

// Delivered takes each step, before any handler runs.
func (c *Checker) Delivered(in kernel.Envelope) {
	who := msg.ClientOf(in.From, in.To)
	in = who.Local(in)
	c.Of(who).delivered(in)
	for _, other := range c.clients {
		if other.who != who {
			other.deliveredToOther(in)
		}
	}
}

// Handled takes what a handler has done.
func (c *Checker) Handled(h sim.Handling) {
	who := msg.ClientOf(h.In.From, h.In.To)
	if who != msg.FirstClient {
		local := make([]kernel.Envelope, len(h.Sent))
		for i, out := range h.Sent {
			local[i] = who.Local(out)
		}
		h.In, h.Sent = who.Local(h.In), local
	}
	c.Of(who).handled(h)
	if h.In.To == msg.Server && len(c.clients) > 1 {
		checkTraders(&c.clients[msg.FirstClient].facts)
	}
}

// AtRest is called when no message between the actors is on its way. With last, it spares no check.
func (c *Checker) AtRest(last bool) {
	for _, client := range c.clients {
		client.atRest(last)
	}
}

// Stall names the last step that made progress, and what each actor still awaits.
func (c *Checker) Stall() (latest Stall) {
	awaited := []string{}
	for _, client := range c.clients {
		s := client.stall()
		awaited = append(awaited, s.Awaited...)
		if s.Step >= latest.Step {
			latest = s
		}
	}
	latest.Awaited = awaited
	return latest
}
