package main

import (
	"bufio"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"acdream/actors/flood/runner"
	"acdream/actors/recording"
	"acdream/actors/recording/inspect"
	"acdream/actors/recording/playback"
	"acdream/actors/recording/redact"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/snapshot"
	"acdream/actors/startup"
	"acdream/content/output"
)

// withReplay opens a journal's content, and gives use what replays it.
func withReplay(cmd *cobra.Command, g *globals, j *recording.Journal, use func(playback.Config) error) error {
	if err := findRecordedContent(cmd, g, j, replayFlags{}); err != nil {
		return err
	}
	return withContent(cmd, g, false, func(content *startup.Content) error {
		rerun, err := runner.NewRerun(content.Actors, j.Header, nil)
		if err != nil {
			return err
		}
		return use(playback.Config{Journal: j, Roles: rerun.Roles, Log: g.logger(cmd), Stop: cmd.Context().Done(), Store: openCheckpoints(cmd, j, content)})
	})
}

func journalStateCommand(g *globals) *cobra.Command {
	var flags filterFlags
	cmd := &cobra.Command{
		Use:     "state FILE STEP [STEP]",
		Short:   "Print each actor's whole state after a step, or what changed between two",
		Long:    "Print each actor's whole state after a step, or what changed between two. A step is " + stepForms + ".",
		Example: "  acdream journal state last 1200 --actor streamer\n  acdream journal state run.acj 1199 1200",
		Args:    cobra.RangeArgs(2, 3),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.withJournal(cmd, args[0], func(j *recording.Journal, filter inspect.Filter) (err error) {
				steps := make([]kernel.Step, len(args)-1)
				for i, name := range args[1:] {
					steps[i], err = parseStep(j, name)
					if err != nil {
						return err
					}
				}
				return withReplay(cmd, g, j, func(config playback.Config) error {
					return printState(cmd, g, playback.New(config), steps, filter.Actors)
				})
			})
		},
	}
	cmd.Flags().StringSliceVar(&flags.actors, "actor", nil, "only these actors, such as world or streamer")
	return cmd
}

func printState(cmd *cobra.Command, g *globals, player *playback.Player, steps []kernel.Step, actors []kernel.Address) error {
	var states []*snapshot.Tree
	for _, step := range steps {
		state, err := inspect.State(player, step, actors)
		if err != nil {
			return err
		}
		states = append(states, state)
	}
	if len(states) == 2 {
		return printChanges(cmd, g, states[0], states[1])
	}
	if g.json {
		return printJSON(cmd, states[0])
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	for _, actor := range states[0].Children {
		_ = actor.Print(out, actor.Name) // Flush reports the first error
	}
	return out.Flush()
}

func printChanges(cmd *cobra.Command, g *globals, was, is *snapshot.Tree) error {
	if !g.json {
		return printEach(cmd, g, snapshot.Changes(was, is, ""))
	}
	byActor := map[string][]snapshot.Change{}
	for i, actor := range is.Children {
		byActor[actor.Name] = append([]snapshot.Change{}, snapshot.Changes(was.Children[i], actor, "")...)
	}
	return printJSON(cmd, byActor)
}

func journalChatCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:     "chat FILE",
		Short:   "List every line that was said or heard in a run",
		Example: "  acdream journal chat last",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withJournal(cmd, args[0], func(j *recording.Journal) error {
				lines, unread, err := inspect.Chat(j)
				if unread > 0 {
					cmd.PrintErrf("%d of the server's messages are of kinds that acdream cannot read. They may hold names; 'journal redact' blanks them.\n", unread)
				}
				return errors.Join(printEach(cmd, g, lines), err)
			})
		},
	}
}

func journalRedactCommand(g *globals) *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:     "redact FILE -o OUT",
		Short:   "Copy a run without its chat, names, accounts and paths",
		Example: "  acdream journal redact last -o clean.acj",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if path == "" {
				return usageError{errors.New("name the copy with -o")}
			}
			return withJournal(cmd, args[0], func(j *recording.Journal) error {
				if output.Same(j.Name, path) {
					return usageError{errors.New(path + " is the journal itself: give the copy another name")}
				}
				return withReplay(cmd, g, j, func(config playback.Config) error { return writeRedacted(cmd, g, config, path) })
			})
		},
	}
	cmd.Flags().VarP(writes(output.Journal, &path), "output", "o", "the file to write")
	return cmd
}

func writeRedacted(cmd *cobra.Command, g *globals, config playback.Config, path string) error {
	var parted error
	err := output.Journal.Write(path, func(w io.Writer) (err error) {
		parted, err = redact.Copy(w, config.Journal, config.Roles, config.Stop)
		return err
	})
	if err != nil {
		return err
	}
	if parted != nil {
		cmd.PrintErrf("warning: %s is redacted, but runs only with --inputs-only, because %v\n", path, parted)
	}
	if g.json {
		return printJSON(cmd, struct {
			File  string `json:"file"`
			Exact bool   `json:"exact"`
		}{path, parted == nil})
	}
	cmd.PrintErrf("Wrote %s. 'acdream journal chat' shows what is left of its chat.\n", path)
	return nil
}
