package view

import (
	"time"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/content/patch"
	"acdream/content/sound"
)

// Event is something that has happened. World sends each to Control, in order, and drops none.
type Event interface {
	kernel.Message
	event()
}

// Done ends a command. Each gets exactly one.
type Done struct {
	ID command.ID
	command.Result
}

// Heard is a line for the chat window. Its text has no control characters.
type Heard struct {
	Channel Channel
	Text    string
	From    string // the speaker's name, if that is in the text
}

// Channel is the kind of a chat line.
type Channel uint8

// The channels.
const (
	System Channel = iota
	Speech
	Tell
	Emote
	Fighting
	Spellcraft
	Fellows
	Allies
	General
	Market
	LFG
	Roleplay
)

// Sounded is a sound, at a time in the run. Its records are read through Patches.
type Sounded struct {
	At time.Duration
	sound.Cue
	Patches *patch.Set `digest:"-"`
}

// Posted is a bot's panel. With no Lines it is taken away. It comes from the bot, and never from World.
type Posted struct {
	By, Title string
	Lines     []string
}

// LoadFailed is content that could not be used. It comes once for each, and the rest of the world goes on.
type LoadFailed struct {
	What    string `json:"what"`
	Outcome string `json:"outcome"`
	Error   string `json:"error" digest:"-"`
}

func (Done) event()       {}
func (Struck) event()     {}
func (Sounded) event()    {}
func (Posted) event()     {}
func (Heard) event()      {}
func (LoadFailed) event() {}

func (Done) About() kernel.Subject       { return kernel.Subject{} }
func (Struck) About() kernel.Subject     { return kernel.Subject{} }
func (Sounded) About() kernel.Subject    { return kernel.Subject{} }
func (Posted) About() kernel.Subject     { return kernel.Subject{} }
func (Heard) About() kernel.Subject      { return kernel.Subject{} }
func (LoadFailed) About() kernel.Subject { return kernel.Subject{} }
