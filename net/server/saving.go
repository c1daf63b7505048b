package server

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"acdream/content/id"
	"acdream/net/server/realm"
)

// saveEvery is how often the players' places, and the times that run down, are saved. All else is saved as it changes.
const saveEvery = 30 * time.Second

// Saved is accounts, characters and what they have left in the world: all that a Store has, or what has changed.
type Saved struct {
	Accounts   []Account
	Characters []realm.Character
	Removed    []id.Object // characters
	// Surroundings, unless nil, replaces all of them.
	Surroundings *realm.Surroundings
}

// Store keeps a server's accounts and characters.
type Store interface {
	Load() (Saved, error)
	// Save has put all the changes on the disk when it returns, or none of them.
	Save(changes Saved) error
}

// saving is the part of the server that keeps its Store up to date. No client hears of a change before it has been saved.
type saving struct{ *Server }

func (s *Server) touch(a *account) { s.changed[a.Name] = true }

func (s saving) load() error {
	all, err := s.config.Store.Load()
	for _, c := range all.Characters {
		err = cmp.Or(err, s.Realm.Restore(c))
	}
	if all.Surroundings != nil {
		err = cmp.Or(err, s.Realm.RestoreSurroundings(*all.Surroundings))
	}
	for _, saved := range all.Accounts {
		s.accounts[saved.Name], s.madeByPlayers = &account{Account: saved}, true
		if saved.Name == "" || saved.Secret.Rounds < 1 || saved.Secret.Rounds > maxRounds {
			err = cmp.Or(err, fmt.Errorf("the account %.50q has no name or no usable password", saved.Name))
		}
		for _, l := range saved.Characters {
			s.deletions[l.ID] = deletionTime
			if !slices.ContainsFunc(all.Characters, func(c realm.Character) bool { return c.ID == l.ID }) {
				err = cmp.Or(err, fmt.Errorf("the character %.40q is listed, and is not there", l.Name))
			}
		}
	}
	if err != nil {
		return fmt.Errorf("the save cannot be used, and is left as it is: %w", err)
	}
	return nil
}

// save reports whether all is saved. After a failure it never is again.
func (s saving) save(everyone bool) bool {
	if s.config.Store == nil || s.err != nil {
		return s.err == nil
	}
	if s.Now() >= s.saveDue {
		everyone, s.saveDue = true, s.Now()+saveEvery
	}
	changes := s.unsaved
	changes.Characters, s.unsaved = s.Realm.Changed(everyone), Saved{}
	for _, name := range slices.Sorted(maps.Keys(s.changed)) {
		changes.Accounts = append(changes.Accounts, s.accounts[name].Account)
	}
	clear(s.changed)
	changes.Surroundings = s.Realm.ChangedSurroundings(everyone)
	if len(changes.Accounts)+len(changes.Characters) == 0 && changes.Surroundings == nil {
		return true
	}
	if err := s.config.Store.Save(changes); err != nil {
		s.err = fmt.Errorf("the server has stopped, because it cannot save: %w", err)
	}
	return s.err == nil
}

// Err returns why the server has stopped speaking, or nil.
func (s *Server) Err() error { return s.err }
