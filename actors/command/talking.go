package command

import (
	"errors"
	"strings"

	"acdream/net/message"
)

var talkingRows = []Row{
	{Command: Say{}, Example: "say hello", Help: "speak to those nearby; a word between stars, such as *wave*, is a pose", Aliases: []string{"s"}, parse: parseSay},
	{Command: Tell{}, Example: "tell Baker, hello", Help: "speak to one person; t or w for short", Aliases: []string{"t", "w", "whisper", "send"}, parse: parseTell},
	speaking(Reply, "answer whoever last told you something", "r", "rp"),
	speaking(Retell, "speak again to whom you last told something", "rt"),
	{Command: Speak{To: Onlookers}, Example: "emote looks about", Help: "say what you do; e or me for short", Aliases: []string{"e", "em", "me"}, parse: Onlookers.parse},
	speaking(Fellows, "speak to your fellowship", "f", "fellow", "g", "group"),
	speaking(Allies, "speak to your allegiance"),
	speaking(Vassals, "speak to your vassals", "v", "vassal"),
	speaking(Patron, "speak to your patron", "p"),
	speaking(Monarch, "speak to your monarch", "m"),
	speaking(CoVassals, "speak to your patron's other vassals", "c"),
	speaking(Followers, "speak to your whole allegiance, as its leader", "ab"),
	speaking(General, "speak in General", "cg"),
	speaking(Market, "speak in Trade", "ct"),
	speaking(LFG, "speak to those who look for a group", "clfg"),
	speaking(Roleplay, "speak in Roleplay", "crp"),
	speaking(Society, "speak to your society", "soc"),
}

func speaking(to Audience, help string, aliases ...string) Row {
	if len(aliases) > 0 {
		help += "; " + aliases[0] + " for short"
	}
	return Row{Command: Speak{To: to}, Example: string(to) + " hello", Help: help, Aliases: aliases, parse: to.parse}
}

// Say speaks to those nearby. A server takes a line that starts with @ as a command.
type Say struct{ Text string }

// Tell speaks to one person.
type Tell struct{ Name, Text string }

// Speak speaks to an audience.
type Speak struct {
	To   Audience
	Text string
}

// Audience is the verb of a Speak.
type Audience Verb

// The audiences.
const (
	Reply     Audience = "reply"
	Retell    Audience = "retell"
	Onlookers Audience = "emote"
	Fellows   Audience = "fellowship"
	Allies    Audience = "a"
	Vassals   Audience = "vassals"
	Patron    Audience = "patron"
	Monarch   Audience = "monarch"
	CoVassals Audience = "covassals"
	Followers Audience = "broadcast"
	General   Audience = "general"
	Market    Audience = "trade"
	LFG       Audience = "lfg"
	Roleplay  Audience = "roleplay"
	Society   Audience = "society"
)

func (Say) Verb() Verb     { return "say" }
func (Tell) Verb() Verb    { return "tell" }
func (s Speak) Verb() Verb { return Verb(s.To) }

func (to Audience) parse(text string) (Command, error) {
	_, err := parseSay(text)
	return Speak{to, text}, err
}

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
