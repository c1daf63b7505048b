package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"acdream/actors/runtime/journal"
	"acdream/content/pak"
	"acdream/content/patch"
	"acdream/content/worldgen"
	"acdream/net/server/saves"
	"acdream/render/settings"
)

// version names this build, and the formats that it writes.
type version struct {
	Commit   string `json:"commit"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
	Formats  struct {
		Pak      int `json:"pak"`
		Bake     int `json:"bake"`
		Journal  int `json:"journal"`
		Settings int `json:"settings"`
		Patches  int `json:"patches"`
		Save     int `json:"save"`
	} `json:"formats"`
	World string `json:"world"`
}

func thisVersion() version {
	build := journal.ThisBuild()
	v := version{Commit: cmp.Or(build.Commit, "unknown"), Go: build.Go, Platform: build.Platform, World: worldgen.Version}
	v.Formats.Pak, v.Formats.Bake, v.Formats.Journal = pak.Format, pak.BakeVersion, journal.Format
	v.Formats.Settings, v.Formats.Patches, v.Formats.Save = settings.Version, patch.Format, saves.Format
	return v
}

func (v version) String() string {
	return fmt.Sprintf("acdream, commit %s (%s, %s)\npak format %d, bake version %d, journal format %d, settings format %d, patch format %d, save format %d, built-in %s\n",
		v.Commit, v.Go, v.Platform, v.Formats.Pak, v.Formats.Bake, v.Formats.Journal, v.Formats.Settings, v.Formats.Patches, v.Formats.Save, v.World)
}

func versionCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the commit and the format versions",
		Long:    "Print the commit and the format versions. A commit that ends in + was built with changed files.",
		Example: "  acdream version --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if g.json {
				return printJSON(cmd, thisVersion())
			}
			_, err := fmt.Fprint(cmd.OutOrStdout(), thisVersion())
			return err
		},
	}
}
