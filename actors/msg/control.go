package msg

import (
	"time"

	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/content/sky"
)

// TickLength is the fixed step of the simulation.
const TickLength = time.Second / 30

// TickSeconds is TickLength in seconds.
const TickSeconds = float32(TickLength) / float32(time.Second)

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
	// Unwatched spares what only an eye would miss: far bodies, particles, and the bodies in each frame.
	Unwatched bool
}

// Steer says which ways the player is pushing. Each axis is -1, 0 or 1, and
// stays so until the next Steer.
type Steer struct {
	Forward, Right int8
	Turn           int8 // clockwise
	Up             int8 // in flight
	Walk           bool // slowly
	Jump           bool // charges a jump, which a Command then makes
	Orbiting       bool // holds the camera where Look has swung it
}

// Look turns the view by the mouse, in degrees: clockwise, and upwards. Zoom
// brings the chase camera nearer, in metres.
// Orbit swings it clockwise round the body, which does not turn.
type Look struct{ Heading, Pitch, Zoom, Orbit float32 }

// AskReport asks for a Reported. Timing is measured outside the actors, and
// comes in here so that a replay can write the same report.
type AskReport struct{ Timing report.Timing }

// Quit makes World release all that it holds.
type Quit struct{}

// From World to Control, beside each view.Event.

// Ticked answers each Tick. Busy means that content is still on its way.
type Ticked struct {
	Now  time.Duration
	Busy bool
}

// Reported answers AskReport.
type Reported struct{ Report *report.Report }

func (Configure) About() kernel.Subject { return kernel.Subject{} }
func (Steer) About() kernel.Subject     { return kernel.Subject{} }
func (Look) About() kernel.Subject      { return kernel.Subject{} }
func (AskReport) About() kernel.Subject { return kernel.Subject{} }
func (Quit) About() kernel.Subject      { return kernel.Subject{} }
func (Ticked) About() kernel.Subject    { return kernel.Subject{} }
func (Reported) About() kernel.Subject  { return kernel.Subject{} }
