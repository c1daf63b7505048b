package scenarios

import (
	"acdream/actors/command"
	"acdream/actors/invariants"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
)

// client is one client as the outside world knows it: what it has been asked for, its renderer and its network.
type client struct {
	outside *outside
	who     msg.Client
	network network
	acks    []msg.Applied // that the renderer has yet to send

	open     int  // commands
	ticking  bool // World has yet to answer a tick
	settling bool
	quit     bool

	view   *view.View
	result command.Result // of the last command

	online  bool      // a login has been asked for
	goal    msg.Phase // that Session was last asked for, or has fallen to
	reached bool
}

func (c *client) account() *invariants.Client { return c.outside.checker.Of(c.who) }

// send takes the addresses that the client's actors know.
func (c *client) send(from, to kernel.Address, m kernel.Message) {
	c.outside.run.Send(c.who.Address(from), c.who.Address(to), m)
}

// given takes an input that is on its way to the client.
func (c *client) given(m kernel.Message) {
	switch m := m.(type) {
	case msg.Command:
		c.open++
		c.settling = m.ID == lastSettle
	case msg.Login:
		c.ask(msg.AtCharacterList, m.Enter)
	case msg.Enter:
		c.ask(msg.AtCharacterList, true)
	case msg.CreateCharacter, msg.DeleteCharacter, msg.RestoreCharacter:
		c.reached = c.reached && c.goal != msg.AtCharacterList
	case msg.LogOff:
		if m.Disconnect || c.goal == msg.InWorld {
			c.goal, c.reached = msg.AtCharacterList, false
		}
		if m.Disconnect {
			c.goal = msg.Disconnected
		}
	case msg.Quit:
		c.quit = true
	}
}

func (c *client) ask(phase msg.Phase, enter bool) {
	c.online, c.goal, c.reached = true, phase, false
	if enter {
		c.goal = msg.InWorld
	}
}

// delivered takes one of the client's steps.
func (c *client) delivered(e kernel.Envelope) {
	switch m := e.Message.(type) {
	case msg.Draw:
		c.view = m.View
	case msg.Apply:
		if !c.outside.run.Following() {
			ack, _ := c.account().Acknowledgement()
			c.acks = append(c.acks, ack)
		}
	}
	if e.To != msg.Control {
		return
	}
	switch m := e.Message.(type) {
	case msg.Ticked:
		c.ticking = false
	case view.Done:
		c.open, c.result = c.open-1, m.Result
	case msg.SessionState:
		if m.Phase == c.goal || m.Phase == msg.Disconnected || m.Failure != "" {
			c.goal, c.reached = m.Phase, true
		}
	}
}

// followed makes up for the steps that a checkpoint has spared.
func (c *client) followed() {
	if ack, due := c.account().Acknowledgement(); due {
		c.acks = []msg.Applied{ack}
	}
	c.open = c.account().OpenCommands()
}

// sessionBusy reports whether Session has yet to do what it was last asked, or to fail in it.
func (c *client) sessionBusy() bool { return c.outside.driver.plan.scripted && c.online && !c.reached }

func (c *client) connecting() bool { return c.sessionBusy() && c.goal != msg.Disconnected }

// playing reports whether the player is in a world, or on the way to one.
func (c *client) playing() bool { return !c.online || c.goal == msg.InWorld }

// unoccupied reports whether the player stands in the world with nothing to do, or has left it.
func (c *client) unoccupied() bool {
	return !c.playing() || !c.sessionBusy() && c.open == 0 && c.account().Standing()
}

// trading reports whether the last frame showed a trade with something on offer.
func (c *client) trading() bool {
	return c.view != nil && c.view.Trade != nil && len(c.view.Trade.Mine.Items)+len(c.view.Trade.Theirs.Items) > 0
}

func (c *client) maySettle() bool { return !c.settling && c.open == 0 && c.playing() && !c.quit }

func (c *client) settled() bool { return c.settling && c.open == 0 && c.account().BodiesChecked() }

func (c *client) gone() bool { return c.quit && !c.sessionBusy() }

func (c *client) tick(tick kernel.Tick) {
	if c.online || !c.outside.driver.plan.scripted {
		c.send(msg.Clock, msg.Session, tick)
	}
	// A world that only waits for the server gains nothing by a tick, which costs more than all the rest.
	if !c.ticking && !c.settled() {
		c.ticking = true
		c.send(msg.Clock, msg.World, tick)
	}
}

// acknowledge answers for some of what has been applied, as a frame's budget would.
func (c *client) acknowledge() {
	run := c.outside.run
	if run.DrawFault(lateAck) {
		run.Stall(c.who.Address(msg.Render))
		return
	}
	last := run.Rand().IntN(len(c.acks))
	c.send(msg.Render, msg.World, c.acks[last])
	c.acks = c.acks[last+1:]
}
