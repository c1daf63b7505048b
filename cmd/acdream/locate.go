package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"acdream/content/dat"
	"acdream/content/landblock"
	"acdream/content/place"
)

func locateCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "locate [PLACE...]",
		Short: "Find the cell, ground height and map coordinates of places",
		Long: "Find the cell, ground height and map coordinates of places.\n" +
			"With no PLACE, reads one a line from standard input.",
		Example: "  acdream locate A9B4 '42.1N, 33.6E' '0xA9B40019 [84 7.1 94.005]'\n  acdream locate --json < places.txt",
		RunE: func(cmd *cobra.Command, args []string) error {
			places, err := place.ParseWords(args)
			if len(args) == 0 {
				places, err = place.ReadList(cmd.InOrStdin())
			}
			if err != nil {
				return usageError{err}
			}
			return withLoader(cmd, g, func(loader *landblock.Loader) error {
				locations, err := loader.Locate(places)
				if err != nil {
					return err
				}
				if g.json {
					return printJSON(cmd, locations)
				}
				var text strings.Builder
				for _, l := range locations {
					fmt.Fprintln(&text, l)
				}
				_, err = fmt.Fprint(cmd.OutOrStdout(), text.String())
				return err
			})
		},
	}
}

func withLoader(cmd *cobra.Command, g *globals, use func(*landblock.Loader) error) error {
	return withDatSet(cmd, g, func(set *dat.Set) error {
		loader, err := landblock.NewLoader(set)
		if err != nil {
			return err
		}
		return use(loader)
	})
}
