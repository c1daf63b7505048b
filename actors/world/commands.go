package world

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"acdream/actors/msg"
	"acdream/actors/script"
	"acdream/actors/world/objects"
	"acdream/content/geom"
	"acdream/content/landblock"
	"acdream/net/message"
)

// patience is how long a server has to carry out a teleport or a use. ACE
// itself gives a player 15 s to walk up to what is used.
const patience = 20 * time.Second

// command is a script's or the chat box's command that has yet to end.
type command struct {
	script.Command
	id      msg.CommandID
	started bool
	ended   bool

	ticks     int        // left of a move or a wait
	ticket    msg.Ticket // of a teleport's question to Dat
	teleports int        // that the server had made when it was asked for one more
	use       *use
}

// giveUp is the world's reminder to itself that a server has not answered.
type giveUp struct{ ID msg.CommandID }

// askAgain is its reminder that Dat may not have.
type askAgain struct{ Ticket msg.Ticket }

func (giveUp) About() msg.Subject   { return msg.Subject{} }
func (askAgain) About() msg.Subject { return msg.Subject{} }

func (c *command) end(ctx msg.Context, failure string) {
	if !c.ended {
		c.ended = true
		ctx.Send(msg.Control, msg.Done{ID: c.id, Error: failure})
	}
}

// pollCommands starts what can start, and ends what has come about.
func (a *Actor) pollCommands(ctx msg.Context) {
	anyEnded := false
	for _, c := range a.commands {
		if a.quit {
			c.end(ctx, "the client is shutting down")
		} else if !c.started && (a.arrival == nil || a.startsAnywhere(c.Verb)) {
			c.started = true
			a.start(ctx, c)
		}
		if c.started && !c.ended && a.finished(ctx, c) {
			c.end(ctx, "")
		}
		anyEnded = anyEnded || c.ended
	}
	if anyEnded {
		a.commands = slices.DeleteFunc(a.commands, func(c *command) bool { return c.ended })
	}
}

// startsAnywhere reports whether a command may start in portal space.
func (a *Actor) startsAnywhere(verb script.Verb) bool {
	return verb == script.View || verb == script.Wait || verb == script.Teleport && !a.avatar.Online
}

func (a *Actor) start(ctx msg.Context, c *command) {
	switch c.Verb {
	case script.Teleport:
		a.teleport(ctx, c)
	case script.Face:
		if c.Place == nil {
			a.avatar.Face(c.Degrees)
		} else {
			a.avatar.LookAt(c.Place.Landblock, c.Place.Point)
		}
	case script.Pitch:
		a.avatar.SetPitch(c.Degrees)
	case script.View:
		a.avatar.SetView(c.Viewpoint)
	case script.Jump:
		power := cmp.Or(c.Power, 1)
		if c.Charged {
			power = a.avatar.Charge()
		}
		a.avatar.Jump(power)
	case script.Move, script.Wait:
		c.ticks = int((c.Duration + msg.TickLength/2) / msg.TickLength)
		if (c.Direction == script.Up || c.Direction == script.Down) && a.avatar.View() != script.Flight {
			c.end(ctx, `up and down need flight: put "view fly" first`)
		}
	case script.Loc:
		at := a.avatar.Body.Position
		a.notes.hear(ctx, msg.System, "Your location is: "+at.Loc())
	case script.Say:
		if a.avatar.Online {
			a.toServer(ctx, &message.Talk{Text: c.Text})
		} else {
			a.notes.hear(ctx, msg.Speech, `You say, "`+c.Text+`"`)
		}
	case script.Tell:
		a.tell(ctx, c)
	case script.Use:
		a.use(ctx, c)
	case script.Settle, script.Shot:
	default:
		c.end(ctx, fmt.Sprintf("the world does not carry out %.40q", c.Verb))
	}
}

func (a *Actor) finished(ctx msg.Context, c *command) bool {
	switch c.Verb {
	case script.Teleport:
		if a.avatar.Online {
			return a.server.teleports > c.teleports
		}
		return a.arrival == nil
	case script.Settle:
		return a.settled(ctx)
	case script.Shot: // the picture is taken outside, of a frame that is up to date
		a.redraw(ctx)
	case script.Use:
		a.followUse(ctx, c)
		return false
	}
	return c.ticks == 0
}

