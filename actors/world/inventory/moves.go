package inventory

import (
	"cmp"
	"time"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sometimes"
	"acdream/actors/world/feature"
	"acdream/actors/world/objects"
	"acdream/actors/world/player"
	"acdream/content/id"
	"acdream/net/message"
)

var moveRefused = sometimes.New("world: the move of an item is refused")

// describeTime is how long a move waits for the creates that follow its news.
const describeTime = 5 * time.Second

// landingTime is how long a drop waits to see the item on the ground.
const landingTime = time.Second

// goal is where a command wants an item. It gives the next request towards that from how things stand, or nil and the command's end.
type goal interface {
	next(c feature.Call) (message.Message, feature.Status)
}

// moves is a command that takes one or more moves, each after the server has confirmed the last.
type moves struct {
	feature.Simple
	feature.Asking
	command command.Command
	goal    goal
	last    uint64 // the hash of the inventory when the last move was planned
	moved   bool
	movedAt time.Duration
}

func (t *moves) Start(c feature.Call) (status feature.Status) {
	if !c.Online() {
		return feature.Fail(command.Offline, "there is nothing to carry while offline")
	}
	if t.goal == nil {
		t.goal, status = goalOf(c, t.command)
	}
	return status
}

func (t *moves) Poll(c feature.Call, m kernel.Message) feature.Status {
	if status := t.Await(c, m); !status.Worked() {
		moveRefused.ReachIf(status.Code == command.Refused)
		t.movedAt = c.Age
		return status
	}
	if t.moved && !c.Items.Described() && c.Age-t.movedAt < describeTime || !c.MayAsk(feature.ItemMove) || c.Trip != nil {
		return feature.Running
	}
	request, status := t.goal.next(c)
	hash := c.Items.Inventory().Hash
	switch {
	case request == nil:
		return status
	case t.moved && hash == t.last:
		return feature.Fail(command.Refused, "the server answered, but moved nothing")
	}
	t.moved, t.last = true, hash
	player.Flush(c.World)
	t.Next(request, feature.ItemMove)
	return t.Await(c, nil)
}

// goalOf finds what a command names.
func goalOf(c feature.Call, given command.Command) (goal, feature.Status) {
	switch given := given.(type) {
	case command.Pickup:
		o, status := c.Find(given.Target, feature.InOpenContainer, feature.InSight)
		return pickupOf(c, o, status)
	case command.Wield:
		o, status := c.Find(given.Target, feature.InPacks, feature.OnBody, feature.InOpenContainer, feature.InSight)
		return wieldingOf(c, o, given.Slots, status)
	case command.Unwield:
		o, status := findOwn(c, given.Target, feature.OnBody, feature.InPacks)
		return withObject(o, status, func() goal { return unwielding{o.GUID} })
	case command.Drop:
		o, status := findOwn(c, given.Target, feature.InPacks, feature.OnBody)
		return withObject(o, status, func() goal { return dropping(o, given.Count) })
	case command.Split:
		return splitOf(c, given)
	case command.Put:
		return putOf(c, given)
	case command.Give:
		return giftOf(c, given)
	}
	return nil, feature.Failf(command.Impossible, "%s moves nothing", given.Verb())
}

func withObject(o *objects.Object, status feature.Status, build func() goal) (goal, feature.Status) {
	if o == nil {
		return nil, status
	}
	return build(), feature.Running
}

// once is a goal that one request reaches.
type once struct{ request message.Message }

func (g *once) next(feature.Call) (message.Message, feature.Status) {
	request := g.request
	g.request = nil
	return request, feature.Succeeded
}

// isPart reports whether a count is some of a stack, and not all of it.
func isPart(o *objects.Object, count int) bool { return count > 0 && count < o.Kind.Count() }

func amount(o *objects.Object, count int) uint32 {
	if isPart(o, count) {
		return uint32(count)
	}
	return uint32(o.Kind.Count())
}

// landing is a drop. A server confirms it before it says where the item lies.
type landing struct {
	once
	whole       id.Object // or zero for a part, whose guid is not known
	confirmedAt time.Duration
}

func dropping(o *objects.Object, count int) goal {
	if isPart(o, count) {
		return &landing{once: once{&message.SplitToGround{Object: o.GUID, Amount: uint32(count)}}}
	}
	return &landing{once: once{&message.Drop{Object: o.GUID}}, whole: o.GUID}
}

func (g *landing) next(c feature.Call) (message.Message, feature.Status) {
	if g.request != nil {
		return g.once.next(c)
	}
	g.confirmedAt = cmp.Or(g.confirmedAt, c.Age)
	o := c.Objects.Get(g.whole)
	lies := o != nil && o.Placed() || g.whole == 0 && c.Stay.CreatedAt > c.Stay.AskedAt
	return nil, feature.SucceedIf(lies || c.Age-g.confirmedAt >= landingTime)
}

func giftOf(c feature.Call, given command.Give) (goal, feature.Status) {
	what, whom := given.Target, command.Target{Object: given.To}
	if given.To == 0 {
		var parted bool
		if what, whom, parted = c.Part(given.Name, "to", feature.InPacks, feature.OnBody); !parted {
			return nil, feature.Fail(command.NotFound, "say to whom, as in: give Apple to Baker")
		}
	}
	o, status := findOwn(c, what, feature.InPacks, feature.OnBody)
	if o == nil {
		return nil, status
	}
	to, status := c.Find(whom, feature.InSight)
	return withObject(to, status, func() goal { return &once{&message.Give{To: to.GUID, Object: o.GUID, Amount: amount(o, given.Count)}} })
}
