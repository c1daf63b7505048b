// Package controls turns keys and the mouse into the world's inputs.
package controls

import (
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/render/input"
)

// degreesPerUnit is how far the mouse turns the view at a Sensitivity of 1.
const degreesPerUnit = 0.2

// Controls remembers what is held.
type Controls struct {
	Keys Keys
	// Sensitivity multiplies how far the mouse turns the view.
	Sensitivity float32
	// InvertY makes the view rise as the mouse comes nearer.
	InvertY bool

	held    map[input.Key]command.Command
	runOn   bool
	looking bool
	steer   msg.Steer
	look    msg.Look
}

// New returns controls with the retail keys.
func New() *Controls {
	return &Controls{Keys: RetailKeys(), Sensitivity: 1, held: map[input.Key]command.Command{}}
}

// Looking reports whether the mouse is turning the view, and so should be captured.
func (c *Controls) Looking() bool { return c.looking || c.holds(command.HoldOrbit) }

func (c *Controls) holds(which command.Command) bool {
	for _, held := range c.held {
		if held == which {
			return true
		}
	}
	return false
}

// Release lets go of every key and of the mouse, and stops running.
func (c *Controls) Release() {
	clear(c.held)
	c.looking, c.runOn = false, false
}

// jump is what the jump key gives when it is let go.
var jump = command.Jump{Charged: true}

// Handle takes one event, and returns the command for the world that it gives, or nil.
func (c *Controls) Handle(e input.Event) command.Command {
	switch e.Kind {
	case input.KeyDown:
		return c.press(e.Key, e.Mods)
	case input.KeyUp:
		released := c.held[e.Key]
		delete(c.held, e.Key)
		if released == jump {
			return jump
		}
	case input.ButtonDown, input.ButtonUp:
		if e.Button == input.RightButton {
			c.looking = e.Kind == input.ButtonDown
		}
	case input.MouseMove:
		if c.Looking() {
			if c.InvertY {
				e.DY = -e.DY
			}
			turned := &c.look.Heading
			if c.holds(command.HoldOrbit) {
				turned = &c.look.Orbit
			}
			*turned += e.DX * c.Sensitivity * degreesPerUnit
			c.look.Pitch -= e.DY * c.Sensitivity * degreesPerUnit
		}
	case input.Wheel:
		c.look.Zoom += e.DY * 0.75
	case input.FocusLost:
		clear(c.held)
		c.looking = false
	}
	return nil
}

func (c *Controls) press(key input.Key, mods input.Mods) command.Command {
	pressed := c.Keys.Command(key, mods)
	c.held[key] = pressed
	switch pressed {
	case command.RunOn{}:
		c.runOn = !c.runOn
	case command.HoldForward, command.HoldBack, command.HoldStop:
		c.runOn = false
	case nil, jump:
	default:
		if command.PerformerOf(pressed) == command.World {
			return pressed
		}
	}
	return nil
}

// Flush sends what has changed since the last call.
func (c *Controls) Flush(send func(kernel.Message)) {
	if steer := c.steering(); steer != c.steer {
		c.steer = steer
		send(steer)
	}
	if look := c.look; look != (msg.Look{}) {
		c.look = msg.Look{}
		send(look)
	}
}

func (c *Controls) steering() msg.Steer {
	is := func(which command.Command) int8 {
		if c.holds(which) {
			return 1
		}
		return 0
	}
	steer := msg.Steer{
		Forward: is(command.HoldForward) - is(command.HoldBack), Right: is(command.HoldStepRight) - is(command.HoldStepLeft), Turn: is(command.HoldTurnRight) - is(command.HoldTurnLeft),
		Up: is(jump) - is(command.HoldSink), Walk: is(command.HoldWalk) == 1, Jump: is(jump) == 1, Orbiting: c.holds(command.HoldOrbit),
	}
	if c.runOn {
		steer.Forward = 1
	}
	if is(command.HoldStop) == 1 {
		steer.Forward, steer.Right = 0, 0
	}
	return steer
}