// settled reports whether the player is in the world with nothing in flight.
func (a *Actor) settled(ctx msg.Context) bool {
	if a.arrival != nil || !a.link.idle() || a.avatar.Online && !a.server.quiet(a.now) || a.sight.Unsure() {
		return false
	}
	// Time may stand still, so what has come since the last tick gets its body now.
	a.cast(ctx)
	return a.link.idle()
}

func (a *Actor) redraw(ctx msg.Context) {
	a.avatar.Aim()
	a.cast(ctx)
	a.draw(ctx)
}

// steering returns the held keys, with any running move command on top.
func (a *Actor) steering() msg.Steer {
	steer := a.steer
	for _, c := range a.commands {
		if c.Verb != script.Move || c.ticks == 0 || c.ended {
			continue
		}
		switch c.Direction {
		case script.Forward:
			steer.Forward = 1
		case script.Back:
			steer.Forward = -1
		case script.Right:
			steer.Right = 1
		case script.Left:
			steer.Right = -1
		case script.Up:
			steer.Up = 1
		case script.Down:
			steer.Up = -1
		}
	}
	return steer
}

func (a *Actor) countDown() {
	for _, c := range a.commands {
		c.ticks = max(0, c.ticks-1)
	}
}

func (a *Actor) teleport(ctx msg.Context, c *command) {
	switch {
	case c.Place == nil:
		c.end(ctx, "there is no place to go to")
	case a.avatar.Online:
		// The server needs a cell and a height, which only the landblock can give.
		a.tickets++
		c.ticket, c.teleports = a.tickets, a.server.teleports
		a.askDat(ctx, askAgain{c.ticket})
		ctx.After(patience, giveUp{c.id})
	default:
		a.arrival, a.link.focused = &arrival{known: true, place: c.Place}, false
		a.arrive(ctx)
		a.refocus(ctx)
	}
}

// askDat repeats a teleport's question until it is answered: a crash of Dat
// loses it, and only Streamer is told of that.
func (a *Actor) askDat(ctx msg.Context, m askAgain) {
	for _, c := range a.commands {
		if c.ticket == m.Ticket {
			ctx.Send(msg.Dat, msg.Request{Ticket: c.ticket, Job: msg.LandblockJob{ID: c.Place.Landblock, Detail: landblock.Near}})
			ctx.After(time.Second, m)
		}
	}
}

func (a *Actor) teleportResolved(ctx msg.Context, m msg.Answer) {
	for _, c := range a.commands {
		if c.ticket != m.Ticket {
			continue
		}
		c.ticket = 0
		to := c.Place.Position()
		if block := m.Result.Block; block != nil {
			to = block.Resolve(*c.Place)
		}
		a.toServer(ctx, &message.Talk{Text: "@teleloc " + to.Loc()})
	}
}

func (a *Actor) tell(ctx msg.Context, c *command) {
	switch o := a.nearest(c.Name); {
	case !a.avatar.Online:
		c.end(ctx, "there is no one to tell while offline")
	case o != nil && o.Kind.Behaviour&message.BehaviourPlayer == 0: // a server finds only players by name
		a.toServer(ctx, &message.TellObject{Text: c.Text, To: o.GUID})
	default:
		a.toServer(ctx, &message.Tell{Text: c.Text, To: c.Name})
	}
}

func (a *Actor) giveUp(ctx msg.Context, m giveUp) {
	for _, c := range a.commands {
		switch {
		case c.id != m.ID:
		case c.Verb == script.Teleport:
			c.end(ctx, "the server did not teleport you; on ACE, @teleloc needs developer rights")
		default:
			a.stopWalking(c.use)
			c.end(ctx, "the server did not answer")
		}
	}
}

// nearest returns the shown object of that name that is nearest the player, or nil.
func (a *Actor) nearest(name string) (found *objects.Object) {
	body := a.avatar.Body.Position
	least := float32(0)
	for _, block := range a.land.nearestFirst(a.link.focus.Center) {
		for o := range a.objects.In(block.ID) {
			if o.GUID == a.server.player || !strings.EqualFold(o.Kind.Name, name) {
				continue
			}
			if d := distance(o.Position.In(body.Cell.Landblock()), body.Frame); found == nil || d < least {
				found, least = o, d
			}
		}
	}
	return found
}

func distance(x, y geom.Frame) float32 { return x.Origin.Sub(y.Origin).Len() }
