package explore

import (
	"cmp"
	"math/rand/v2"
	"time"

	"acdream/actors/host"
	"acdream/actors/kernel"
	"acdream/actors/msg"
	"acdream/actors/sim"
)

// parties is one past the highest address that can move. Beside the actors there
// are three: Render acknowledges, Socket lands a datagram, and Clock stands for
// the driver, who gives the plan's inputs and the ticks between them.
var parties = msg.Pak.Worker(workers)

const (
	// maxStall is how many of the driver's moves a slow read or a late acknowledgement may last.
	maxStall = 12
	// maxRestless is how many moves in a row may be made without the driver's.
	maxRestless = 1 << 22
	// movesPerInput guesses at the length of a run, for PCT.
	movesPerInput = 400
)

// trial is all that decides a run.
type trial struct {
	seed   uint64 // of the actors and the server
	order  uint64 // the seed of the schedule, and of when faults strike
	plan   plan
	faults odds
}

// ending is how a run went.
type ending struct {
	steps  kernel.Step
	order  uint64
	given  int // inputs of the plan
	struck [faultKinds]int
	broken *violation
}

// run is a trial in progress.
type run struct {
	trial
	driver
	sim       *sim.Sim
	witness   *witness
	wire      *wire // nil with no server
	random    *rand.Rand
	scheduler *scheduler
	injector  injector

	acks   []msg.Applied // that the renderer has yet to send
	wakeAt []int         // by address: the driver's move that ends a stall
	ready  []msg.Address
	err    error // of the exploring, as opposed to the explored
}

// run plays the trial to its end, or to the first broken invariant. recorder may be nil.
func (t trial) run(l *lane, recorder host.Recorder) (ending, error) {
	r := &run{trial: t, witness: newWitness(recorder), random: stream(t.order, orderStream), wakeAt: make([]int, parties)}
	r.injector = injector{odds: t.faults, random: stream(t.order, faultStream)}
	r.scheduler = newScheduler(r.random, movesPerInput*min(len(t.plan.inputs), 16)+len(t.plan.inputs))
	r.pace = 4 << r.random.IntN(8)
	r.sim = sim.New(sim.Config{Roles: l.roles, Seed: t.seed, Exit: r.exit, Recorder: r.witness})
	r.witness.sim, r.witness.strict = r.sim, !t.plan.recorded
	if t.plan.start != nil {
		r.wire, r.err = newWire(l.server, t.seed, *t.plan.start)
	}
	for r.err == nil && r.witness.broken == nil && r.move() {
	}
	return ending{r.sim.Steps(), r.witness.order, r.next, r.injector.struck, r.witness.broken}, r.err
}

// move makes one move, and reports whether the run goes on.
func (r *run) move() bool {
	stalled := r.gather()
	if len(r.ready) == 0 {
		r.restedAt = r.now
		if !stalled && r.rest() {
			return false
		}
		r.drive(!stalled)
		return true
	}
	if r.restless++; r.restless > maxRestless {
		r.witness.fail(ComesToRest, "%v still moves after %d moves with no input", r.ready[0], maxRestless)
	}
	if r.mayRunAhead() {
		r.ready = append(r.ready, msg.Clock)
	}
	switch who := r.scheduler.pick(r.ready); who {
	case msg.Clock:
		r.drive(false)
	case msg.Render:
		r.acknowledge()
	case msg.Socket:
		if data := r.wire.land(r.now, &r.injector, r.witness.phase < msg.InWorld); data != nil {
			r.input(msg.Socket, msg.Session, msg.Datagram{Data: data})
		}
	default:
		r.act(who)
	}
	return true
}

// gather lists who can move, but for the driver, and reports whether others are stalled.
func (r *run) gather() (stalled bool) {
	r.ready = r.ready[:0]
	add := func(a msg.Address) {
		if r.wakeAt[a] > r.drives {
			stalled = true
		} else {
			r.ready = append(r.ready, a)
		}
	}
	for _, a := range r.sim.Ready() {
		add(a)
	}
	if len(r.acks) > 0 {
		add(msg.Render)
	}
	if r.wire != nil && len(r.wire.flying) > 0 {
		add(msg.Socket)
	}
	return stalled
}

func (r *run) stalls(who msg.Address, kind faultKind) bool {
	if !r.injector.strikes(kind) {
		return false
	}
	r.wakeAt[who] = r.drives + 1 + r.injector.random.IntN(maxStall)
	return true
}

// act moves an actor.
func (r *run) act(who msg.Address) {
	var fault kernel.Fault
	switch next, sending := r.sim.Peek(who); {
	case sending, who == msg.World, who == msg.Session:
	case routine(next) && r.injector.random.IntN(16) > 0:
	case who == msg.Streamer, who == msg.Dat, who == msg.Pak:
		fault.Panic = r.injector.strikes(ownerPanic)
	case r.stalls(who, slowRead):
		return
	case r.injector.strikes(failedRead):
		fault.Status = msg.Status{Outcome: msg.Failed, Reason: "injected read error"}
	default:
		fault.Panic = r.injector.strikes(workerPanic)
	}
	r.sim.Move(who, fault)
}

// routine reports whether a message is part of fetching an asset. Nine in ten
// are, and they would draw all the faults.
func routine(e kernel.Envelope) bool {
	_, credit := e.Message.(msg.Credit)
	return credit || e.From == msg.Pak || e.To == msg.Pak
}

// acknowledge answers for some of what has been applied, as a frame's budget would.
func (r *run) acknowledge() {
	if !r.stalls(msg.Render, lateAck) {
		last := r.random.IntN(len(r.acks))
		r.input(msg.Render, msg.World, r.acks[last])
		r.acks = r.acks[last+1:]
	}
}

func (r *run) input(from, to msg.Address, m msg.Message) {
	r.err = cmp.Or(r.err, r.sim.Input(from, to, m))
}

func (r *run) exit(out kernel.Envelope) {
	switch m := out.Message.(type) {
	case msg.Apply:
		r.acks = append(r.acks, r.witness.apply(m.Change))
	case msg.Draw:
		r.witness.draw(m.Frame)
	case msg.Ticked:
		r.ticking = false
	case msg.Done:
		r.open--
	case msg.Transmit:
		if r.wire != nil {
			r.err = cmp.Or(r.err, r.wire.transmit(m.Datagram))
		}
	}
}

// auditEvery spaces the checks of a run at rest, in logical time.
const auditEvery = 2 * time.Second

// rest checks a run in which nothing is on its way, and reports whether it is over.
func (r *run) rest() bool {
	switch {
	case r.quit:
		r.witness.checkEnd()
		return true
	case r.finished() || r.now >= r.auditAt:
		r.auditAt = r.now + auditEvery
		r.witness.audit(r.wire)
	}
	return r.witness.broken != nil
}
