package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"acdream/content/dat"
	"acdream/content/pak"
)

func pakCommand(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "pak",
		Short:   "Look at the baked pak",
		Example: "  acdream pak info --dat-dir ~/ac\n  acdream pak verify --pak acdream.pak",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usageError{errors.New("say what to do: acdream pak info, or acdream pak verify")}
		},
	}
	cmd.AddCommand(&cobra.Command{
		Use:     "info",
		Short:   "Show what a pak holds, and what it was baked from",
		Example: "  acdream pak info --dat-dir ~/ac --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return withPakPath(cmd, g, func(path string) error {
				reader, err := pak.Open(path)
				if err != nil {
					return err
				}
				if g.json {
					return errors.Join(printJSON(cmd, reader.Info()), reader.Close())
				}
				return errors.Join(printPakInfo(cmd.OutOrStdout(), path, reader.Info()), reader.Close())
			})
		},
	}, &cobra.Command{
		Use:     "verify",
		Short:   "Check every byte of a pak",
		Example: "  acdream pak verify --dat-dir ~/ac",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return withPakPath(cmd, g, func(path string) error { return verifyPak(cmd, g, path) })
		},
	})
	return cmd
}

// withPakPath runs use on the pak that the user chose, and says how to mend what
// is wrong with it. A pak that is named needs no DATs.
func withPakPath(cmd *cobra.Command, g *globals, use func(path string) error) error {
	at := g.location()
	if at.Pak != "" {
		return pak.Explain(use(at.Pak), at.DatDir, at.Pak)
	}
	return withDatSet(cmd, g, func(dats *dat.Set) error {
		path := at.PakPath(dats)
		return pak.Explain(use(path), dats.Dir(), path)
	})
}

func verifyPak(cmd *cobra.Command, g *globals, path string) error {
	report := struct {
		Path     string   `json:"path"`
		Bytes    int64    `json:"bytes"`
		Failures []string `json:"failures"`
	}{Path: path, Failures: []string{}}
	reader, verdict := pak.Open(path)
	if verdict != nil {
		report.Failures = append(report.Failures, verdict.Error())
	} else {
		bar := newProgress(cmd.ErrOrStderr(), "Verifying")
		faults, err := reader.Verify(cmd.Context(), bar.update)
		bar.finish()
		if err := errors.Join(err, reader.Close()); err != nil {
			return err
		}
		for _, fault := range faults {
			report.Failures = append(report.Failures, fault.Error())
			verdict = fmt.Errorf("%s %w", path, pak.ErrDamaged)
		}
		report.Bytes = reader.Info().Bytes
	}
	var err error
	switch {
	case g.json:
		err = printJSON(cmd, report)
	case verdict == nil:
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: all %d bytes are sound\n", path, report.Bytes)
	case reader != nil:
		_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(report.Failures, "\n"))
	}
	return errors.Join(verdict, err)
}

func printPakInfo(w io.Writer, path string, info pak.Info) error {
	n := info.Iterations
	_, err := fmt.Fprintf(w, `%s: %.1f MB, format %d, bake version %d
  baked by  %s
  from      portal %d, cell %d, high-res %d, language %d; fingerprint %s
  holds     %d GfxObjs, %d Setups, %d cells sharing %d meshes, %d textures
  left out  %d records
`, path, float64(info.Bytes)/1e6, info.Format, info.BakeVersion, info.Build,
		n.Portal, n.Cell, n.HighRes, n.Language, info.Fingerprint,
		info.Keys.GfxObjMesh, info.Keys.SetupMesh, info.Keys.EnvCellMesh, info.Blobs.EnvCellMesh, info.Keys.Texture, info.Skipped)
	return err
}
