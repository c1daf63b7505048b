package streamer

import (
	"maps"
	"slices"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/asset"
	"acdream/content/patch"
)

const (
	// maxFlying bounds the mailbox and queue of Dat, and of Pak. It is small so
	// that the order of loading follows the viewer closely.
	maxFlying = 16
	// maxUnappliedBytes bounds what waits for the renderer. Answers that are
	// already on their way may add to it.
	maxUnappliedBytes = 32 << 20
	// changeBytes is what any change counts for, beside its pixels or vertices.
	changeBytes = 4 << 10
	// maxTries is how often a job may crash its worker before it is given up.
	maxTries = 3
)

// requests tracks what is in flight to Dat and Pak.
type requests struct {
	patches      *patch.Set // go with each job that they touch
	last         msg.Ticket
	flying       map[msg.Ticket]*request
	toDat, toPak int
}

type request struct {
	msg.Request
	purpose
	tries int
}

// purpose says who is asked, and what waits for the answer: a load for Dat's, an asset for Pak's.
type purpose struct {
	to    kernel.Address
	load  loadID
	asset asset.Key
}

// newRequests starts tickets where no earlier epoch's answer can match one.
func newRequests(begin msg.Begin) requests {
	return requests{patches: begin.Patches, last: msg.Ticket(begin.Epoch) << 40, flying: map[msg.Ticket]*request{}}
}

func (rs *requests) count(to kernel.Address) *int {
	if to == msg.Dat {
		return &rs.toDat
	}
	return &rs.toPak
}

func (rs *requests) open(to kernel.Address) bool { return *rs.count(to) < maxFlying }

func (rs *requests) send(ctx kernel.Context, job msg.Job, rank int, why purpose) msg.Ticket {
	rs.last++
	r := &request{Request: msg.Request{Ticket: rs.last, Job: msg.Patched(job, rs.patches), Rank: rank}, purpose: why}
	rs.flying[r.Ticket] = r
	*rs.count(r.to)++
	ctx.Send(r.to, r.Request)
	return r.Ticket
}

// cancel withdraws the request, if the ticket is one.
func (rs *requests) cancel(ctx kernel.Context, ticket msg.Ticket) {
	if r := rs.flying[ticket]; r != nil {
		rs.forget(r)
		ctx.Send(r.to, msg.Cancel{Ticket: ticket, Job: r.Job})
	}
}

func (rs *requests) forget(r *request) {
	delete(rs.flying, r.Ticket)
	*rs.count(r.to)--
}

// answer ends a request and returns its purpose, unless it was cancelled or is tried again.
func (rs *requests) answer(ctx kernel.Context, m msg.Answer) (_ purpose, final bool) {
	r := rs.flying[m.Ticket]
	if r == nil {
		lateAnswer.ReachIf(m.Result.Outcome != msg.Cancelled)
		return purpose{}, false // what comes late is never applied
	}
	r.tries++
	if m.Result.Outcome == msg.WorkerCrashed && r.tries < maxTries {
		ctx.Send(r.to, r.Request)
		return purpose{}, false
	}
	jobGivenUp.ReachIf(m.Result.Outcome == msg.WorkerCrashed)
	rs.forget(r)
	return r.purpose, true
}

// resend repeats what an owner lost when it crashed.
func (rs *requests) resend(ctx kernel.Context, to kernel.Address) {
	for _, ticket := range slices.Sorted(maps.Keys(rs.flying)) {
		if r := rs.flying[ticket]; r.to == to {
			requestRepeated.Reach()
			ctx.Send(to, r.Request)
		}
	}
}

// outbox sends changes to World, and counts those that the renderer has yet to apply.
type outbox struct {
	applied uint64
	costs   []int // oldest first
	bytes   int
}

func (o *outbox) open() bool { return o.bytes < maxUnappliedBytes }

func (o *outbox) send(ctx kernel.Context, change msg.Change) {
	cost := changeBytes
	if loaded, ok := change.(msg.AssetLoaded); ok {
		cost += loaded.Upload.Bytes()
	}
	o.costs = append(o.costs, cost)
	o.bytes += cost
	ctx.Send(msg.World, change)
}

func (o *outbox) credit(applied uint64) {
	for ; o.applied < applied && len(o.costs) > 0; o.applied++ {
		o.bytes -= o.costs[0]
		o.costs = o.costs[1:]
	}
}
