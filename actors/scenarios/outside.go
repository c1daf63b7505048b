package scenarios

import (
	"acdream/actors/invariants"
	"acdream/actors/msg"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sim"
)

// outside is all that surrounds the actors in one run: the driver, who gives the
// inputs and the ticks; a renderer; the network; and the checker.
type outside struct {
	run     *explore.Run
	checker *invariants.Checker
	driver  driver
	network network
	acks    []msg.Applied // that the renderer has yet to send
}

func newOutside(run *explore.Run, p *plan) *outside {
	o := &outside{run: run, checker: invariants.New(run, p.scripted), network: network{run: run}}
	o.driver = driver{outside: o, plan: p}
	return o
}

func (o *outside) hooks() explore.Hooks {
	return explore.Hooks{
		Delivered: o.delivered, Handled: o.handled, AtRest: o.atRest, Followed: o.followed, Driver: &o.driver,
		Inject: func(next kernel.Envelope) kernel.Fault { return inject(o.run, next) },
		Edges: []explore.Edge{
			{Address: msg.Render, Ready: func() bool { return len(o.acks) > 0 }, Move: o.acknowledge},
			{Address: msg.Socket, Ready: func() bool { return len(o.network.inFlight) > 0 }, Move: func() { o.network.carry(o.driver.connecting()) }},
		},
	}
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
	o.driver.delivered(e)
	if o.driver.plan.scripted {
		o.network.delivered(e, o.driver.now)
	}
	if _, applied := e.Message.(msg.Apply); applied && !o.run.Following() {
		ack, _ := o.checker.Acknowledgement()
		o.acks = append(o.acks, ack)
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
	if ack, due := o.checker.Acknowledgement(); due {
		o.acks = []msg.Applied{ack}
	}
	o.driver.followed()
	o.network.followed(o.driver.now)
}

// acknowledge answers for some of what has been applied, as a frame's budget would.
func (o *outside) acknowledge() {
	if o.run.DrawFault(lateAck) {
		o.run.Stall(msg.Render)
		return
	}
	last := o.run.Rand().IntN(len(o.acks))
	o.run.Send(msg.Render, msg.World, o.acks[last])
	o.acks = o.acks[last+1:]
}
