package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"acdream/content/id"
	"acdream/content/landblock"
)

func datLandblockCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:     "landblock LANDBLOCK",
		Short:   "Count what stands in a landblock, and list its scenery",
		Example: "  acdream dat landblock A9B4",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			var which id.Landblock
			if err := which.UnmarshalText([]byte(args[0])); err != nil {
				return usageError{err}
			}
			return withLoader(cmd, g, func(loader *landblock.Loader) error {
				survey, err := loader.Survey(which)
				if err != nil {
					return err
				}
				if g.json {
					err = printJSON(cmd, survey)
				} else {
					_, err = fmt.Fprint(cmd.OutOrStdout(), survey)
				}
				if err == nil && len(survey.Problems) > 0 {
					err = fmt.Errorf("bad records in landblock %v: %d; the first: %s", which, len(survey.Problems), survey.Problems[0].Message)
				}
				return err
			})
		},
	}
}
