package world

import (
	"fmt"
	"slices"
	"time"

	"acdream/actors/msg"
	"acdream/actors/world/pursuit"
	"acdream/content/id"
	"acdream/content/text"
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

// use is a Use that has been sent.
type use struct {
	object    id.Object
	name      string
	portal    bool
	sentAt    time.Duration
	teleports int // that the server had made by then

	order       *message.Motion // to walk there or, if it is in reach, to turn to it
	inReach     bool            // as far as the client can tell
	reachedAt   time.Duration
	interrupted bool // on the way

	done    bool // UseDone has come
	doneAt  time.Duration
	refusal string
	asked   bool // whether the object exists
	exists  bool
}

func (u *use) walks() bool { return u.order != nil && u.order.Type != message.MotionTurnToObject }

// uses is the uses that a server may still speak of, oldest first.
type uses []*use

// interrupt notes that the server has been sent something that ends a walk.
func (all uses) interrupt() {
	for _, u := range all {
		u.interrupted = u.interrupted || !u.inReach && !u.done
	}
}

// ordered takes in a motion that the server gives the player.
func (all uses) ordered(m *message.Motion) {
	for _, u := range all {
		if u.order == nil && (m.Goal.Target == u.object || m.Type == message.MotionMoveToPosition && u.portal) {
			u.order = m
			return
		}
	}
}

// heardOf notes that the server has spoken of an object.
func (all uses) heardOf(object id.Object) {
	for _, u := range all {
		u.exists = u.exists || u.done && u.object == object
	}
}

func (a *Actor) use(ctx msg.Context, c *command) {
	o := a.objects.Get(c.Object)
	if c.Object == 0 {
		o = a.nearest(c.Name)
	}
	if o == nil {
		c.end(ctx, fmt.Sprintf("nothing named %.40q is in sight", c.Name))
		return
	}
	a.toServer(ctx, &message.Use{Object: o.GUID})
	a.server.uses.interrupt()
	c.use = &use{
		object: o.GUID, name: fmt.Sprintf("%.40q", text.Plain(o.Kind.Name)), portal: o.Kind.Behaviour&message.BehaviourPortal != 0,
		sentAt: a.awake, teleports: a.server.teleports,
	}
	a.forgetOldUses()
	a.server.uses = append(a.server.uses, c.use)
	c.limit = patience
}

func (a *Actor) forgetOldUses() {
	a.server.uses = slices.DeleteFunc(a.server.uses, func(u *use) bool {
		return a.awake-u.sentAt > patience || u.done && a.awake-u.doneAt >= proofTime
	})
}

// used takes in a UseDone, and reports whether a command will pass on its words.
func (a *Actor) used(m *message.UseDone) bool {
	a.server.askedAt = a.now
	a.forgetOldUses()
	i := slices.IndexFunc(a.server.uses, func(u *use) bool { return !u.done })
	if i < 0 {
		return false
	}
	u := a.server.uses[i]
	u.done, u.doneAt, u.refusal = true, a.awake, m.Line()
	return slices.ContainsFunc(a.commands, func(c *command) bool { return c.use == u })
}

// followUse keeps the player on the way, and ends the command once it is clear how it went.
func (a *Actor) followUse(ctx msg.Context, c *command) {
	u := c.use
	if a.server.teleports > u.teleports {
		if u.portal && u.refusal == "" { // walking into it may have been enough
			c.end(ctx, "")
			return
		}
		uses{u}.interrupt()
	} else if u.walks() && !u.interrupted && !u.done {
		a.approach(u)
	}
	if !u.done {
		return
	}
	a.stopWalking(u)
	if failure, known := u.outcome(); known {
		c.end(ctx, failure)
		return
	}
	switch {
	case a.objects.Get(u.object) == nil || a.awake-u.doneAt >= proofTime:
		c.end(ctx, u.name+" is no longer there")
	case !u.asked:
		u.asked = true
		a.toServer(ctx, &message.AskAppearance{Object: u.object})
	}
}

// approach sets out again whenever the object has moved out of reach.
func (a *Actor) approach(u *use) {
	wasInReach := u.inReach
	u.inReach = pursuit.Left(u.order, a.avatar.Placed(), a.stage.Find) <= 0
	switch {
	case u.inReach && !wasInReach:
		u.reachedAt = a.awake
	case !u.inReach && wasInReach && a.avatar.Order() == nil:
		a.avatar.Obey(u.order)
	}
}

func (a *Actor) stopWalking(u *use) {
	if u != nil && u.walks() && a.avatar.Order() == u.order {
		a.avatar.Obey(nil)
	}
}

// outcome says how a use that is done went, unless that depends on whether the object exists.
func (u *use) outcome() (failure string, known bool) {
	justArrived := u.inReach && u.doneAt-u.reachedAt < longestUse
	switch {
	case u.refusal != "":
		return u.refusal, true
	case u.order == nil:
		return "", u.exists
	case !u.walks():
		return "", true
	case u.interrupted:
		return "you stopped on the way to " + u.name, true
	case u.doneAt-u.sentAt >= walkTime && !justArrived:
		return "you could not reach " + u.name, true
	}
	return "", u.inReach || u.exists
}
