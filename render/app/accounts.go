package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/zalando/go-keyring"

	"acdream/actors/client"
	"acdream/net/serverlist"
	"acdream/net/udp"
	"acdream/render/screens"
	"acdream/render/settings"
)

const keyringService = "acdream"

func keyringUser(p settings.Profile) string { return strings.ToLower(p.Account + " on " + p.Server) }

func profileOf(account client.Account) settings.Profile {
	return settings.Profile{Server: account.Server.String(), Account: account.Name, Character: account.Character}
}

// askForAccount shows the login screen until it has an account with its password. lost is one that can be reconnected, or nil.
func (l *login) askForAccount(ctx context.Context, account, lost *client.Account, problem error) error {
	store := l.window.settings
	last := store.Get().Last
	screen := &screens.Login{Server: last.Server, Account: cmp.Or(account.Name, last.Account), CanReconnect: lost != nil}
	if account.Server.Host != "" {
		screen.Server = account.Server.String()
	}
	dirs := append([]string{store.Dir(), l.run.plan.Client.Content.DATs.Dir()}, serverlist.UsualDirs()...)
	servers, err := serverlist.Find(dirs...)
	for problem = cmp.Or(problem, err); ; {
		screen.Servers, screen.Profiles, screen.Problem = servers, store.Get().Profiles.Sorted(), sentence(problem)
		answer, answered := l.window.ask(ctx, screen, nil)
		chosen := settings.Profile{Server: answer.Text, Account: answer.Account, Character: answer.Character}
		screen = &screens.Login{Server: chosen.Server, Account: chosen.Account, Character: chosen.Character}
		switch {
		case !answered:
			return context.Cause(ctx)
		case answer.Choice == screens.Explore:
			return errAlone
		case answer.Choice == screens.Back:
			return client.ErrChangeWorld
		case answer.Choice == screens.Reconnect:
			*account = *lost
			return nil
		case answer.Choice == screens.Delete:
			problem = l.forget(chosen)
			screen = &screens.Login{}
			continue
		case answer.Password == "": // the profile says that the keyring has it
			answer.Password, problem = keyring.Get(keyringService, keyringUser(chosen))
			if problem != nil {
				problem = errors.Join(errors.New("type the password, since the keyring did not give it"), problem)
				continue
			}
		}
		account.Name, account.Password, l.keyring = answer.Account, answer.Password, &answer.Remember
		account.Character, account.Enter = answer.Character, answer.Character != ""
		account.Server, err = udp.ParseAddress(answer.Text)
		return err
	}
}

// inKeyring reports whether a profile of the account says so.
func (l *login) inKeyring(p settings.Profile) bool {
	return slices.ContainsFunc(l.window.settings.Get().Profiles.Sorted(), func(had settings.Profile) bool { return had.Keyring && had.SameAccount(p) })
}

// forget takes the password out of the keyring with the account's last profile.
func (l *login) forget(p settings.Profile) error {
	had := l.inKeyring(p)
	l.window.settings.Update(func(s *settings.Settings) { s.Profiles = s.Profiles.Without(p) })
	if had && !l.inKeyring(p) {
		return dropPassword(p)
	}
	return nil
}

func dropPassword(p settings.Profile) error {
	if err := keyring.Delete(keyringService, keyringUser(p)); !errors.Is(err, keyring.ErrNotFound) {
		return err
	}
	return nil
}

// keepProfile is for an account that has entered the world, so its password is right.
func (l *login) keepProfile(account client.Account) {
	p := profileOf(account)
	p.Keyring = l.inKeyring(p)
	var err error
	switch {
	case l.keyring == nil:
	case *l.keyring:
		err = keyring.Set(keyringService, keyringUser(p), account.Password)
		p.Keyring = err == nil
	case p.Keyring:
		err = dropPassword(p)
		p.Keyring = err != nil
	}
	if err != nil {
		l.window.tell("the system's keyring could not be changed", err)
	}
	l.keyring = nil
	l.window.settings.Update(func(s *settings.Settings) { s.Profiles = s.Profiles.With(p) })
}
