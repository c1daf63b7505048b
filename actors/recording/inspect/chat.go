package inspect

import (
	"fmt"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/recording"
	"acdream/actors/runtime/kernel"
	"acdream/content/text"
	"acdream/net/message"
	"acdream/net/packet"
)

// ChatLine is something that the player said, heard or noted.
type ChatLine struct {
	Step    kernel.Step `json:"step"`
	Seconds float64     `json:"time"`
	Kind    string      `json:"kind"` // "said", "heard" or "noted"
	Text    string      `json:"text"`
}

func (l ChatLine) String() string {
	return fmt.Sprintf("%7d %9.3fs  %-5s  %s", l.Step, l.Seconds, l.Kind, l.Text)
}

// Chat returns every line that a journal's inputs hold, with no replay. unread counts
// the server's messages that this build cannot read, which may hold more. Of a scenario's two clients it takes the first.
func Chat(j *recording.Journal) (lines []ChatLine, unread int, err error) {
	lines = []ChatLine{}
	var joiner packet.Joiner
	for e, err := range j.Entries() {
		if err != nil {
			return lines, unread, err
		}
		if !e.IsInput() || msg.ClientOf(e.From, e.To) != msg.FirstClient || e.Type != "Datagram" && e.Type != "Command" && e.Type != "Mark" {
			continue
		}
		m, err := e.Input()
		if err != nil {
			return lines, unread, err
		}
		add := func(kind, words string) {
			for _, line := range text.Lines(words) {
				lines = append(lines, ChatLine{e.Step, e.Time.Seconds(), kind, line})
			}
		}
		switch m := m.(type) {
		case msg.Mark:
			add("noted", m.Note)
		case msg.Command:
			add("said", spoken(m.Command))
		case msg.Datagram:
			words, failed := heard(&joiner, m.Data)
			add("heard", words)
			unread += failed
		}
	}
	return lines, unread, nil
}

func spoken(c command.Command) string {
	switch c := c.(type) {
	case command.Say:
		return c.Text
	case command.Speak:
		return string(c.To) + ": " + c.Text
	case command.Tell:
		return "to " + c.Name + ": " + c.Text
	}
	return ""
}

func heard(joiner *packet.Joiner, datagram []byte) (words string, unread int) {
	p, err := packet.Parse(datagram)
	if err != nil {
		return "", 1
	}
	_, completed := joiner.Add(p)
	for _, whole := range completed {
		m, err := message.DecodeFromServer(whole.Data())
		if chat, ok := m.(message.Chat); ok {
			words += chat.Line() + "\n"
		} else if err != nil {
			unread++
		}
	}
	return words, unread
}
