package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// maxProfiles is how many are kept. A file may list more.
const maxProfiles = 50

// Profile is a character that has been played.
type Profile struct {
	Server, Account, Character string
	// Keyring means that the player has asked the system's keyring to keep the account's password.
	Keyring bool
}

// Profiles is by a name that two clients would both give to one character. It is never changed.
type Profiles map[string]Profile

// SameAccount reports whether both have one password.
func (p Profile) SameAccount(o Profile) bool {
	return strings.EqualFold(p.Server, o.Server) && strings.EqualFold(p.Account, o.Account)
}

// Without returns all but one character's.
func (all Profiles) Without(p Profile) Profiles {
	next := Profiles{}
	for name, had := range all {
		if !had.SameAccount(p) || !strings.EqualFold(had.Character, p.Character) {
			next[name] = had
		}
	}
	return next
}

// With adds one or brings it up to date, with the Keyring of the account's others.
func (all Profiles) With(p Profile) Profiles {
	next := all.Without(p)
	for name, had := range next {
		if had.SameAccount(p) {
			had.Keyring = p.Keyring
			next[name] = had
		}
	}
	if len(next) < maxProfiles || len(next) < len(all) {
		next[fmt.Sprintf("p%08x", uint32(xxh3.HashString(strings.ToLower(p.Server+"\n"+p.Account+"\n"+p.Character))))] = p
	}
	return next
}

// Sorted lists them by character.
func (all Profiles) Sorted() []Profile {
	return slices.SortedFunc(maps.Values(all), func(a, b Profile) int {
		return slices.Compare([]string{a.Character, a.Server, a.Account}, []string{b.Character, b.Server, b.Account})
	})
}

// profileList is a Profile as it is stored. An empty one has been forgotten.
type profileList []string

const inKeyring = "keyring"

func (all Profiles) stored() map[string]profileList {
	lists := map[string]profileList{}
	for name, p := range all {
		lists[name] = profileList{p.Server, p.Account, p.Character}
		if p.Keyring {
			lists[name] = append(lists[name], inKeyring)
		}
	}
	return lists
}

func profilesOf(source string, stored map[string]profileList) (all Profiles, err error) {
	for _, name := range slices.Sorted(maps.Keys(stored)) {
		switch list := stored[name]; {
		case len(list) == 0:
		case !windowName.MatchString(strings.ToLower(name)) || len(list) != 3 && (len(list) != 4 || list[3] != inKeyring):
			err = errors.Join(err, faultAt(source, name, `must be a plain name for ["server", "account", "character"]; a password has no place here`))
		default:
			if all == nil {
				all = Profiles{}
			}
			all[strings.ToLower(name)] = Profile{list[0], list[1], list[2], len(list) == 4}
		}
	}
	return all, err
}
