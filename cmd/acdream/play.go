package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"os"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/report"
	"acdream/actors/roles"
	"acdream/actors/script"
	"acdream/content/output"
	"acdream/content/place"
	"acdream/content/worldgen"
	"acdream/net/server"
	"acdream/net/udp"
	"acdream/render/play"
	"acdream/render/window"
)

// holtburg is where exploring starts in DATs that are not the built-in world's.
const holtburg = 0xA9B4

var errNoPractice = errors.New("the built-in server cannot start")

type playFlags struct {
	viewFlags
	accountFlags
	recordFlags
	at, script, report  string
	headless, skipStart bool
}

func playCommand(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play on a server, or explore alone",
		Long: `With --server, play there. With only --dat-dir, or with --offline, explore alone.
With neither, play in the built-in world on the built-in server.

In a window, the first start asks which world to play in, and later starts remember
the answer. A headless run reads no settings file.`,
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
	flags.BoolVar(&f.skipStart, "skip-start", false, "show no first-start screen, and ignore the game folder that it remembers")
	flags.Var((*pathFlag)(&f.script), "script", "run the commands in this file, and then quit")
	flags.Var(writes(output.Report, &f.report), "report", "write the world's state to this file at exit, as JSON")
	if cmd.Name() == "play" {
		cmd.Args = cobra.NoArgs
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		options, err := f.options(cmd, g)
		if err != nil {
			return err
		}
		start := f.playInWindow
		if f.headless {
			start = f.playHeadless
		}
		last, err := start(cmd, g, options)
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
		if last != nil && g.json {
			err = errors.Join(err, printJSON(cmd, last))
		}
		return err
	}
}

func (f *playFlags) playHeadless(cmd *cobra.Command, g *globals, options play.Options) (last *report.Report, err error) {
	err = withContent(cmd, g, f.bake, func(content *roles.Content) (err error) {
		options.Client.Content = content
		last, err = f.run(cmd, g, options, func(o play.Options) (*report.Report, error) { return play.Run(cmd.Context(), o) })
		return err
	})
	return last, err
}

// practises reports whether the run is on the built-in server.
func (f *playFlags) practises(g *globals) bool {
	return !f.offline && f.chosenServer() == "" && g.chosenDatDir() == ""
}

func (f *playFlags) options(cmd *cobra.Command, g *globals) (o play.Options, err error) {
	o = play.Options{Headless: f.headless, Client: clientOptions(cmd, g)}
	if o.Client.View, o.Size, err = f.viewFlags.read(cmd, o.Client.Log); err != nil {
		return o, err
	}
	if f.script != "" {
		if o.Script, err = readScript(f.script); err != nil {
			return o, usageError{err}
		}
		if err := checkScriptFiles(cmd, o.Script); err != nil {
			return o, usageError{fmt.Errorf("%s: %w", f.script, err)}
		}
	}
	if f.at != "" {
		start, err := place.Parse(f.at)
		if err != nil {
			return o, usageError{err}
		}
		o.Opening = []command.Command{command.Teleport{Place: start}}
	}
	o.Account, err = f.accountFlags.read(cmd, !f.headless && f.script == "")
	return o, err
}

func clientOptions(cmd *cobra.Command, g *globals) client.Options {
	return client.Options{Log: g.logger(cmd), Workers: client.DefaultWorkers(), Seed: mathrand.Uint64(), Watch: g.watch}
}

func readScript(path string) ([]script.Line, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	lines, err := script.Parse(file)
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	// An empty script is still a script, and quits at once.
	return append([]script.Line{}, lines...), nil
}

// run has start play in open content, with the built-in server if that is called for, and a journal.
func (f *playFlags) run(cmd *cobra.Command, g *globals, options play.Options, start func(play.Options) (*report.Report, error)) (last *report.Report, err error) {
	if f.practises(g) {
		runner, startErr := practise(cmd, g, &options, f.chosenName())
		if startErr != nil {
			return nil, fmt.Errorf("%w: %w; --offline plays without it", errNoPractice, startErr)
		}
		defer func() { err = errors.Join(err, runner.Close()) }()
		options.Account.Character = f.character
	}
	if options.Account == nil && options.Opening == nil {
		at := place.In(holtburg)
		if g.chosenDatDir() == "" {
			at = worldgen.NewAtlas(0).Start.Place()
		}
		options.Opening = []command.Command{command.Teleport{Place: at}}
	}
	finish, err := f.record(g, &options.Client)
	if err != nil {
		return nil, err
	}
	last, err = start(options)
	return last, finish(err)
}

// practise starts the built-in server on loopback, and points a run at it.
func practise(cmd *cobra.Command, g *globals, options *play.Options, name string) (*server.Runner, error) {
	log := options.Client.Log.Named("server")
	config, err := serverConfig(g, options.Client.Content.DATs, func(line string) { log.Debug("event", zap.String("line", line)) })
	if err != nil {
		return nil, err
	}
	runner, err := server.Start(cmd.Context(), config, udp.Address{}, udp.Faults{})
	if err != nil {
		return nil, err
	}
	options.Account = &client.Account{Server: runner.Address(), Name: cmp.Or(name, "wanderer"), Password: rand.Text(), Enter: true}
	return runner, nil
}
