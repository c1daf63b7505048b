// Package ui is the font, the shapes and the widgets that screens are made of,
// in one style. It draws into a scene.Overlay, and knows nothing of the game.
//
// A screen is one function that lays itself out. It is called once for each
// event, when widgets react and nothing is drawn, and then once to draw. So any
// number of keys and clicks may fall into one frame, and none is lost.
//
// Lengths are in units of one pixel at a scale of 1.
package ui

import (
	"image"
	"math"
	"slices"

	"acdream/render/input"
	"acdream/render/scene"
)

// A layout can count on this much room in all but the tiniest window.
const minWidth, minHeight = 860, 560

// UI is the state that widgets share. It belongs to one goroutine.
type UI struct {
	// Screen is the whole window.
	Screen Rect
	// Pointer is where the mouse is.
	Pointer Point
	// Event is the one in hand. Its Kind is zero once it has been taken, and while drawing.
	Event input.Event
	// Clipboard, if set, returns the text to paste.
	Clipboard func() string

	scale    float32
	atlas    atlas
	overlay  scene.Overlay
	previous []scene.OverlayVertex
	drawing  bool

	widgets []widget // of the pass in hand, in the order that Tab takes
	focus   int
	dragged int // one more than the widget that the held button went down on
}

type widget struct {
	label string
	box   Rect
}

// Fit sets the window's size in pixels. Text grows with the display's density,
// with a tall window, and by the player's zoom, as far as there is room.
func (u *UI) Fit(size image.Point, density, zoom float32) {
	w, h := float32(size.X), float32(size.Y)
	scale := min(max(density, h/800, 1)*zoom, w/minWidth, h/minHeight, 4)
	// In steps, so that dragging a window's edge seldom makes new glyphs.
	if scale = max(0.5, float32(int(scale*8))/8); scale != u.scale {
		u.scale = scale
		u.atlas.reset(scale)
	}
	u.Screen = Rect{0, 0, w / scale, h / scale}
}

// Handle offers an event to a layout, and reports whether anything took it.
func (u *UI) Handle(e input.Event, layout func()) bool {
	switch e.Kind {
	case input.MouseMove, input.ButtonDown, input.Wheel:
		u.Pointer = Point{e.X / u.scale, e.Y / u.scale}
	case input.ButtonUp, input.FocusLost:
		u.dragged = 0
	}
	if e.Kind == input.MouseMove && u.dragged == 0 {
		return false
	}
	u.Event, u.drawing, u.widgets = e, false, u.widgets[:0]
	layout()
	if n := len(u.widgets); n > 0 {
		switch {
		case u.Repeated(input.KeyArrowUp), e.Mods&input.Shift != 0 && u.Repeated(input.KeyTab):
			u.focus = (u.focus + n - 1) % n
		case u.Repeated(input.KeyArrowDown), u.Repeated(input.KeyTab):
			u.focus = (u.focus + 1) % n
		}
	}
	return u.Event.Kind == 0
}

// Draw draws a layout. The overlay's Version changes only if the picture has.
func (u *UI) Draw(layout func()) *scene.Overlay {
	o := &u.overlay
	o.Vertices, u.previous = u.previous[:0], o.Vertices
	u.Event, u.drawing, u.widgets = input.Event{}, true, u.widgets[:0]
	layout()
	if !slices.Equal(o.Vertices, u.previous) {
		o.Version++
		u.previous = slices.Grow(u.previous[:0], len(o.Vertices))
	}
	o.Atlas = u.atlas.OverlayImage
	return o
}

// Drawing reports whether this pass draws, so that a part which takes no events may skip the others.
func (u *UI) Drawing() bool { return u.drawing }

// Take marks the event in hand as dealt with, if it is wanted, and returns wanted.
func (u *UI) Take(wanted bool) bool {
	if wanted {
		u.Event = input.Event{}
	}
	return wanted
}

// Pressed takes a press of key.
func (u *UI) Pressed(key input.Key) bool {
	return u.Take(u.Event.Kind == input.KeyDown && u.Event.Key == key)
}

// Repeated takes a press of key, or its repeat.
func (u *UI) Repeated(key input.Key) bool {
	return u.Pressed(key) || u.Take(u.Event.Kind == input.KeyRepeat && u.Event.Key == key)
}

// Entered takes a press of either Enter key.
func (u *UI) Entered() bool { return u.Pressed(input.KeyEnter) || u.Pressed(input.KeyPadEnter) }

// Clicked takes a left click in box.
func (u *UI) Clicked(box Rect) bool {
	return u.Take(u.Event.Kind == input.ButtonDown && u.Event.Button == input.LeftButton && box.Holds(u.Pointer))
}

// Scrolled takes a turn of the wheel over box, and returns its notches, upwards.
func (u *UI) Scrolled(box Rect) float32 {
	if notches := u.Event.DY; u.Take(u.Event.Kind == input.Wheel && box.Holds(u.Pointer)) {
		return notches
	}
	return 0
}

// Focus gives the keyboard to the nth widget of the layout.
func (u *UI) Focus(n int) { u.focus, u.dragged = n, 0 }

// Locate returns the middle of the widget with that label as last drawn, in pixels.
func (u *UI) Locate(label string) (image.Point, bool) {
	for _, w := range u.widgets {
		if w.label == label {
			return image.Pt(int(u.pixel(w.box.X+w.box.W/2)), int(u.pixel(w.box.Y+w.box.H/2))), true
		}
	}
	return image.Point{}, false
}

// enter lists a widget, and gives it the keyboard if it is clicked.
func (u *UI) enter(box Rect, label string) (focused, clicked bool) {
	n := len(u.widgets)
	u.widgets = append(u.widgets, widget{label, box})
	if clicked = u.Clicked(box); clicked {
		u.focus, u.dragged = n, n+1
	}
	return u.focus == n, clicked
}

func (u *UI) pixel(units float32) float32 { return float32(math.Round(float64(units * u.scale))) }

// Memo keeps the text of a value until the value changes, so that a steady frame formats nothing.
type Memo[K comparable] struct {
	key  K
	text string
}

// Of returns format(key).
func (m *Memo[K]) Of(key K, format func(K) string) string {
	if m.text == "" || m.key != key {
		m.key, m.text = key, format(key)
	}
	return m.text
}
