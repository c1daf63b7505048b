package explore

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
)

const (
	// shrinkSteps bounds the work of shrinking one failure. It is a count and not a
	// time, so that every machine ends with the same journal.
	shrinkSteps = 1 << 20
	// A smaller trial gets other schedules, since taking anything away shifts the timing
	// that the failure needs: at least leastOrders, and as many more as orderSteps pays for.
	leastOrders = 12
	orderSteps  = 1 << 12
)

// shrinker holds the smallest trial so far that breaks an invariant.
type shrinker struct {
	invariant Invariant
	best      trial
	stopped   func() bool
	spent     uint64
}

// try adopts a smaller trial if it can be made to break the same invariant.
func (s *shrinker) try(t trial) (adopted bool) {
	for orders, before := 0, s.spent; !s.exhausted() && (orders < leastOrders || s.spent-before < orderSteps); orders++ {
		r := t.play(nil)
		s.spent += uint64(r.Steps()) + 1
		if r.err == nil && r.broken == s.invariant {
			s.best = t
			return true
		}
		t.orderSeed++
	}
	return false
}

func (s *shrinker) exhausted() bool { return s.spent > shrinkSteps || s.stopped() }

// shrink takes away the kinds of fault, and then runs of inputs of half the length each time.
func (s *shrinker) shrink() {
	for kind := range s.best.odds {
		if t := s.best; t.odds[kind] > 0 {
			t.odds = slices.Clone(t.odds)
			t.odds[kind] = 0
			s.try(t)
		}
	}
	for size := len(s.best.kept); size > 0; size /= 2 {
		for from := 0; from < len(s.best.kept) && !s.exhausted(); {
			from = s.tryWithout(from, min(from+size, len(s.best.kept)))
		}
	}
}

// tryWithout tries to take away a run of inputs, and returns where the next run now begins.
func (s *shrinker) tryWithout(from, to int) int {
	t, all := s.best, s.best.kept
	fixed := slices.DeleteFunc(slices.Clone(all[from:to]), func(i int) bool { return !t.scenario.Inputs[i].Fixed })
	if len(fixed) == to-from {
		return to
	}
	t.kept = slices.Concat(all[:from], fixed, all[to:])
	adopted := s.try(t)
	if adopted {
		return from + len(fixed)
	}
	return to
}

// explain shrinks a failure, and records it.
func (c *Config) explain(ctx context.Context, f *Failure) error {
	s := shrinker{invariant: f.Invariant, best: c.trial(f.Seed), stopped: func() bool { return ctx.Err() != nil }}
	s.shrink()
	r := s.best.play(nil)
	if r.err != nil {
		return r.err
	}
	if r.broken != f.Invariant {
		return fmt.Errorf("seed %d broke %s once and not again, so an actor depends on more than its messages", f.Seed, f.Invariant)
	}
	f.Detail = r.detail
	for kind, count := range r.faults.counts {
		if count > 0 {
			f.Faults = append(f.Faults, c.Faults[kind].Name)
		}
	}
	for _, i := range r.kept[:r.given] {
		f.Inputs = append(f.Inputs, c.describe(r.scenario.Inputs[i]))
	}
	var out bytes.Buffer
	writer := journal.NewWriter(&out, c.Vocabulary, c.header(f, r))
	if err := s.best.play(writer).err; err != nil {
		return err
	}
	err := writer.Close()
	f.Journal = out.Bytes()
	return err
}

func (c *Config) describe(in Input) string {
	if in.Text != "" || in.Message == nil {
		return in.Text
	}
	return fmt.Sprintf("%s%+v to %s", kernel.Name(in.Message), in.Message, c.Vocabulary.NameOf(in.To))
}

func (c *Config) header(f *Failure, r *Run) journal.ProgramHeader {
	header := journal.Header{
		Origin: "explore", Note: fmt.Sprintf("seed %d breaks %s: %s", f.Seed, f.Invariant, f.Detail),
		Build: journal.ThisBuild(), Seed: r.seed, Restored: r.twin.since, Broken: string(f.Invariant), Unfinished: true,
	}
	if c.Header == nil {
		return header
	}
	return c.Header(header)
}
