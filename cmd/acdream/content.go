package main

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"acdream/actors/recording"
	"acdream/actors/roles"
	"acdream/content/builtin"
	"acdream/content/dat"
	"acdream/content/pak"
)

// withDatSet runs use on the DATs that the user chose, or on the built-in world.
func withDatSet(cmd *cobra.Command, g *globals, use func(*dat.Set) error) (err error) {
	dir := g.chosenDatDir()
	if dir == "" {
		bar := newProgress(cmd.ErrOrStderr(), "Making the built-in world")
		dir, err = builtin.Ensure(cmd.Context(), bar.update)
		if bar.finish(); err != nil {
			return err
		}
	}
	set, err := dat.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(use(set), set.Close())
}

// addBakeFlag adds the flag that is withContent's mend.
func addBakeFlag(cmd *cobra.Command, mend *bool) {
	cmd.Flags().BoolVar(mend, "bake", false, "bake the pak first if it is missing, stale or damaged")
}

// withContent runs use on the DATs and their pak, and then closes the pak and
// the DATs, in that order. The built-in world's pak is always mended.
func withContent(cmd *cobra.Command, g *globals, mend bool, use func(*roles.Content) error) error {
	return withDatSet(cmd, g, func(dats *dat.Set) error {
		baked, err := openPak(cmd, g, dats, mend || g.chosenDatDir() == "")
		if err != nil {
			return err
		}
		content, err := newContent(dats, baked)
		if err == nil {
			err = use(content)
		}
		return errors.Join(err, baked.Close())
	})
}

// newContent keeps servers' patches beside the journals, which need them to be replayed.
// With no state folder there are no journals either, and the run warns of that.
func newContent(dats *dat.Set, baked *pak.Reader) (*roles.Content, error) {
	content, err := roles.NewContent(dats, baked)
	if journals, dirErr := recording.DefaultDir(); err == nil && dirErr == nil {
		content.PatchDir = filepath.Join(filepath.Dir(journals), "patches")
	}
	return content, err
}
