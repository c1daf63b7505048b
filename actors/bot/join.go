package bot

import (
	"context"
	"errors"
	"math/rand/v2"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/actors/startup"
	"acdream/content/gamefiles"
	"acdream/net/udp"

	"go.uber.org/zap"
)

// Options says where a bot plays. The zero Options is a new character on the built-in server.
type Options struct {
	Server, Account, Password, Character string
	// DatDir is the folder of the game's files, or "" for the built-in world.
	DatDir string
}

// Join logs in, and returns once the character stands in the world. The caller closes the Bot.
func Join(ctx context.Context, options Options) (_ *Bot, err error) {
	b := &Bot{}
	var closers []func() error
	b.close = func() (err error) {
		for ; len(closers) > 0; closers = closers[:len(closers)-1] {
			err = errors.Join(err, closers[len(closers)-1]())
		}
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, b.Close())
		}
	}()
	content, err := startup.Open(ctx, gamefiles.Location{DatDir: options.DatDir}, gamefiles.Options{Bake: true})
	if err != nil {
		return nil, err
	}
	closers = append(closers, content.Close)
	account := client.Account{Name: options.Account, Password: options.Password, Character: options.Character, Enter: true}
	if options.Server == "" {
		practice, err := content.StartPractice(ctx, startup.Options{Name: options.Account}, zap.NewNop())
		if err != nil {
			return nil, err
		}
		account, closers = practice.Account, append(closers, practice.Close)
	} else if account.Server, err = udp.ParseAddress(options.Server); err != nil {
		return nil, err
	}
	game, err := client.Start(client.Options{Content: content.Actors, Workers: 2, Seed: rand.Uint64(), View: msg.Configure{Radius: 1, FOV: 60}, Listen: b.Hear})
	if err != nil {
		return nil, err
	}
	b.game, closers = game, append(closers, game.Close, func() error { return game.Disconnect(context.WithoutCancel(ctx)) })
	if err := game.Connect(ctx, account); err != nil {
		return nil, err
	}
	if _, err := game.AwaitSession(ctx, msg.InWorld); err != nil {
		return nil, err
	}
	return b, b.Do(ctx, "settle")
}
