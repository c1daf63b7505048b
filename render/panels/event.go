package panels

import (
	"acdream/actors/command"
	"acdream/actors/runtime/host"
	"acdream/actors/runtime/kernel"
	"acdream/content/patch"
	"acdream/render/chart"
	"acdream/render/ui"
)

// These events come from the program around the actors. They take the same way in as World's.

// Toast is a few words to show for a while, over any screen.
type Toast struct{ Words string }

// Opened says that a window has opened.
type Opened struct{ Window command.Panel }

// Interrupted says that a dialog or a screen has taken the keyboard.
type Interrupted struct{}

// Chart answers DrawChart.
type Chart struct {
	Chart *chart.Chart
	Err   error
}

// Plan answers DrawPlan.
type Plan struct {
	Plan *chart.Plan
	Err  error
}

// Icons answers LoadIcons, with an Icon for each id.
type Icons struct {
	Loaded  []ui.Icon
	Patches *patch.Set // of the request
}

// Gauges answers Measure with what only the outside of the actors can measure.
type Gauges struct {
	Mailboxes                      []Mailbox
	DrawCalls, Triangles, GPUBytes int
}

// Mailbox is the counters of an actor, or of a group of workers together.
type Mailbox struct {
	Name string
	host.Load
}

func (Toast) About() kernel.Subject       { return kernel.Subject{} }
func (Opened) About() kernel.Subject      { return kernel.Subject{} }
func (Interrupted) About() kernel.Subject { return kernel.Subject{} }
func (Chart) About() kernel.Subject       { return kernel.Subject{} }
func (Plan) About() kernel.Subject        { return kernel.Subject{} }
func (Icons) About() kernel.Subject       { return kernel.Subject{} }
func (Gauges) About() kernel.Subject      { return kernel.Subject{} }
