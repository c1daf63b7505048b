package scenarios

import (
	"acdream/actors/invariants"
	"acdream/actors/msg"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
)

// outside is all that surrounds the actors in one run: the driver, who gives the
// inputs and the ticks; a renderer and a network for each client; and the checker.
type outside struct {
	run     *explore.Run
	checker *invariants.Checker
	driver  driver
	both    [len(msg.Clients)]*client
	clients []*client // those of both that the run has come to
}

func newOutside(run *explore.Run, p *plan) *outside {
	o := &outside{run: run, checker: invariants.New(run, p.scripted)}
	o.driver = driver{outside: o, plan: p}
	for _, who := range msg.Clients {
		o.both[who] = &client{outside: o, who: who, network: network{run: run, who: who}}
	}
	o.clients = o.both[:1]
	return o
}

// client returns one, which takes part in the run from now on.
func (o *outside) client(who msg.Client) *client {
	o.clients = o.both[:max(len(o.clients), int(who)+1)]
	return o.both[who]
}

func (o *outside) hooks() explore.Hooks {
	hooks := explore.Hooks{
		Delivered: o.delivered, Handled: o.handled, AtRest: o.atRest, Followed: o.followed, Driver: &o.driver,
		Inject: func(next kernel.Envelope) kernel.Fault { return inject(o.run, next) },
	}
	for _, c := range o.both {
		hooks.Edges = append(hooks.Edges,
			explore.Edge{Address: c.who.Address(msg.Render), Ready: func() bool { return len(c.acks) > 0 }, Move: c.acknowledge},
			explore.Edge{Address: c.who.Address(msg.Socket), Ready: func() bool { return len(c.network.inFlight) > 0 }, Move: func() {
				c.network.carry(conditions{spared: o.driver.spared(), connecting: c.connecting(), trading: c.trading()})
			}})
	}
	return hooks
}

// passOnVerdict ends the run if the checker has found an invariant broken.
func (o *outside) passOnVerdict() {
	if v := o.checker.Broken(); v != nil {
		o.run.Fail(v.Invariant, "%s", v.Detail)
	}
}

func (o *outside) delivered(e kernel.Envelope) {
	o.checker.Delivered(e)
	o.passOnVerdict()
	c := o.client(msg.ClientOf(e.From, e.To))
	e = c.who.Local(e)
	o.driver.delivered(c, e)
	c.delivered(e)
	if o.driver.plan.scripted {
		c.network.delivered(e, o.driver.now)
	}
}

func (o *outside) handled(h sim.Handling) {
	o.checker.Handled(h)
	o.passOnVerdict()
	if o.run.Steps()%describeEvery == 0 {
		describe(o.run.Actor(h.In.To))
	}
}

// describeEvery is how often, in steps, an actor is asked about itself. A developer may ask at any step, and that
// must neither panic nor change it: its twin from a checkpoint is never asked, and would then send something else.
const describeEvery = 251

func describe(actor kernel.Actor) {
	if a, ok := actor.(kernel.Describer); ok {
		a.Describe()
	}
	if a, ok := actor.(kernel.Awaiter); ok {
		a.Awaits()
	}
}

func (o *outside) atRest() {
	o.checker.AtRest(!o.run.Following() && o.driver.finished())
	o.passOnVerdict()
}

// followed takes over from a recorded run. Where that has ended, it is checked as its replay is.
func (o *outside) followed(atRest bool) {
	if atRest {
		o.checker.AtRest(true)
		o.passOnVerdict()
	}
	o.driver.followed()
	for _, c := range o.clients {
		c.followed()
		c.network.followed(o.driver.now)
	}
}
