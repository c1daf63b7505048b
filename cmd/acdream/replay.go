package main

import (
	"errors"
	"fmt"
	"image"
	"io"
	"strings"
	"time"

	"acdream/actors/invariants"
	"acdream/actors/recording/checkpoints"
	"acdream/actors/runtime/explore"
	"acdream/actors/runtime/replay"
	"acdream/content/text"

	"github.com/spf13/cobra"

	"acdream/actors/client"
	"acdream/actors/flood/runner"
	"acdream/actors/recording"
	"acdream/actors/recording/playback"
	"acdream/actors/report"
	"acdream/actors/runtime/journal"
	"acdream/actors/runtime/kernel"
	"acdream/actors/startup"
	"acdream/content/dat"
	"acdream/content/output"
	"acdream/render/watch"
)

type replayFlags struct {
	report                   string
	until                    uint64
	window, inputsOnly, bake bool
}

func replayCommand(g *globals) *cobra.Command {
	var f replayFlags
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Run a recorded run again, message for message",
		Long: "Run a recorded run again, message for message, and stop at the first that differs.\n" +
			"The exit status is 1 if one does, if an invariant breaks, or if an actor panics that was not made to.\n" +
			"In place of a file, \"last\" names the newest run in the state folder.\n\nIn a window: " + watch.Keys + ".",
		Example: "  acdream replay last --window\n  acdream replay bug.acj --until 1200\n  acdream replay old.acj --inputs-only --report old.json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withJournal(cmd, args[0], func(j *recording.Journal) error {
				if kernel.Step(f.until) > j.Steps || f.until == 0 && cmd.Flags().Changed("until") {
					return usageError{fmt.Errorf("--until must be from 1 to %d, the last step of %s", j.Steps, j.Name)}
				}
				if err := findRecordedContent(cmd, g, j, f); err != nil {
					return err
				}
				return withContent(cmd, g, f.bake, func(content *startup.Content) error { return f.run(cmd, g, j, content) })
			})
		},
	}
	flags := cmd.Flags()
	flags.Var(writes(output.Report, &f.report), "report", "write the run's report to this file, as JSON")
	flags.Uint64Var(&f.until, "until", 0, "stop after this step, and print the actors' state")
	flags.BoolVar(&f.window, "window", false, "show the run")
	flags.BoolVar(&f.inputsOnly, "inputs-only", false, "feed only the recorded inputs to this build, without their order and faults; for a journal of another build")
	addBakeFlag(cmd, &f.bake)
	cmd.MarkFlagsMutuallyExclusive("window", "until")
	cmd.MarkFlagsMutuallyExclusive("window", "report")
	return cmd
}

// findRecordedContent chooses the run's own DATs and pak, unless the user has
// named others, and warns of what is not as it was.
func findRecordedContent(cmd *cobra.Command, g *globals, j *recording.Journal, f replayFlags) error {
	at, err := startup.RecordedLocation(j, g.location(), f.bake)
	if err != nil {
		return err
	}
	g.datDir, g.pak = at.DatDir, at.Pak
	return withDatSet(cmd, g, func(dats *dat.Set) error {
		build := journal.ThisBuild()
		if f.inputsOnly {
			build = j.Header.Build // another build is the point
		}
		warnings, err := j.Header.Warnings(build, dats, at.DatDir)
		for _, warning := range warnings {
			cmd.PrintErrf("warning: %s: %s\n", j.Name, warning)
		}
		return err
	})
}

// replayed is what a replay prints.
type replayed struct {
	Steps   kernel.Step           `json:"steps"`
	Seconds float64               `json:"seconds"`
	Exact   bool                  `json:"exact"`
	Skipped int                   `json:"skipped_inputs,omitzero"`
	Actors  []playback.State      `json:"actors,omitzero"`
	Broken  *invariants.Violation `json:"broken,omitzero"`
	Parting *playback.Parting     `json:"parting,omitzero"`
	*report.Report
}

