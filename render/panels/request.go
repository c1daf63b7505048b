package panels

import (
	"time"

	"acdream/content/id"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/content/patch"
	"acdream/render/settings"
	"acdream/render/ui"
)

// Request is something that a panel or a screen asks to have done.
type Request interface{ IsRequest() }

// Run is a command from a key, a click or the chat box.
type Run struct{ Command command.Command }

// Input is a message for the world.
type Input struct{ Message kernel.Message }

// Open opens a window, or raises it. It goes no further than the HUD.
type Open struct{ Window command.Panel }

// Descend puts one dialog in the place of another, which comes back when that closes. It goes no further than the HUD.
type Descend struct{ From, To command.Panel }

// Tell passes an event to the other panels. It goes no further than the HUD.
type Tell struct{ Event kernel.Message }

// Close closes a window. It goes no further than the HUD.
type Close struct{ Window command.Panel }

// Confirm asks the player before a command is given. It goes no further than the HUD, whose panels hear of it.
type Confirm struct {
	Words string
	Then  command.Command
}

func (Confirm) About() kernel.Subject { return kernel.Subject{} }

// Prefer is the preferences, after the player has changed one.
type Prefer struct{ Preferences settings.Preferences }

// Copy puts text on the clipboard.
type Copy struct{ Text string }

// Seek asks a replay to go to a logical time.
type Seek struct{ To time.Duration }

// DrawChart asks for a Chart.
type DrawChart struct{ Patches *patch.Set }

// DrawPlan asks for a Plan.
type DrawPlan struct {
	Landblock id.Landblock
	Level     float32
	Patches   *patch.Set
}

// LoadIcons asks for Icons.
type LoadIcons struct {
	IDs     []ui.IconID
	Patches *patch.Set
}

// Measure asks for Gauges, and for a msg.Cache from each cache.
type Measure struct{}

func (Run) IsRequest()       {}
func (Input) IsRequest()     {}
func (Open) IsRequest()      {}
func (Descend) IsRequest()   {}
func (Tell) IsRequest()      {}
func (DrawPlan) IsRequest()  {}
func (Close) IsRequest()     {}
func (Confirm) IsRequest()   {}
func (Toast) IsRequest()     {}
func (Prefer) IsRequest()    {}
func (Copy) IsRequest()      {}
func (Seek) IsRequest()      {}
func (DrawChart) IsRequest() {}
func (LoadIcons) IsRequest() {}
func (Measure) IsRequest()   {}
