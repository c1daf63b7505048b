package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"acdream/actors/recording"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/remote"
	"acdream/actors/scenarios"
	"acdream/actors/startup"
	"acdream/content/output"
	"acdream/content/text"
)

// maxSchedules keeps the hashes of their orders within memory.
const maxSchedules = 100_000_000

type exploreFlags struct {
	spreadFlags
	schedules int
	seed      uint64
	from, out string
	bake      bool
}

func exploreCommand(g *globals) *cobra.Command {
	f := exploreFlags{out: "."}
	cmd := &cobra.Command{
		Use:   "explore",
		Short: "Hunt races: run the actors under seeded schedules and injected faults",
		Long: `Run the real actors under seeded schedules and injected faults, and check the invariants.

With no --from it plays five scenarios against the built-in server. For each invariant that
breaks, the first failure is shrunk and saved as a journal, and the exit status is 1.`,
		Example: `  acdream explore
  acdream explore --schedules 100000 --seed 5000
  acdream explore --from bug.acj --schedules 200
  acdream explore --schedules 100000 --workers 127.0.0.1:9200,127.0.0.1:9201`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if f.schedules < 1 || f.schedules > maxSchedules || f.seed > math.MaxUint64-uint64(f.schedules) {
				return usageError{fmt.Errorf("--schedules must be from 1 to %d, and the last seed must fit in 64 bits", maxSchedules)}
			}
			if err := f.read(cmd); err != nil {
				return err
			}
			if cmd.Flags().Changed("out") {
				if err := output.Journal.Check(f.journalPath(f.seed)); err != nil {
					return usageError{fmt.Errorf("--out: %w", err)}
				}
			}
			if f.from == "" {
				return f.run(cmd, g, nil)
			}
			return withJournal(cmd, f.from, func(j *recording.Journal) error { return f.run(cmd, g, j) })
		},
	}
	f.add(cmd)
	flags := cmd.Flags()
	flags.IntVar(&f.schedules, "schedules", 1000, "how many to try")
	flags.Uint64Var(&f.seed, "seed", 1, "the first schedule's seed; each next one has one more")
	flags.Var((*pathFlag)(&f.from), "from", "use this journal's inputs in place of the built-in scenarios")
	flags.VarP((*pathFlag)(&f.out), "out", "o", "folder for the journals of failures")
	addBakeFlag(cmd, &f.bake)
	return cmd
}

func (f *exploreFlags) run(cmd *cobra.Command, g *globals, from *recording.Journal) error {
	return withContent(cmd, g, f.bake, func(content *startup.Content) error {
		named, err := content.Describe()
		if err != nil {
			return err
		}
		bar := newProgress(cmd.ErrOrStderr(), "Exploring")
		progress := func(done int) { bar.update(done, f.schedules) }
		config := scenarios.Config{Content: content.Actors, Named: named, From: from}
		var result explore.Result
		if len(f.workers) > 0 {
			result, err = scenarios.Spread(cmd.Context(), config, remote.Seeds{First: f.seed, Count: f.schedules}, f.machine(cmd, g), f.workers, progress)
		} else {
			result, err = scenarios.Run(cmd.Context(), config, f.seed, f.schedules, progress)
		}
		bar.finish()
		if result.Schedules == 0 {
			return err
		}
		return errors.Join(err, f.conclude(cmd, g, result))
	})
}

// explored is what exploring prints.
type explored struct {
	Schedules      int               `json:"schedules"`
	Steps          uint64            `json:"steps"`
	DistinctOrders int               `json:"distinct_orders"`
	Failed         int               `json:"failed"`
	Failures       []exploredFailure `json:"failures"`
}

type exploredFailure struct {
	Invariant explore.Invariant `json:"invariant"`
	Seed      uint64            `json:"seed"`
	Journal   string            `json:"journal"`
	Scenario  string            `json:"scenario"`
	Detail    string            `json:"detail"`
	Inputs    []string          `json:"inputs"`
	Faults    []string          `json:"faults,omitzero"`
}

func (f *exploreFlags) conclude(cmd *cobra.Command, g *globals, r explore.Result) (err error) {
	summary := explored{r.Schedules, r.Steps, r.DistinctOrders(), r.Failed, []exploredFailure{}}
	for _, failure := range r.Failures {
		path := f.journalPath(failure.Seed)
		err = errors.Join(err, output.Journal.WriteBytes(path, failure.Journal))
		summary.Failures = append(summary.Failures,
			exploredFailure{failure.Invariant, failure.Seed, path, failure.Scenario, failure.Detail, failure.Inputs, failure.Faults})
	}
	if r.Failed > 0 {
		err = errors.Join(err, fmt.Errorf("%d of %d schedules broke an invariant", r.Failed, r.Schedules))
	}
	if g.json {
		return errors.Join(err, printJSON(cmd, summary))
	}
	return errors.Join(err, summary.print(cmd.OutOrStdout()))
}

// journalPath names the journal of a seed that has failed. It is never the journal of --from.
func (f *exploreFlags) journalPath(seed uint64) string {
	path := filepath.Join(f.out, fmt.Sprintf("explore-%d%s", seed, journal.Extension))
	if f.from != "" && output.Same(f.from, path) {
		return recording.Numbered(path, 1)
	}
	return path
}

func (e explored) print(out io.Writer) error {
	const mostInputs = 20
	var page strings.Builder
	fmt.Fprintf(&page, "%d schedules, %d steps, %d distinct orders: %d failed.\n", e.Schedules, e.Steps, e.DistinctOrders, e.Failed)
	for _, f := range e.Failures {
		fmt.Fprintf(&page, "\nSeed %d (%s) breaks %s: %s.\nShrunk to %d inputs:\n", f.Seed, f.Scenario, f.Invariant, f.Detail, len(f.Inputs))
		for _, input := range f.Inputs[:min(len(f.Inputs), mostInputs)] {
			fmt.Fprintf(&page, "  %s\n", input)
		}
		if len(f.Faults) > 0 {
			fmt.Fprintf(&page, "With %s.\n", strings.Join(f.Faults, "; "))
		}
		fmt.Fprintf(&page, "To see it happen again: acdream replay %s\n", text.Word(f.Journal))
	}
	_, err := io.WriteString(out, page.String())
	return err
}
