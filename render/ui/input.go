package ui

import "acdream/render/input"

// Input is the event in hand, and the pointer. Each method that finds the event that it asks for takes it.
type Input struct {
	// Event's Kind is zero once it has been taken, and while drawing.
	Event input.Event
	// Pointer is where the mouse is.
	Pointer Point
	// Covered means that something stands between the pointer and what is being laid out.
	Covered bool
}

// Take marks the event as dealt with.
func (in *Input) Take() { in.Event = input.Event{} }

func (in *Input) takeIf(wanted bool) bool {
	if wanted {
		in.Take()
	}
	return wanted
}

// Over reports whether the pointer is in box, with nothing in between.
func (in *Input) Over(box Rect) bool { return !in.Covered && box.Holds(in.Pointer) }

// Pressed takes a press of key.
func (in *Input) Pressed(key input.Key) bool {
	return in.takeIf(in.Event.Kind == input.KeyDown && in.Event.Key == key)
}

// Repeated takes a press of key, or its repeat.
func (in *Input) Repeated(key input.Key) bool { return in.takeIf(in.isKey(key)) }

// Entered takes a press of either Enter key.
func (in *Input) Entered() bool { return in.Pressed(input.KeyEnter) || in.Pressed(input.KeyPadEnter) }

// Clicked takes a left click in box.
func (in *Input) Clicked(box Rect) bool { return in.takeIf(in.isClick(box)) }

// RightClicked takes a right click in box.
func (in *Input) RightClicked(box Rect) bool {
	return in.takeIf(in.Event.Kind == input.ButtonDown && in.Event.Button == input.RightButton && in.Over(box))
}

// Scrolled takes a turn of the wheel over box, and returns its notches, upwards.
func (in *Input) Scrolled(box Rect) float32 {
	if in.Event.Kind != input.Wheel || !in.Over(box) {
		return 0
	}
	notches := in.Event.DY
	in.Take()
	return notches
}

// TabStep returns 1 if the event is Tab, -1 if it is Shift and Tab, and otherwise 0. It takes nothing.
func (in *Input) TabStep() int {
	switch {
	case !in.isKey(input.KeyTab):
		return 0
	case in.Event.Mods&input.Shift != 0:
		return -1
	}
	return 1
}

// The rest take nothing either.

func (in *Input) arrowStep() int {
	switch {
	case in.isKey(input.KeyArrowDown):
		return 1
	case in.isKey(input.KeyArrowUp):
		return -1
	}
	return 0
}

func (in *Input) isKey(key input.Key) bool {
	return (in.Event.Kind == input.KeyDown || in.Event.Kind == input.KeyRepeat) && in.Event.Key == key
}

func (in *Input) isClick(box Rect) bool {
	return in.Event.Kind == input.ButtonDown && in.Event.Button == input.LeftButton && in.Over(box)
}

func (in *Input) fromKeyboard() bool {
	kind := in.Event.Kind
	return kind == input.KeyDown || kind == input.KeyRepeat || kind == input.KeyUp || kind == input.Text
}
