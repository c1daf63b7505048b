// Package panels is all that is shown over the world. Each panel is a small type in
// a file of its own, and a line in New. It reads the view and the events, and gives
// commands. No panel knows another, and none has a file, a clock or an actor.
package panels

import (
	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/render/ui"
)

// New returns every panel. Those that are no Window are drawn in this order, and get input in the opposite one.
func New() []Panel {
	return []Panel{
		&picker{},
		&portalSpace{},
		&names{},
		&blows{},
		&target{},
		&radar{},
		&vitals{},
		&effects{},
		&fellows{},
		&posts{},
		&jumpBar{},
		&timeline{},
		&shortcutBar{},
		&combatBar{},
		&spellBar{},
		&chat{},
		&packs{},
		&sheet{},
		&spellbook{},
		&container{},
		&shop{},
		&trade{},
		&people{},
		&estate{},
		&examined{},
		&book{},
		&question{},
		&overlay{},
		&worldMap{},
		&menu{},
		&settingsWindow{},
		&graphics{},
		&volumes{},
		&chatSettings{},
		&keyList{},
	}
}

// Panel is a part of what is shown. Unless it is a Window, it shows whenever the world does.
type Panel interface {
	// Layout is called for each key and click, and once to draw. room is the inside of
	// the panel's window or, with none, the screen less a margin.
	Layout(c *Context, room ui.Rect)
}

// Window is a Panel in a frame, which a command opens and closes.
type Window interface {
	Panel
	// Spec is called before each Layout.
	Spec(c *Context) Spec
}

// Spec describes a Window.
type Spec struct {
	// Name never changes. It is the command that opens the window, and its key in the settings.
	Name command.Panel
	// Dialog dims all else, and keeps keys and clicks from it. The game goes on around any other window.
	Dialog bool
	// Unavailable keeps the window from opening.
	Unavailable bool
	ui.WindowSpec
}

// Listener is a Panel that hears events, whether it is shown or not.
type Listener interface {
	// Notify gets a view.Event, a msg.Cache, or one of this package's events.
	Notify(c *Context, event kernel.Message)
}

// Performer is a Panel that carries out commands whose performer is command.Screens. It gets them all.
type Performer interface {
	Perform(c *Context, given command.Command)
}

// Ticker is a Panel that is called before each frame is drawn, whether it is shown or not.
type Ticker interface {
	Tick(c *Context)
}
