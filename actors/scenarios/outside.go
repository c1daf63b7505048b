package scenarios

import (
	"time"

	"acdream/actors/msg"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/net/server"
)

// auditEvery spaces the checks of a run at rest, in logical time.
const auditEvery = 2 * time.Second

// outside is all that surrounds the actors in one run: the driver, who gives the
// inputs and the ticks; a renderer; the server with its datagrams; and the checker.
type outside struct {
	run     *explore.Run
	driver  *driver
	checker *checker
	wire    *wire         // nil with no server
	acks    []msg.Applied // that the renderer has yet to send
	auditAt time.Duration
}

func start(run *explore.Run, p *plan, config server.Config, seed uint64) explore.Hooks {
	o := &outside{run: run, checker: newChecker(run, !p.recorded)}
	if p.start != nil {
		var err error
		o.wire, err = newWire(run, config, seed, *p.start)
		run.Abort(err)
	}
	o.driver = &driver{run: run, plan: p, checker: o.checker, wire: o.wire}
	return explore.Hooks{
		Delivered: o.delivered, AtRest: o.atRest, Driver: o.driver,
		Inject: func(next kernel.Envelope) kernel.Fault { return inject(run, next) },
		Edges: []explore.Edge{
			{Address: msg.Render, Ready: func() bool { return len(o.acks) > 0 }, Move: o.acknowledge},
			{Address: msg.Socket, Ready: func() bool { return o.wire != nil && len(o.wire.inFlight) > 0 }, Move: o.carryDatagram},
		},
	}
}

func (o *outside) delivered(e kernel.Envelope) {
	o.checker.delivered(e)
	if !e.To.IsEdge() {
		return
	}
	switch m := e.Message.(type) {
	case msg.Apply:
		o.acks = append(o.acks, o.checker.apply(m.Change))
	case msg.Draw:
		o.checker.draw(m.Frame)
	case msg.Ticked:
		o.driver.ticking = false
	case view.Done:
		o.driver.open--
	case msg.Transmit:
		if o.wire != nil {
			o.run.Abort(o.wire.transmit(m.Datagram))
		}
	}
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

func (o *outside) carryDatagram() {
	o.wire.carry(o.driver.now, o.checker.phase < msg.InWorld)
}

func (o *outside) atRest() {
	switch d := o.driver; {
	case d.quit:
		o.checker.checkEnd()
	case d.finished() || d.now >= o.auditAt:
		o.auditAt = d.now + auditEvery
		o.checker.audit(o.wire)
	}
}
