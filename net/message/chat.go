package message

import (
	"fmt"
	"strings"

	"acdream/content/id"
)

// Chat is a message that has words for the player.
type Chat interface {
	Message
	// Line returns the words as the chat window shows them, or "" if there are
	// none to show. They may hold line breaks.
	Line() string
}

// ChatType is the class of a line, which decides its colour.
type ChatType uint32

// Some classes of line.
const (
	ChatBroadcast    ChatType = 0x00
	ChatSpeech       ChatType = 0x02
	ChatTell         ChatType = 0x03
	ChatOutgoingTell ChatType = 0x04
	ChatSystem       ChatType = 0x05
	ChatCombat       ChatType = 0x06
	ChatMagic        ChatType = 0x07
	ChatEmote        ChatType = 0x0C
)

// Speech is what someone said.
type Speech struct {
	Text, Name string
	Speaker    id.Object
}

func (m *Speech) head(c *coder) {
	text(c, &m.Text)
	text(c, &m.Name)
	u32(c, &m.Speaker)
}

func (m *Speech) quote(verb string) string { return m.Name + " " + verb + `, "` + m.Text + `"` }

// HearSpeech is something said nearby, the player's own words included.
type HearSpeech struct {
	Speech
	Type ChatType
}

func (m *HearSpeech) Line() string { return m.quote("says") }

func (m *HearSpeech) layout(c *coder) {
	m.head(c)
	u32(c, &m.Type)
}

// HearRangedSpeech is speech that carries Range metres.
type HearRangedSpeech struct {
	Speech
	Range float32
	Type  ChatType
}

func (m *HearRangedSpeech) Line() string { return m.quote("says") }

func (m *HearRangedSpeech) layout(c *coder) {
	m.head(c)
	f32(c, &m.Range)
	u32(c, &m.Type)
}

// HearTell is something said to the player alone.
type HearTell struct {
	Speech
	To   id.Object
	Type ChatType
}

func (m *HearTell) Line() string { return m.quote("tells you") }

func (m *HearTell) layout(c *coder) {
	m.head(c)
	u32(c, &m.To)
	u32(c, &m.Type)
	c.filler(0)
}

// HearChannel is something said to a fellowship, an allegiance or the staff.
type HearChannel struct {
	Channel    uint32
	Name, Text string // Name is empty for the player's own words
}

func (m *HearChannel) Line() string {
	if m.Name == "" {
		return (&Speech{Text: m.Text, Name: "You"}).quote("say on a channel")
	}
	return (&Speech{Text: m.Text, Name: m.Name}).quote("says on a channel")
}

func (m *HearChannel) layout(c *coder) {
	u32(c, &m.Channel)
	text(c, &m.Name)
	text(c, &m.Text)
}

// HearRoom is something said in one of the rooms that span the world, such as
// General. ACE puts a player in those on entry.
type HearRoom struct {
	Room uint32
	Kind RoomKind
	Speech
}

// RoomKind says what a room is for.
type RoomKind uint32

func (k RoomKind) String() string {
	names := [...]string{1: "Allegiance", "General", "Trade", "LFG", "Roleplay", "Society", "Society", "Society", "Society", "Olthoi"}
	if k == 0 || k >= RoomKind(len(names)) {
		return "Chat"
	}
	return names[k]
}

func (m *HearRoom) Line() string {
	if m.Speech == (Speech{}) {
		return ""
	}
	return "[" + m.Kind.String() + "] " + m.quote("says")
}

// The opcode also carries the answers to a client's own requests, which have no words.
func (m *HearRoom) layout(c *coder) {
	const said, trailer = 1, 12
	c.filler(0) // a size, which ACE overstates
	if c.number(4, said) != said {
		return
	}
	c.span(7 * 4) // the chat service's routing, and another size
	u32(c, &m.Room)
	wideText(c, &m.Name)
	wideText(c, &m.Text)
	c.filler(trailer)
	u32(c, &m.Speaker)
	c.filler(0)
	u32(c, &m.Kind)
}

// HearEmote is what someone nearby does, in their own words.
type HearEmote struct {
	Speaker    id.Object
	Name, Text string
}

func (m *HearEmote) Line() string { return m.Name + " " + m.Text }

func (m *HearEmote) layout(c *coder) {
	u32(c, &m.Speaker)
	text(c, &m.Name)
	text(c, &m.Text)
}

// HearSoulEmote is the words that go with one of the game's poses.
type HearSoulEmote HearEmote

func (m *HearSoulEmote) Line() string    { return (*HearEmote)(m).Line() }
func (m *HearSoulEmote) layout(c *coder) { (*HearEmote)(m).layout(c) }

