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
		Short:   "Look inside a recorded run without running it",
		Long:    "Look inside a recorded run without running it. In place of a file, \"last\" names the newest run in the state folder.",
		Example: "  acdream journal show last --type Command\n  acdream journal why run.acj --landblock A9B4",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usageError{errors.New("say what to do: acdream journal show, why, diff or trace")}
		},
	}
	cmd.AddCommand(journalShowCommand(g), journalWhyCommand(g), journalDiffCommand(g), journalTraceCommand(g))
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

func journalShowCommand(g *globals) *cobra.Command {
	var flags filterFlags
	var payloads bool
	cmd := &cobra.Command{
		Use:     "show FILE",
		Short:   "List a run's messages",
		Example: "  acdream journal show last --actor streamer --from 10s --to 12s\n  acdream journal show run.acj --type Command --payloads",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			filter, err := flags.filter(cmd)
			if err != nil {
				return err
			}
			return withJournal(cmd, args[0], func(j *recording.Journal) error {
				write := inspect.Show
				if g.json {
					write = inspect.ShowJSON
				}
				return write(cmd.OutOrStdout(), j, filter, payloads)
			})
		},
	}
	flags.addAll(cmd)
	cmd.Flags().BoolVar(&payloads, "payloads", false, "print all that is stored of each input")
	return cmd
}

func journalWhyCommand(g *globals) *cobra.Command {
	var flags filterFlags
	var step uint64
	cmd := &cobra.Command{
		Use:     "why FILE [STEP]",
		Short:   "Show the causes behind a step, or the life of an object or landblock",
		Example: "  acdream journal why last 1200\n  acdream journal why run.acj --object 0x80000001",
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			filter, err := flags.filter(cmd)
			if err != nil {
				return err
			}
			if len(args)-1+countChanged(cmd, "step", "object", "landblock") != 1 {
				return usageError{errors.New("name one thing to explain: a step, --object or --landblock")}
			}
			if len(args) == 2 {
				if step, err = strconv.ParseUint(args[1], 10, 64); err != nil {
					return usageError{fmt.Errorf("%.40q is not a step's number; for other things use --object or --landblock", args[1])}
				}
			}
			return withJournal(cmd, args[0], func(j *recording.Journal) error {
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
				return printEach(cmd, g, lines)
			})
		},
	}
	flags.addSubject(cmd)
	cmd.Flags().Uint64Var(&step, "step", 0, "a step's number, as 'journal show' prints it")
	return cmd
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
			filter, err := flags.filter(cmd)
			if err != nil {
				return err
			}
			return withJournal(cmd, args[0], func(j *recording.Journal) error {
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
