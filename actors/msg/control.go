package msg

import (
	"time"

	"acdream/actors/report"
	"acdream/actors/script"
	"acdream/content/sky"
)

// TickLength is the fixed step of the simulation.
const TickLength = time.Second / 30

// From Control to World.

// Configure sets how the world is viewed. It is the first input of every run,
// and may come again.
type Configure struct {
	Radius, FarRadius int
	FOV               float32 // vertical, in degrees
	// TimeOfDay is the hour that the sky shows when logical time is zero, until
	// a server gives its own.
	TimeOfDay sky.TimeOfDay
	// ObjectLimit, unless zero, lowers the limit on live objects.
	ObjectLimit int
}

// Steer says which ways the player is pushing. Each axis is -1, 0 or 1, and
// stays so until the next Steer.
type Steer struct {
	Forward, Right int8
	Turn           int8 // clockwise
	Up             int8 // in flight
	Walk           bool // slowly
	Jump           bool // charges a jump, which a Command then makes
}

// Look turns the view by the mouse, in degrees: clockwise, and upwards. Zoom
// brings the chase camera nearer, in metres.
type Look struct{ Heading, Pitch, Zoom float32 }

// CommandID names one Command.
type CommandID uint64

// Command is a line of a script or of the chat box. It gets exactly one Done.
type Command struct {
	ID      CommandID
	Command script.Command
}

// AskReport asks for a Reported. Timing is measured outside the actors, and
// comes in here so that a replay can write the same report.
type AskReport struct{ Timing report.Timing }

// Quit makes World release all that it holds.
type Quit struct{}

// From World to Control.

// Done ends a Command. Error is empty if it worked.
type Done struct {
	ID    CommandID
	Error string `digest:"-"`
}

// Ticked answers each Tick. Busy means that content is still on its way.
type Ticked struct {
	Now  time.Duration
	Busy bool
}

// Reported answers AskReport.
type Reported struct{ Report *report.Report }

// Heard is a line for the chat window. Its text has no control characters.
type Heard struct {
	Channel Channel
	Text    string
}

// Channel is the kind of a chat line.
type Channel uint8

// The channels.
const (
	System Channel = iota
	Speech
	Tell
	Emote
)

func (Configure) About() Subject { return Subject{} }
func (Steer) About() Subject     { return Subject{} }
func (Look) About() Subject      { return Subject{} }
func (Command) About() Subject   { return Subject{} }
func (AskReport) About() Subject { return Subject{} }
func (Quit) About() Subject      { return Subject{} }
func (Done) About() Subject      { return Subject{} }
func (Ticked) About() Subject    { return Subject{} }
func (Reported) About() Subject  { return Subject{} }
func (Heard) About() Subject     { return Subject{} }
