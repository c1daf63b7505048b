// Command planted measures the race debugger. It plants bugs in the real actors, one at a
// time, hunts each with acdream explore, and then checks the hunt's journal with the bug and without it.
// Run it from the repository's root.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
)

var (
	only      = flag.String("only", "", "a regular expression that picks among the bugs' names")
	schedules = flag.Int("schedules", 2000, "the most schedules to try for each bug")
	output    = flag.String("o", "", "only build acdream with the picked bug in it, as this file")
	coverage  = flag.Bool("coverage", false, "plant nothing, and measure how much of each actor the schedules run")
	keep      = flag.String("keep", "", "keep the programs and journals in this folder, which is made if need be")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := measure(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "planted:", err)
		os.Exit(1)
	}
}

func measure(ctx context.Context) (err error) {
	names, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	picked := slices.DeleteFunc(slices.Clone(bugs), func(b bug) bool { return !names.MatchString(b.name) })
	if len(picked) == 0 || *output != "" && len(picked) > 1 {
		return fmt.Errorf("-only %q picks %d bugs", *only, len(picked))
	}
	work := *keep
	if work == "" {
		work, err = os.MkdirTemp("", "planted")
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(work)) }()
	} else if err := os.MkdirAll(work, 0o750); err != nil {
		return err
	}
	if *output != "" {
		return build(ctx, ".", work, *output, picked[0])
	}
	h := hunter{root: ".", work: work, clean: filepath.Join(work, "acdream"), schedules: *schedules}
	if *coverage {
		return h.printCoverage(ctx)
	}
	if err := build(ctx, h.root, work, h.clean); err != nil {
		return err
	}
	return h.huntAll(ctx, picked)
}

func (h hunter) huntAll(ctx context.Context, picked []bug) error {
	const row = "%-21s %-9s %9v  %-18s %-7s %-7s %-7s %s\n"
	fmt.Printf(row, "Bug", "Actor", "Schedules", "Breaks", "Replay", "--from", "Fixed", "It")
	var seeds []int
	trusted := 0
	for _, b := range picked {
		f, err := h.hunt(ctx, b)
		if err != nil {
			return err
		}
		if f.Seed == 0 {
			fmt.Printf(row, b.name, b.actor, "not found", "", "", "", "", b.does)
			continue
		}
		verdict := map[bool]string{true: "fails", false: "passes"}
		fmt.Printf(row, b.name, b.actor, f.Seed, f.Invariant, verdict[f.replayFails], verdict[f.fromFails], verdict[!f.fixPasses], b.does)
		seeds = append(seeds, f.Seed)
		if f.trusted() {
			trusted++
		}
	}
	fmt.Printf("\nFound %d of %d within %d schedules", len(seeds), len(picked), h.schedules)
	if len(seeds) > 0 {
		slices.Sort(seeds)
		fmt.Printf(": half of them by schedule %d, and the last at %d", seeds[len(seeds)/2], seeds[len(seeds)-1])
	}
	fmt.Printf(".\nFor %d, replay and explore --from fail with the bug, and explore --from passes without it.\n", trusted)
	if trusted < len(picked) {
		return errors.New("not every bug was found and told from its fix")
	}
	return nil
}
