package streamer

import (
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
	"acdream/content/landblock"
)

// ground is the collision that World gets ahead of the landblock that the player arrives in.
type ground struct {
	block id.Landblock
	load  loadID // of the arrival's cells
	// sent says that World has some, and whole that it is all of the landblock's.
	sent, whole bool
}

// ahead is the landblock that a teleport is expected to go to. Its load holds its assets, and World never gets it.
type ahead struct {
	block id.Landblock
	load  loadID
}

// followArrival comes between a new focus and its plan, so that Dat is asked for the arrival first.
func (a *Actor) followArrival(ctx kernel.Context, before msg.Focus) {
	f := a.focus
	if a.ground.block != f.Center {
		a.withdrawGround(ctx)
		a.ground.block = f.Center
	}
	if !f.Arriving || before.Arriving && before.Arrival == f.Arrival || a.ground.whole {
		return
	}
	a.abandon(ctx, a.ground.load)
	a.ground.load = 0
	b := a.track(f.Center)
	if b.has == landblock.Near || b.missed != nil {
		return
	}
	if built := a.loads[b.next]; built != nil && built.result != nil && b.want == landblock.Near {
		a.offerGround(ctx, built.result.Block)
	} else {
		a.ground.load = a.start(msg.ArrivalJob{At: f.Arrival}, arrivalRank).id
	}
}

// offerGround sends World a landblock, or its arrival, if the player is to stand in that and World has less.
func (a *Actor) offerGround(ctx kernel.Context, built *landblock.Landblock) {
	g := &a.ground
	if built == nil || built.ID != g.block || built.Detail != landblock.Near || a.blocks[g.block].has == landblock.Near || !a.focus.Arriving && !g.sent {
		return
	}
	a.abandon(ctx, g.load)
	*g = ground{block: g.block, sent: true, whole: built.Arrival == nil}
	ctx.Send(msg.World, msg.Ground{Block: built})
}

func (a *Actor) withdrawGround(ctx kernel.Context) {
	if a.ground.sent {
		groundWithdrawn.Reach()
		ctx.Send(msg.World, msg.Ground{})
	}
	a.forgetGround(ctx)
}

// forgetGround is for when World has been sent the landblock itself.
func (a *Actor) forgetGround(ctx kernel.Context) {
	a.abandon(ctx, a.ground.load)
	a.ground = ground{block: a.ground.block}
}

// loadAhead comes before a plan, which takes up the assets again if the teleport has come.
func (a *Actor) loadAhead(ctx kernel.Context) {
	f := a.focus
	if a.ahead.load != 0 && (!f.Expecting || f.Expected != a.ahead.block) {
		a.abandon(ctx, a.ahead.load)
		a.ahead = ahead{}
	}
	if a.ahead.load == 0 && f.Expecting {
		a.ahead = ahead{f.Expected, a.start(msg.LandblockJob{ID: f.Expected, Detail: landblock.Near}, modelRank).id}
	}
}
