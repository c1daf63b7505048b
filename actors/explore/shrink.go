package explore

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"acdream/actors/journal"
)

const (
	// shrinkSteps bounds the work of shrinking one failure. It is a count and not a
	// time, so that every machine ends with the same journal.
	shrinkSteps = 1 << 20
	// otherOrders is how many schedules a smaller trial gets, since taking
	// anything away shifts the timing that the failure needs.
	otherOrders = 12
)

// shrinker holds the smallest trial so far that breaks an invariant.
type shrinker struct {
	lane      *lane
	invariant Invariant
	best      trial
	stopped   func() bool
	spent     uint64
}

// adopt takes a smaller trial if it can be made to break the same invariant.
func (s *shrinker) adopt(t trial) bool {
	for range otherOrders {
		if s.exhausted() {
			break
		}
		end, err := t.run(s.lane, nil)
		s.spent += uint64(end.steps) + 1
		if err == nil && end.broken != nil && end.broken.invariant == s.invariant {
			s.best = t
			return true
		}
		t.order++
	}
	return false
}

func (s *shrinker) exhausted() bool { return s.spent > shrinkSteps || s.stopped() }

// shrink takes away the kinds of fault, and then runs of inputs of half the length each time.
func (s *shrinker) shrink() {
	for kind := range faultKinds {
		if t := s.best; t.faults[kind] > 0 {
			t.faults[kind] = 0
			s.adopt(t)
		}
	}
	for size := len(s.best.plan.inputs); size > 0; size /= 2 {
		for from := 0; from < len(s.best.plan.inputs) && !s.exhausted(); {
			t, all := s.best, s.best.plan.inputs
			to := min(from+size, len(all))
			kept := slices.DeleteFunc(slices.Clone(all[from:to]), func(in input) bool { return !in.fixed })
			if t.plan.inputs = slices.Concat(all[:from], kept, all[to:]); len(kept) < to-from && s.adopt(t) {
				to = from + len(kept)
			}
			from = to
		}
	}
}

// explain shrinks a failure, and records it.
func (e *Explorer) explain(ctx context.Context, f *Failure) error {
	l := e.lanes[0]
	s := shrinker{lane: l, invariant: f.Invariant, best: e.trial(l, f.Seed), stopped: func() bool { return ctx.Err() != nil }}
	s.shrink()
	end, err := s.best.run(l, nil)
	if err != nil {
		return err
	}
	if end.broken == nil {
		return fmt.Errorf("seed %d broke %s once and not again, so an actor depends on more than its messages", f.Seed, f.Invariant)
	}
	f.Detail, f.Faults = end.broken.detail, odds(end.struck).names()
	for _, in := range s.best.plan.inputs[:end.given] {
		f.Inputs = append(f.Inputs, in.text)
	}
	var out bytes.Buffer
	writer := journal.NewWriter(&out, journal.Header{
		Origin: "explore", Note: fmt.Sprintf("seed %d breaks %s: %s", f.Seed, f.Invariant, f.Detail),
		Build: journal.ThisBuild(), Content: e.config.Named, Seed: f.Seed, Workers: workers, Unfinished: true,
	})
	if _, err := s.best.run(l, writer); err != nil {
		return err
	}
	err = writer.Close()
	f.Journal = out.Bytes()
	return err
}
