package hud

import (
	"time"

	"acdream/actors/msg"
	"acdream/actors/script"
	"acdream/render/hud/settings"
)

// Request is something that the screens ask to have done.
type Request interface{ request() }

// Input is a message for the world.
type Input struct{ Message msg.Message }

// Run is a command from a key, a click or the chat box.
type Run struct{ Command script.Command }

// Prefer is the preferences, after the player has changed one.
type Prefer struct{ Preferences settings.Preferences }

// Seek asks a replay to go to a logical time.
type Seek struct{ To time.Duration }

// Errand is a request that needs no more words.
type Errand uint8

// The errands.
const (
	Quit Errand = iota + 1
	LogOff
	ChangeWorld
	TakeScreenshot
	DrawChart // for SetChart
	Measure   // for SetGauges and SetCache
)

// Answer is what the player chose on a Screen.
type Answer struct {
	To     Screen
	Choice Choice
	// Text is the folder, the server or the character.
	Text string
	// The password goes only to the socket: no Input or Run ever holds it.
	Account, Password string
}

// Choice is the kind of an Answer.
type Choice uint8

// The choices.
const (
	Back    Choice = iota // or cancel
	Accept                // the world, login or character that Text names
	Browse                // list the folder that Text names
	Explore               // go on without a server
)

func (Input) request()  {}
func (Run) request()    {}
func (Prefer) request() {}
func (Seek) request()   {}
func (Errand) request() {}
func (Answer) request() {}
