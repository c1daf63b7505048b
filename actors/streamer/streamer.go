// Package streamer is StreamerActor. It owns the window and what is wanted in
// it, asks Dat and Pak for that nearest first, and hands World each landblock
// and model once all its assets have gone ahead. It decodes nothing.
package streamer

import (
	"cmp"
	"fmt"
	"slices"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/content/asset"
	"acdream/content/id"
)

// Ranks, beside those of the window. Models come after the eight neighbours.
const (
	regionRank = -1
	centerRank = 0
	modelRank  = 3
)

// Actor is StreamerActor. A new one ignores everything until msg.Begin.
type Actor struct {
	begun    bool
	demands  uint64
	told     uint64 // the demands that the last Idle covered
	requests requests
	outbox   outbox
	assets   map[asset.Key]*assetState
	unheld   []*assetState // uploaded, and let go of by their last holder

	loads  []*load // unfinished
	sorted bool

	focus  msg.Focus
	region *load
	blocks map[id.Landblock]*block
	models map[msg.ModelHandle]*load
}

// load is a result from Dat, on its way or here, with the assets that it holds.
type load struct {
	job    msg.Job
	rank   int
	ticket msg.Ticket  // while Dat has it
	result *msg.Result // once Dat has answered
	hold   hold
	// forecast has Pak fetch the likely assets while Dat is still at work.
	forecast *load
	done     bool // finished or abandoned
	finish   func(ctx msg.Context, result msg.Result)
}

// New returns a StreamerActor.
func New() *Actor { return &Actor{} }

// Handle implements msg.Actor.
func (a *Actor) Handle(ctx msg.Context, m msg.Message) {
	if begin, ok := m.(msg.Begin); ok {
		*a = Actor{
			begun: true, requests: newRequests(begin), assets: map[asset.Key]*assetState{},
			blocks: map[id.Landblock]*block{}, models: map[msg.ModelHandle]*load{},
		}
		ctx.Send(msg.World, msg.Begun{Epoch: begin.Epoch})
	}
	if !a.begun {
		return
	}
	switch m := m.(type) {
	case msg.Focus:
		a.demands++
		a.setFocus(ctx, m)
	case msg.Unfocus:
		a.demands++
		a.unfocus(ctx)
	case msg.WantModel:
		a.demands++
		a.models[m.Handle] = a.start(msg.ModelJob{Spec: m.Spec}, modelRank, func(ctx msg.Context, r msg.Result) {
			ctx.Send(msg.World, msg.ModelReady{Handle: m.Handle, Model: r.Model, Status: r.Status})
		})
	case msg.ReleaseModel:
		a.demands++
		a.abandon(ctx, a.models[m.Handle])
		delete(a.models, m.Handle)
	case msg.LandblockFetched:
		a.demands++
		a.requests.patches = m.Set
		a.reload(ctx, m.ID)
	case msg.Credit:
		a.outbox.credit(m.Applied)
	case msg.Answer:
		a.requests.answer(ctx, m)
	case msg.Crashed:
		a.requests.resend(ctx, m.Who)
	}
	a.advance(ctx)
}

func (a *Actor) start(job msg.Job, rank int, finish func(msg.Context, msg.Result)) *load {
	l := &load{job: job, rank: rank, finish: finish}
	a.loads, a.sorted = append(a.loads, l), false
	return l
}

// abandon cancels what is left of a load, if there is one, and lets go of its assets.
func (a *Actor) abandon(ctx msg.Context, l *load) {
	if l == nil {
		return
	}
	l.done = true
	a.abandon(ctx, l.forecast)
	a.requests.cancel(ctx, &l.ticket)
	a.release(ctx, &l.hold)
}

// advance takes each unfinished load as far as credit allows, nearest first.
func (a *Actor) advance(ctx msg.Context) {
	if !a.sorted {
		slices.SortStableFunc(a.loads, func(x, y *load) int { return cmp.Compare(x.rank, y.rank) })
		a.sorted = true
	}
	ended, center := false, a.blocks[a.focus.Center]
	for _, l := range a.loads {
		if l.rank > centerRank && center != nil && center.next != nil {
			break // the player waits for the centre, so nothing else may take a core from it
		}
		switch {
		case l.done:
		case l.result == nil:
			a.ask(ctx, l)
		case l.hold.pending > 0:
			a.fetch(ctx, &l.hold, l.rank)
		case l == a.region || a.region == nil || a.region.done:
			l.done = true
			l.finish(ctx, *l.result)
		}
		ended = ended || l.done
	}
	if ended {
		a.loads = slices.DeleteFunc(a.loads, func(l *load) bool { return l.done })
	}
	if len(a.loads) == 0 || len(a.unheld) > maxUnheld {
		a.freeUnheld(ctx)
	}
	if len(a.loads) == 0 && a.told != a.demands {
		a.told = a.demands
		ctx.Send(msg.World, msg.Idle{Demands: a.demands})
	}
}

func (a *Actor) ask(ctx msg.Context, l *load) {
	if l.ticket != 0 || !a.requests.open(msg.Dat) || !a.outbox.open() {
		return
	}
	l.ticket = a.requests.send(ctx, msg.Dat, l.job, l.rank, func(ctx msg.Context, r msg.Result) {
		l.ticket, l.result = 0, &r
		if r.Model != nil {
			for _, dyed := range r.Model.Dyed {
				a.supply(ctx, &l.hold, dyed.Key, dyed.Image)
			}
		}
		for _, ref := range r.Needs {
			a.acquire(&l.hold, ref)
		}
		a.abandon(ctx, l.forecast) // what it foresaw rightly is now held twice
		if job, ok := l.job.(msg.LandblockJob); ok {
			a.learn(ctx, job, r)
		}
	})
}

func (a *Actor) regionLoaded(ctx msg.Context, r msg.Result) {
	if r.Outcome != msg.Loaded {
		ctx.Log().Error("the region did not load", zap.Stringer("outcome", r.Outcome), zap.String("reason", r.Reason))
		return
	}
	a.outbox.send(ctx, msg.RegionLoaded{Region: r.Region})
}

// Describe implements msg.Describer.
func (a *Actor) Describe() string {
	return fmt.Sprintf("window at %v, radius %d, far radius %d; %d landblocks, %d models and %d assets tracked; "+
		"%d loads unfinished, %d requests in flight; %d bytes not yet applied",
		a.focus.Center, a.focus.Radius, a.focus.FarRadius, len(a.blocks), len(a.models), len(a.assets),
		len(a.loads), len(a.requests.flying), a.outbox.bytes)
}
