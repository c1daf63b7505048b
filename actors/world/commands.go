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

// These are counted in the world's steps, so a pause of our process uses up none.
const (
	// patience is how long a server has to carry out a teleport or a use. ACE
	// itself gives a player 15 s to walk up to what is used.
	patience = 20 * time.Second
	// stuckAfter is how long a command that can do without waits for portal space to end.
	stuckAfter = 10 * time.Second
)

// command is a script's or the chat box's command that has yet to end.
type command struct {
	script.Command
	id      msg.CommandID
	started bool
	ended   bool

	age       time.Duration // since it came, and then since it started
	limit     time.Duration // the age at which the server has failed to answer; zero for none
	ticks     int           // left of a move or a wait
	ticket    msg.Ticket    // of a teleport's question to Dat
	teleports int           // that the server had made when it was asked for one more
	use       *use
}

// askAgain is the world's reminder to itself that Dat may not have answered.
type askAgain struct{ Ticket msg.Ticket }

func (askAgain) About() msg.Subject { return msg.Subject{} }

func (c *command) end(ctx msg.Context, failure string) {
	if !c.ended {
		c.ended = true
		ctx.Send(msg.Control, msg.Done{ID: c.id, Error: failure})
	}
}

// pollCommands starts what can start, and ends what has come about.
func (a *Actor) pollCommands(ctx msg.Context) {
	anyEnded, chatWaits := false, false
	for _, c := range a.commands {
		if a.quit {
			c.end(ctx, "the client is shutting down")
		} else if !c.started && (a.arrival == nil || a.startsInPortalSpace(c, chatWaits)) {
			c.started, c.age = true, 0
			a.start(ctx, c)
		}
		chatWaits = chatWaits || !c.started && prefersToArrive(c.Verb)
		if c.started && !c.ended && a.finished(ctx, c) {
			c.end(ctx, "")
		}
		if c.limit != 0 && c.age >= c.limit && !c.ended {
			a.stopWalking(c.use)
			c.end(ctx, unanswered(c.Verb))
		}
		anyEnded = anyEnded || c.ended
	}
	if anyEnded {
		a.commands = slices.DeleteFunc(a.commands, func(c *command) bool { return c.ended })
	}
}

// startsInPortalSpace reports whether a command need not wait for the player to arrive.
// chatWaits says that one before it does, which speech must not overtake.
func (a *Actor) startsInPortalSpace(c *command, chatWaits bool) bool {
	switch {
	case c.Verb == script.View, c.Verb == script.Wait:
		return true
	case !a.avatar.Online:
		return c.Verb == script.Teleport
	case a.self() == nil: // the server takes nothing until it has made the player
		return false
	case c.Verb == script.Say:
		return !chatWaits
	}
	return c.Verb == script.Lifestone || c.Verb == script.Marketplace || prefersToArrive(c.Verb) && c.age >= stuckAfter
}

// prefersToArrive reports whether a verb works best after portal space, yet may help a player who is stuck there.
func prefersToArrive(verb script.Verb) bool {
	return verb == script.Tell || verb == script.Loc || verb == script.Teleport || verb == script.Die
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
		if a.arrival != nil && a.arrival.known {
			at = a.arrival.position
		}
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
	case script.Lifestone, script.Marketplace, script.Die:
		a.recall(ctx, c)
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
	case script.Lifestone, script.Marketplace, script.Die:
		return a.server.teleports > c.teleports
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
	if a.arrival != nil || !a.link.idle() || a.avatar.Online && !a.server.quiet(a.now) || a.sight.Unsure() || a.awaitsStale() {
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
		c.ticks, c.age = max(0, c.ticks-1), c.age+msg.TickLength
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
		c.limit = patience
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
			job := msg.LandblockJob{ID: c.Place.Landblock, Detail: landblock.Near}
			ctx.Send(msg.Dat, msg.Request{Ticket: c.ticket, Job: msg.Patched(job, a.link.patches)})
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

// unanswered says why a command has failed that the server did nothing about.
func unanswered(verb script.Verb) string {
	switch {
	case verb == script.Teleport:
		return "the server did not teleport you; on ACE, @teleloc needs developer rights"
	case recalls[verb] != nil:
		return "the server did not recall you"
	}
	return "the server did not answer"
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
