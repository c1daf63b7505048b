package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"acdream/actors/recording/playback"
	"acdream/actors/runtime/explore"

	"github.com/spf13/cobra"

	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/recording/inspect"
	"acdream/actors/runtime/kernel"
	"acdream/content/id"
	"acdream/content/output"
)

func journalCommand(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "journal",
		Short:   "Look inside a recorded run",
		Long:    "Look inside a recorded run. In place of a file, \"last\" names the newest run in the state folder.",
		Example: "  acdream journal show last --type Command\n  acdream journal why run.acj --landblock A9B4",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usageError{errors.New("say what to do: acdream journal show, why, state, diff, trace, chat or redact")}
		},
	}
	cmd.AddCommand(journalShowCommand(g), journalWhyCommand(g), journalStateCommand(g), journalDiffCommand(g), journalTraceCommand(g),
		journalChatCommand(g), journalRedactCommand(g))
	return cmd
}

// withJournal runs use on the good part of a journal. If the rest was cut off
// that is a warning; if it is damaged, the command fails after use has run.
func withJournal(cmd *cobra.Command, path string, use func(*recording.Journal) error) error {
	if _, err := os.Lstat(path); path == "last" && err != nil {
		dir, err := recording.DefaultDir()
		if err == nil {
			path, err = recording.Latest(dir)
		}
		if err != nil {
			return err
		}
	}
	j, err := recording.Open(path)
	if err != nil {
		return err
	}
	if j.Short == nil {
		return use(j)
	}
	short := fmt.Errorf("%w; only its first %d steps (%v) can be used", j.Short, j.Steps, j.Duration.Round(time.Millisecond))
	if j.Steps == 0 {
		return fmt.Errorf("%w; no step of the run is left in it", j.Short)
	}
	if j.Damage() != nil {
		return errors.Join(use(j), short)
	}
	cmd.PrintErrln("warning:", short)
	return use(j)
}

// filterFlags are the flags that pick steps.
type filterFlags struct {
	actors, types     []string
	landblock, object string
	from, to          time.Duration
}

func (f *filterFlags) addSubject(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.landblock, "landblock", "", "a landblock, such as A9B4")
	cmd.Flags().StringVar(&f.object, "object", "", "an object's guid, such as 0x80000001")
}

func (f *filterFlags) addAll(cmd *cobra.Command) {
	f.addSubject(cmd)
	cmd.Flags().StringSliceVar(&f.actors, "actor", nil, "only what these actors sent or received, such as world or dat-worker-0")
	cmd.Flags().StringSliceVar(&f.types, "type", nil, "only these types of message, such as LandblockLoaded or CreateObject")
	cmd.Flags().DurationVar(&f.from, "from", 0, "only from this game time on, such as 90s")
	cmd.Flags().DurationVar(&f.to, "to", 0, "only up to this game time")
}

func (f *filterFlags) filter(cmd *cobra.Command) (inspect.Filter, error) {
	filter := inspect.Filter{Types: f.types, From: f.from}
	var err error
	for _, name := range f.actors {
		address, failure := msg.ParseAddress(name)
		filter.Actors, err = append(filter.Actors, address), cmp.Or(err, failure)
	}
	if f.landblock != "" {
		filter.Landblock = new(id.Landblock)
		err = cmp.Or(err, filter.Landblock.UnmarshalText([]byte(f.landblock)))
	}
	if f.object != "" {
		err = cmp.Or(err, filter.Object.UnmarshalText([]byte(f.object)))
		if err == nil && filter.Object == 0 {
			err = errors.New("no object has the guid 0")
		}
	}
	if cmd.Flags().Changed("to") {
		filter.To = &f.to
		if f.to < f.from {
			err = cmp.Or(err, errors.New("--to is before --from"))
		}
	}
	if err != nil {
		return filter, usageError{err}
	}
	return filter, nil
}

// withJournal checks the flags before it opens the journal.
func (f *filterFlags) withJournal(cmd *cobra.Command, path string, use func(*recording.Journal, inspect.Filter) error) error {
	filter, err := f.filter(cmd)
	if err != nil {
		return err
	}
	return withJournal(cmd, path, func(j *recording.Journal) error { return use(j, filter) })
}

func journalShowCommand(g *globals) *cobra.Command {
	var flags filterFlags
	var payloads, contents bool
	cmd := &cobra.Command{
		Use:     "show FILE",
		Short:   "List a run's messages",
		Example: "  acdream journal show last --actor streamer --from 10s --to 12s\n  acdream journal show run.acj --type Cancel,Datagram --contents",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.withJournal(cmd, args[0], func(j *recording.Journal, filter inspect.Filter) error {
				write := inspect.Show
				if g.json {
					write = inspect.ShowJSON
				}
				if !contents {
					return write(cmd.OutOrStdout(), j, filter, inspect.Detail{Payloads: payloads})
				}
				return withReplay(cmd, g, j, func(config playback.Config) error {
					return write(cmd.OutOrStdout(), j, filter, inspect.Detail{Payloads: payloads, Contents: inspect.NewContents(config)})
				})
			})
		},
	}
	flags.addAll(cmd)
	cmd.Flags().BoolVar(&payloads, "payloads", false, "print all that is stored of each input")
	cmd.Flags().BoolVar(&contents, "contents", false, "replay the run, and print the fields of every message, with datagrams decoded")
	return cmd
}

