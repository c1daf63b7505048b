// Package explore hunts races. It runs a program's actors on one goroutine, under
// seeded schedules and injected faults, while the program checks its invariants.
// A failure is shrunk, and comes back as a journal that replays it.
//
// A seed decides all of a schedule: its scenario, inputs, faults and order.
package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"acdream/actors/runtime/sometimes"

	"golang.org/x/sync/errgroup"

	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
)

// Config describes what to explore.
type Config struct {
	Vocabulary kernel.Vocabulary
	Roles      []kernel.Role
	// Scenario returns what happens under a seed. It must depend on nothing else.
	Scenario func(seed uint64) Scenario

	// The rest is optional.

	// Faults lists the ways in which the outside world may go wrong. Each schedule has a few of them.
	Faults []FaultKind
	// MovesPerInput is roughly how many moves an input leads to, if that is far more
	// than ten. A move is the handling or the sending of one message.
	MovesPerInput int
	// Header adds the program's own fields to the header of a failure's journal.
	Header func(journal.Header) journal.ProgramHeader
	// Checkpoints, if set, has the actors saved and restored at random steps.
	Checkpoints *Checkpoints
	// Progress is told how many schedules are done, by one goroutine at a time.
	Progress func(done int)
}

// Scenario is what the outside world does in a run, and what must hold there.
type Scenario struct {
	Name string
	// Follow, if it has a Journal, comes before the Inputs.
	Follow Follow
	Inputs []Input
	// Start is called as each run of the scenario begins, and so again and again while
	// a failure is shrunk. Whatever the hooks keep count of must start afresh in it.
	Start func(*Run) Hooks
}

// Input is a message from an edge to an actor. With no Message, it stands for
// something that the program's own Driver does.
type Input struct {
	From, To kernel.Address
	Message  kernel.Message
	// Text describes the input in a Failure. If it is empty, the message's fields do.
	Text string
	// Fixed keeps the input from being shrunk away, because the rest makes no sense without it.
	Fixed bool
}

// Invariant names something that holds in every run.
type Invariant string

// The invariants that every program is held to.
const (
	// NoPanic: no actor panics unless it is made to.
	NoPanic Invariant = "no-panic"
	// ComesToRest: the actors do not keep each other busy for ever.
	ComesToRest Invariant = "comes-to-rest"
	// RestoresAlike, with Config.Checkpoints: an actor that is restored from a checkpoint goes on to send the same.
	RestoresAlike Invariant = "restores-alike"
)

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
	Coverage Coverage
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
	r.Coverage.add(other.Coverage)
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

// Search tries count seeds from first on. If ctx ends, it returns what it has, with the cause.
//
// Each Config gets a goroutine, and is used by no other. To use several cores, give
// as many Configs of the same program: the result does not depend on their number.
func Search(ctx context.Context, first uint64, count int, configs ...Config) (Result, error) {
	if err := check(configs); err != nil {
		return Result{}, err
	}
	var (
		total Result
		mu    sync.Mutex
		taken atomic.Int64
	)
	marks := sometimes.Counts()
	group, searching := errgroup.WithContext(ctx)
	for _, config := range configs {
		group.Go(func() error {
			for searching.Err() == nil {
				n := taken.Add(1)
				if n > int64(count) {
					break
				}
				one, err := config.try(first + uint64(n-1))
				if err != nil {
					return err
				}
				mu.Lock()
				total.Add(one)
				if config.Progress != nil {
					config.Progress(total.Schedules)
				}
				mu.Unlock()
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	total.Coverage = coverageSince(marks)
	for i := range total.Failures {
		if err := configs[0].explain(ctx, &total.Failures[i]); err != nil {
			return Result{}, err
		}
	}
	return total, context.Cause(ctx)
}

func check(configs []Config) error {
	if len(configs) == 0 {
		return errors.New("there is no Config to explore")
	}
	for _, config := range configs {
		if config.Scenario == nil {
			return errors.New("a Config has no Scenario")
		}
		if err := kernel.CheckRoles(config.Roles); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) try(seed uint64) (Result, error) {
	t := c.trial(seed)
	r := t.play(nil)
	if r.err != nil {
		return Result{}, fmt.Errorf("seed %d: %w", seed, r.err)
	}
	one := Result{Schedules: 1, Steps: uint64(r.Steps()), Orders: []uint64{r.order}}
	if r.broken != "" {
		one.Failed, one.Failures = 1, []Failure{{Invariant: r.broken, Seed: seed, Scenario: t.scenario.Name}}
	}
	return one, nil
}
