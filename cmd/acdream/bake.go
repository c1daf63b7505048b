package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"acdream/content/bake"
	"acdream/content/dat"
)

const maxBakeWorkers = 1024

func bakeCommand(g *globals) *cobra.Command {
	var options bake.Options
	cmd := &cobra.Command{
		Use:   "bake",
		Short: "Prepare the DATs' meshes and textures for play",
		Long: "Prepare the DATs' meshes and textures for play, in one file: the pak.\n" +
			"The old pak stays whole until the new one is. A record that cannot be baked is listed, and the rest are baked.",
		Example: "  acdream bake --dat-dir ~/ac\n  acdream bake --dat-dir /media/cd --pak ~/acdream.pak --workers 4",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("workers") && (options.Workers < 1 || options.Workers > maxBakeWorkers) {
				return usageError{fmt.Errorf("--workers must be from 1 to %d", maxBakeWorkers)}
			}
			return withDatSet(cmd, g, func(dats *dat.Set) error {
				bar := newProgress(cmd.ErrOrStderr(), "Baking")
				options.Progress, options.Waiting = bar.update, sayWaiting(cmd)
				result, err := bake.Bake(cmd.Context(), dats, g.location().PakPath(dats), options)
				bar.finish()
				if err != nil {
					return err
				}
				if g.json {
					return printJSON(cmd, result)
				}
				return errors.Join(printBakeFailures(cmd.OutOrStdout(), result), printPakInfo(cmd.OutOrStdout(), result.Path, result.Info))
			})
		},
	}
	cmd.Flags().IntVar(&options.Workers, "workers", 0, "how many records to bake at once (default: one on each core)")
	cmd.Flags().BoolVar(&options.Force, "force", false, "replace the file even if it is not one of acdream's paks")
	return cmd
}

func printBakeFailures(w io.Writer, result *bake.Result) error {
	var text strings.Builder
	for _, f := range result.Failures {
		what := "baked in part"
		if f.Skipped {
			what = "not baked"
		}
		fmt.Fprintf(&text, "%v %s: %s\n", f.ID, what, f.Error)
	}
	_, err := io.WriteString(w, text.String())
	return err
}
