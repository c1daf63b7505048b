package app

import (
	"context"
	"errors"

	"acdream/render/screens"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/recording"
	"acdream/actors/report"
	"acdream/actors/startup"
	"acdream/content/gamefiles"
	"acdream/render/settings"
)

// lobby has one run follow another, in the worlds that the player chooses.
type lobby struct {
	Options
	log    *zap.Logger
	window *window
	last   *report.Report
	runs   int // each has a journal of its own
}

func newLobby(on surface, options Options) *lobby {
	log := options.Plan.Client.Log
	return &lobby{Options: options, log: log, window: newWindow(on, options.Settings, options.Plan.Client.View, log)}
}

func (l *lobby) serve(ctx context.Context) error {
	return l.window.serve(ctx, func(ctx context.Context) error {
		if l.Content == nil {
			return l.chooseAndPlay(ctx)
		}
		_, err := l.playIn(ctx, l.Content, screens.Back)
		return err
	})
}

func (l *lobby) chooseAndPlay(ctx context.Context) error {
	folder := l.Settings.Get().Last.Folder
	if l.SkipStart {
		folder = ""
	} else if l.FindGame {
		folder = append(findGames(folder), "")[0]
	}
	ask := (l.Settings.New || l.Plan.Script == nil) && !l.Startup.Offline && l.Plan.Account == nil && !l.SkipStart && l.Plan.Bot == ""
	var problem error
	for ; ctx.Err() == nil; ask = true {
		choice := screens.Back // stands for none
		if ask {
			answer := chooseWorld(ctx, l.window, problem)
			if answer.Choice == screens.Back {
				break
			}
			folder, choice = answer.Text, answer.Choice
		}
		content, err := l.open(ctx, folder)
		problem = nil
		if errors.Is(err, context.Canceled) {
			continue
		} else if err != nil {
			problem = err
			continue
		}
		if ask {
			l.Settings.Update(func(s *settings.Settings) { s.Last.Folder = folder })
		}
		then, err := l.playIn(ctx, content, choice)
		if err := errors.Join(err, content.Close()); err != nil || then != anotherWorld {
			return err
		}
	}
	return nil
}

// open opens a world behind progress bars, and first makes and bakes it if need be.
func (l *lobby) open(ctx context.Context, folder string) (*startup.Content, error) {
	return startup.Open(ctx, gamefiles.Location{DatDir: folder, Pak: l.Pak}, gamefiles.Options{
		Bake: true, Baked: l.Baked,
		CacheIfReadOnly: true, // a player with no terminal cannot give --pak
		Show: func(ctx context.Context, stage gamefiles.Stage, job gamefiles.Job) error {
			title := "Getting the world ready"
			if stage == gamefiles.Generating {
				title = "Raising the island"
			}
			return l.window.withProgress(ctx, title, "This takes a while only the first time.", job)
		},
	})
}

// playIn plays in one world: on a server, and then alone if the player asks for that.
// choice is the title screen's answer, or Back if it was not shown.
func (l *lobby) playIn(ctx context.Context, content *startup.Content, choice screens.Choice) (then next, err error) {
	plan, start := l.Plan, l.Startup
	chosen, scripted := l.Content == nil, plan.Script != nil
	start.Keep, start.ChooseCharacter = !scripted, choice == screens.Accept && !scripted
	// In a world that the player has chosen, the screens ask for a server even if no flag names one.
	if chosen && (!content.Location.BuiltIn() || choice == screens.Join) && !start.Offline && plan.Account == nil {
		plan.Account = &client.Account{Name: start.Name}
	}
	for {
		offer := offers{login: plan.Account != nil && !scripted, changeWorld: chosen && !scripted}
		start.Journal = recording.Numbered(l.Startup.Journal, l.runs)
		l.last, err = content.Play(ctx, plan, start, func(plan client.Plan) (last *report.Report, err error) {
			l.runs++
			offer.characters = plan.Account != nil && !scripted
			last, then, err = play(ctx, l.window, plan, offer)
			return last, err
		})
		// Ending here would shut the player out for good, since the choice of world is remembered.
		if errors.Is(err, startup.ErrNoPractice) && !scripted {
			l.log.Warn(err.Error())
			l.window.tell(startup.ErrNoPractice.Error()+", so you are alone in this world", nil)
		} else if err != nil || then != alone {
			return then, err
		}
		start.Offline, plan.Account = true, nil
	}
}
