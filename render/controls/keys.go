package controls

import (
	"cmp"
	"maps"
	"slices"

	"acdream/actors/command"
	"acdream/render/input"
)

// Keys says which command each key gives. One is never changed, so goroutines may share it.
type Keys map[input.Key]command.Verb

// RetailKeys returns the keys of the command table: the retail client's for moving, and ours for the rest.
func RetailKeys() Keys {
	keys := Keys{}
	for row := range command.Keyed() {
		for _, name := range row.Keys {
			key, _ := input.ParseKey(string(name)) // a test holds the table to real keys
			keys[key] = row.Verb()
		}
	}
	return keys
}

// Reserved reports whether a key belongs to the chat box or the menu, and can have no command.
func Reserved(key input.Key) bool {
	key = key.Bare()
	return key == input.KeyEscape || key == input.KeyEnter || key == input.KeyPadEnter
}

// Command returns what a key gives, or nil. Modifiers count only where that chord is bound, so Shift and W still walk.
func (k Keys) Command(key input.Key, mods input.Mods) command.Command {
	row, _ := command.Find(string(cmp.Or(k[key.With(mods)], k[key])))
	return row.Command
}

// With returns keys in which a command has just the given ones, taken from whatever had them.
func (k Keys) With(verb command.Verb, keys ...input.Key) Keys {
	next := maps.Clone(k)
	maps.DeleteFunc(next, func(_ input.Key, v command.Verb) bool { return v == verb })
	for _, key := range keys {
		next[key] = verb
	}
	return next
}

// Adding returns keys in which a command has one more, taken from whatever had it.
func (k Keys) Adding(verb command.Verb, key input.Key) Keys {
	return k.With(verb, append(k.Of(verb), key)...)
}

// Swap returns keys in which each of two commands has those of the other.
func (k Keys) Swap(a, b command.Verb) Keys { return k.With(a, k.Of(b)...).With(b, k.Of(a)...) }

// Of returns a command's keys, in order.
func (k Keys) Of(verb command.Verb) []input.Key {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(k)), func(key input.Key) bool { return k[key] != verb })
}

// Names returns the names of a command's keys.
func (k Keys) Names(verb command.Verb) (names []string) {
	for _, key := range k.Of(verb) {
		names = append(names, key.String())
	}
	return names
}
