package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/render/screens"
	"acdream/render/settings"
	"acdream/render/ui"
)

// login is a run on a server with a player at the screens.
type login struct {
	window *window
	run    *run
	// asks is false on the practice server, which has no login screen and is not remembered.
	asks            bool
	opening         []command.Command // until the first entry
	selected        string            // the character that was last made or changed
	chosen          string            // at the list, in this connection
	offeredCreation bool
	keyring         *bool             // whether the player has asked for the password to be kept, until that is done
	entered         *client.Account   // as which the connection has entered the world, or nil
	creation        *screens.Creation // of a character that has yet to be made, or nil
}

func newLogin(w *window, r *run, asks bool) *login {
	l := &login{window: w, run: r, asks: asks, opening: r.plan.Opening}
	if r.plan.Bot != "" {
		l.opening = append(slices.Clone(l.opening), command.Bot{Do: command.StartBot, Text: r.plan.Bot})
	}
	return l
}

// play takes the place of client.Run.Follow. Whatever goes wrong with a
// connection leads back to the login screen, which says what it was.
func (l *login) play() error {
	ctx, end := context.WithCancelCause(l.run.Context())
	defer end(nil)
	go func() {
		select {
		case <-l.run.Client.Done():
			end(l.run.Client.Err())
		case <-ctx.Done():
		}
	}()
	account := *l.run.plan.Account
	if !l.asks {
		return cmp.Or(l.followConnection(ctx, account), context.Cause(ctx), client.ErrChangeWorld)
	}
	var problem error
	var lost *client.Account
	for ctx.Err() == nil {
		if account.Name == "" || account.Password == "" {
			if err := l.askForAccount(ctx, &account, lost, problem); err != nil {
				return err
			}
		}
		l.entered, l.chosen, lost = nil, "", nil
		problem = l.followConnection(ctx, account)
		if problem != nil {
			lost = l.entered
		}
		if problem != nil && ctx.Err() == nil {
			l.window.log.Warn(problem.Error())
		}
		account.Password, account.Enter = "", false
	}
	return context.Cause(ctx)
}

// followConnection shows each phase of one connection until its end, which is no error if the player chose it.
func (l *login) followConnection(ctx context.Context, account client.Account) error {
	w, game, server := l.window, l.run.Client, account.Server.String()
	err := w.withProgress(ctx, "Connecting", server, func(ctx context.Context, _ func(int, int)) error { return l.run.Connect(ctx, account) })
	if errors.Is(err, context.Canceled) {
		return nil
	} else if err != nil {
		return err
	}
	for ctx.Err() == nil {
		state, changed := game.Session()
		var screen screens.Screen
		switch state.Phase {
		case msg.Disconnected:
			if state.Failure == "" {
				return nil
			}
			return client.SessionError{SessionState: state}
		case msg.Connecting:
			screen = connecting(server, state.Patch)
		case msg.AtCharacterList:
			l.remember(func(last *settings.Last) { last.Server, last.Account = server, account.Name })
			if len(state.Characters) == 0 && !l.asks && !l.offeredCreation { // a newcomer to the island
				l.offeredCreation = true
				if err := l.create(ctx); err != nil {
					return err
				}
				continue
			}
			screen = &screens.Characters{
				Server: cmp.Or(state.Server, server), Listed: state.Characters,
				Last: cmp.Or(l.selected, w.settings.Get().Last.Character), Problem: ui.Sentence(state.Failure),
			}
		case msg.LoggingOff:
			if pilot := l.run.plan.Pilot; pilot != nil {
				pilot.Yield()
			}
			screen = loggingOff()
		case msg.InWorld:
			if l.asks && l.entered == nil && len(state.Characters) > 0 {
				l.entered = new(account)
				l.entered.Enter, l.entered.Character = true, cmp.Or(l.chosen, account.Character, state.Characters[0].Name)
				l.keepProfile(*l.entered)
			}
			if err := l.giveOpening(); err != nil {
				return err
			}
		}
		answer, answered := w.ask(ctx, screen, changed)
		if !answered {
			continue
		}
		if answer.Choice == screens.Back {
			return game.Disconnect(ctx)
		}
		if err := l.atList(ctx, answer, changed); err != nil {
			return err
		}
	}
	return nil
}

func (l *login) remember(change func(*settings.Last)) {
	if l.asks {
		l.window.settings.Update(func(s *settings.Settings) { change(&s.Last) })
	}
}

// giveOpening gives the plan's Opening once, as if it were typed.
func (l *login) giveOpening() (err error) {
	for _, c := range l.opening {
		err = errors.Join(err, l.run.Give(c, l.window.tell))
	}
	l.opening = nil
	return err
}

func connecting(server string, patch msg.Progress) *screens.Progress {
	if patch.Total == 0 {
		return &screens.Progress{Title: "Connecting", Detail: server}
	}
	detail := fmt.Sprintf("%s is sending %.1f MB of its own content. Your game files stay as they are.", server, float64(patch.Total)/1e6)
	return &screens.Progress{Title: "Updating", Detail: detail, Done: patch.Done, Total: patch.Total}
}

func loggingOff() *screens.Progress {
	return &screens.Progress{Title: "Logging off", Detail: "A server takes some seconds to let a character go.", Final: true}
}