// SystemText is a line from the server itself.
type SystemText struct {
	Text string
	Type ChatType
}

func (m *SystemText) Line() string { return strings.TrimRight(m.Text, "\n") }

func (m *SystemText) layout(c *coder) {
	text(c, &m.Text)
	u32(c, &m.Type)
}

// PlayerKilled tells of a death nearby.
type PlayerKilled struct {
	Text           string
	Victim, Killer id.Object
}

func (m *PlayerKilled) Line() string { return m.Text }

func (m *PlayerKilled) layout(c *coder) {
	text(c, &m.Text)
	u32(c, &m.Victim)
	u32(c, &m.Killer)
}

// Died says how the player has died. A teleport to the lifestone follows.
type Died struct{ Text string }

func (m *Died) Line() string    { return m.Text }
func (m *Died) layout(c *coder) { text(c, &m.Text) }

// TransientText is a line that the retail client flashes over the view.
type TransientText struct{ Text string }

func (m *TransientText) Line() string    { return m.Text }
func (m *TransientText) layout(c *coder) { text(c, &m.Text) }

// PopupText is a line that the retail client shows in a box.
type PopupText struct{ Text string }

func (m *PopupText) Line() string    { return m.Text }
func (m *PopupText) layout(c *coder) { text(c, &m.Text) }

// Notice is the number of a stock sentence, mostly a reason why something cannot be done.
type Notice uint32

// Some notices.
const (
	NoticeTooBusy     Notice = 0x001D
	NoticeObjectGone  Notice = 0x0037
	NoticeTooFar      Notice = 0x0039
	NoticeNotOnline   Notice = 0x052B
	noticeChatEnabled Notice = 0x051D
)

// notices words what a player who walks, talks and uses things can meet. A "_" stands for the notice's own text.
var notices = map[Notice]string{
	0:                 "",
	noticeChatEnabled: "",
	0x0036:            "", // an action gave way to the next
	0x003B:            "", // or to leaving the world
	0x003C:            "", // or to a teleport
	NoticeTooBusy:     "You are too busy.",
	0x0024:            "You cannot jump while in the air.",
	0x0026:            "The server does not know that command.",
	0x002A:            "You carry too much.",
	NoticeObjectGone:  "That is no longer there.",
	0x0038:            "There is no such thing.",
	NoticeTooFar:      "You cannot get there.",
	0x003A:            "You cannot do that while dead.",
	0x003E:            "You are too tired.",
	0x0048:            "You cannot jump from this position.",
	0x0049:            "You carry too much to jump.",
	0x03EE:            "The container is closed.",
	0x0420:            "Your level is too low.",
	0x0421:            "Your level is too high.",
	0x043E:            "You have done this quest too recently.",
	0x043F:            "You have done this quest as often as you may.",
	0x045C:            "This portal is closed to player killers.",
	0x045D:            "This portal is for player killers only.",
	0x0474:            "This portal opens only to those who have done its quest.",
	0x0498:            "You have moved too far away.",
	0x04A7:            "You came through a portal only a moment ago.",
	0x04AA:            "This portal is closed to players.",
	0x04AB:            "Your level is too low for this portal.",
	0x04AC:            "Your level is too high for this portal.",
	0x04CC:            "You fought another player too recently.",
	0x051B:            "You have joined the _ channel.",
	0x051C:            "You have left the _ channel.",
	0x051F:            "_", // a tell was blocked
	NoticeNotOnline:   "That person is not online.",
	0x055E:            "_", // its receiver is away
}

func (n Notice) line(detail string) string {
	if words, ok := notices[n]; ok {
		return strings.Replace(words, "_", detail, 1)
	}
	return strings.TrimSpace(fmt.Sprintf("The server sent notice 0x%04X. %s", uint32(n), detail))
}

// WeenieError is a stock sentence.
type WeenieError struct{ Notice Notice }

func (m *WeenieError) Line() string    { return m.Notice.line("") }
func (m *WeenieError) layout(c *coder) { u32(c, &m.Notice) }

// WeenieErrorWithText is a stock sentence, and the words for its gap.
type WeenieErrorWithText struct {
	Notice Notice
	Text   string
}

func (m *WeenieErrorWithText) Line() string { return m.Notice.line(m.Text) }

func (m *WeenieErrorWithText) layout(c *coder) {
	u32(c, &m.Notice)
	text(c, &m.Text)
}

// UseDone ends a Use. Notice is zero if all went well.
type UseDone struct{ Notice Notice }

func (m *UseDone) Line() string    { return m.Notice.line("") }
func (m *UseDone) layout(c *coder) { u32(c, &m.Notice) }
