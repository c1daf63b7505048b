// Package controls turns keys and the mouse into the world's inputs.
package controls

import (
	"acdream/actors/msg"
	"acdream/actors/script"
	"acdream/render/input"
)

// Action is what a key does.
type Action string

// The actions.
const (
	Forward   Action = "forward"
	Back      Action = "back"
	Stop      Action = "stop"
	TurnLeft  Action = "turn_left"
	TurnRight Action = "turn_right"
	StepLeft  Action = "step_left"
	StepRight Action = "step_right"
	RunOn     Action = "run_on"
	Walk      Action = "walk"
	Jump      Action = "jump" // in flight, rise
	Sink      Action = "sink"
	View      Action = "view"
	Fly       Action = "fly"
)

// Keys says what each key does.
type Keys map[input.Key]Action

// RetailKeys returns the retail client's keys, and ours for the camera.
func RetailKeys() Keys {
	return Keys{
		input.KeyW: Forward, input.KeyArrowUp: Forward, input.KeyX: Back, input.KeyArrowDown: Back, input.KeyS: Stop,
		input.KeyA: TurnLeft, input.KeyArrowLeft: TurnLeft, input.KeyD: TurnRight, input.KeyArrowRight: TurnRight,
		input.KeyZ: StepLeft, input.KeyC: StepRight, input.KeyQ: RunOn, input.KeyLeftShift: Walk, input.KeyRightShift: Walk,
		input.KeySpace: Jump, input.KeyLeftControl: Sink, input.KeyV: View, input.KeyF: Fly,
	}
}

// Controls remembers what is held.
type Controls struct {
	Keys Keys
	// Sensitivity is the degrees that the view turns for each unit of the mouse.
	Sensitivity float32

	held     [256]Action
	runOn    bool
	looking  bool
	flying   bool
	grounded script.Viewpoint
	steer    msg.Steer
	look     msg.Look
}

// New returns controls with the retail keys.
func New() *Controls { return &Controls{Keys: RetailKeys(), Sensitivity: 0.2, grounded: script.Chase} }

// Looking reports whether the mouse is turning the view, and so should be captured.
func (c *Controls) Looking() bool { return c.looking }

// Handle takes one event, and returns the command that it gives, if any.
func (c *Controls) Handle(e input.Event) (command script.Command, ok bool) {
	switch e.Kind {
	case input.KeyDown:
		c.held[e.Key] = c.Keys[e.Key]
		return c.press(c.Keys[e.Key])
	case input.KeyUp:
		c.held[e.Key] = ""
	case input.ButtonDown, input.ButtonUp:
		if e.Button == input.RightButton {
			c.looking = e.Kind == input.ButtonDown
		}
	case input.MouseMove:
		if c.looking {
			c.look.Heading += e.DX * c.Sensitivity
			c.look.Pitch -= e.DY * c.Sensitivity
		}
	case input.Wheel:
		c.look.Zoom += e.DY * 0.75
	case input.FocusLost:
		c.held, c.looking = [256]Action{}, false
	}
	return script.Command{}, false
}

func (c *Controls) press(action Action) (script.Command, bool) {
	switch action {
	case RunOn:
		c.runOn = !c.runOn
	case Forward, Back, Stop:
		c.runOn = false
	case Jump:
		return script.Command{Verb: script.Jump}, !c.flying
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
func (c *Controls) Flush(send func(msg.Message) error) error {
	if steer := c.steering(); steer != c.steer {
		c.steer = steer
		if err := send(steer); err != nil {
			return err
		}
	}
	if look := c.look; look != (msg.Look{}) {
		c.look = msg.Look{}
		return send(look)
	}
	return nil
}

func (c *Controls) steering() msg.Steer {
	is := func(action Action) int8 {
		for _, held := range &c.held {
			if held == action {
				return 1
			}
		}
		return 0
	}
	steer := msg.Steer{
		Forward: is(Forward) - is(Back), Right: is(StepRight) - is(StepLeft), Turn: is(TurnRight) - is(TurnLeft),
		Up: is(Jump) - is(Sink), Walk: is(Walk) == 1,
	}
	if c.runOn {
		steer.Forward = 1
	}
	if is(Stop) == 1 {
		steer.Forward, steer.Right = 0, 0
	}
	return steer
}
