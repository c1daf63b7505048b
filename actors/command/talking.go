package command

import (
	"errors"
	"strings"

	"acdream/net/message"
)

var talkingRows = []Row{
	{Command: Say{}, Example: "say hello", Help: "speak to those nearby", parse: parseSay},
	{Command: Tell{}, Example: "tell Baker, hello", Help: "speak to one person", Aliases: []string{"t"}, At: true, parse: parseTell},
}

// Say speaks to those nearby. A server takes a line that starts with @ as a command.
type Say struct{ Text string }

// Tell speaks to one person.
type Tell struct{ Name, Text string }

func (Say) Verb() Verb  { return "say" }
func (Tell) Verb() Verb { return "tell" }

func parseSay(text string) (Command, error) {
	if message.HoldsPassword(text) {
		return nil, ErrPassword
	}
	return Say{text}, needed(text)
}

func parseTell(text string) (Command, error) {
	if message.HoldsPassword("/tell " + text) {
		return nil, ErrPassword
	}
	name, words, ok := strings.Cut(text, ",")
	if !ok {
		return nil, errors.New("a comma must follow the name")
	}
	tell := Tell{strings.TrimSpace(name), strings.TrimSpace(words)}
	return tell, needed(tell.Name, tell.Text)
}
