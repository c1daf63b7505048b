package main

import (
	"github.com/spf13/cobra"

	"acdream/content/output"
)

// recordFlags say where a run's journal goes.
type recordFlags struct {
	path string
	off  bool
}

func (r *recordFlags) add(cmd *cobra.Command) {
	cmd.Flags().Var(writes(output.Journal, &r.path), "record", "write the journal here (default: the user's state folder)")
	cmd.Flags().BoolVar(&r.off, "no-record", false, "write no journal")
	cmd.MarkFlagsMutuallyExclusive("record", "no-record")
}
