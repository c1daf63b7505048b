package hud

import (
	"time"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/render/settings"
)

// Request is something that the screens ask to have done.
type Request interface{ request() }

// Input is a message for the world.
type Input struct{ Message kernel.Message }

// Run is a command from a key, a click or the chat box, for the world or the client to carry out.
type Run struct{ Command command.Command }

// Prefer is the preferences, after the player has changed one.
type Prefer struct{ Preferences settings.Preferences }

// Seek asks a replay to go to a logical time.
type Seek struct{ To time.Duration }

// DrawChart asks for SetChart.
type DrawChart struct{}

// Measure asks for SetGauges and SetCache.
type Measure struct{}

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

func (Input) request()     {}
func (Run) request()       {}
func (Prefer) request()    {}
func (Seek) request()      {}
func (DrawChart) request() {}
func (Measure) request()   {}
func (Answer) request()    {}
