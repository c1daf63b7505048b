// Package controls turns keys and the mouse into the world's inputs.
package controls

import (
	"acdream/actors/msg"
	"acdream/actors/script"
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

	held     map[input.Key]Action
	runOn    bool
	looking  bool
	flying   bool
	grounded script.Viewpoint
	followed script.Viewpoint
	steer    msg.Steer
	look     msg.Look
}

// New returns controls with the retail keys.
func New() *Controls {
	return &Controls{Keys: RetailKeys(), Sensitivity: 1, held: map[input.Key]Action{}, grounded: script.Chase}
}

// Looking reports whether the mouse is turning the view, and so should be captured.
func (c *Controls) Looking() bool { return c.looking }

// Follow takes in the viewpoint that the world has, which a command may have changed.
func (c *Controls) Follow(view script.Viewpoint) {
	if view == c.followed {
		return
	}
	if c.followed, c.flying = view, view == script.Flight; !c.flying {
		c.grounded = view
	}
}

// Release lets go of every key and of the mouse, and stops running.
func (c *Controls) Release() {
	clear(c.held)
	c.looking, c.runOn = false, false
}

// Handle takes one event, and returns the command that it gives, if any.
func (c *Controls) Handle(e input.Event) (command script.Command, ok bool) {
	switch e.Kind {
	case input.KeyDown:
		c.held[e.Key] = c.Keys[e.Key]
		return c.press(c.Keys[e.Key])
	case input.KeyUp:
		action := c.held[e.Key]
		delete(c.held, e.Key)
		if action == Jump && !c.flying {
			return script.Command{Verb: script.Jump, Charged: true}, true
		}
	case input.ButtonDown, input.ButtonUp:
		if e.Button == input.RightButton {
			c.looking = e.Kind == input.ButtonDown
		}
	case input.MouseMove:
		if c.looking {
			if c.InvertY {
				e.DY = -e.DY
			}
			c.look.Heading += e.DX * c.Sensitivity * degreesPerUnit
			c.look.Pitch -= e.DY * c.Sensitivity * degreesPerUnit
		}
	case input.Wheel:
		c.look.Zoom += e.DY * 0.75
	case input.FocusLost:
		clear(c.held)
		c.looking = false
	}
	return script.Command{}, false
}

func (c *Controls) press(action Action) (script.Command, bool) {
	switch action {
	case RunOn:
		c.runOn = !c.runOn
	case Forward, Back, Stop:
		c.runOn = false
	case Fly:
		if c.flying = !c.flying; c.flying {
			return script.Command{Verb: script.View, Viewpoint: script.Flight}, true
		}
		return script.Command{Verb: script.View, Viewpoint: c.grounded}, true
	case View:
		if c.flying = false; c.grounded == script.Chase {
			c.grounded = script.FirstPerson
		} else {
			c.grounded = script.Chase
		}
		return script.Command{Verb: script.View, Viewpoint: c.grounded}, true
	}
	return script.Command{}, false
}

// Flush sends what has changed since the last call.
func (c *Controls) Flush(send func(msg.Message)) {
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
	is := func(action Action) int8 {
		for _, held := range c.held {
			if held == action {
				return 1
			}
		}
		return 0
	}
	steer := msg.Steer{
		Forward: is(Forward) - is(Back), Right: is(StepRight) - is(StepLeft), Turn: is(TurnRight) - is(TurnLeft),
		Up: is(Jump) - is(Sink), Walk: is(Walk) == 1, Jump: is(Jump) == 1 && !c.flying,
	}
	if c.runOn {
		steer.Forward = 1
	}
	if is(Stop) == 1 {
		steer.Forward, steer.Right = 0, 0
	}
	return steer
}
