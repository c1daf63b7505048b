package main

import (
	"cmp"
	"encoding/json"
	"os"

	"github.com/spf13/cobra"

	"acdream/content/dat"
	"acdream/content/gamefiles"
)

// globals holds the flags that every command takes.
type globals struct {
	json    bool
	verbose bool
	datDir  string
	pak     string
	watching
}

func rootCommand() *cobra.Command {
	g := &globals{}
	root := &cobra.Command{
		Use:           "acdream",
		Short:         "An Asheron's Call client whose every run can be replayed",
		Long:          "An Asheron's Call client whose every run can be replayed. With no command, it plays.",
		Example:       "  acdream\n  acdream --dat-dir ~/ac --bake",
		SilenceErrors: true,
		SilenceUsage:  true,

		PersistentPreRunE: checkFiles,
	}
	flags := root.PersistentFlags()
	flags.BoolVar(&g.json, "json", false, "print one JSON document on standard output")
	flags.StringVar(&g.datDir, "dat-dir", "", "folder of the game's DAT files (ACDREAM_DAT_DIR; default: the built-in world)")
	flags.StringVar(&g.pak, "pak", "", "the baked pak (ACDREAM_PAK_PATH; default: acdream.pak in the DAT folder)")
	flags.BoolVar(&g.verbose, "verbose", false, "log more")
	makePlay(root, g)
	root.AddCommand(
		playCommand(g), charactersCommand(g), shotCommand(g), tourCommand(g), serveCommand(g),
		datCommand(g), locateCommand(g), bakeCommand(g), pakCommand(g), generateCommand(g),
		replayCommand(g), journalCommand(g), importCommand(g),
		exploreCommand(g), floodCommand(g), botsCommand(g), workerCommand(g),
		doctorCommand(g), versionCommand(g),
	)
	addHelp(root)
	return withWatching(root, g)
}

// location returns the DATs and the pak that the user named.
func (g *globals) location() gamefiles.Location {
	return gamefiles.Location{
		DatDir: cmp.Or(g.datDir, os.Getenv("ACDREAM_DAT_DIR")),
		Pak:    dat.TidyPath(cmp.Or(g.pak, os.Getenv("ACDREAM_PAK_PATH"))),
	}
}

// printJSON writes a command's one JSON document.
func printJSON[T any](cmd *cobra.Command, document T) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}
