// Package pool is the bookkeeping that DatActor and PakActor share: a queue of
// jobs, the workers that run them, and a bounded cache of results.
package pool

import (
	"fmt"
	"slices"

	"acdream/actors/runtime/snapshot"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/cache"
)

// leastCost is what even an empty result takes in the cache, in bytes.
const leastCost = 256

// Config describes a pool.
type Config struct {
	Owner      kernel.Address
	Workers    int
	CacheBytes int
}

// Pool answers msg.Request and msg.Cancel for its owner. Its queue is short,
// because a requester keeps few requests in flight, so plain scans serve.
type Pool struct {
	config  Config
	queue   []*task // oldest request first
	running []*task // by worker; nil where idle
	cache   *cache.Cache[msg.JobKey, msg.Result]

	requests, hits int
}

// task is one read, shared by all who asked for it.
type task struct {
	job     msg.Job
	key     msg.JobKey
	rank    int
	waiters []waiter
}

type waiter struct {
	who    kernel.Address
	ticket msg.Ticket
}

// New returns an idle pool.
func New(config Config) *Pool {
	return &Pool{config: config, running: make([]*task, config.Workers), cache: cache.New[msg.JobKey, msg.Result](config.CacheBytes)}
}

// Handle takes requests, cancellations, and the replies and crashes of workers.
func (p *Pool) Handle(ctx kernel.Context, m kernel.Message) {
	switch m := m.(type) {
	case msg.Request:
		p.request(ctx, m)
	case msg.Cancel:
		p.cancel(ctx, waiter{ctx.Sender(), m.Ticket})
	case msg.AskCache:
		ctx.Send(ctx.Sender(), msg.Cache{Owner: p.config.Owner, Bytes: p.cache.Cost(), Limit: p.config.CacheBytes, Hits: p.hits, Requests: p.requests})
	case msg.Worked:
		p.finish(ctx, ctx.Sender(), m.Job, m.Result)
	case kernel.Crashed:
		if work, ok := m.Lost.(msg.Work); ok {
			p.finish(ctx, m.Who, work.Job, msg.Result{Status: msg.Status{Outcome: msg.WorkerCrashed, Reason: m.Reason}})
		}
	}
	p.dispatch(ctx)
}

func (p *Pool) request(ctx kernel.Context, r msg.Request) {
	p.requests++
	key := r.Job.Key()
	if result, ok := p.cache.Get(key); ok {
		cacheHit.Reach()
		p.hits++
		ctx.Send(ctx.Sender(), msg.Answer{Ticket: r.Ticket, Job: r.Job, Result: result, Cached: true})
		return
	}
	same := func(t *task) bool { return t != nil && t.key == key }
	t := &task{job: r.Job, key: key, rank: r.Rank}
	if i := slices.IndexFunc(p.running, same); i >= 0 {
		readJoined.Reach()
		t = p.running[i]
	} else {
		if i := slices.IndexFunc(p.queue, same); i >= 0 {
			t = p.queue[i]
			p.queue = slices.Delete(p.queue, i, i+1)
		}
		t.rank = min(t.rank, r.Rank)
		p.queue = append(p.queue, t)
	}
	if w := (waiter{ctx.Sender(), r.Ticket}); !slices.Contains(t.waiters, w) {
		t.waiters = append(t.waiters, w)
	}
}

// cancel answers at once. A read that has begun goes on, and fills the cache.
func (p *Pool) cancel(ctx kernel.Context, w waiter) {
	for _, t := range slices.Concat(p.queue, p.running) {
		if t == nil {
			continue
		}
		if i := slices.Index(t.waiters, w); i >= 0 {
			t.waiters = slices.Delete(t.waiters, i, i+1)
			ctx.Send(w.who, msg.Answer{Ticket: w.ticket, Job: t.job, Result: msg.Result{Status: msg.Status{Outcome: msg.Cancelled}}})
		}
	}
	p.queue = slices.DeleteFunc(p.queue, func(t *task) bool { return len(t.waiters) == 0 })
}

func (p *Pool) finish(ctx kernel.Context, worker kernel.Address, job msg.Job, result msg.Result) {
	n := int(worker - msg.Worker(p.config.Owner, 0))
	t := p.running[n]
	if t == nil || t.key != job.Key() {
		staleWork.Reach()
		return // work for an instance of the owner that has since crashed
	}
	p.running[n] = nil
	for _, w := range t.waiters {
		ctx.Send(w.who, msg.Answer{Ticket: w.ticket, Job: job, Result: result})
	}
	if result.Outcome == msg.Loaded {
		p.cache.Put(t.key, result, max(result.Bytes, leastCost))
	}
}

func (p *Pool) dispatch(ctx kernel.Context) {
	for n, t := range p.running {
		if t != nil || len(p.queue) == 0 {
			continue
		}
		best := 0
		for i, t := range p.queue {
			if t.rank <= p.queue[best].rank {
				best = i
			}
		}
		p.running[n] = p.queue[best]
		p.queue = slices.Delete(p.queue, best, best+1)
		ctx.Send(msg.Worker(p.config.Owner, n), msg.Work{Job: p.running[n].job})
	}
}

// Describe implements kernel.Describer.
func (p *Pool) Describe() string {
	busy := 0
	for _, t := range p.running {
		if t != nil {
			busy++
		}
	}
	return fmt.Sprintf("%d jobs queued, %d of %d workers busy; %d results of %d bytes cached; %d of %d requests hit the cache",
		len(p.queue), busy, len(p.running), p.cache.Len(), p.cache.Cost(), p.hits, p.requests)
}

// Awaits implements kernel.Awaiter.
func (p *Pool) Awaits() (all []string) {
	for n, t := range p.running {
		if t != nil {
			all = append(all, fmt.Sprintf("%s from %s", snapshot.Describe(t.job), msg.AddressName(msg.Worker(p.config.Owner, n))))
		}
	}
	return all
}

// Loader does jobs. It may remember what it has read, but a result depends on the job alone.
type Loader interface {
	Load(msg.Job) msg.Result
}

// Worker is an actor that runs each job it is given through its Loader.
type Worker struct {
	Loader Loader `snapshot:"-"`
}

// Handle implements kernel.Actor.
func (w Worker) Handle(ctx kernel.Context, m kernel.Message) {
	work, ok := m.(msg.Work)
	if !ok {
		return
	}
	var result msg.Result
	status := msg.Attempt(ctx, func() msg.Status {
		result = w.Loader.Load(work.Job)
		return result.Status
	})
	if status.Outcome != msg.Loaded {
		result = msg.Result{Status: status}
	}
	ctx.Send(ctx.Sender(), msg.Worked{Job: work.Job, Result: result})
}
