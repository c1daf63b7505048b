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

	"acdream/actors/cast"
	"acdream/actors/client"
	"acdream/actors/journal"
	"acdream/actors/msg"
	"acdream/actors/replay"
	"acdream/actors/stress"
	"acdream/actors/stress/swarm"
	"acdream/content/bake"
	"acdream/content/builtin"
	"acdream/content/dat"
	"acdream/content/pak"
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

// Run floods, and checks the books. The error is nil only if they balance, and
// otherwise describes the first few faults. It leaves no goroutine behind.
func Run(ctx context.Context, options Options) (result Result, err error) {
	plan := swarm.Plan{
		Spawns: cmp.Or(options.Spawns, stress.DefaultSpawns), Actors: cmp.Or(options.Actors, stress.DefaultActors),
		Seed: options.Seed, Pattern: cmp.Or(swarm.Pattern(options.Pattern), swarm.Spread),
	}
	if options.NewActor != nil {
		if options.Pattern != "" {
			return result, errors.New("a flood has a Pattern or a NewActor, not both")
		}
		plan.Pattern = swarm.Custom
	}
	run := stress.Options{Plan: plan, Custom: options.custom(), Teleports: stress.DefaultTeleports, Clients: options.Clients, Faults: options.Faults}
	if err := run.Check(); err != nil {
		return result, err
	}
	err = withContent(ctx, options.DatDir, func(content *cast.Content) error {
		run.Client = client.Options{Content: content, Workers: client.DefaultWorkers(), View: msg.Configure{Radius: 2, FarRadius: 2}}
		if options.Journal != "" {
			described, err := journal.ContentOf(content.DATs, content.Pak)
			if err == nil && options.DatDir != "" {
				described.DatDir, err = filepath.Abs(options.DatDir)
			}
			if err != nil {
				return err
			}
			run.Record = &stress.Record{Content: described, Path: options.Journal}
		}
		summary, err := stress.Run(ctx, run)
		if summary != nil {
			result = resultOf(summary.Books)
			result.PerSecond = summary.PerSecond
		}
		return err
	})
	return result, err
}

// Replay runs the direct flood that is recorded in options.Journal again, message
// for message on one goroutine, and checks the books as Run did. Of the other
// options it uses DatDir and NewActor, which must be as they were.
func Replay(ctx context.Context, options Options) (result Result, err error) {
	recorded, err := journal.Open(options.Journal)
	if err != nil {
		return result, err
	}
	err = withContent(ctx, options.DatDir, func(content *cast.Content) error {
		rerun, err := stress.NewRerun(content, recorded.Header, options.custom())
		if err != nil {
			return err
		}
		player := replay.New(replay.Config{Journal: recorded, Roles: rerun.Roles, Exit: rerun.Exit})
		for ctx.Err() == nil && player.Step() {
		}
		switch err := cmp.Or(player.Err(), context.Cause(ctx)); {
		case err != nil:
			return err
		case player.Crash() != nil:
			return client.CrashError{Crashed: *player.Crash()}
		case rerun.Books == nil:
			return fmt.Errorf("%s does not reach the check of a direct flood", options.Journal)
		}
		result = resultOf(*rerun.Books)
		return rerun.Books.Err()
	})
	return result, err
}

func resultOf(b swarm.Books) Result {
	return Result{
		Sent: b.Sent, Shown: b.Shown, Parked: b.Parked, Deleted: b.Deleted, Unseen: b.Unseen,
		Lost: b.Lost, Duplicated: b.Duplicated, Misplaced: b.Misplaced, Refused: b.Refused,
	}
}

func withContent(ctx context.Context, dir string, use func(*cast.Content) error) (err error) {
	ours := dir == ""
	if ours {
		if dir, err = builtin.Ensure(ctx, nil); err != nil {
			return err
		}
	}
	dats, err := dat.Open(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, dats.Close()) }()
	baked, _, err := bake.Open(ctx, dats, pak.DefaultPath(dir), ours, bake.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, baked.Close()) }()
	content, err := cast.NewContent(dats, baked)
	if err != nil {
		return err
	}
	return use(content)
}
