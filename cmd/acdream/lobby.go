package main

import (
	"context"
	"errors"
	"io/fs"
	"syscall"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/recording"
	"acdream/actors/report"
	"acdream/actors/roles"
	"acdream/content/bake"
	"acdream/content/builtin"
	"acdream/content/dat"
	"acdream/render/play"
	"acdream/render/settings"
)

// lobby is a window in which one run may follow another, in the worlds that the player chooses.
type lobby struct {
	*playFlags
	cmd     *cobra.Command
	g       *globals
	options play.Options
	window  *play.Window
	last    *report.Report
	runs    int // each has a journal of its own
}

// playInWindow plays with the player's settings. DATs that a flag names are opened
// first, so that their faults reach the terminal; any others, behind a progress bar.
func (f *playFlags) playInWindow(cmd *cobra.Command, g *globals, options play.Options) (*report.Report, error) {
	path, err := settings.Path()
	if err != nil {
		options.Client.Log.Warn("settings last only for this run", zap.Error(err))
	}
	store := settings.Open(path)
	f.fallBackOn(cmd, store.Get().Display, &options.Client.View)
	l := &lobby{playFlags: f, cmd: cmd, g: g, options: options}
	open := func(work func(context.Context) error) error {
		window := play.WindowOptions{Size: options.Size, Log: options.Client.Log, View: options.Client.View, Settings: store}
		return play.InWindow(cmd.Context(), window, func(ctx context.Context, w *play.Window) error {
			l.window = w
			return work(ctx)
		})
	}
	if g.chosenDatDir() == "" && f.script == "" {
		err = open(l.chooseAndPlay)
		return l.last, err
	}
	err = withContent(cmd, g, f.bake, func(content *roles.Content) error {
		return open(func(ctx context.Context) error {
			_, err := l.play(ctx, g, content, false)
			return err
		})
	})
	return l.last, err
}

func (l *lobby) chooseAndPlay(ctx context.Context) error {
	store := l.window.Settings
	folder := store.Get().Last.Folder
	ask := store.New && !l.offline && l.chosenServer() == "" && !l.skipStart
	if l.skipStart {
		folder = ""
	} else if launchOf(ctx) != nil {
		// A launcher starts its client in the game's folder.
		folder = append(play.FindGames(folder), "")[0]
	}
	var problem error
	for ; ctx.Err() == nil; ask = true {
		if ask {
			var ok bool
			if folder, ok = l.window.ChooseWorld(ctx, problem); !ok {
				break
			}
		}
		g := *l.g
		g.datDir = folder
		var content *roles.Content
		if content, problem = l.open(ctx, &g); problem != nil {
			if errors.Is(problem, context.Canceled) {
				problem = nil
			} else {
				l.options.Client.Log.Warn(problem.Error())
			}
			continue
		}
		if ask {
			store.Update(func(s *settings.Settings) { s.Last.Folder = folder })
		}
		next, err := l.play(ctx, &g, content, g.datDir != "")
		if err = errors.Join(err, content.Pak.Close(), content.DATs.Close()); err != nil || next != play.AnotherWorld {
			return err
		}
	}
	return nil
}

// open opens a world, which it first makes and bakes if need be.
func (l *lobby) open(ctx context.Context, g *globals) (content *roles.Content, err error) {
	const once = "This takes a while only the first time."
	dir := g.datDir
	if dir == "" {
		err = l.window.Wait(ctx, "Making the built-in world", once, func(ctx context.Context, progress func(done, total int)) (err error) {
			dir, err = builtin.Ensure(ctx, progress)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	err = l.window.Wait(ctx, "Baking meshes and textures", once, func(ctx context.Context, progress func(done, total int)) error {
		dats, err := dat.Open(dir)
		if err != nil {
			return err
		}
		baked, result, err := bake.Open(ctx, dats, g.pakPath(dats), true, bake.Options{Progress: progress})
		if (errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)) && g.chosenPak() == "" {
			// A player with no terminal cannot give --pak.
			if g.pak, err = cachedPak(dats); err == nil {
				baked, result, err = bake.Open(ctx, dats, g.pak, true, bake.Options{Progress: progress})
			}
		}
		if err != nil {
			return errors.Join(err, dats.Close())
		}
		if result != nil {
			_ = printBakeFailures(l.cmd.ErrOrStderr(), result) // play does not depend on standard error
		}
		if content, err = newContent(dats, baked); err != nil {
			return errors.Join(err, baked.Close(), dats.Close())
		}
		return nil
	})
	return content, err
}

// play plays in one world. With offerLogin, it asks for a server even if no flag names one.
func (l *lobby) play(ctx context.Context, g *globals, content *roles.Content, offerLogin bool) (next play.Next, err error) {
	flags, options := *l.playFlags, l.options
	if options.Client.Content = content; offerLogin && !flags.offline && options.Account == nil {
		options.Account = &client.Account{Name: flags.chosenName()}
	}
	for {
		logIn := options.Account != nil && flags.script == ""
		flags.path = recording.Numbered(l.path, l.runs)
		l.last, err = flags.run(l.cmd, g, options, func(options play.Options) (last *report.Report, err error) {
			l.runs++
			screens := play.Screens{
				Characters: options.Account != nil && flags.script == "", LogIn: logIn,
				ChangeWorld: l.g.chosenDatDir() == "" && flags.script == "",
			}
			last, next, err = l.window.Play(ctx, options, screens)
			return last, err
		})
		// Ending here would shut the player out for good, since the choice of world is remembered.
		if errors.Is(err, errNoPractice) && flags.script == "" {
			options.Client.Log.Warn(err.Error())
			l.window.Tell(errNoPractice.Error()+", so you are alone in this world", nil)
		} else if err != nil || next != play.Alone {
			return next, err
		}
		flags.offline, options.Account = true, nil
	}
}
