package scenarios

import (
	"math"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/kernel"
)

const (
	// maxLead is how far time may run ahead of a party that the schedule starves.
	// With no bound, every timeout would be a failure.
	maxLead = time.Second
	// longestTick is the tick while nothing happens: the time between the protocol's acknowledgements.
	longestTick = 2 * time.Second
	// restPatience is how long a run may wait for the client, in logical time.
	restPatience = 90 * time.Second

	lastSettle command.ID = math.MaxUint64
)

// driver gives a plan's inputs, and the ticks between them. At the end it lets the client settle, and quits.
type driver struct {
	run     *explore.Run
	plan    *plan
	checker *checker
	wire    *wire // nil with no server

	now      time.Duration
	givenAt  time.Duration // of the last input
	idleAt   time.Duration // when no one else could last move
	walkedBy time.Duration // when the last move is over
	open     int           // commands
	ticking  bool          // World has yet to answer a tick
	online   bool
	settling bool
	quit     bool
}

// Ready implements explore.Driver.
func (d *driver) Ready() bool {
	if d.quit || d.now-d.idleAt >= maxLead {
		return false
	}
	if d.plan.recorded {
		return d.due()
	}
	return d.due() || !d.ticking
}

// next returns the plan's next input, or nil.
func (d *driver) next() *input {
	if i, ok := d.run.NextInput(); ok {
		return &d.plan.inputs[i]
	}
	return nil
}

func (d *driver) due() bool {
	in := d.next()
	if in == nil || in.patient && (d.open > 0 || !d.plan.recorded && !d.checker.standing) {
		return false
	}
	// After a login, the server does nothing until the player is on the way in.
	waits := in.act != nil && d.online && d.checker.phase != msg.InWorld
	return !waits && d.now >= d.givenAt+in.gap
}

// finished reports whether all that is left to do is to quit.
func (d *driver) finished() bool {
	if d.next() != nil {
		return false
	}
	return d.plan.recorded || d.settling && d.open == 0 && (d.wire == nil || d.wire.agreed())
}

// Move implements explore.Driver.
func (d *driver) Move() bool {
	if d.run.Idle() {
		d.idleAt = d.now
	}
	planned, atRest := d.next() != nil, d.run.AtRest()
	switch {
	case d.quit:
		return !atRest
	case d.due() || planned && d.plan.recorded && atRest:
		d.giveNext()
	case atRest && d.finished():
		d.giveOwn(msg.Quit{})
	case d.plan.recorded:
	case !planned && !d.settling && d.open == 0 && !d.hangingUp():
		d.settling = true
		d.giveOwn(msg.Command{ID: lastSettle, Command: command.Settle{}})
	case !planned && d.hangingUp():
		d.giveOwn(msg.Quit{})
	case d.now > d.givenAt+restPatience:
		d.run.Fail(explore.ComesToRest, "%v after the last input the run still waits: %s", restPatience, d.checker.describe())
	default:
		d.tick(atRest)
	}
	return true
}

// hangingUp reports whether the plan has asked for the connection's end.
func (d *driver) hangingUp() bool { return d.wire != nil && !d.online }

func (d *driver) giveNext() {
	in := d.next()
	d.note(in.Message)
	d.run.Give()
	if in.act != nil && d.wire != nil {
		d.run.Abort(d.wire.act(in.act, d.now))
	}
}

// giveOwn gives World an input that is not in the plan.
func (d *driver) giveOwn(m kernel.Message) {
	d.note(m)
	d.run.Send(msg.Control, msg.World, m)
}

func (d *driver) note(given kernel.Message) {
	d.givenAt = d.now
	switch m := given.(type) {
	case kernel.Tick:
		d.now = max(d.now, m.Now)
	case msg.Command:
		d.open++
		d.walkedBy = d.now + command.Length(m.Command)
	case msg.Login:
		d.online = true
	case msg.LogOff:
		d.online, d.checker.strict = false, false
	case msg.Quit:
		d.quit, d.checker.strict = true, false
	}
}

// tick moves time on: by little while things happen, and by more the longer a wait lasts.
func (d *driver) tick(atRest bool) {
	length := time.Duration(1+d.run.Rand().IntN(3)) * msg.TickLength
	if atRest {
		length = max(length, min(longestTick, d.now-max(d.givenAt, d.walkedBy)))
	}
	d.now += length
	tick := kernel.Tick{Now: d.now}
	if d.wire != nil {
		d.wire.tick(d.now)
		d.run.Send(msg.Clock, msg.Session, tick)
	}
	// A world that only waits for the server gains nothing by a tick, which costs more than all the rest.
	if idle := atRest && d.settling && d.open == 0; !d.ticking && !idle {
		d.ticking = true
		d.run.Send(msg.Clock, msg.World, tick)
	}
}
