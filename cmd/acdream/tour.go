package main

import (
	"errors"
	"fmt"
	"image"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"acdream/actors/client"
	"acdream/actors/startup"
	"acdream/content/output"
	"acdream/render/tour"
)

func tourCommand(g *globals) *cobra.Command {
	var view viewFlags
	dir := "tour"
	cmd := &cobra.Command{
		Use:     "tour",
		Short:   "Save pictures of the built-in world, with no display",
		Example: "  acdream tour --out tour",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if !g.location().BuiltIn() {
				return usageError{errors.New("the tour is of the built-in world; for other DATs use shot")}
			}
			options := clientOptions(cmd, g)
			var size image.Point
			if options.View, size, err = view.read(cmd, options.Log); err != nil {
				return err
			}
			if err := os.MkdirAll(dir, 0o755); err != nil {
				return err
			}
			return takeTour(cmd, g, options, size, dir)
		},
	}
	view.add(cmd, "1280x720")
	cmd.Flags().Var((*pathFlag)(&dir), "out", "the folder for the pictures")
	return cmd
}

func takeTour(cmd *cobra.Command, g *globals, options client.Options, size image.Point, dir string) error {
	planned := tour.New(dir)
	files := planned.Files
	for _, path := range files {
		if err := output.PNG.Check(path); err != nil {
			return usageError{err}
		}
	}
	err := withContent(cmd, g, true, func(content *startup.Content) error { return planned.Take(cmd.Context(), content, options, size) })
	if err := errors.Join(err, cmd.Context().Err()); err != nil {
		return err
	}
	if g.json {
		return printJSON(cmd, map[string][]string{"pictures": files})
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Saved %d pictures:\n  %s\n", len(files), strings.Join(files, "\n  "))
	return err
}
