// Package explore hunts races. It runs the real actors on one goroutine, under
// seeded schedules and injected faults, against the built-in server or the
// inputs of a journal, and checks the invariants from outside. A failure is
// shrunk, and comes back as a journal that replays it.
//
// A seed decides all of a schedule: its scenario, inputs, faults and order.
package explore

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"acdream/actors/cast"
	"acdream/actors/journal"
	"acdream/actors/kernel"
	"acdream/actors/memo"
	"acdream/net/message"
	"acdream/net/server"
)

// workers is how many Dat and Pak each have: the fewest that can overtake each other.
const workers = 2

// Config describes what to explore.
type Config struct {
	Content *cast.Content
	// Named is what the header of a failing journal says of Content.
	Named journal.Content
	// From, if set, gives the inputs in place of the built-in scenarios.
	From *journal.Journal
	// Alter, if set, may change each role before it is used.
	Alter func(*kernel.Role)
}

// Result is what some schedules came to.
type Result struct {
	Schedules int
	Steps     uint64
	// Orders holds a hash of each schedule's order of deliveries.
	Orders []uint64
	// Failed counts the schedules that broke an invariant. Failures holds the
	// one with the lowest seed for each invariant.
	Failed   int
	Failures []Failure
}

// Failure is a schedule that broke an invariant.
type Failure struct {
	Invariant Invariant
	Seed      uint64
	Scenario  string
	// The rest describes the run after shrinking.
	Detail  string
	Inputs  []string
	Faults  []string // the kinds that it needs
	Journal []byte
}

// Add merges the result of other seeds into r. The order of merging does not matter.
func (r *Result) Add(other Result) {
	r.Schedules += other.Schedules
	r.Steps += other.Steps
	r.Orders = append(r.Orders, other.Orders...)
	r.Failed += other.Failed
	if len(other.Failures) > 0 {
		r.Failures = append(r.Failures, other.Failures...)
		slices.SortFunc(r.Failures, func(x, y Failure) int {
			return cmp.Or(cmp.Compare(x.Invariant, y.Invariant), cmp.Compare(x.Seed, y.Seed))
		})
		r.Failures = slices.CompactFunc(r.Failures, func(x, y Failure) bool { return x.Invariant == y.Invariant })
	}
}

// DistinctOrders counts the different orders of delivery that were tried.
func (r *Result) DistinctOrders() int {
	return len(slices.Compact(slices.Sorted(slices.Values(r.Orders))))
}

// Explorer runs schedules, and keeps what they have read. Run may be called
// again and again, by one goroutine at a time.
type Explorer struct {
	config   Config
	recorded *plan // with Config.From
	lanes    []*lane
}

// lane is what one goroutine needs to run schedules.
type lane struct {
	roles  []kernel.Role
	server server.Config
	dats   []message.DatVersion
}

// New returns an Explorer that uses every core.
func New(config Config) (*Explorer, error) {
	e := &Explorer{config: config}
	if config.From != nil {
		var err error
		if e.recorded, err = recordedPlan(config.From); err != nil {
			return nil, err
		}
	}
	reads := memo.New()
	for range runtime.GOMAXPROCS(0) {
		l := &lane{roles: cast.Roles(config.Content, workers), dats: message.VersionsOf(config.Content.DATs)}
		for i := range l.roles {
			if reads.Serve(&l.roles[i]); config.Alter != nil {
				config.Alter(&l.roles[i])
			}
		}
		var err error
		if l.server, err = server.ConfigFor(config.Content.DATs, nil); err != nil {
			return nil, err
		}
		e.lanes = append(e.lanes, l)
	}
	return e, nil
}

// Run tries some seeds with a new Explorer.
func Run(ctx context.Context, config Config, first uint64, count int, progress func(done int)) (Result, error) {
	e, err := New(config)
	if err != nil {
		return Result{}, err
	}
	return e.Run(ctx, first, count, progress)
}

// Run tries count seeds from first on. If ctx ends, it returns what it has, with
// the cause. progress, which may be nil, is told the number done so far.
func (e *Explorer) Run(ctx context.Context, first uint64, count int, progress func(done int)) (Result, error) {
	var (
		total Result
		mu    sync.Mutex
		taken atomic.Int64
		group errgroup.Group
	)
	for _, l := range e.lanes {
		group.Go(func() error {
			for n := taken.Add(1); n <= int64(count) && ctx.Err() == nil; n = taken.Add(1) {
				one, err := e.try(l, first+uint64(n-1))
				if err != nil {
					return err
				}
				mu.Lock()
				if total.Add(one); progress != nil {
					progress(total.Schedules)
				}
				mu.Unlock()
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	for i := range total.Failures {
		if err := e.explain(ctx, &total.Failures[i]); err != nil {
			return Result{}, err
		}
	}
	return total, context.Cause(ctx)
}

func (e *Explorer) trial(l *lane, seed uint64) trial {
	t := trial{seed: seed, order: seed, faults: chooseFaults(seed)}
	if e.recorded != nil {
		t.plan = *e.recorded
	} else {
		t.plan = builtinPlan(seed, l)
	}
	return t
}

func (e *Explorer) try(l *lane, seed uint64) (Result, error) {
	t := e.trial(l, seed)
	end, err := t.run(l, nil)
	if err != nil {
		return Result{}, fmt.Errorf("seed %d: %w", seed, err)
	}
	one := Result{Schedules: 1, Steps: uint64(end.steps), Orders: []uint64{end.order}}
	if end.broken != nil {
		one.Failed, one.Failures = 1, []Failure{{Invariant: end.broken.invariant, Seed: seed, Scenario: t.plan.name}}
	}
	return one, nil
}
