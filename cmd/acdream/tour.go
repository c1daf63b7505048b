package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"acdream/actors/command"
	"acdream/actors/roles"
	"acdream/actors/script"
	"acdream/content/output"
	"acdream/content/worldgen"
	"acdream/render/play"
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
			if g.chosenDatDir() != "" {
				return usageError{errors.New("the tour is of the built-in world; for other DATs use shot")}
			}
			options := play.Options{Headless: true, Client: clientOptions(cmd, g), Script: []script.Line{}}
			if options.Client.View, options.Size, err = view.read(cmd, options.Client.Log); err != nil {
				return err
			}
			if err := os.MkdirAll(dir, 0o755); err != nil {
				return err
			}
			return tour(cmd, g, options, dir)
		},
	}
	view.add(cmd, "1280x720")
	cmd.Flags().Var((*pathFlag)(&dir), "out", "the folder for the pictures")
	return cmd
}

func tour(cmd *cobra.Command, g *globals, alone play.Options, dir string) error {
	var files []string
	file := func(name string) string {
		files = append(files, filepath.Join(dir, fmt.Sprintf("%d-%s.png", len(files)+1, strings.ReplaceAll(strings.ToLower(name), " ", "-"))))
		return files[len(files)-1]
	}
	// The first picture is on the built-in server, so that the town has its people.
	inTown := alone
	inTown.Opening = []command.Command{command.Settle{}, command.Wait{Duration: time.Second}, command.Shot{Text: file("arrival")}}
	for _, view := range worldgen.NewAtlas(0).Views {
		alone.Opening = append(alone.Opening, shotFrom(view.Eye.Place(), &view.Target, file(view.Name))...)
	}
	for _, path := range files {
		if err := output.PNG.Check(path); err != nil {
			return usageError{err}
		}
	}
	err := withContent(cmd, g, true, func(content *roles.Content) error {
		inTown.Client.Content, alone.Client.Content = content, content
		runner, err := practise(cmd, g, &inTown, "")
		if err != nil {
			return err
		}
		_, err = play.Run(cmd.Context(), inTown)
		if err = errors.Join(err, runner.Close()); err == nil {
			_, err = play.Run(cmd.Context(), alone)
		}
		return err
	})
	if err = errors.Join(err, cmd.Context().Err()); err != nil {
		return err
	}
	if g.json {
		return printJSON(cmd, map[string][]string{"pictures": files})
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Saved %d pictures:\n  %s\n", len(files), strings.Join(files, "\n  "))
	return err
}
