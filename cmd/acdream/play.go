package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math/rand/v2"
	"time"

	"acdream/actors/bot/lua"
	"acdream/actors/bot/pilot"

	"acdream/content/sound"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/report"
	"acdream/actors/script"
	"acdream/actors/startup"
	"acdream/content/output"
	"acdream/content/place"
	"acdream/render/app"
	"acdream/render/headless"
	"acdream/render/settings"
	"acdream/render/window"
)

type playFlags struct {
	bot      string
	duration time.Duration
	viewFlags
	accountFlags
	recordFlags
	at, script, report, soundOut string
	headless, skipStart          bool
}

func playCommand(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play on a server, or explore alone",
		Long: `With --server, play there. With only --dat-dir, or with --offline, explore alone.
With neither, play in the built-in world on the built-in server.

In a window, a title screen asks which world to play in. A headless run reads no settings file.`,
		Example: `  acdream play
  acdream play --dat-dir ~/ac --bake --at "42.1N, 33.6E"
  acdream play --dat-dir ~/ac --server 127.0.0.1:9000 --account me
  acdream play --offline --headless --script walk.txt --report walk.json`,
	}
	makePlay(cmd, g)
	return cmd
}

// makePlay makes cmd play: the play command, and also a bare acdream.
func makePlay(cmd *cobra.Command, g *globals) {
	f := &playFlags{}
	f.viewFlags.add(cmd, "1280x720")
	f.accountFlags.add(cmd)
	f.recordFlags.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.at, "at", "", `where to start: A9B4, "42.1N, 33.6E", or a /loc line`)
	flags.BoolVar(&f.headless, "headless", false, "open no window")
	flags.BoolVar(&f.skipStart, "skip-start", false, "show no title screen, and ignore the game folder that it remembers")
	flags.Var((*pathFlag)(&f.script), "script", "run the commands in this file, and then quit")
	flags.Var(writes(output.Report, &f.report), "report", "write the world's state to this file at exit, as JSON")
	flags.Var(writes(output.WAV, &f.soundOut), "sound-out", "write the sound to this WAV file at exit, in 16-bit stereo")
	flags.StringVar(&f.bot, "bot", "", "have a bot play: hunter, follower, meter, or a Lua file")
	flags.DurationVar(&f.duration, "duration", 0, "quit after this long, such as 4m")
	if cmd.Name() == "play" {
		cmd.Args = cobra.NoArgs
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		plan, size, err := f.read(cmd, g)
		if err != nil {
			return err
		}
		start := f.playInWindow
		if f.headless {
			start = f.playHeadless
		}
		last, err := start(cmd, g, plan, size)
		if errors.Is(err, window.ErrUnavailable) && !f.headless {
			err = fmt.Errorf("%w; --headless plays with no window", err)
		}
		// Closing the window is a player's wish; a signal is a script that did not finish.
		if err == nil && f.script != "" && !f.headless {
			err = context.Cause(cmd.Context())
		}
		if last != nil && f.report != "" {
			err = errors.Join(err, output.Report.Write(f.report, last.Encode))
		}
		if last != nil && plan.Tape != nil {
			err = errors.Join(err, output.WAV.Write(f.soundOut, plan.Tape.WriteWAV))
		}
		if last != nil && g.json {
			err = errors.Join(err, printJSON(cmd, last))
		}
		return err
	}
}

func (f *playFlags) read(cmd *cobra.Command, g *globals) (plan client.Plan, size image.Point, err error) {
	plan.Client = clientOptions(cmd, g)
	if plan.Client.View, size, err = f.viewFlags.read(cmd, plan.Client.Log); err != nil {
		return plan, size, err
	}
	if f.script != "" {
		if plan.Script, err = script.Load(f.script); err != nil {
			return plan, size, usageError{err}
		}
		if err := checkScriptFiles(cmd, plan.Script); err != nil {
			return plan, size, usageError{fmt.Errorf("%s: %w", f.script, err)}
		}
	}
	plan.Pilot, plan.Bot, plan.Duration = &pilot.Pilot{}, f.bot, f.duration
	if f.duration < 0 {
		return plan, size, usageError{errors.New("--duration cannot be less than nothing")}
	}
	if _, err := lua.Load(f.bot); f.bot != "" && errors.Is(err, fs.ErrNotExist) {
		return plan, size, usageError{err}
	} else if f.bot != "" && err != nil {
		return plan, size, err
	}
	if f.soundOut != "" {
		plan.Tape = &sound.Tape{}
	}
	if f.at != "" {
		start, err := place.Parse(f.at)
		if err != nil {
			return plan, size, usageError{err}
		}
		plan.Opening = []command.Command{command.Teleport{Place: start}}
	}
	plan.Account, err = f.accountFlags.read(cmd, !f.headless && f.script == "")
	return plan, size, err
}

func (f *playFlags) startup() startup.Options {
	return startup.Options{Offline: f.offline, Name: f.chosenName(), Character: f.character, Journal: f.path, NoJournal: f.off}
}

func (f *playFlags) playHeadless(cmd *cobra.Command, g *globals, plan client.Plan, size image.Point) (last *report.Report, err error) {
	ctx := cmd.Context()
	err = withContent(cmd, g, f.bake, func(content *startup.Content) (err error) {
		last, err = content.Play(ctx, plan, f.startup(), func(plan client.Plan) (*report.Report, error) { return headless.Play(ctx, plan, size) })
		return err
	})
	return last, err
}

// playInWindow plays with the player's settings. DATs that a flag names are opened
// first, so that their faults reach the terminal; any others, behind a progress bar.
func (f *playFlags) playInWindow(cmd *cobra.Command, g *globals, plan client.Plan, size image.Point) (last *report.Report, err error) {
	path, err := settings.Path()
	if err != nil {
		plan.Client.Log.Warn("settings last only for this run", zap.Error(err))
	}
	store := settings.Open(path)
	f.fallBackOn(cmd, store.Get().Display, &plan.Client.View)
	options := app.Options{
		Size: size, Settings: store, Plan: plan, Startup: f.startup(),
		Pak: g.location().Pak, SkipStart: f.skipStart, FindGame: launchOf(cmd.Context()) != nil, Baked: warnOfBakeFailures(cmd),
	}
	if g.location().BuiltIn() && f.script == "" {
		return app.Run(cmd.Context(), options)
	}
	err = withContent(cmd, g, f.bake, func(content *startup.Content) (err error) {
		options.Content = content
		last, err = app.Run(cmd.Context(), options)
		return err
	})
	return last, err
}

func clientOptions(cmd *cobra.Command, g *globals) client.Options {
	return client.Options{Log: g.logger(cmd), Workers: client.DefaultWorkers(), Seed: rand.Uint64(), Watch: g.watch}
}
