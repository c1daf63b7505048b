// Package app is the client in a window. It joins the screens to the actors, the files
// and the server: the choice of a world, the login, and each run that follows.
//
// Two goroutines meet here. The render goroutine owns the HUD, and never waits. The other
// one decides which screen comes next, and waits for the player's answers.
package app

import (
	"context"
	"image"

	"acdream/actors/client"
	"acdream/actors/report"
	"acdream/actors/startup"
	"acdream/content/bake"
	"acdream/render/settings"
)

// Options describes a window, and the runs in it.
type Options struct {
	Size image.Point
	// Settings is where the player's choices go.
	Settings *settings.Store
	// Plan and Startup are those of each run. Plan's View holds until the player changes it.
	Plan    client.Plan
	Startup startup.Options

	// Content, if set, is the one world to play in. Otherwise the player chooses, as the rest says.
	Content *startup.Content
	// Pak is as in gamefiles.Location.
	Pak string
	// SkipStart begins in the built-in world, whatever was chosen last.
	SkipStart bool
	// FindGame begins in the first game's folder that is found, as a launcher expects.
	FindGame bool
	// Baked is as in gamefiles.Options.
	Baked func(*bake.Result)
}

// Run opens a window, and plays until the script ends, the player leaves or ctx ends. The
// report is the last run's, if there was one, and may come with an error. Run belongs on the
// main thread. By its return the workers and then GL have stopped.
func Run(ctx context.Context, options Options) (*report.Report, error) {
	opened, err := openDesktop(options.Size, options.Plan.Client.Log)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	l := newLobby(opened, options)
	err = l.serve(ctx)
	return l.last, err
}
