package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"acdream/actors/client"
	"acdream/actors/msg"
	"acdream/net/serverlist"
	"acdream/net/udp"
	"acdream/render/hud"
	"acdream/render/settings"
)

// attend is a run on a server with a player at the screens. Whatever goes wrong
// with a connection leads back to the login screen, which says what it was.
func (r *run) attend(ctx context.Context) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	go func() {
		select {
		case <-r.client.Done():
			end(r.client.Err())
		case <-ctx.Done():
		}
	}()
	account := *r.Account
	if !r.screens.LogIn {
		return cmp.Or(r.visit(ctx, account), context.Cause(ctx), error(leaving(AnotherWorld)))
	}
	var problem error
	for ; ctx.Err() == nil; account.Password, account.Enter = "", false {
		if account.Name == "" || account.Password == "" {
			if err := r.askLogin(ctx, &account, problem); err != nil {
				return err
			}
		}
		if problem = r.visit(ctx, account); problem != nil && ctx.Err() == nil {
			r.Client.Log.Warn(problem.Error())
		}
	}
	return context.Cause(ctx)
}

func (r *run) askLogin(ctx context.Context, account *client.Account, problem error) error {
	w := r.window
	last := w.Settings.Get().Last
	screen := &hud.Login{Server: last.Server, Account: cmp.Or(account.Name, last.Account)}
	if account.Server.Host != "" {
		screen.Server = account.Server.String()
	}
	dirs := append([]string{w.Settings.Dir(), r.Client.Content.DATs.Dir()}, serverlist.UsualDirs()...)
	var err error
	screen.Servers, err = serverlist.Find(dirs...)
	screen.Problem = words(cmp.Or(problem, err))

	answer, answered := w.ask(ctx, screen, nil)
	switch {
	case !answered:
		return context.Cause(ctx)
	case answer.Choice == hud.Explore:
		return leaving(Alone)
	case answer.Choice == hud.Back:
		return leaving(AnotherWorld)
	}
	account.Name, account.Password = answer.Account, answer.Password
	account.Server, err = udp.ParseAddress(answer.Text)
	return err
}

// visit follows one connection to its end, which is no error if the player chose it.
func (r *run) visit(ctx context.Context, account client.Account) error {
	w, server := r.window, account.Server.String()
	remember := func(change func(*settings.Last)) {
		if r.screens.LogIn {
			w.Settings.Update(func(s *settings.Settings) { change(&s.Last) })
		}
	}
	err := w.Wait(ctx, "Connecting", server, func(ctx context.Context, _ func(int, int)) error { return r.connect(ctx, account) })
	if errors.Is(err, context.Canceled) {
		return nil
	}
	for err == nil && ctx.Err() == nil {
		state, changed := r.client.Session()
		var screen hud.Screen
		switch state.Phase {
		case msg.Disconnected:
			if state.Failure == "" {
				return nil
			}
			return client.SessionError{SessionState: state}
		case msg.Connecting:
			screen = connecting(server, state.Patch)
		case msg.AtCharacterList:
			remember(func(last *settings.Last) { last.Server, last.Account = server, account.Name })
			screen = &hud.Characters{
				Server: cmp.Or(state.Server, server), Names: state.Characters,
				Last: w.Settings.Get().Last.Character, Problem: hud.Sentence(state.Failure),
			}
		case msg.LoggingOff:
			screen = loggingOff()
		case msg.InWorld:
			r.open()
		}
		switch answer, answered := w.ask(ctx, screen, changed); {
		case !answered:
		case answer.Choice == hud.Back:
			return r.client.Disconnect(ctx)
		default:
			remember(func(last *settings.Last) { last.Character = answer.Text })
			if err = r.client.ToSession(msg.Enter{Character: answer.Text}); err == nil {
				w.ask(ctx, &hud.Progress{Title: "Entering", Detail: answer.Text, Final: true}, changed)
			}
		}
	}
	return err
}

// open carries out the Opening on the first entry, as if it were typed.
func (r *run) open() {
	for _, c := range r.Opening {
		r.window.post(func() {
			if err := r.window.command(r, c); err != nil {
				r.window.hud.Warn(err.Error())
			}
		})
	}
	r.Opening = nil
}

func connecting(server string, patch msg.Progress) *hud.Progress {
	if patch.Total == 0 {
		return &hud.Progress{Title: "Connecting", Detail: server}
	}
	detail := fmt.Sprintf("%s is sending %.1f MB of its own content. Your game files stay as they are.", server, float64(patch.Total)/1e6)
	return &hud.Progress{Title: "Updating", Detail: detail, Done: patch.Done, Total: patch.Total}
}

func loggingOff() *hud.Progress {
	return &hud.Progress{Title: "Logging off", Detail: "A server takes some seconds to let a character go.", Final: true}
}
