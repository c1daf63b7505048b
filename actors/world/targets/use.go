package targets

import (
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/world/feature"
	"acdream/actors/world/moveto"
	"acdream/actors/world/objects"
	"acdream/actors/world/player"
	"acdream/content/id"
	"acdream/net/message"
)

// ACE ends every use with the same UseDone: when it worked, when the player did not
// get there in time or stopped on the way, and when there is no such object. So
// the client tells which it was from what came before.
const (
	// walkTime is a little less than the 15 s that ACE gives a player to get there.
	walkTime = 14500 * time.Millisecond
	// longestUse is how long after the player's arrival a use that worked may end.
	longestUse = 5 * time.Second
	// proofTime is how long a server has to show that the object exists.
	proofTime = 2 * time.Second
)

// use is a running command.Use. Its times are the task's ages.
type use struct {
	feature.Simple
	object id.Object
	name   string
	portal bool

	sent   bool
	sentAt time.Duration
	// The state's counts when the use was sent, or when they were last looked at.
	teleports, interruptions, orders int

	order       *message.Motion // to walk there or, if it is in reach, to turn to it
	orderNumber int
	inReach     bool // as far as the client can tell
	reachedAt   time.Duration
	interrupted bool // on the way

	done   bool // UseDone has come
	doneAt time.Duration
	asked  bool // whether the object exists
	exists bool
}

// Use returns the task that walks up to an object in the world, and uses it.
func Use(o *objects.Object) feature.Task {
	return &use{object: o.GUID, name: feature.Quoted(o), portal: o.Kind.Behaviour&message.BehaviourPortal != 0}
}

func (*use) Start(feature.Call) feature.Status { return feature.Running }

func (u *use) Poll(c feature.Call, m kernel.Message) feature.Status {
	if !u.sent {
		u.send(c)
		return feature.Running
	}
	u.listen(c, m)
	status := u.follow(c)
	if !status.Ended && c.Age-u.sentAt >= feature.Patience {
		status = feature.Fail(command.TimedOut, "the server did not answer")
	}
	if u.done || status.Ended {
		u.stopWalking(c)
	}
	return status
}

func (u *use) send(c feature.Call) {
	if !c.MayAsk(feature.UseDone) || c.Trip != nil {
		return
	}
	player.Flush(c.World)
	c.Ask(&message.Use{Object: u.object}, feature.UseDone)
	c.Stay.Interruptions++ // of any earlier use
	u.sent, u.sentAt = true, c.Age
	u.teleports, u.interruptions, u.orders = c.Server.Teleports, c.Stay.Interruptions, c.Stay.Orders
}

// listen takes in what has happened since the last Poll.
func (u *use) listen(c feature.Call, m kernel.Message) {
	if c.Stay.Interruptions != u.interruptions || c.Server.Teleports > u.teleports {
		u.interruptions = c.Stay.Interruptions
		u.interrupted = u.interrupted || !u.inReach && !u.done
	}
	if order := c.Stay.Order; order != nil && c.Stay.Orders != u.orders {
		u.orders = c.Stay.Orders
		ours := order.Goal.Target == u.object || order.Type == message.MotionMoveToPosition && u.portal
		if ours && (u.order == nil || !u.interrupted && !u.inReach && !u.done) {
			u.order, u.orderNumber = order, u.orders
		}
	}
	if heard, ok := m.(msg.FromServer); ok && u.done && message.SubjectOf(heard.Message) == u.object {
		u.exists = true
	}
}

// follow keeps the player on the way, and ends the use once it is clear how it went.
func (u *use) follow(c feature.Call) feature.Status {
	if answer, came := c.Answer(); came {
		u.done, u.doneAt = true, c.Age
		if words := message.Refusing(answer); words != "" {
			return feature.Fail(command.Refused, words)
		}
	}
	switch teleported := c.Server.Teleports > u.teleports; {
	case teleported && u.portal: // walking into it may have been enough
		return feature.Succeeded
	case u.done:
		return u.outcome(c)
	case u.walks() && !u.interrupted && !teleported:
		u.approach(c)
	}
	return feature.Running
}

func (u *use) walks() bool { return u.order != nil && u.order.Type != message.MotionTurnToObject }

// approach sets out again whenever the object has moved out of reach.
func (u *use) approach(c feature.Call) {
	wasInReach := u.inReach
	u.inReach = moveto.Left(u.order, c.Avatar.Placed(), c.Bodies.Find) <= 0
	switch {
	case u.inReach && !wasInReach:
		u.reachedAt = c.Age
	case !u.inReach && wasInReach && c.Avatar.Order() == nil:
		c.Avatar.Obey(u.order)
		u.orderNumber = c.Stay.Orders
	}
}

// stopWalking leaves alone an order that came later.
func (u *use) stopWalking(c feature.Call) {
	if u.walks() && c.Stay.Orders == u.orderNumber && c.Avatar.Order() != nil {
		c.Avatar.Obey(nil)
	}
}

// outcome says how a use went that ended with no refusal. Where that depends on whether the object exists, it asks.
func (u *use) outcome(c feature.Call) feature.Status {
	arrivedLately := u.inReach && u.doneAt-u.reachedAt < longestUse
	switch {
	case u.order != nil && !u.walks():
		return feature.Succeeded
	case u.walks() && u.interrupted:
		useInterrupted.Reach()
		return feature.Fail(command.Cancelled, "you stopped on the way to "+u.name)
	case u.walks() && u.doneAt-u.sentAt >= walkTime && !arrivedLately:
		return feature.Fail(command.TimedOut, "you could not reach "+u.name)
	case u.inReach || u.exists:
		return feature.Succeeded
	case c.Objects.Get(u.object) == nil || c.Age-u.doneAt >= proofTime:
		useOfWhatIsGone.Reach()
		return feature.Fail(command.NotFound, u.name+" is no longer there")
	case !u.asked:
		u.asked = true
		c.Send(&message.AskAppearance{Object: u.object})
	}
	return feature.Running
}
