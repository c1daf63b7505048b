// Package flood floods a real client with objects, and proves that it lost none.
//
// Flood actors create, move and delete objects while an observer walks and
// teleports, so that landblocks load and unload under them. Each actor keeps a
// ledger, and at the end the ledgers are checked against the world, object by
// object. Use one of the patterns, or write an [Actor] of your own.
//
// This is the one package of acdream that is meant for other programs. Names and
// fields may be added to it, but none is removed or changes its meaning, so
// write its structs with field names.
package flood

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"acdream/actors/client"
	"acdream/actors/flood/internal/flooders"
	"acdream/actors/flood/runner"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/recording/playback"
	"acdream/actors/roles"
	"acdream/content/gamefiles"
)

// Options describes a flood. The zero Options is 100,000 spawns from 1,000
// actors, spread over the built-in world.
type Options struct {
	Spawns int // creates in all, shared evenly among the actors
	Actors int
	Seed   uint64
	// Pattern is "spread", "login", "crowd", "churn" or "reuse". Leave it empty with NewActor.
	Pattern string
	// NewActor, if set, makes each actor, numbered from 0.
	NewActor func(n int) Actor

	// Clients, unless zero, sends the flood through the built-in server and UDP
	// on loopback, to that many whole clients.
	Clients int
	// Faults is how many panics, read errors and stalls to inject.
	Faults int
	// DatDir is a folder of DAT files, with the pak that "acdream bake" made of
	// them. Empty means the built-in world, which is made in the user's cache folder at first use.
	DatDir string
	// Journal, unless empty, is the file to record in.
	Journal string
}

// Result is what the check found. When nothing is wrong, Sent is the sum of
// Shown, Parked, Deleted and Unseen, and the other counts are zero.
type Result struct {
	Sent    int // creates
	Shown   int // alive, in a loaded landblock
	Parked  int // alive, and waiting for their landblock
	Deleted int
	Unseen  int // alive on the server, and too far from every client to be sent

	Lost       int
	Duplicated int // there twice, or once when they should be gone
	Misplaced  int
	Refused    int // past the limit on live objects

	PerSecond float64 // spawns; zero in a replay
}

// Run floods, and checks the ledgers. The error is nil only if the world matches them, and
// otherwise describes the first few faults. It leaves no goroutine behind.
func Run(ctx context.Context, options Options) (result Result, err error) {
	plan := flooders.Plan{
		Spawns: cmp.Or(options.Spawns, runner.DefaultSpawns), Actors: cmp.Or(options.Actors, runner.DefaultActors),
		Seed: options.Seed, Pattern: cmp.Or(flooders.Pattern(options.Pattern), flooders.Spread),
	}
	if options.NewActor != nil {
		if options.Pattern != "" {
			return result, errors.New("a flood has a Pattern or a NewActor, not both")
		}
		plan.Pattern = flooders.Custom
	}
	run := runner.Options{Plan: plan, Custom: options.custom(), Teleports: runner.DefaultTeleports, Clients: options.Clients, Faults: options.Faults}
	if err := run.Check(); err != nil {
		return result, err
	}
	err = withContent(ctx, options.DatDir, func(content *roles.Content) error {
		run.Client = client.Options{Content: content, Workers: client.DefaultWorkers(), View: msg.Configure{Radius: 2, FarRadius: 2}}
		if options.Journal != "" {
			described, err := recording.ContentOf(content.DATs, content.Pak)
			if err == nil && options.DatDir != "" {
				described.DatDir, err = filepath.Abs(options.DatDir)
			}
			if err != nil {
				return err
			}
			run.Record = &runner.Record{Content: described, Path: options.Journal}
		}
		summary, err := runner.Run(ctx, run)
		if summary != nil {
			result = resultOf(summary.Tally)
			result.PerSecond = summary.PerSecond
		}
		return err
	})
	return result, err
}

// Replay runs the direct flood that is recorded in options.Journal again, message
// for message on one goroutine, and checks the ledgers as Run did. Of the other
// options it uses DatDir and NewActor, which must be as they were.
func Replay(ctx context.Context, options Options) (result Result, err error) {
	recorded, err := recording.Open(options.Journal)
	if err != nil {
		return result, err
	}
	err = withContent(ctx, options.DatDir, func(content *roles.Content) error {
		rerun, err := runner.NewRerun(content, recorded.Header, options.custom())
		if err != nil {
			return err
		}
		player := playback.New(playback.Config{Journal: recorded, Roles: rerun.Roles, Exit: rerun.Exit, Stop: ctx.Done()})
		err = player.Run()
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil:
			return err
		case player.Crash() != nil:
			return client.CrashError{Crashed: *player.Crash()}
		case rerun.Tally == nil:
			return fmt.Errorf("%s does not reach the check of a direct flood", options.Journal)
		}
		result = resultOf(*rerun.Tally)
		return rerun.Tally.Err()
	})
	return result, err
}

func resultOf(b flooders.Tally) Result {
	return Result{
		Sent: b.Sent, Shown: b.Shown, Parked: b.Parked, Deleted: b.Deleted, Unseen: b.Unseen,
		Lost: b.Lost, Duplicated: b.Duplicated, Misplaced: b.Misplaced, Refused: b.Refused,
	}
}

func withContent(ctx context.Context, dir string, use func(*roles.Content) error) (err error) {
	files, err := gamefiles.Location{DatDir: dir}.Open(ctx, gamefiles.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, files.Close()) }()
	content, err := roles.NewContent(files.DATs, files.Pak)
	if err != nil {
		return err
	}
	return use(content)
}
