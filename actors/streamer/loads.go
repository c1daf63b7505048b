package streamer

import (
	"cmp"
	"math"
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
	a.loads[l.id], a.unasked, a.sorted = l, append(a.unasked, l.id), false
	a.unfinished++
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
	if !l.finished {
		a.unfinished--
	}
}

func (a *Actor) ended(which loadID) bool { return a.loads[which] == nil || a.loads[which].finished }

func (a *Actor) byRank(x, y loadID) int { return cmp.Compare(a.loads[x].rank, a.loads[y].rank) }

// mostRank returns the last rank that may go on. The player waits for the arrival, and
// then for the centre, so nothing else may take a core from those.
func (a *Actor) mostRank() int {
	if arrival := a.loads[a.ground.load]; arrival != nil && arrival.result == nil {
		return arrivalRank
	}
	if center := a.blocks[a.focus.Center]; center != nil && center.next != 0 {
		return centerRank
	}
	return math.MaxInt
}

// advance takes each unfinished load as far as credit allows, nearest first.
func (a *Actor) advance(ctx kernel.Context) {
	if !a.sorted {
		a.unasked, a.underway = slices.DeleteFunc(a.unasked, a.ended), slices.DeleteFunc(a.underway, a.ended)
		slices.SortStableFunc(a.unasked, a.byRank)
		slices.SortStableFunc(a.underway, a.byRank)
		a.sorted = true
	}
	mostRank := a.mostRank()
	heldUp := func(l *load) bool { return l.rank > mostRank }
	a.underway = slices.DeleteFunc(a.underway, func(which loadID) bool {
		l := a.loads[which]
		switch {
		case l == nil || l.result == nil || heldUp(l):
		case l.hold.pending > 0:
			a.fetch(ctx, l)
		case which == a.region || a.region == 0 || a.loads[a.region].finished:
			a.finish(ctx, l)
			mostRank = a.mostRank()
		}
		return l == nil || l.finished
	})
	for ; len(a.unasked) > 0 && a.requests.open(msg.Dat) && a.outbox.open(); a.unasked = a.unasked[1:] {
		if l := a.loads[a.unasked[0]]; l != nil && heldUp(l) {
			break
		} else if l != nil {
			a.ask(ctx, l)
		}
	}
	if a.unfinished == 0 || len(a.unheld) > maxUnheld {
		a.freeUnheld(ctx)
	}
	if a.unfinished == 0 && a.told != a.demands {
		a.told = a.demands
		ctx.Send(msg.World, msg.Idle{Demands: a.demands})
	}
}

// ask puts a load among those that are under way, after any of its rank.
func (a *Actor) ask(ctx kernel.Context, l *load) {
	l.ticket = a.requests.send(ctx, l.job, l.rank, purpose{to: msg.Dat, load: l.id})
	at := len(a.underway)
	for at > 0 && (a.ended(a.underway[at-1]) || a.byRank(a.underway[at-1], l.id) > 0) {
		at--
	}
	a.underway = slices.Insert(a.underway, at, l.id)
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
	if job, ok := l.job.(msg.LandblockJob); ok && l.id != a.ahead.load {
		a.learn(ctx, job, r)
		a.offerGround(ctx, r.Block)
	}
}

// finish tells World of a load whose assets have all gone ahead.
func (a *Actor) finish(ctx kernel.Context, l *load) {
	l.finished = true
	a.unfinished--
	switch job := l.job.(type) {
	case msg.RegionJob:
		a.regionLoaded(ctx, *l.result)
	case msg.LandblockJob:
		if l.id != a.ahead.load {
			a.blockLoaded(ctx, a.blocks[job.ID], *l.result)
		}
	case msg.ArrivalJob:
		a.offerGround(ctx, l.result.Block)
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
