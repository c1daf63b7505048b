package message

import (
	"fmt"
	"math/bits"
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
	ChatFellowship   ChatType = 0x13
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
	Channel    Channel
	Name, Text string // Name is empty for the player's own words
}

// Channel is a group that can be spoken to. Each is one bit.
type Channel uint32

func (ch Channel) String() string {
	names := [32]string{
		"Abuse", "Admin", "Audit", "Advocate 1", "Advocate 2", "Advocate 3", "QA 1", "QA 2", "Debug", "Sentinel", "Help",
		"Fellowship", "Vassals", "Patron", "Monarch",
		"Al-Arqas", "Holtburg", "Lytelthorpe", "Nanto", "Rithwic", "Samsur", "Shoushi", "Yanshi", "Yaraq",
		"Co-vassals", "Allegiance", "Fellowship news", "Celestial Hand", "Eldrytch Web", "Radiant Blood", "Olthoi",
	}
	if bits.OnesCount32(uint32(ch)) == 1 && ch < 1<<31 {
		return names[bits.TrailingZeros32(uint32(ch))]
	}
	return fmt.Sprintf("Channel 0x%X", uint32(ch))
}

func (m *HearChannel) Line() string {
	said := (&Speech{Text: m.Text, Name: m.Name}).quote("says")
	if m.Name == "" {
		said = (&Speech{Text: m.Text, Name: "You"}).quote("say")
	}
	return "[" + m.Channel.String() + "] " + said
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
