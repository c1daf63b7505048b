package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
)

func datCommand(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "dat",
		Short:   "Look inside the game's DAT files",
		Example: "  acdream dat verify --dat-dir ~/ac\n  acdream dat show 0x13000000",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usageError{errors.New("say what to do, such as: acdream dat verify")}
		},
	}
	cmd.AddCommand(datListCommand(g), datRawCommand(g), datShowCommand(g), datTextureCommand(g), datSoundCommand(g), datVerifyCommand(g), datLandblockCommand(g))
	return cmd
}

func withDatFile(typed string, use func(*dat.File) error) error {
	path, err := dat.FindFile(typed)
	if err != nil {
		return err
	}
	file, err := dat.OpenFile(path)
	if err != nil {
		return err
	}
	return errors.Join(use(file), file.Close())
}

func parseRecordID(text string) (which id.Record, err error) {
	if err := which.UnmarshalText([]byte(text)); err != nil {
		return 0, usageError{err}
	}
	return which, nil
}

// withRecord checks a typed id before it opens the DATs.
func withRecord(cmd *cobra.Command, g *globals, typed string, use func(*dat.Set, id.Record) error) error {
	which, err := parseRecordID(typed)
	if err != nil {
		return err
	}
	return withDatSet(cmd, g, func(set *dat.Set) error { return use(set, which) })
}

func datListCommand(g *globals) *cobra.Command {
	type row struct {
		ID        id.Record `json:"id"`
		Size      uint32    `json:"size"`
		Iteration uint32    `json:"iteration"`
		Type      string    `json:"type"`
	}
	type listing struct {
		Iteration int   `json:"iteration"`
		Records   []row `json:"records"`
	}
	return &cobra.Command{
		Use:     "list FILE",
		Short:   "List the records of one DAT, with their stored sizes",
		Example: "  acdream dat list ~/ac/client_portal.dat",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withDatFile(args[0], func(file *dat.File) error {
				list := listing{Iteration: file.Iteration().Count}
				for e, err := range file.All() {
					if err != nil {
						return err
					}
					list.Records = append(list.Records, row{e.ID, e.Size, e.Iteration, record.KindOf(file.Kind(), e.ID).String()})
				}
				if g.json {
					return printJSON(cmd, list)
				}
				out := bufio.NewWriter(cmd.OutOrStdout()) // Flush reports the first error
				_, _ = fmt.Fprintf(out, "%v DAT, iteration %d, %d records\n", file.Kind(), list.Iteration, len(list.Records))
				for _, r := range list.Records {
					_, _ = fmt.Fprintf(out, "%v %9d  %s\n", r.ID, r.Size, r.Type)
				}
				return out.Flush()
			})
		},
	}
}

func datRawCommand(g *globals) *cobra.Command {
	type document struct {
		ID   id.Record `json:"id"`
		Size int       `json:"size"`
		Data []byte    `json:"base64"`
	}
	return &cobra.Command{
		Use:     "raw FILE ID",
		Short:   "Write a record's bytes to standard output",
		Example: "  acdream dat raw ~/ac/client_cell_1.dat 0xA9B4FFFF > holtburg.bin",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			which, err := parseRecordID(args[1])
			if err != nil {
				return err
			}
			return withDatFile(args[0], func(file *dat.File) error {
				stored, err := file.Read(which)
				if err != nil {
					return err
				}
				if g.json {
					return printJSON(cmd, document{which, len(stored.Data), stored.Data})
				}
				_, err = cmd.OutOrStdout().Write(stored.Data)
				return err
			})
		},
	}
}

func datShowCommand(g *globals) *cobra.Command {
	var cell bool
	cmd := &cobra.Command{
		Use:     "show ID",
		Short:   "Print a record's fields as JSON",
		Example: "  acdream dat show 0x13000000\n  acdream dat show 0xA9B4FFFE",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withRecord(cmd, g, args[0], func(set *dat.Set, which id.Record) error {
				file, _, err := set.Lookup(which)
				switch {
				case err != nil:
					return err
				case cell:
					file = set.File(dat.Cell)
				case file == nil:
					return &dat.Error{File: set.Dir(), Record: which, Err: dat.ErrNotFound}
				}
				stored, err := file.Read(which)
				if err != nil {
					return err
				}
				decoded, err := record.Decode(record.KindOf(file.Kind(), which), stored)
				if err != nil {
					return err
				}
				_, err = fmt.Fprintln(cmd.OutOrStdout(), record.Describe(decoded))
				return err
			})
		},
	}
	cmd.Flags().BoolVar(&cell, "cell", false, "look in the cell file, even if another file has the same id")
	return cmd
}

func datVerifyCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:     "verify",
		Short:   "Decode every record of a known type to its last byte",
		Example: "  acdream dat verify --dat-dir ~/ac",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return withDatSet(cmd, g, func(set *dat.Set) error {
				report, err := record.Verify(cmd.Context(), set.Files())
				if err != nil {
					return err
				}
				if g.json {
					err = printJSON(cmd, report)
				} else {
					err = printDatReport(cmd.OutOrStdout(), report)
				}
				if n := len(report.Failures); err == nil && n > 0 {
					first := report.Failures[0]
					err = fmt.Errorf("faults found: %d, the first in %s at record %v; copy the damaged files again from a good installation", n, first.File, first.ID)
				}
				return err
			})
		},
	}
}

func printDatReport(w io.Writer, report record.Report) error {
	out := bufio.NewWriter(w) // Flush reports the first error
	for _, kind := range slices.Sorted(maps.Keys(report.Kinds)) {
		_, _ = fmt.Fprintf(out, "%9d  %s\n", report.Kinds[kind], kind)
	}
	for _, f := range report.Failures {
		_, _ = fmt.Fprintf(out, "%s: record %v: %s\n", f.File, f.ID, f.Error)
	}
	_, _ = fmt.Fprintf(out, "%d records checked, %d of other types only read, %d failures\n", report.Records, report.Skipped, len(report.Failures))
	return out.Flush()
}
