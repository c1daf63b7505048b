package explore

import (
	"cmp"
	"math"
	"time"

	"acdream/actors/msg"
	"acdream/actors/script"
)

const (
	// maxLead is how far time may run ahead of a party that the schedule starves.
	// With no bound, every timeout would be a failure.
	maxLead = time.Second
	// leap is the tick while nothing happens: the time between the protocol's acknowledgements.
	leap = 2 * time.Second
	// restPatience is how long a run may wait for the client, in logical time.
	restPatience = 90 * time.Second

	lastSettle msg.CommandID = math.MaxUint64
)

// driver is the state of the party that gives inputs and ticks.
type driver struct {
	now      time.Duration
	next     int           // in the plan
	givenAt  time.Duration // of the last input
	open     int           // commands
	walkedBy time.Duration // when the last move is over
	ticking  bool          // World has yet to answer a tick
	online   bool
	settling bool
	quit     bool

	drives   int // its moves so far
	pace     int // at most how many moves of others come between two of its own
	delay    int // how many do this time
	restless int // how many have
	restedAt time.Duration
	auditAt  time.Duration
}

// mayRunAhead reports whether the driver may move although others can.
func (r *run) mayRunAhead() bool {
	if r.quit || r.restless < r.delay || r.now-r.restedAt >= maxLead {
		return false
	}
	if r.plan.recorded {
		return r.due()
	}
	return r.due() || !r.ticking
}

func (r *run) due() bool {
	if r.next == len(r.plan.inputs) {
		return false
	}
	in := &r.plan.inputs[r.next]
	if in.patient && (r.open > 0 || !r.plan.recorded && !r.witness.standing) {
		return false
	}
	// After a login, the server does nothing until the player is on the way in.
	waits := in.act != nil && r.online && r.witness.phase != msg.InWorld
	return !waits && r.now >= r.givenAt+in.gap
}

// finished reports whether all that is left to do is to quit.
func (r *run) finished() bool {
	if r.next < len(r.plan.inputs) {
		return false
	}
	return r.plan.recorded || r.settling && r.open == 0 && (r.wire == nil || r.wire.agreed())
}

// drive makes the driver's move. atRest means that nothing is on its way.
func (r *run) drive(atRest bool) {
	r.drives++
	r.restless, r.delay = 0, r.random.IntN(r.pace)
	planned := r.next < len(r.plan.inputs)
	switch {
	case r.quit:
	case r.due() || planned && r.plan.recorded && atRest:
		r.next++
		r.give(r.plan.inputs[r.next-1])
		// What happens before the client starts takes none of its time.
		if r.sim.Steps() == 0 {
			r.delay = 0
		}
	case atRest && r.finished():
		r.give(input{from: msg.Control, to: msg.World, message: msg.Quit{}})
	case r.plan.recorded:
	case !planned && !r.settling && r.open == 0 && !r.hangingUp():
		r.settling = true
		r.give(input{from: msg.Control, to: msg.World, message: msg.Command{ID: lastSettle, Command: script.Command{Verb: script.Settle}}})
	case !planned && r.hangingUp():
		r.give(input{from: msg.Control, to: msg.World, message: msg.Quit{}})
	case r.now > r.givenAt+restPatience:
		r.witness.fail(ComesToRest, "%v after the last input the run still waits: %s", restPatience, r.witness.describe())
	default:
		r.tick(atRest)
	}
}

// hangingUp reports whether the plan has asked for the connection's end.
func (r *run) hangingUp() bool { return r.wire != nil && !r.online }

func (r *run) give(in input) {
	r.givenAt = r.now
	switch m := in.message.(type) {
	case nil:
		if r.wire != nil {
			r.err = cmp.Or(r.err, r.wire.happen(in.act, r.now))
		}
		return
	case msg.Tick:
		r.now = max(r.now, m.Now)
	case msg.Command:
		r.open++
		r.walkedBy = r.now + m.Command.Duration
	case msg.Login:
		r.online = true
	case msg.LogOff:
		r.online, r.witness.strict = false, false
	case msg.Quit:
		r.quit, r.witness.strict = true, false
	}
	r.input(in.from, in.to, in.message)
}

// tick moves time on: by little while things happen, and by more the longer a wait lasts.
func (r *run) tick(atRest bool) {
	length := time.Duration(1+r.random.IntN(3)) * msg.TickLength
	if atRest {
		length = max(length, min(leap, r.now-max(r.givenAt, r.walkedBy)))
	}
	r.now += length
	tick := msg.Tick{Now: r.now}
	if r.wire != nil {
		r.wire.tick(r.now)
		r.input(msg.Clock, msg.Session, tick)
	}
	// A world that only waits for the server gains nothing by a tick, which costs more than all the rest.
	if idle := atRest && r.settling && r.open == 0; !r.ticking && !idle {
		r.ticking = true
		r.input(msg.Clock, msg.World, tick)
	}
}
