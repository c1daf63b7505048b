package controls

import (
	"maps"
	"slices"

	"acdream/render/input"
)

// Action is what a key does. Settings files hold these words.
type Action string

// The actions. Those from Use on are for the screens to carry out.
const (
	Forward    Action = "forward"
	Back       Action = "back"
	Stop       Action = "stop"
	TurnLeft   Action = "turn_left"
	TurnRight  Action = "turn_right"
	StepLeft   Action = "step_left"
	StepRight  Action = "step_right"
	RunOn      Action = "run_on"
	Walk       Action = "walk"
	Jump       Action = "jump"
	Sink       Action = "sink"
	View       Action = "view"
	Fly        Action = "fly"
	Use        Action = "use"
	Next       Action = "select_next"
	Map        Action = "map"
	Help       Action = "controls"
	Overlay    Action = "overlay"
	Mark       Action = "mark"
	FullScreen Action = "full_screen"
	Screenshot Action = "screenshot"
)

// Binding describes an action, with the keys that it has at first.
type Binding struct {
	Action Action
	Does   string
	keys   []input.Key
}

func bind(action Action, does string, keys ...input.Key) Binding { return Binding{action, does, keys} }

// Bindings lists the actions, in the order in which they are shown.
var Bindings = []Binding{
	bind(Forward, "Run forward", input.KeyW, input.KeyArrowUp),
	bind(Back, "Walk back", input.KeyX, input.KeyArrowDown),
	bind(Stop, "Stop", input.KeyS),
	bind(TurnLeft, "Turn left", input.KeyA, input.KeyArrowLeft),
	bind(TurnRight, "Turn right", input.KeyD, input.KeyArrowRight),
	bind(StepLeft, "Step left", input.KeyZ),
	bind(StepRight, "Step right", input.KeyC),
	bind(RunOn, "Keep running", input.KeyQ),
	bind(Walk, "Go slowly", input.KeyLeftShift, input.KeyRightShift),
	bind(Jump, "Hold to jump, or rise in flight", input.KeySpace),
	bind(Sink, "Sink in flight", input.KeyLeftControl),
	bind(View, "First or third person", input.KeyV),
	bind(Fly, "Fly the camera", input.KeyF),
	bind(Use, "Use what is selected", input.KeyR),
	bind(Next, "Select the next in view", input.KeyTab),
	bind(Map, "Map", input.KeyM),
	bind(Help, "Controls", input.KeyF1),
	bind(Overlay, "Developer's overlay", input.KeyF3),
	bind(Mark, "Mark this moment", input.KeyF9),
	bind(FullScreen, "Full screen", input.KeyF11),
	bind(Screenshot, "Screenshot", input.KeyF12),
}

// Keys says what each key does. One is never changed, so goroutines may share it.
type Keys map[input.Key]Action

// RetailKeys returns the retail client's keys for moving, and ours for the rest.
func RetailKeys() Keys {
	keys := Keys{}
	for _, b := range Bindings {
		for _, key := range b.keys {
			keys[key] = b.Action
		}
	}
	return keys
}

// Reserved reports whether a key belongs to the chat box or the menu, and can have no action.
func Reserved(key input.Key) bool {
	return key == input.KeyEscape || key == input.KeyEnter || key == input.KeyPadEnter
}

// With returns keys in which an action has just the given ones, taken from whatever had them.
func (k Keys) With(action Action, keys ...input.Key) Keys {
	next := maps.Clone(k)
	maps.DeleteFunc(next, func(_ input.Key, a Action) bool { return a == action })
	for _, key := range keys {
		next[key] = action
	}
	return next
}

// Names returns the names of an action's keys.
func (k Keys) Names(action Action) (names []string) {
	for _, key := range slices.Sorted(maps.Keys(k)) {
		if k[key] == action {
			names = append(names, key.String())
		}
	}
	return names
}
