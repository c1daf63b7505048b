package main

import (
	"context"
	"errors"

	"acdream/actors/startup"
	"acdream/content/bake"
	"acdream/content/dat"
	"acdream/content/gamefiles"

	"github.com/spf13/cobra"
)

// addBakeFlag adds the flag that is withContent's mend.
func addBakeFlag(cmd *cobra.Command, mend *bool) {
	cmd.Flags().BoolVar(mend, "bake", false, "bake the pak first if it is missing, stale or damaged")
}

// withDatSet runs use on the DATs that the user chose, or on the built-in world's.
func withDatSet(cmd *cobra.Command, g *globals, use func(*dat.Set) error) error {
	dats, err := g.location().OpenDATs(cmd.Context(), showStages(cmd))
	if err != nil {
		return err
	}
	return errors.Join(use(dats), dats.Close())
}

// withContent runs use on those DATs and their pak.
func withContent(cmd *cobra.Command, g *globals, mend bool, use func(*startup.Content) error) error {
	content, err := startup.Open(cmd.Context(), g.location(), gamefiles.Options{
		Bake: mend, Show: showStages(cmd), Waiting: sayWaiting(cmd), Baked: warnOfBakeFailures(cmd),
	})
	if err != nil {
		return err
	}
	return errors.Join(use(content), content.Close())
}

func showStages(cmd *cobra.Command) gamefiles.Show {
	return func(ctx context.Context, stage gamefiles.Stage, job gamefiles.Job) error {
		label := "Baking"
		if stage == gamefiles.Generating {
			label = "Making the built-in world"
		}
		bar := newProgress(cmd.ErrOrStderr(), label)
		defer bar.finish()
		return job(ctx, bar.update)
	}
}

func sayWaiting(cmd *cobra.Command) func() {
	return func() { cmd.PrintErrln("Waiting for another bake of the same pak to end.") }
}

func warnOfBakeFailures(cmd *cobra.Command) func(*bake.Result) {
	return func(result *bake.Result) {
		_ = printBakeFailures(cmd.ErrOrStderr(), result) // play does not depend on standard error
	}
}
