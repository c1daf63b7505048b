package server

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

// deletionTime is how long a deleted character can be restored, as on ACE. It begins again when the server does.
const deletionTime = time.Hour

// roster is the part of the lobby that makes, deletes and restores characters. It
// ignores what ACE ignores, and so a wrong account or a wrong template gets no answer.
type roster struct{ *Server }

func (s roster) handle(c *connection, m message.Message) {
	switch m := m.(type) {
	case *message.CreateCharacter:
		if m.Account == c.account.Name {
			s.create(c, &m.Draft)
		}
	case *message.DeleteCharacter:
		s.delete(c, m)
	case *message.RestoreCharacter:
		s.restore(c, m.Character)
	}
}

// taken passes over characters that are being deleted.
func (s roster) taken(name string) bool {
	for _, a := range s.accounts {
		if slices.ContainsFunc(a.Characters, func(l Listing) bool { return !l.Deleting && strings.EqualFold(l.Name, name) }) {
			return true
		}
	}
	return false
}

// provide gives a new account a character of its own name, or as near to that as is free.
func (s roster) provide(a *account) {
	letters := []rune(a.Name)
	letters[0] = unicode.ToUpper(letters[0])
	name := string(letters)
	for s.madeByPlayers && s.taken(name) {
		name += " Junior"
	}
	a.Characters = []Listing{{ID: s.Realm.AddCharacter(name), Name: name}}
}

func (s roster) create(c *connection, d *rules.Draft) {
	refusal := &message.CharacterMade{Verdict: message.VerdictInvalid}
	switch {
	case rules.CheckName(d.Name) != nil:
		refusal.Verdict = message.VerdictNameBanned
	case s.taken(d.Name):
		refusal.Verdict = message.VerdictNameTaken
		s.send(c, refusal) // ACE says it twice
	case len(c.account.Characters) < characterSlots:
		guid, err := s.Realm.MakeCharacter(d)
		if err == nil {
			c.account.Characters, s.madeByPlayers = append(c.account.Characters, Listing{ID: guid, Name: d.Name}), true
			s.touch(c.account)
			s.send(c, &message.CharacterMade{Verdict: message.VerdictMade, Character: message.Character{ID: guid, Name: d.Name}})
			return
		}
		s.config.log(fmt.Sprintf("%q cannot make %q: %v", c.account.Name, d.Name, err))
	}
	s.send(c, refusal)
}

func (s roster) delete(c *connection, m *message.DeleteCharacter) {
	a := c.account
	if m.Account != a.Name || int64(m.Index) >= int64(len(a.Characters)) || a.Characters[m.Index].Deleting {
		s.send(c, &message.CharacterError{Code: message.RefusalCannotDelete})
		return
	}
	a.Characters[m.Index].Deleting = true
	s.deletions[a.Characters[m.Index].ID] = s.Now() + deletionTime
	s.touch(a)
	s.send(c, &message.CharacterDeleted{})
	lobby(s).listCharacters(c)
}

func (s roster) restore(c *connection, which id.Object) {
	a := c.account
	s.purge(a)
	switch i := a.find(which); {
	case i < 0 || !a.Characters[i].Deleting:
		s.send(c, &message.CharacterError{Code: message.RefusalNotYourCharacter})
	case s.taken(a.Characters[i].Name):
		s.send(c, &message.CharacterMade{Verdict: message.VerdictNameTaken})
	default:
		a.Characters[i].Deleting = false
		delete(s.deletions, which)
		s.touch(a)
		s.send(c, &message.CharacterMade{Verdict: message.VerdictMade, Character: message.Character{ID: which, Name: a.Characters[i].Name}})
	}
}

// purge ends the deletions of an account whose time is up.
func (s roster) purge(a *account) {
	a.Characters = slices.DeleteFunc(a.Characters, func(l Listing) bool {
		if !l.Deleting || s.Now() < s.deletions[l.ID] {
			return false
		}
		s.Realm.RemoveCharacter(l.ID)
		delete(s.deletions, l.ID)
		s.unsaved.Removed = append(s.unsaved.Removed, l.ID)
		s.touch(a)
		return true
	})
}
