// Package command is all that a player can ask for. Each command is a struct and a row
// of one table, which keys, chat, scripts, settings and help all read. The package
// only names and parses commands. It carries none out.
//
// To add one, declare its struct and its row in the file of its topic. Journals
// store a command's verb and the names of its fields, so those never change.
package command

import (
	"iter"
	"slices"
	"strings"
)

// Verb is a command's name: its first word when typed, and its key's name in the settings.
type Verb string

// Command is one of this package's command types. It is a plain value.
type Command interface{ Verb() Verb }

// Performer is who carries a command out.
type Performer uint8

// The performers.
const (
	// World gets the command as a recorded input.
	World Performer = iota
	// Client is the program around the actors, which has the files and the connection.
	Client
	// Screens is the window's panels and controls. No script can give their commands.
	Screens
)

// Row describes one command.
type Row struct {
	// Command is what its key gives, and what its verb gives alone if it takes no argument.
	Command Command
	By      Performer

	// Example and Help are empty for a command that cannot be typed.
	Example, Help string
	Aliases       []string
	// Slashed means that servers have a command of that name, so that after an @ it is theirs.
	Slashed bool
	parse   func(argument string) (Command, error) // nil if it takes none

	// Label names it in the list of controls, and is empty for a command that can have no key.
	Label string
	Keys  []KeyName // that it has at first
}

// KeyName is a key as the settings spell it.
type KeyName string

// table is in the order in which help and the list of controls show it.
var table = slices.Concat(movingRows, targetRows, combatRows, magicRows, itemRows, sheetRows, readingRows, talkingRows, orderRows, recallRows, botRows, screenRows, clientRows)

// Verb returns the command's name.
func (r Row) Verb() Verb { return r.Command.Verb() }

// All yields every row.
func All() iter.Seq[Row] { return slices.Values(table) }

// Typed yields the rows of the commands that can be typed.
func Typed() iter.Seq[Row] { return where(func(r Row) bool { return r.Example != "" }) }

// Keyed yields the rows of the commands that can have a key.
func Keyed() iter.Seq[Row] { return where(func(r Row) bool { return r.Label != "" }) }

func where(keep func(Row) bool) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for _, row := range table {
			if keep(row) && !yield(row) {
				return
			}
		}
	}
}

// Find returns the row of a verb or an alias, in any case.
func Find(word string) (Row, bool) {
	word = strings.ToLower(word)
	for _, row := range table {
		if string(row.Verb()) == word || slices.Contains(row.Aliases, word) {
			return row, true
		}
	}
	return Row{}, false
}

// PerformerOf returns who carries a command out.
func PerformerOf(c Command) Performer {
	row, _ := Find(string(c.Verb()))
	return row.By
}
