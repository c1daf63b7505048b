package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"acdream/cmd/internal/doctor"
	"acdream/net/udp"
)

func doctorCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the DATs, the pak, GL and the settings, and say how to mend each",
		Long: "Check the DATs, the pak, GL and the settings, and say how to mend each. It changes none of them, and contacts no server.\n" +
			"Paste what it prints into a bug report: it holds no password and no account name.",
		Example: "  acdream doctor\n  acdream doctor --dat-dir ~/ac --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			checks, lastDatDir := doctor.Settings()
			at := g.location()
			at.DatDir = cmp.Or(at.DatDir, lastDatDir)
			checks = append(checks, doctor.Content(cmd.Context(), at)...)
			checks = append(checks, doctor.GL(), doctor.Variables(checkVariables()), doctor.Journals())
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			if g.json {
				err = printJSON(cmd, struct {
					Version version       `json:"version"`
					Checks  doctor.Checks `json:"checks"`
				}{thisVersion(), checks})
			} else {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "%v\n%v", thisVersion(), checks)
			}
			return errors.Join(err, checks.Err())
		},
	}
}

// checkVariables reads the environment as play does when it is given no flags.
func checkVariables() error {
	var view viewFlags
	var account accountFlags
	bare := &cobra.Command{}
	view.add(bare, "1x1")
	_, _, err := view.read(bare, zap.NewNop())
	if server := account.chosenServer(); server != "" {
		if _, bad := udp.ParseAddress(server); bad != nil {
			err = errors.Join(err, fmt.Errorf("ACDREAM_SERVER: %w", bad))
		}
	}
	return err
}
