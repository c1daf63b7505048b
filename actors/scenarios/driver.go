package scenarios

import (
	"slices"
	"time"

	"acdream/actors/command"
	"acdream/actors/invariants"
	"acdream/actors/msg"
	"acdream/actors/practice"
	"acdream/actors/runtime/kernel"
)

const (
	// maxLead is how far time may run ahead of a party that the schedule starves.
	// With no bound, every timeout would be a failure.
	maxLead = time.Second
	// longestTick is the tick while nothing happens: the time between the protocol's acknowledgements.
	longestTick = 2 * time.Second
	// longestStep is the most of a tick that World makes up for.
	longestStep = 15 * msg.TickLength
	// afterword is how long a player's run is given to end what it has begun, after its last input.
	// It is enough to show a hang, and less than a client waits for a silent server.
	afterword = invariants.Patience + 20*time.Second

	lastSettle = invariants.MayFail - 1
)

// driver gives a plan's inputs, and the ticks between them. At the end it lets each client settle, and quits.
type driver struct {
	*outside
	plan *plan

	now      time.Duration
	givenAt  time.Duration // of the last input
	idleAt   time.Duration // when no one else could last move
	walkedBy time.Duration // when the last move is over
	acts     int           // that the server has yet to get

	hunter *hunter // or nil
}

// delivered takes a client's step, with the addresses that its actors know.
func (d *driver) delivered(c *client, e kernel.Envelope) {
	if e.From.IsEdge() && d.run.Following() {
		d.note(c, e.Message)
	}
	if _, ok := e.Message.(msg.Act); ok {
		d.acts--
	}
}

// followed makes up for the steps that a checkpoint has spared.
func (d *driver) followed() {
	d.now = max(d.now, d.checker.Now())
	d.idleAt = d.now
}

func (d *driver) note(c *client, given kernel.Message) {
	if tick, ok := given.(kernel.Tick); ok {
		d.now = max(d.now, tick.Now)
		if d.plan.scripted {
			return
		}
	}
	switch m := given.(type) {
	case msg.Datagram, msg.Transmit, msg.Applied:
		return
	case msg.Command:
		d.walkedBy = d.now + command.Length(m.Command)
	case msg.Act:
		d.acts++
	}
	c.given(given)
	d.givenAt = d.now
}

// some reports whether something is true of any client.
func (d *driver) some(is func(*client) bool) bool { return slices.ContainsFunc(d.clients, is) }

// all reports whether something is true of every client.
func (d *driver) all(is func(*client) bool) bool {
	return !d.some(func(c *client) bool { return !is(c) })
}

// agreed reports whether the clients have had all that any server has said.
func (d *driver) agreed() bool {
	server, _ := d.run.Actor(msg.Server).(*practice.Server)
	return !server.Open() || d.all(func(c *client) bool { return len(c.network.inFlight) == 0 }) && server.Idle()
}

// Ready implements explore.Driver.
func (d *driver) Ready() bool {
	if d.all((*client).gone) || d.now-d.idleAt >= maxLead {
		return false
	}
	return d.due() || d.plan.scripted && !d.some(func(c *client) bool { return c.ticking })
}

// next returns the plan's next input, or nil.
func (d *driver) next() *input {
	if i, ok := d.run.NextInput(); ok {
		return &d.plan.inputs[i]
	}
	return nil
}

// spared reports whether the plan still keeps the networks from faults.
func (d *driver) spared() bool {
	i, ok := d.run.NextInput()
	return ok && i < d.plan.spared
}

func (d *driver) due() bool {
	in := d.next()
	if in == nil || d.now < d.givenAt+in.gap || in.forBoth && !d.all((*client).unoccupied) {
		return false
	}
	c := d.client(in.client())
	if c.playing() && (in.patient && c.open > 0 || in.standing && !c.account().Standing()) {
		return false
	}
	switch m := in.Message.(type) {
	case msg.Act:
		if m.Kind == msg.ActNewPort {
			return !c.sessionBusy()
		}
		return m.Early || !c.connecting()
	case msg.Login, msg.Enter, msg.Overhear, msg.CreateCharacter, msg.DeleteCharacter, msg.RestoreCharacter:
		return !c.sessionBusy() && d.acts == 0
	case msg.LogOff:
		return m.Disconnect || !c.sessionBusy()
	case msg.Command:
		_, uses := m.Command.(command.Use)
		return !uses || m.ID >= invariants.MayFail || !d.plan.scripted || !c.playing() || c.account().Standing() && d.agreed() && d.run.Idle()
	}
	return true
}

// finished reports whether all that is left to do is to quit.
func (d *driver) finished() bool {
	switch {
	case d.next() != nil || d.some((*client).sessionBusy):
		return false
	case !d.plan.scripted:
		return !d.checker.Of(msg.FirstClient).Waiting() || d.now > d.givenAt+afterword
	}
	return d.all(func(c *client) bool { return !c.playing() || c.quit || c.settled() && d.agreed() })
}

// Move implements explore.Driver.
func (d *driver) Move() bool {
	if d.run.Idle() {
		d.idleAt = d.now
	}
	planned, atRest := d.next() != nil, d.run.AtRest()
	switch unsettled := slices.IndexFunc(d.clients, (*client).maySettle); {
	case !planned && d.all((*client).gone):
		return !atRest
	case d.due() && d.hunts():
		d.moveHunter()
	case d.due() || planned && !d.plan.scripted && atRest:
		d.note(d.client(d.next().client()), d.next().Message)
		d.run.Give()
	case atRest && d.finished():
		for _, c := range d.clients {
			d.giveOwn(c, msg.Quit{})
		}
	case !d.plan.scripted:
		if atRest {
			d.tick(longestStep)
		}
	case !planned && unsettled >= 0:
		d.giveOwn(d.clients[unsettled], msg.Steer{}) // or the player would never stop
		d.giveOwn(d.clients[unsettled], msg.Command{ID: lastSettle, Command: command.Settle{}})
	default:
		d.tick(d.tickLength(atRest))
	}
	return true
}

// giveOwn gives a client's World an input that is not in the plan.
func (d *driver) giveOwn(c *client, m kernel.Message) {
	d.note(c, m)
	c.send(msg.Control, msg.World, m)
}

// tickLength is little while things happen, and more the longer a wait lasts.
func (d *driver) tickLength(atRest bool) time.Duration {
	length, most := time.Duration(1+d.run.Rand().IntN(3))*msg.TickLength, longestTick
	if d.some(func(c *client) bool { return c.open > 0 && c.account().Standing() }) {
		most = longestStep // or the server would find the player slow
	}
	if atRest {
		length = max(length, min(most, d.now-max(d.givenAt, d.walkedBy)))
	}
	if in := d.next(); in != nil && d.now < d.givenAt+in.gap {
		length = min(length, max(msg.TickLength, d.givenAt+in.gap-d.now))
	}
	return length
}

func (d *driver) tick(length time.Duration) {
	d.now += length
	tick := kernel.Tick{Now: d.now}
	if d.plan.scripted && d.some(func(c *client) bool { return c.online }) {
		d.run.Send(msg.Clock, msg.Server, tick)
	}
	for _, c := range d.clients {
		c.tick(tick)
	}
}
