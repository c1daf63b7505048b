package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"acdream/content/bake"
	"acdream/content/dat"
	"acdream/content/fingerprint"
	"acdream/content/pak"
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
				bar := showBake(cmd.ErrOrStderr(), &options)
				result, err := bake.Bake(cmd.Context(), dats, g.pakPath(dats), options)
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

// pakPath returns the pak that goes with the DATs: the one named, or the one beside
// them, or else one that the screens have baked into the cache.
func (g *globals) pakPath(dats *dat.Set) string {
	if chosen := g.chosenPak(); chosen != "" {
		return chosen
	}
	beside := pak.DefaultPath(dats.Dir())
	if !exists(beside) {
		if cached, err := cachedPak(dats); err == nil && exists(cached) {
			return cached
		}
	}
	return beside
}

// cachedPak returns where the screens keep the pak of DATs whose own folder is read-only.
func cachedPak(dats *dat.Set) (string, error) {
	cache, errCache := os.UserCacheDir()
	source, err := fingerprint.Of(dats)
	if err = errors.Join(err, errCache); err != nil {
		return "", err
	}
	return filepath.Join(cache, "acdream", fmt.Sprintf("%016x.pak", source.Fingerprint)), nil
}

// openPak opens the pak to play with, baking it first if mend is set and it needs that.
func openPak(cmd *cobra.Command, g *globals, dats *dat.Set, mend bool) (*pak.Reader, error) {
	var options bake.Options
	bar := showBake(cmd.ErrOrStderr(), &options)
	reader, result, err := bake.Open(cmd.Context(), dats, g.pakPath(dats), mend, options)
	bar.finish()
	if err == nil && result != nil {
		_ = printBakeFailures(cmd.ErrOrStderr(), result) // play does not depend on standard error
	}
	return reader, err
}

// showBake makes a bake tell out how it is going.
func showBake(out io.Writer, options *bake.Options) *progress {
	bar := newProgress(out, "Baking")
	options.Progress = bar.update
	options.Waiting = func() { _, _ = fmt.Fprintln(out, "Waiting for another bake of the same pak to end.") }
	return bar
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
