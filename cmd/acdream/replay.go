package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"acdream/actors/client"
	"acdream/actors/flood/runner"
	"acdream/actors/recording"
	"acdream/actors/recording/playback"
	"acdream/actors/report"
	"acdream/actors/roles"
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
			"In place of a file, \"last\" names the newest run in the state folder.\n\nIn a window: " + watch.Keys + ".",
		Example: "  acdream replay last --window\n  acdream replay bug.acj --until 1200\n  acdream replay bug.acj --inputs-only --report fixed.json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withJournal(cmd, args[0], func(j *recording.Journal) error {
				if kernel.Step(f.until) > j.Steps || f.until == 0 && cmd.Flags().Changed("until") {
					return usageError{fmt.Errorf("--until must be from 1 to %d, the last step of %s", j.Steps, j.Name)}
				}
				if err := findRecordedContent(cmd, g, j, f); err != nil {
					return err
				}
				return withContent(cmd, g, f.bake, func(content *startup.Content) error { return f.run(cmd, g, j, content.Actors) })
			})
		},
	}
	flags := cmd.Flags()
	flags.Var(writes(output.Report, &f.report), "report", "write the run's report to this file, as JSON")
	flags.Uint64Var(&f.until, "until", 0, "stop after this step, and print the actors' state")
	flags.BoolVar(&f.window, "window", false, "show the run")
	flags.BoolVar(&f.inputsOnly, "inputs-only", false, "feed the recorded inputs to this build, and check nothing")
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
	Steps   kernel.Step      `json:"steps"`
	Seconds float64          `json:"seconds"`
	Exact   bool             `json:"exact"`
	Skipped int              `json:"skipped_inputs,omitzero"`
	Actors  []playback.State `json:"actors,omitzero"`
	*report.Report
}

func (f replayFlags) run(cmd *cobra.Command, g *globals, j *recording.Journal, content *roles.Content) error {
	rerun, err := runner.NewRerun(content, j.Header, nil)
	if err != nil {
		return err
	}
	config := playback.Config{Journal: j, Roles: rerun.Roles, Exit: rerun.Exit, Log: g.logger(cmd), InputsOnly: f.inputsOnly, Stop: cmd.Context().Done()}
	if f.window {
		cmd.PrintErrln(watch.Keys + ".")
		return watch.Replay(cmd.Context(), config, image.Pt(1280, 720))
	}
	if j.Header.Note != "" {
		cmd.PrintErrf("%s: %q\n", j.Name, j.Header.Note)
	}
	player := playback.New(config)
	if err := player.RunUntil(cmp.Or(kernel.Step(f.until), j.Steps)); errors.Is(err, journal.ErrUnknownInput) {
		return fmt.Errorf("%w; --inputs-only passes over inputs of unknown types", err)
	} else if err != nil {
		return err
	}
	last := player.Last()
	result := replayed{Steps: last.Step, Seconds: last.Time.Seconds(), Exact: !f.inputsOnly, Skipped: player.Skipped()}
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
	if rerun.Tally != nil {
		err = errors.Join(rerun.Tally.Err(), err)
	}
	if g.json {
		return errors.Join(err, printJSON(cmd, result))
	}
	return errors.Join(err, result.print(cmd.OutOrStdout(), last))
}

func (r replayed) print(out io.Writer, last journal.Entry) error {
	var text strings.Builder
	how := "exactly"
	if !r.Exact {
		how = "from their inputs"
	}
	fmt.Fprintf(&text, "Replayed %d steps %s: %v of game time.\n", r.Steps, how, last.Time.Round(time.Millisecond))
	if r.Skipped > 0 {
		fmt.Fprintf(&text, "Passed over %d inputs that this build does not know.\n", r.Skipped)
	}
	if r.Actors != nil {
		fmt.Fprintf(&text, "Step %d: %v\n", last.Step, last)
	}
	for _, actor := range r.Actors {
		fmt.Fprintf(&text, "  %-9s %s\n", actor.Actor, strings.ReplaceAll(actor.State, "\n", "\n            "))
	}
	if r.Report != nil {
		fmt.Fprintf(&text, "State %s: player in %v, %d landblocks, %d objects, %d failures.\n",
			r.StateHash, r.Player.Cell, len(r.Landblocks.Resident), len(r.Objects), len(r.Failures))
	}
	_, err := io.WriteString(out, text.String())
	return err
}