func journalWhyCommand(g *globals) *cobra.Command {
	var flags filterFlags
	var step uint64
	cmd := &cobra.Command{
		Use:   "why FILE [STEP]",
		Short: "Show the causes behind a step or a hang, or the life of an object or landblock",
		Long: "Show the causes behind a step, or the life of an object or landblock.\n" +
			"With none of those it explains a hang: it replays the run, and names the last step that made progress and what is still awaited.",
		Example: "  acdream journal why last\n  acdream journal why last 1200\n  acdream journal why run.acj --object 0x80000001",
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			filter, err := flags.filter(cmd)
			if err != nil {
				return err
			}
			subjects := len(args) - 1 + countChanged(cmd, "step", "object", "landblock")
			if subjects > 1 {
				return usageError{errors.New("name one thing to explain: a step, --object or --landblock")}
			}
			if len(args) == 2 {
				if step, err = strconv.ParseUint(args[1], 10, 64); err != nil {
					return usageError{fmt.Errorf("%.40q is not a step's number; for other things use --object or --landblock", args[1])}
				}
			}
			return withJournal(cmd, args[0], func(j *recording.Journal) error {
				if subjects == 0 {
					return explainStall(cmd, g, j)
				}
				var lines []inspect.Line
				switch {
				case filter.Object != 0:
					lines, err = inspect.ObjectLife(j, filter.Object)
				case filter.Landblock != nil:
					lines, err = inspect.LandblockLife(j, *filter.Landblock)
				default:
					lines, err = inspect.Why(j, kernel.Step(step))
				}
				if err == nil && len(lines) == 0 {
					err = fmt.Errorf("no step of %s is about %s", j.Name, flags.object+flags.landblock)
				}
				if err != nil {
					return err
				}
				if j.Header.Broken != string(explore.ComesToRest) || kernel.Step(step) != j.Steps || g.json {
					return printEach(cmd, g, lines)
				}
				// The step at which a hang is noticed is not its cause.
				return errors.Join(printEach(cmd, g, lines), explainStall(cmd, g, j))
			})
		},
	}
	flags.addSubject(cmd)
	cmd.Flags().Uint64Var(&step, "step", 0, "a step's number, as 'journal show' prints it")
	return cmd
}

func explainStall(cmd *cobra.Command, g *globals, j *recording.Journal) error {
	return withReplay(cmd, g, j, func(config playback.Config) error {
		stall, err := inspect.WhyStalled(j, playback.New(config))
		if err != nil {
			return err
		}
		if g.json {
			return printJSON(cmd, stall)
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), stall)
		return err
	})
}

func countChanged(cmd *cobra.Command, names ...string) (n int) {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			n++
		}
	}
	return n
}

// printEach writes a list as JSON, or else an item to a line.
func printEach[T fmt.Stringer](cmd *cobra.Command, g *globals, items []T) error {
	if g.json {
		return printJSON(cmd, items)
	}
	var text strings.Builder
	for _, item := range items {
		fmt.Fprintln(&text, item)
	}
	_, err := io.WriteString(cmd.OutOrStdout(), text.String())
	return err
}

func journalDiffCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:     "diff FILE FILE",
		Short:   "Find where two runs part; the exit status is 1 if they do",
		Example: "  acdream journal diff good.acj bad.acj",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withJournal(cmd, args[0], func(a *recording.Journal) error {
				return withJournal(cmd, args[1], func(b *recording.Journal) error {
					partings, err := inspect.Diff(a, b)
					if err != nil {
						return err
					}
					if len(partings) > 0 {
						return errors.Join(printEach(cmd, g, partings), fmt.Errorf("the runs part at step %d", partings[0].Alike+1))
					}
					cmd.PrintErrf("The runs are alike in all %d steps.\n", a.Steps)
					return printEach(cmd, g, partings)
				})
			})
		},
	}
}

func journalTraceCommand(g *globals) *cobra.Command {
	var flags filterFlags
	var path string
	cmd := &cobra.Command{
		Use:     "trace FILE",
		Short:   "Write a timeline for Perfetto (ui.perfetto.dev)",
		Example: "  acdream journal trace last --to 10s -o trace.json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.withJournal(cmd, args[0], func(j *recording.Journal, filter inspect.Filter) error {
				if path == "" {
					return inspect.Trace(cmd.OutOrStdout(), j, filter)
				}
				err := output.Trace.Write(path, func(w io.Writer) error { return inspect.Trace(w, j, filter) })
				if err != nil || !g.json {
					return err
				}
				return printJSON(cmd, map[string]string{"file": path})
			})
		},
	}
	flags.addAll(cmd)
	cmd.Flags().VarP(writes(output.Trace, &path), "output", "o", "the file to write (default: standard output)")
	return cmd
}

const stepForms = `a step's number, "mark" for the last mark, or the words of a mark's note`

// parseStep finds a step that the user has named.
func parseStep(j *recording.Journal, name string) (kernel.Step, error) {
	step, err := j.Find(name)
	if err != nil {
		return 0, usageError{err}
	}
	return step, nil
}
