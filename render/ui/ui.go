// Package ui is the toolkit that panels and screens are made of: text, shapes, icons,
// widgets, lists, windows, tooltips, and drag and drop. It draws into one scene.Overlay,
// and knows nothing of the game.
//
// A layout is one function. It is called once for each event, when widgets react and
// nothing is drawn, and then once to draw. So any number of keys and clicks may fall
// into one frame, and none is lost. The first widget that wants an event takes it.
//
// Lengths are in units of one pixel at a scale of 1.
package ui

import (
	"image"
	"slices"
	"time"

	"acdream/render/input"
	"acdream/render/scene"
)

// UI is the state that widgets share. It belongs to one goroutine.
type UI struct {
	Canvas
	Input
	// Now is the time of the frame.
	Now time.Duration
	// Clipboard, if set, returns the text to paste.
	Clipboard func() string

	held handle // the widget that the left button went down on, until it comes up
	drag drag
	tip  tooltip

	// These belong to the pass in hand.
	form   *Form
	noForm Form // stands in for one, around widgets that never have the keyboard
	scope  ID
	row    listRow
	spots  []spot
	typing bool
}

// spot is where a widget was laid out.
type spot struct {
	label string
	box   Rect
}

// Handle offers an event to a layout, and reports whether anything took it.
func (u *UI) Handle(e input.Event, layout func()) bool {
	switch e.Kind {
	case input.MouseMove, input.ButtonDown, input.ButtonUp, input.Wheel:
		u.Pointer = Point{e.X / u.scale, e.Y / u.scale}
	}
	switch {
	case e.Kind == input.MouseMove && !u.Holding():
		return false
	case e.Kind == input.MouseMove:
		u.drag.follow(u.Pointer)
	case e.Kind == input.KeyDown && e.Key == input.KeyEscape && u.drag.moving:
		u.release()
		return true
	case e.Kind == input.KeyDown, e.Kind == input.ButtonDown:
		u.tip.dismissed = true
	}
	u.pass(e, layout)
	if e.Kind == input.FocusLost || e.Kind == input.ButtonUp && e.Button == input.LeftButton {
		u.release()
	}
	return u.Event.Kind == 0
}

// Draw draws a layout. The overlay's Version changes only if its triangles have.
func (u *UI) Draw(layout func()) *scene.Overlay {
	u.begin()
	u.pass(input.Event{}, layout)
	u.tip.draw(&u.Canvas, u.Pointer, u.Now)
	u.drag.draw(&u.Canvas, u.Pointer)
	return u.end()
}

func (u *UI) pass(e input.Event, layout func()) {
	u.Event, u.Covered = e, false
	u.form, u.scope, u.spots, u.typing = &u.noForm, 0, u.spots[:0], false
	u.noForm.stops = u.noForm.stops[:0]
	layout()
}

func (u *UI) release() { u.held, u.drag = handle{}, drag{} }

// Holding reports whether the left button, having gone down on a widget, is still down.
func (u *UI) Holding() bool { return u.held != handle{} || u.drag.payload != nil }

// Typing reports whether a Field had the keyboard in the last pass.
func (u *UI) Typing() bool { return u.typing }

// Locate returns the middle of the topmost widget with that label as last drawn, in pixels.
func (u *UI) Locate(label string) (image.Point, bool) {
	for _, s := range slices.Backward(u.spots) {
		if s.label == label {
			middle := s.box.Middle()
			return image.Pt(int(u.pixel(middle.X)), int(u.pixel(middle.Y))), true
		}
	}
	return image.Point{}, false
}
