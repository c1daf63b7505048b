package streamer

import (
	"maps"
	"slices"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/streamer/window"
	"acdream/content/id"
	"acdream/content/landblock"
)

// block is a landblock that is in the window, or kept near it.
type block struct {
	id   id.Landblock
	has  landblock.Detail // what World has
	held loadID           // that, with its assets
	want landblock.Detail
	next loadID // what is wanted, on its way

	// known says that a load in full detail has been answered, and so sealed is right.
	known, sealed bool
	missed        *msg.LandblockMissed // why what is wanted will not come
	outdated      bool                 // the server has sent a newer one than World has
	logged        bool
}

func (a *Actor) setFocus(ctx kernel.Context, focus msg.Focus) {
	if focus.Center != a.focus.Center {
		a.freeUnheld(ctx) // the renderer never holds more than two places
	}
	before := a.focus
	a.focus = focus
	if a.region == 0 {
		a.region = a.start(msg.RegionJob{}, regionRank).id
	}
	a.loadAhead(ctx)
	a.followArrival(ctx, before)
	a.plan(ctx)
	// World may be waiting to arrive there.
	if missed := a.blocks[focus.Center].missed; missed != nil {
		missRepeated.Reach()
		ctx.Send(msg.World, *missed)
	}
}

func (a *Actor) unfocus(ctx kernel.Context) {
	a.focus.Arriving, a.focus.Expecting = false, false
	a.loadAhead(ctx)
	a.withdrawGround(ctx)
	for _, key := range slices.Sorted(maps.Keys(a.blocks)) {
		a.retarget(ctx, a.blocks[key], window.None, 0)
	}
	if region := a.loads[a.region]; region != nil && region.finished && region.result.Outcome == msg.Loaded {
		a.outbox.send(ctx, msg.RegionLoaded{})
	}
	a.abandon(ctx, a.region)
	a.region = 0
}

// plan brings what each landblock wants into line with the window.
func (a *Actor) plan(ctx kernel.Context) {
	w := window.Window{Center: a.focus.Center, Radius: a.focus.Radius, FarRadius: a.focus.FarRadius, Lead: a.focus.Lead}
	center := a.track(w.Center)
	w.Alone = a.focus.Indoors && center.sealed
	// A sealed dungeon's neighbours are unrelated dungeons, so indoors nothing
	// else is asked for until the centre has shown what it is.
	if !a.focus.Indoors || center.known {
		for key := range w.Blocks() {
			a.track(key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(a.blocks)) {
		b := a.blocks[key]
		a.retarget(ctx, b, w.Want(key, b.has), w.Rank(key))
	}
	a.sorted = false
}

func (a *Actor) track(key id.Landblock) *block {
	if a.blocks[key] == nil {
		a.blocks[key] = &block{id: key}
	}
	return a.blocks[key]
}

func (a *Actor) retarget(ctx kernel.Context, b *block, want landblock.Detail, rank int) {
	if want != b.want {
		a.abandon(ctx, b.next)
		b.want, b.next, b.missed = want, 0, nil
	}
	switch {
	case want == window.None:
		a.unload(ctx, b)
		delete(a.blocks, b.id)
	case b.next != 0:
		a.loads[b.next].rank = rank
	case (want != b.has || b.outdated) && b.missed == nil:
		l := a.start(msg.LandblockJob{ID: b.id, Detail: want}, rank)
		b.next = l.id
		if rank == centerRank {
			l.forecast = a.start(msg.ForecastJob{ID: b.id}, rank).id
		}
	}
}

// reload loads a landblock again, if it is wanted. World keeps the old one until then.
func (a *Actor) reload(ctx kernel.Context, key id.Landblock) {
	if b := a.blocks[key]; b != nil {
		blockReloaded.Reach()
		if key == a.ground.block {
			a.withdrawGround(ctx)
		}
		a.abandon(ctx, b.next)
		b.next, b.missed, b.outdated, b.logged = 0, nil, true, false
		a.plan(ctx)
	}
}

func (a *Actor) unload(ctx kernel.Context, b *block) {
	if b.has != window.None {
		a.outbox.send(ctx, msg.LandblockUnloaded{ID: b.id})
		a.abandon(ctx, b.held)
		b.has, b.held = window.None, 0
	}
}

// learn notes whether a landblock is sealed as soon as Dat has answered, before
// its assets are in.
func (a *Actor) learn(ctx kernel.Context, job msg.LandblockJob, r msg.Result) {
	if job.Detail != landblock.Near {
		return
	}
	b := a.blocks[job.ID]
	b.known, b.sealed = true, r.Block != nil && r.Block.Sealed
	if job.ID == a.focus.Center && a.focus.Indoors {
		a.plan(ctx)
	}
}

func (a *Actor) blockLoaded(ctx kernel.Context, b *block, r msg.Result) {
	arrived := b.next
	b.next, b.outdated = 0, false
	if r.Outcome == msg.Loaded {
		// The new one goes first, so that assets which both use stay uploaded.
		a.outbox.send(ctx, msg.LandblockLoaded{Block: r.Block})
		a.abandon(ctx, b.held)
		b.has, b.held = b.want, arrived
		if b.id == a.ground.block {
			a.forgetGround(ctx)
		}
		if problems := r.Block.Problems; len(problems) > 0 && !b.logged {
			b.logged = true
			ctx.Log().Warn("landblock has faults", zap.Stringer("landblock", b.id),
				zap.Int("count", len(problems)), zap.String("first", problems[0].Message))
		}
		return
	}
	a.abandon(ctx, arrived)
	if b.id == a.ground.block {
		a.withdrawGround(ctx)
	}
	if b.has == landblock.Near {
		a.unload(ctx, b)
	}
	b.missed = &msg.LandblockMissed{ID: b.id, Detail: b.want, Status: r.Status}
	ctx.Send(msg.World, *b.missed)
	if r.Outcome != msg.Absent && !b.logged {
		b.logged = true
		ctx.Log().Warn("landblock not loaded", zap.Stringer("landblock", b.id),
			zap.Stringer("outcome", r.Outcome), zap.String("reason", r.Reason))
	}
}