func (f replayFlags) run(cmd *cobra.Command, g *globals, j *recording.Journal, content *startup.Content) error {
	rerun, err := runner.NewRerun(content.Actors, j.Header, nil)
	if err != nil {
		return err
	}
	config := playback.Config{
		Journal: j, Roles: rerun.Roles, Exit: rerun.Exit, Log: g.logger(cmd), Stop: cmd.Context().Done(),
		InputsOnly: f.inputsOnly, Store: openCheckpoints(cmd, j, content),
	}
	if f.window {
		cmd.PrintErrln(watch.Keys + ".")
		return watch.Replay(cmd.Context(), config, image.Pt(1280, 720))
	}
	if j.Header.Note != "" {
		cmd.PrintErrf("%s: %q\n", j.Name, j.Header.Note)
	}
	player := playback.New(config)
	if f.until > 0 {
		err = player.Seek(kernel.Step(f.until))
	} else {
		err = player.Run()
	}
	if err != nil {
		return explainReplayError(j, err)
	}
	last := player.Last()
	result := replayed{Steps: last.Step, Seconds: last.Time.Seconds(), Exact: !f.inputsOnly, Skipped: player.Skipped(), Broken: player.Broken(), Parting: player.Parting()}
	if f.until > 0 {
		result.Actors = player.States()
	}
	result.Report, err = player.Report()
	if err == nil && f.report != "" {
		err = output.Report.Write(f.report, result.Encode)
	}
	if crash := player.Crash(); crash != nil {
		err = errors.Join(client.CrashError{Crashed: *crash}, err)
	}
	err = errors.Join(verdict(j, result), err)
	if rerun.Tally != nil {
		err = errors.Join(rerun.Tally.Err(), err)
	}
	if g.json {
		return errors.Join(err, printJSON(cmd, result))
	}
	return errors.Join(err, result.print(cmd.OutOrStdout(), last))
}

// explainReplayError adds the way out.
func explainReplayError(j *recording.Journal, err error) error {
	if errors.Is(err, journal.ErrUnknownInput) {
		return fmt.Errorf("%w; --inputs-only passes over inputs of unknown types", err)
	}
	if _, differs := errors.AsType[*replay.Difference](err); differs && j.Header.Broken != "" {
		return fmt.Errorf("%w\nTo see whether this build still breaks an invariant: acdream explore --from %s", err, text.Word(j.Name))
	}
	return err
}

// verdict returns the invariant that a replay has broken. One that is of checkpoints it cannot check, and so must not pass.
func verdict(j *recording.Journal, r replayed) error {
	switch {
	case r.Broken != nil:
		return r.Broken
	case r.Exact && r.Steps == j.Steps && j.Header.Broken == string(explore.RestoresAlike):
		return fmt.Errorf("the run broke %s, which only this checks: acdream explore --from %s", j.Header.Broken, text.Word(j.Name))
	}
	return nil
}

// openCheckpoints returns nil, after a warning, if there can be none.
func openCheckpoints(cmd *cobra.Command, j *recording.Journal, content *startup.Content) *checkpoints.Store {
	store, err := content.Checkpoints(j)
	if err != nil {
		cmd.PrintErrln("warning: there are no checkpoints, so seeking is slow:", err)
		return nil
	}
	return store
}

func (r replayed) print(out io.Writer, last journal.Entry) error {
	var page strings.Builder
	how := "exactly"
	if !r.Exact {
		how = "from their inputs"
	}
	fmt.Fprintf(&page, "Replayed %d steps %s: %v of game time.\n", r.Steps, how, last.Time.Round(time.Millisecond))
	if r.Skipped > 0 {
		fmt.Fprintf(&page, "Passed over %d inputs that this build does not know.\n", r.Skipped)
	}
	if r.Parting != nil {
		fmt.Fprintln(&page, r.Parting)
	}
	if r.Actors != nil {
		fmt.Fprintf(&page, "Step %d: %v\n", last.Step, last)
	}
	for _, actor := range r.Actors {
		fmt.Fprintf(&page, "  %-9s %s\n", actor.Actor, strings.ReplaceAll(actor.State, "\n", "\n            "))
	}
	if r.Report != nil {
		fmt.Fprintf(&page, "State %s: player in %v, %d landblocks, %d objects, %d that failed to load.\n",
			r.StateHash, r.Player.Cell, len(r.Landblocks.Resident), len(r.Objects), len(r.Failures))
	}
	_, err := io.WriteString(out, page.String())
	return err
}
