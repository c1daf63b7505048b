// Package input is what a player does to a window, as plain data that can be
// recorded and replayed without one.
package input

// Kind says what happened, and so which fields of an Event are set.
type Kind uint8

// The kinds of event.
const (
	KeyDown    Kind = iota + 1 // Key, Mods
	KeyRepeat                  // Key, Mods
	KeyUp                      // Key, Mods
	Text                       // Rune, as the keyboard's layout makes it
	MouseMove                  // X, Y, DX, DY
	ButtonDown                 // Button, Mods, X, Y
	ButtonUp                   // Button, Mods, X, Y
	Wheel                      // DX, DY in notches, away from the player positive; X, Y
	FocusGained
	FocusLost // whatever was held counts as released
	Resize    // X, Y are the framebuffer's width and height
	Close     // the player asks to quit
)

// Event is one thing that happened. It is a single struct, so that a queue of
// events allocates nothing.
type Event struct {
	Kind   Kind
	Key    Key
	Button Button
	Mods   Mods
	Rune   rune
	// X and Y are the pointer, in framebuffer pixels from the top left.
	X, Y float32
	// DX and DY are how far the mouse moved, right and down, in units that do
	// not depend on the display's density. They go on while it is captured.
	DX, DY float32
}

// Button is one of the two mouse buttons that cannot be bound. The others come as keys.
type Button uint8

// The buttons.
const (
	LeftButton Button = iota + 1
	RightButton
)

// Mods is the set of modifier keys that are held.
type Mods uint8

// The modifiers. Super is the Command or Windows key.
const (
	Shift Mods = 1 << iota
	Control
	Alt
	Super
)
