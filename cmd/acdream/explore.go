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
	schedules        int
	seed             uint64
	from, start, out string
	bake             bool
}

func exploreCommand(g *globals) *cobra.Command {
	f := exploreFlags{out: "."}
	cmd := &cobra.Command{
		Use:   "explore",
		Short: "Hunt races: run the actors under seeded schedules and injected faults",
		Long: `Run the real actors under seeded schedules and injected faults, and check the invariants.

With no --from it plays its own scenarios against the built-in server. With --from, the first
schedule follows that journal's order and faults as far as this build allows, and each other one
leaves it at some step. For each invariant that breaks, the first failure is shrunk and saved as a
journal, and the exit status is 1.`,
		Example: `  acdream explore
  acdream explore --schedules 100000 --seed 5000
  acdream explore --from bug.acj --schedules 200
  acdream explore --from last --start mark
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
			if f.from == "" && f.start != "" {
				return usageError{errors.New("--start needs --from")}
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
	flags.Var((*pathFlag)(&f.from), "from", "follow this journal, and explore from there, in place of the built-in scenarios")
	flags.StringVar(&f.start, "start", "", "with --from: explore only after this step or mark; "+stepForms)
	flags.VarP((*pathFlag)(&f.out), "out", "o", "folder for the journals of failures")
	addBakeFlag(cmd, &f.bake)
	return cmd
}

func (f *exploreFlags) run(cmd *cobra.Command, g *globals, from *recording.Journal) (err error) {
	config := scenarios.Config{From: from, Faithful: f.seed}
	if f.start != "" {
		config.Start, err = parseStep(from, f.start)
	}
	if err == nil && from != nil {
		err = findRecordedContent(cmd, g, from, replayFlags{bake: f.bake, inputsOnly: true})
	}
	if err != nil {
		return err
	}
	return withContent(cmd, g, f.bake, func(content *startup.Content) (err error) {
		config.Content = content.Actors
		config.Named, err = content.Describe()
		if err != nil {
			return err
		}
		if config.Start != 0 {
			config.Store = openCheckpoints(cmd, from, content)
		}
		result, err := f.search(cmd, g, config)
		if result.Schedules == 0 {
			return err
		}
		return errors.Join(err, f.conclude(cmd, g, result))
	})
}

func (f *exploreFlags) search(cmd *cobra.Command, g *globals, config scenarios.Config) (explore.Result, error) {
	explorer, err := scenarios.New(cmd.Context(), config)
	if err != nil {
		return explore.Result{}, err
	}
	if explorer.Parted != nil {
		cmd.PrintErrf("This build can follow only part of the journal, and explores from there: %v\n", explorer.Parted)
	}
	bar := newProgress(cmd.ErrOrStderr(), "Exploring")
	defer bar.finish()
	progress := func(done int) { bar.update(done, f.schedules) }
	if len(f.workers) > 0 {
		return scenarios.Spread(cmd.Context(), config, remote.Seeds{First: f.seed, Count: f.schedules}, f.machine(cmd, g), f.workers, progress)
	}
	return explorer.Run(cmd.Context(), f.seed, f.schedules, progress)
}

// explored is what exploring prints.
type explored struct {
	Schedules      int               `json:"schedules"`
	Steps          uint64            `json:"steps"`
	DistinctOrders int               `json:"distinct_orders"`
	Failed         int               `json:"failed"`
	Failures       []exploredFailure `json:"failures"`
	Coverage       explore.Coverage  `json:"coverage"`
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
	summary := explored{r.Schedules, r.Steps, r.DistinctOrders(), r.Failed, []exploredFailure{}, r.Coverage}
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
	if e.Failed == 0 {
		reached, never := len(e.Coverage.Reached), e.Coverage.Never
		fmt.Fprintf(&page, "Reached %d of the %d situations that the code marks.\n", reached, reached+len(never))
		for _, name := range never {
			fmt.Fprintf(&page, "  never: %s\n", name)
		}
	}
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
