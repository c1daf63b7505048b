package main

import (
	"errors"
	"fmt"
	"image"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"acdream/actors/flood/runner"
	"acdream/actors/recording"
	"acdream/actors/startup"
	"acdream/actors/world/objects"
	"acdream/content/output"
	"acdream/render/watch"
)

type floodFlags struct {
	viewFlags
	recordFlags
	spreadFlags
	options      runner.Options
	limit        int
	wire, window bool
}

func floodCommand(g *globals) *cobra.Command {
	f := &floodFlags{}
	cmd := &cobra.Command{
		Use:   "flood",
		Short: "Flood the client with objects, and prove that it lost none",
		Long: `Flood actors create, move and delete objects while the observer walks and teleports.
At the end their ledgers are checked against the world, object by object. Any loss,
double or wrong position gives exit status 1, and the journal that replays it.

Patterns:
  spread  half near the observer's stops, half anywhere on the map; deletes none
  login   all round the first stop, before its landblocks have loaded
  crowd   all in one landblock
  churn   a move and a delete with each create
  reuse   the same few guids, deleted and made again`,
		Example: `  acdream flood --spawns 1000000
  acdream flood --pattern churn --faults 1000
  acdream flood --wire --loss 0.05
  acdream flood --clients 100 --duration 5m --pattern churn --actors 50 --spawns 30000
  acdream flood --window --duration 1m --spawns 20000`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, size, err := f.read(cmd, g)
			if err != nil {
				return err
			}
			return withContent(cmd, g, f.bake, func(content *startup.Content) error {
				return f.run(cmd, g, content, options, size)
			})
		},
	}
	f.viewFlags.add(cmd, "1280x720")
	f.recordFlags.add(cmd)
	flags, o := cmd.Flags(), &f.options
	flags.IntVar(&o.Plan.Spawns, "spawns", runner.DefaultSpawns, "how many objects to create")
	flags.IntVar(&o.Plan.Actors, "actors", runner.DefaultActors, "how many flood actors share the work")
	flags.Uint64Var(&o.Plan.Seed, "seed", 1, "decides all that the flood actors do")
	flags.StringVar((*string)(&o.Plan.Pattern), "pattern", string(runner.DefaultPattern), runner.PatternNames)
	flags.IntVar(&o.Teleports, "teleports", runner.DefaultTeleports, "how often the observer teleports during the flood")
	flags.DurationVar(&o.Duration, "duration", 0, "spread the spawns over this long (default: as fast as they can go)")
	flags.IntVar(&o.Faults, "faults", 0, "inject this many panics, read errors and stalls (alone: 1000)")
	flags.Lookup("faults").NoOptDefVal = "1000"
	flags.BoolVar(&f.wire, "wire", false, "send the flood through the built-in server and UDP")
	flags.IntVar(&o.Clients, "clients", 0, "run this many whole clients against the built-in server; implies --wire")
	flags.Float64Var(&o.Loss, "loss", 0, "with --wire, the share of datagrams to lose, to double and to reorder")
	flags.IntVar(&f.limit, "limit", objects.Limit, "the most live objects that a client holds")
	flags.BoolVar(&f.window, "window", false, "watch the flood")
	f.spreadFlags.add(cmd)
	cmd.MarkFlagsMutuallyExclusive("workers", "window")
	cmd.MarkFlagsMutuallyExclusive("workers", "record")
	// A flag whose value is optional takes none after a space, so it comes as an argument.
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 && cmd.Flags().Changed("faults") {
			return cmd.Flags().Set("faults", args[0])
		}
		return cobra.NoArgs(cmd, args)
	}
	return cmd
}

func (f *floodFlags) read(cmd *cobra.Command, g *globals) (o runner.Options, size image.Point, err error) {
	if err := f.spreadFlags.read(cmd); err != nil {
		return o, size, err
	}
	o = f.options
	o.Client = clientOptions(cmd, g)
	if o.Client.View, size, err = f.viewFlags.read(cmd, o.Client.Log); err != nil {
		return o, size, err
	}
	o.Client.View.ObjectLimit = f.limit
	if !f.window && !cmd.Flags().Changed("far-radius") {
		o.Client.View.FarRadius = 0 // no object stands in the far ring, and no one looks at it
	}
	if f.wire && !cmd.Flags().Changed("clients") {
		o.Clients = 1
	}
	if f.window && o.Clients == 0 && o.Teleports == 0 {
		o.Teleports = 1 // the observer's arrival, without which the window shows only the tunnel
	}
	if o.Faults > 0 {
		// Each fault would be shown with its stack. What is fatal comes back as an error.
		o.Client.Log = g.loggerFrom(cmd, zap.DPanicLevel)
	}
	switch {
	case f.limit < 1 || f.limit > objects.Limit:
		err = fmt.Errorf("--limit must be from 1 to %d", objects.Limit)
	case o.Clients == 0 && cmd.Flags().Changed("clients"):
		err = fmt.Errorf("--clients must be from 1 to %d", runner.MaxClients)
	default:
		err = o.Check()
	}
	for n := 1; n < o.Clients && f.path != "" && err == nil; n++ {
		err = output.Journal.Check(recording.Numbered(f.path, n))
	}
	if err != nil {
		err = usageError{err}
	}
	return o, size, err
}

func (f *floodFlags) run(cmd *cobra.Command, g *globals, content *startup.Content, options runner.Options, size image.Point) error {
	options.Client.Content = content.Actors
	described, err := content.Describe()
	if err != nil {
		return err
	}
	if !f.off {
		options.Record = &runner.Record{Content: described, Path: f.path}
	}
	bar := newProgress(cmd.ErrOrStderr(), "Flooding")
	options.Progress = bar.update
	var summary *runner.Summary
	switch {
	case f.window:
		summary, err = watch.Flood(cmd.Context(), options, size)
	case len(f.workers) > 0:
		summary, err = runner.Spread(cmd.Context(), options, described, f.machine(cmd, g), f.workers)
	default:
		summary, err = runner.Run(cmd.Context(), options)
	}
	bar.finish()
	switch {
	case summary == nil:
		return err
	case g.json:
		return errors.Join(err, printJSON(cmd, summary))
	}
	_, printErr := fmt.Fprint(cmd.OutOrStdout(), summary)
	return errors.Join(err, printErr)
}
