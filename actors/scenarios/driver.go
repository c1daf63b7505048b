package scenarios

import (
	"time"

	"acdream/actors/command"
	"acdream/actors/invariants"
	"acdream/actors/msg"
	"acdream/actors/practice"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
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

// driver gives a plan's inputs, and the ticks between them. At the end it lets the client settle, and quits.
type driver struct {
	*outside
	plan *plan

	now      time.Duration
	givenAt  time.Duration // of the last input
	idleAt   time.Duration // when no one else could last move
	walkedBy time.Duration // when the last move is over
	open     int           // commands
	acts     int           // that the server has yet to get
	ticking  bool          // World has yet to answer a tick
	settling bool
	quit     bool

	hunter *hunter // or nil
	view   *view.View
	result command.Result // of the last command

	online  bool      // a login has been asked for
	goal    msg.Phase // that Session was last asked for, or has fallen to
	reached bool
}

func (d *driver) delivered(e kernel.Envelope) {
	if e.From.IsEdge() && d.run.Following() {
		d.note(e.Message)
	}
	if _, ok := e.Message.(msg.Act); ok {
		d.acts--
	}
	if draw, ok := e.Message.(msg.Draw); ok {
		d.view = draw.View
	}
	if e.To != msg.Control {
		return
	}
	switch m := e.Message.(type) {
	case msg.Ticked:
		d.ticking = false
	case view.Done:
		d.open, d.result = d.open-1, m.Result
	case msg.SessionState:
		if m.Phase == d.goal || m.Phase == msg.Disconnected || m.Failure != "" {
			d.goal, d.reached = m.Phase, true
		}
	}
}

// followed makes up for the steps that a checkpoint has spared.
func (d *driver) followed() {
	d.now, d.open = max(d.now, d.checker.Now()), d.checker.OpenCommands()
	d.idleAt = d.now
}

func (d *driver) note(given kernel.Message) {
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
		d.open++
		d.walkedBy, d.settling = d.now+command.Length(m.Command), m.ID == lastSettle
	case msg.Act:
		d.acts++
	case msg.Login:
		d.ask(msg.AtCharacterList, m.Enter)
	case msg.Enter:
		d.ask(msg.AtCharacterList, true)
	case msg.CreateCharacter, msg.DeleteCharacter, msg.RestoreCharacter:
		d.reached = d.reached && d.goal != msg.AtCharacterList
	case msg.LogOff:
		if m.Disconnect || d.goal == msg.InWorld {
			d.goal, d.reached = msg.AtCharacterList, false
		}
		if m.Disconnect {
			d.goal = msg.Disconnected
		}
	case msg.Quit:
		d.quit = true
	}
	d.givenAt = d.now
}

func (d *driver) ask(phase msg.Phase, enter bool) {
	d.online, d.goal, d.reached = true, phase, false
	if enter {
		d.goal = msg.InWorld
	}
}

// sessionBusy reports whether Session has yet to do what it was last asked, or to fail in it.
func (d *driver) sessionBusy() bool { return d.plan.scripted && d.online && !d.reached }

func (d *driver) connecting() bool { return d.sessionBusy() && d.goal != msg.Disconnected }

// playing reports whether the player is in a world, or on the way to one.
func (d *driver) playing() bool { return !d.online || d.goal == msg.InWorld }

// agreed reports whether the client has had all that any server has said.
func (d *driver) agreed() bool {
	server, _ := d.run.Actor(msg.Server).(*practice.Server)
	return !server.Open() || len(d.network.inFlight) == 0 && server.Idle()
}

// Ready implements explore.Driver.
func (d *driver) Ready() bool {
	if d.quit && !d.sessionBusy() || d.now-d.idleAt >= maxLead {
		return false
	}
	return d.due() || d.plan.scripted && !d.ticking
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
	if in == nil || d.now < d.givenAt+in.gap || d.playing() && (in.patient && d.open > 0 || in.standing && !d.checker.Standing()) {
		return false
	}
	switch m := in.Message.(type) {
	case msg.Act:
		if m.Kind == msg.ActNewPort {
			return !d.sessionBusy()
		}
		return m.Early || !d.connecting()
	case msg.Login, msg.Enter, msg.Overhear, msg.CreateCharacter, msg.DeleteCharacter, msg.RestoreCharacter:
		return !d.sessionBusy() && d.acts == 0
	case msg.LogOff:
		return m.Disconnect || !d.sessionBusy()
	case msg.Command:
		_, uses := m.Command.(command.Use)
		return !uses || m.ID >= invariants.MayFail || !d.plan.scripted || !d.playing() || d.checker.Standing() && d.agreed() && d.run.Idle()
	}
	return true
}

// finished reports whether all that is left to do is to quit.
func (d *driver) finished() bool {
	switch {
	case d.next() != nil || d.sessionBusy():
		return false
	case !d.plan.scripted:
		return !d.checker.Waiting() || d.now > d.givenAt+afterword
	}
	return !d.playing() || d.settling && d.open == 0 && d.agreed() && d.checker.BodiesChecked()
}

// Move implements explore.Driver.
func (d *driver) Move() bool {
	if d.run.Idle() {
		d.idleAt = d.now
	}
	planned, atRest := d.next() != nil, d.run.AtRest()
	switch {
	case d.quit && !planned && !d.sessionBusy():
		return !atRest
	case d.due() && d.hunts():
		d.moveHunter()
	case d.due() || planned && !d.plan.scripted && atRest:
		d.note(d.next().Message)
		d.run.Give()
	case atRest && d.finished():
		d.giveOwn(msg.Quit{})
	case !d.plan.scripted:
		if atRest {
			d.tick(longestStep)
		}
	case !planned && !d.settling && d.open == 0 && d.playing() && !d.quit:
		d.giveOwn(msg.Steer{}) // or the player would never stop
		d.giveOwn(msg.Command{ID: lastSettle, Command: command.Settle{}})
	default:
		d.tick(d.tickLength(atRest))
	}
	return true
}

// giveOwn gives World an input that is not in the plan.
func (d *driver) giveOwn(m kernel.Message) {
	d.note(m)
	d.run.Send(msg.Control, msg.World, m)
}

// tickLength is little while things happen, and more the longer a wait lasts.
func (d *driver) tickLength(atRest bool) time.Duration {
	length, most := time.Duration(1+d.run.Rand().IntN(3))*msg.TickLength, longestTick
	if d.open > 0 && d.checker.Standing() {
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
	if d.online && d.plan.scripted {
		d.run.Send(msg.Clock, msg.Server, tick)
	}
	if d.online || !d.plan.scripted {
		d.run.Send(msg.Clock, msg.Session, tick)
	}
	// A world that only waits for the server gains nothing by a tick, which costs more than all the rest.
	if idle := d.settling && d.open == 0 && d.checker.BodiesChecked(); !d.ticking && !idle {
		d.ticking = true
		d.run.Send(msg.Clock, msg.World, tick)
	}
}
