package streamer

import (
	"maps"
	"slices"

	"acdream/actors/msg"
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
	to       msg.Address
	tries    int
	answered func(msg.Context, msg.Result)
}

// newRequests starts tickets where no earlier epoch's answer can match one.
func newRequests(begin msg.Begin) requests {
	return requests{patches: begin.Patches, last: msg.Ticket(begin.Epoch) << 40, flying: map[msg.Ticket]*request{}}
}

func (rs *requests) count(to msg.Address) *int {
	if to == msg.Dat {
		return &rs.toDat
	}
	return &rs.toPak
}

func (rs *requests) open(to msg.Address) bool { return *rs.count(to) < maxFlying }

func (rs *requests) send(ctx msg.Context, to msg.Address, job msg.Job, rank int, answered func(msg.Context, msg.Result)) msg.Ticket {
	rs.last++
	r := &request{Request: msg.Request{Ticket: rs.last, Job: msg.Patched(job, rs.patches), Rank: rank}, to: to, answered: answered}
	rs.flying[r.Ticket] = r
	*rs.count(to)++
	ctx.Send(to, r.Request)
	return r.Ticket
}

// cancel withdraws the request, if the ticket is one, and clears the ticket.
func (rs *requests) cancel(ctx msg.Context, ticket *msg.Ticket) {
	if r := rs.flying[*ticket]; r != nil {
		rs.forget(r)
		ctx.Send(r.to, msg.Cancel{Ticket: r.Ticket})
	}
	*ticket = 0
}

func (rs *requests) forget(r *request) {
	delete(rs.flying, r.Ticket)
	*rs.count(r.to)--
}

func (rs *requests) answer(ctx msg.Context, m msg.Answer) {
	r := rs.flying[m.Ticket]
	if r == nil {
		return // cancelled: what comes late is never applied
	}
	if r.tries++; m.Result.Outcome == msg.WorkerCrashed && r.tries < maxTries {
		ctx.Send(r.to, r.Request)
		return
	}
	rs.forget(r)
	r.answered(ctx, m.Result)
}

// resend repeats what an owner lost when it crashed.
func (rs *requests) resend(ctx msg.Context, to msg.Address) {
	for _, ticket := range slices.Sorted(maps.Keys(rs.flying)) {
		if r := rs.flying[ticket]; r.to == to {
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

func (o *outbox) send(ctx msg.Context, change msg.Change) {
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
