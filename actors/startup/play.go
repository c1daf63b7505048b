package startup

import (
	"context"
	"errors"
	"fmt"
	"os"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/recording"
	"acdream/actors/report"
	"acdream/actors/runtime/journal"
	"acdream/content/place"
	"acdream/content/text"
	"acdream/content/worldgen"
)

// holtburg is where exploring starts in DATs that are not the built-in world's.
const holtburg = 0xA9B4

// ErrNoPractice marks the failure of Play to start the practice server. No run has begun.
var ErrNoPractice = errors.New("the built-in server cannot start")

// Options is what a player has chosen for a run, beyond its client.Plan.
type Options struct {
	// Offline leaves the player alone even in the built-in world.
	Offline bool
	// Name and Character are the player's on the practice server. Either may be empty.
	Name, Character string
	// Keep plays the practice server's saved game, and not a fresh one.
	Keep bool
	// ChooseCharacter stops at the practice server's list of characters, and has it make none unasked.
	ChooseCharacter bool
	// Journal is the file to record in. If it is empty, the run gets a name in the state folder.
	Journal   string
	NoJournal bool
}

// Play completes a plan, and has play carry it out. A plan with no Account is played on the
// practice server in the built-in world, and alone elsewhere. A crash's error names the
// command that replays it.
func (c *Content) Play(ctx context.Context, plan client.Plan, options Options, play func(client.Plan) (*report.Report, error)) (last *report.Report, err error) {
	plan.Client.Content = c.Actors
	if plan.Account == nil && !options.Offline && c.Location.BuiltIn() {
		practice, startErr := c.StartPractice(ctx, options, plan.Client.Log)
		if startErr != nil {
			return nil, fmt.Errorf("%w: %w; --offline plays without it", ErrNoPractice, startErr)
		}
		defer func() { err = errors.Join(err, practice.Close()) }()
		plan.Account = &practice.Account
		plan.Account.Character = options.Character
	}
	if plan.Account == nil && plan.Opening == nil {
		plan.Opening = []command.Command{command.Teleport{Place: c.startingPlace()}}
	}
	if options.NoJournal {
		return play(plan)
	}
	return c.record(plan, options.Journal, play)
}

func (c *Content) startingPlace() place.Place {
	if c.Location.BuiltIn() {
		return worldgen.NewAtlas(0).Start.Place()
	}
	return place.In(holtburg)
}

func (c *Content) record(plan client.Plan, path string, play func(client.Plan) (*report.Report, error)) (*report.Report, error) {
	described, err := c.Describe()
	if err != nil {
		return nil, err
	}
	log := plan.Client.Log
	header := recording.Header{Header: journal.Header{Origin: "play", Seed: plan.Client.Seed}, Workers: plan.Client.Workers, Content: described}
	recorder, err := recording.Start(header, recording.Options{Path: path, Log: log})
	if err != nil && path == "" {
		log.Warn("this run is not recorded", zap.Error(err))
		return play(plan)
	} else if err != nil {
		return nil, err
	}
	log.Info("recording", zap.String("journal", recorder.Path()))
	plan.Client.Recorder = recorder
	began, watch := false, plan.Client.Watch
	plan.Client.Watch = func(started *client.Client) (release func()) {
		began = true
		if watch == nil {
			return func() {}
		}
		return watch(started)
	}
	last, err := play(plan)
	if errors.As(err, new(client.CrashError)) {
		err = fmt.Errorf("%w\nTo see it happen again: acdream replay %s", err, text.Word(recorder.Path()))
	}
	err = errors.Join(err, recorder.Close())
	// A run that never began must not take the place of the last one.
	if !began && path == "" {
		err = errors.Join(err, os.Remove(recorder.Path()))
	}
	return last, err
}
