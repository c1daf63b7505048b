package command

import (
	"errors"
	"strings"
	"time"

	"acdream/content/place"
)

var botRows = []Row{
	{Command: Goto{}, Example: "goto Baker", Help: "find a way to a thing in sight, or to a place such as 42.1N, 33.6E", parse: parseGoto},
	{Command: Halt{}, Example: "halt", Help: "end any goto or attack"},
	{Command: Bot{}, By: Client, Example: "bot start hunter", Help: "start a bot by its name or its file; also list, stop and reload", parse: parseBot},
	{Command: Route{}, By: Client, Example: "route walk lake.nav", Help: "walk a route; or record one, until bot stop", parse: parseRoute},
}

// Goto walks to a place or, with none, to a target.
type Goto struct {
	Target
	Place *place.Place
	// ByHand means that being cut short is no failure.
	ByHand bool
}

// Halt ends the commands that can take long.
type Halt struct{}

// Bot starts, stops, reloads or lists bots. Text is a name or a file, and with none it means all.
type Bot struct {
	Do   BotAction
	Text string
}

// BotAction is the second word of a Bot or a Route.
type BotAction string

// The actions.
const (
	ListBots    BotAction = "list"
	StartBot    BotAction = "start"
	StopBot     BotAction = "stop"
	ReloadBot   BotAction = "reload"
	WalkRoute   BotAction = "walk"
	RecordRoute BotAction = "record"
)

// Route walks the route in a file, or records one there.
type Route Bot

func (Goto) Verb() Verb  { return "goto" }
func (Halt) Verb() Verb  { return "halt" }
func (Bot) Verb() Verb   { return "bot" }
func (Route) Verb() Verb { return "route" }

// Length is not known beforehand.
func (Goto) Length() time.Duration { return 0 }

// parseGoto takes for a place whatever reads as one, but four letters are rather a name.
func parseGoto(text string) (Command, error) {
	target := TargetOf(text)
	if there, err := place.Parse(text); err == nil && target.Object == 0 && strings.ContainsAny(text, "0123456789") {
		return Goto{Place: &there}, nil
	}
	return Goto{Target: target}, needed(text)
}

func parseBot(text string) (Command, error) {
	word, rest := cutWord(text)
	do, err := oneOf(word, ListBots, StartBot, StopBot, ReloadBot)
	switch {
	case text == "":
		return Bot{Do: ListBots}, nil
	case err != nil:
		return Bot{StartBot, text}, nil //nolint:nilerr // the word is a bot's name
	case do == StartBot && rest == "":
		return nil, errors.New("a name or a file must follow")
	}
	return Bot{do, rest}, nil
}

func parseRoute(text string) (Command, error) {
	word, file := cutWord(text)
	do, err := oneOf(word, WalkRoute, RecordRoute)
	if err != nil {
		return nil, err
	}
	return Route{do, file}, needed(file)
}
