package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"acdream/content/text"
	"acdream/content/worldgen"
)

func generateCommand(g *globals) *cobra.Command {
	var out, scale string
	var seed uint64
	cmd := &cobra.Command{
		Use:   "generate --out DIR",
		Short: "Write a generated world as four DAT files",
		Long: `Write a generated world as four DAT files. A seed gives the same bytes on every machine.

The demo scale is the built-in island. The retail scale has the counts and sizes of
the real game's files, for benchmarks, and takes 1.4 GB. DAT files that acdream did
not write are never replaced.`,
		Example: `  acdream generate --out island --seed 7
  acdream generate --out big --scale retail`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options := worldgen.Options{Seed: seed, Scale: worldgen.Scale(scale)}
			if options.Scale != worldgen.Demo && options.Scale != worldgen.Retail {
				return usageError{fmt.Errorf("--scale is demo or retail, not %.40q", scale)}
			}
			if out == "" {
				return usageError{errors.New("--out needs the name of a folder")}
			}
			bar := newProgress(cmd.ErrOrStderr(), "Generating")
			options.Progress = bar.update
			err := worldgen.Generate(cmd.Context(), out, options)
			bar.finish()
			if err != nil {
				return err
			}
			if g.json {
				return printJSON(cmd, struct {
					Dir   string `json:"dir"`
					Scale string `json:"scale"`
					Seed  uint64 `json:"seed"`
				}{out, scale, seed})
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote a world to %s. Explore it with: acdream play --dat-dir %s --bake\n", out, text.Word(out))
			return err
		},
	}
	cmd.Flags().Var((*pathFlag)(&out), "out", "folder to write to")
	cmd.Flags().Uint64Var(&seed, "seed", 0, "picks the coast, hills, woods and houses; 0 is the built-in world")
	cmd.Flags().StringVar(&scale, "scale", string(worldgen.Demo), "demo or retail")
	cobra.CheckErr(cmd.MarkFlagRequired("out"))
	return cmd
}
