package flooders

import (
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

const (
	// sharedCredit is how many messages all guests together may have waiting at
	// World. Each has an equal part, from minCredit to maxCredit, and may finish
	// the step that uses it up.
	sharedCredit         = 1 << 16
	minCredit, maxCredit = 4, 512
	// tellEvery is how many applied creates a guest gathers before it tells Control.
	// The observer goes by that count, and the flood waits for an observer that is late.
	tellEvery = 32
)

var flotsam = &message.CreateObject{
	Physics: message.Physics{State: State, Setup: Setup, MotionTable: Motions, Scale: 1},
	Weenie:  message.Weenie{Name: Name, Item: rules.Item{Type: rules.ItemMisc}},
}

// Credit returns how many messages each guest may send before it waits for a receipt.
func (p Plan) Credit() int { return max(minCredit, min(maxCredit, sharedCredit/p.Actors)) }

// Roles returns the flood actors as guests that send straight to World. Nothing
// but the guests may use the group until they are at rest.
func (g *Group) Roles() []kernel.Role {
	roles := make([]kernel.Role, len(g.flooders))
	for n := range roles {
		roles[n] = kernel.Role{Address: msg.Guest(n), New: func() kernel.Actor {
			return &guest{flooder: &g.flooders[n], credit: g.plan.Credit()}
		}}
	}
	return roles
}

// guest sends as much as it has credit for, and then waits for World's receipt.
type guest struct {
	flooder   *Flooder
	credit    int
	permitted int
	waiting   bool
	told      int

	// These last for one Handle.
	ctx  kernel.Context
	sent int
}

// Handle implements kernel.Actor.
func (g *guest) Handle(ctx kernel.Context, m kernel.Message) {
	switch m := m.(type) {
	case msg.Permit:
		g.permitted = m.Spawns
	case msg.Receipt:
		g.waiting = false
	}
	if g.waiting {
		return
	}
	applied := g.flooder.Done()
	g.ctx, g.sent = ctx, 0
	for steps := 0; max(steps, g.sent) < g.credit; steps++ {
		stepped := g.flooder.Step(g.permitted, g)
		if !stepped {
			break
		}
		g.waiting = true
	}
	if g.waiting {
		ctx.Send(msg.World, msg.Receipt{Messages: g.sent})
	}
	if untold := applied - g.told; untold >= tellEvery || untold > 0 && !g.waiting {
		g.told = applied
		ctx.Send(msg.Control, msg.Spawned{Count: untold})
	}
}

func (g *guest) send(m message.Message) {
	g.sent++
	g.ctx.Send(msg.World, msg.FromServer{Message: m})
}

func (g *guest) Create(guid id.Object, instance message.Sequence, at place.Position) {
	g.sent++
	g.ctx.Send(msg.World, msg.Spawn{Like: flotsam, Object: guid, Instance: instance, Position: at})
}

func (g *guest) Move(guid id.Object, instance, sequence message.Sequence, to place.Position) {
	g.send(&message.UpdatePosition{Object: guid, Position: to, Grounded: true, Instance: instance, Sequence: sequence})
}

func (g *guest) Delete(guid id.Object, instance message.Sequence) {
	g.send(&message.DeleteObject{Object: guid, Instance: instance})
}
