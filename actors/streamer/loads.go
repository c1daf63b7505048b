package streamer

import (
	"cmp"
	"slices"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
)

// loadID names a load, and is never used twice. Zero is none.
type loadID uint64

// load is a result from Dat, on its way or here, with the assets that it holds.
type load struct {
	id     loadID
	job    msg.Job
	handle msg.ModelHandle // of a msg.ModelJob
	rank   int
	ticket msg.Ticket  // while Dat has it
	result *msg.Result // once Dat has answered
	hold   hold
	// forecast has Pak fetch the likely assets while Dat is still at work.
	forecast loadID
	finished bool
}

func (a *Actor) start(job msg.Job, rank int) *load {
	a.lastLoad++
	l := &load{id: a.lastLoad, job: job, rank: rank}
	a.loads[l.id], a.unfinished, a.sorted = l, append(a.unfinished, l.id), false
	return l
}

// abandon cancels what is left of a load, if there is one, and lets go of its assets.
func (a *Actor) abandon(ctx kernel.Context, which loadID) {
	l := a.loads[which]
	if l == nil {
		return
	}
	delete(a.loads, which)
	a.abandon(ctx, l.forecast)
	a.requests.cancel(ctx, l.ticket)
	a.release(ctx, l)
	a.ended = true
}

// advance takes each unfinished load as far as credit allows, nearest first.
func (a *Actor) advance(ctx kernel.Context) {
	a.dropEnded()
	if !a.sorted {
		slices.SortStableFunc(a.unfinished, func(x, y loadID) int { return cmp.Compare(a.loads[x].rank, a.loads[y].rank) })
		a.sorted = true
	}
	center := a.blocks[a.focus.Center]
	for _, which := range a.unfinished {
		l := a.loads[which]
		if l == nil {
			continue // abandoned as another finished
		}
		if l.rank > centerRank && center != nil && center.next != 0 {
			break // the player waits for the centre, so nothing else may take a core from it
		}
		switch {
		case l.result == nil:
			a.ask(ctx, l)
		case l.hold.pending > 0:
			a.fetch(ctx, l)
		case which == a.region || a.region == 0 || a.loads[a.region].finished:
			a.finish(ctx, l)
		}
	}
	a.dropEnded()
	if len(a.unfinished) == 0 || len(a.unheld) > maxUnheld {
		a.freeUnheld(ctx)
	}
	if len(a.unfinished) == 0 && a.told != a.demands {
		a.told = a.demands
		ctx.Send(msg.World, msg.Idle{Demands: a.demands})
	}
}

func (a *Actor) dropEnded() {
	if a.ended {
		a.unfinished = slices.DeleteFunc(a.unfinished, func(which loadID) bool { return a.loads[which] == nil || a.loads[which].finished })
		a.ended = false
	}
}

func (a *Actor) ask(ctx kernel.Context, l *load) {
	if l.ticket == 0 && a.requests.open(msg.Dat) && a.outbox.open() {
		l.ticket = a.requests.send(ctx, l.job, l.rank, purpose{to: msg.Dat, load: l.id})
	}
}

func (a *Actor) datAnswered(ctx kernel.Context, l *load, r msg.Result) {
	l.ticket, l.result = 0, &r
	if r.Model != nil {
		for _, dyed := range r.Model.Dyed {
			a.supply(ctx, l, dyed.Key, dyed.Image)
		}
	}
	for _, ref := range r.Needs {
		a.acquire(l, ref)
	}
	a.abandon(ctx, l.forecast) // what it foresaw rightly is now held twice
	if job, ok := l.job.(msg.LandblockJob); ok {
		a.learn(ctx, job, r)
	}
}

// finish tells World of a load whose assets have all gone ahead.
func (a *Actor) finish(ctx kernel.Context, l *load) {
	l.finished, a.ended = true, true
	switch job := l.job.(type) {
	case msg.RegionJob:
		a.regionLoaded(ctx, *l.result)
	case msg.LandblockJob:
		a.blockLoaded(ctx, a.blocks[job.ID], *l.result)
	case msg.ModelJob:
		ctx.Send(msg.World, msg.ModelReady{Handle: l.handle, Model: l.result.Model, Status: l.result.Status})
	}
}

func (a *Actor) regionLoaded(ctx kernel.Context, r msg.Result) {
	if r.Outcome != msg.Loaded {
		ctx.Log().Error("the region did not load", zap.Stringer("outcome", r.Outcome), zap.String("reason", r.Reason))
		return
	}
	a.outbox.send(ctx, msg.RegionLoaded{Region: r.Region})
}
