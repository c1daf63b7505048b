package startup

import (
	"context"
	"errors"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/patch"
	"acdream/content/rules"
)

// Characters logs in, asks for a change to the account's characters, and returns their list. change
// is given the server's tables. It may be nil. No character enters the world, and nothing is recorded.
func (c *Content) Characters(ctx context.Context, options client.Options, account client.Account, change func(*rules.Tables) (kernel.Message, error)) (_ []msg.Listing, err error) {
	options.Content, account.Enter = c.Actors, false
	game, err := client.Start(options)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, game.Disconnect(context.WithoutCancel(ctx)), game.Close()) }()
	if err := game.Connect(ctx, account); err != nil {
		return nil, err
	}
	state, err := game.AwaitSession(ctx, msg.AtCharacterList)
	if err != nil || change == nil {
		return state.Characters, err
	}
	tables, err := rules.Load(&patch.View{DATs: c.DATs, Patches: state.Patches})
	if err != nil {
		return nil, err
	}
	edit, err := change(tables)
	if err == nil {
		state, err = game.EditCharacters(ctx, edit)
	}
	return state.Characters, err
}
