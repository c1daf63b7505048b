// Package streamer is StreamerActor. It owns the window and what is wanted in
// it, asks Dat and Pak for that nearest first, and hands World each landblock
// and model once all its assets have gone ahead. It decodes nothing.
package streamer

import (
	"fmt"
	"slices"

	"acdream/actors/runtime/snapshot"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/asset"
	"acdream/content/id"
)

// Ranks, beside those of the window. Models come after the eight neighbours.
const (
	regionRank  = -2
	arrivalRank = -1
	centerRank  = 0
	modelRank   = 3
)

// Actor is StreamerActor. A new one ignores everything until msg.Begin.
type Actor struct {
	begun    bool
	demands  uint64
	told     uint64 // the demands that the last Idle covered
	requests requests
	outbox   outbox
	assets   map[asset.Key]*assetState
	unheld   []asset.Key // uploaded, and let go of by their last holder

	loads    map[loadID]*load // unfinished, or finished and still holding their assets
	lastLoad loadID
	// The unfinished loads: those that Dat has yet to be asked for, and the others. Both may list some that have since ended.
	unasked, underway []loadID
	sorted            bool // both are in order of rank
	unfinished        int

	focus  msg.Focus
	region loadID
	ground ground
	ahead  ahead
	blocks map[id.Landblock]*block
	models map[msg.ModelHandle]loadID
}

// New returns a StreamerActor.
func New() *Actor { return &Actor{} }

// Handle implements kernel.Actor.
func (a *Actor) Handle(ctx kernel.Context, m kernel.Message) {
	if begin, ok := m.(msg.Begin); ok {
		*a = Actor{
			begun: true, requests: newRequests(begin), assets: map[asset.Key]*assetState{},
			loads: map[loadID]*load{}, blocks: map[id.Landblock]*block{}, models: map[msg.ModelHandle]loadID{},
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
		l := a.start(msg.ModelJob{Spec: m.Spec}, modelRank)
		l.handle, a.models[m.Handle] = m.Handle, l.id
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
		a.answered(ctx, m)
	case kernel.Crashed:
		a.requests.resend(ctx, m.Who)
	}
	a.advance(ctx)
}

func (a *Actor) answered(ctx kernel.Context, m msg.Answer) {
	r, final := a.requests.answer(ctx, m)
	switch {
	case !final:
	case r.to == msg.Dat:
		a.datAnswered(ctx, a.loads[r.load], m.Result)
	default:
		s := a.assets[r.asset]
		s.ticket = 0
		a.upload(ctx, s, m.Result)
	}
}

// Describe implements kernel.Describer.
func (a *Actor) Describe() string {
	return fmt.Sprintf("window at %v, radius %d, far radius %d; %d landblocks, %d models and %d assets tracked; "+
		"%d loads unfinished, %d requests in flight; %d bytes not yet applied",
		a.focus.Center, a.focus.Radius, a.focus.FarRadius, len(a.blocks), len(a.models), len(a.assets),
		a.unfinished, len(a.requests.flying), a.outbox.bytes)
}

// Awaits implements kernel.Awaiter. It names the first load, which holds up the rest.
func (a *Actor) Awaits() []string {
	all := slices.DeleteFunc(slices.Concat(a.underway, a.unasked), a.ended)
	if len(all) == 0 {
		return nil
	}
	l := a.loads[slices.MinFunc(all, a.byRank)]
	what := fmt.Sprintf("%d of its assets", l.hold.pending)
	switch {
	case l.result == nil && l.ticket == 0:
		what = "the credit to ask for it"
	case l.result == nil:
		what = fmt.Sprintf("the answer to ticket %d", l.ticket)
	}
	return []string{fmt.Sprintf("%d loads, first %s: %s. It counts %d of %d requests with dat and %d with pak, has %d in flight, and %d bytes not yet applied",
		a.unfinished, snapshot.Describe(l.job), what, a.requests.toDat, maxFlying, a.requests.toPak, len(a.requests.flying), a.outbox.bytes)}
}
