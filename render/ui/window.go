package ui

import (
	"math"
	"slices"

	"acdream/render/input"
)

// Place is where the player has put a window. The zero Place leaves it where its WindowSpec says.
type Place struct{ X, Y, W, H int }

// WindowSpec is how a window looks until the player changes it. Its sizes are of the room inside the frame.
type WindowSpec struct {
	// Title, if it is empty, makes a thin frame that can be moved by any part.
	Title string
	Size  Point
	// Least, unless it is zero, lets the window be resized, down to that.
	Least Point
	// At is the frame's top left. Zero puts the window in the middle of the screen.
	At Point
	// IgnoresEscape leaves the window open when Escape closes the top one.
	IgnoresEscape bool
}

// Window is a frame that can be moved by its title, resized by its corner, and closed.
type Window struct {
	Name string
	// Spec may change between passes.
	Spec  WindowSpec
	Place Place

	form    Form
	grabbed Point // from the corner that is being dragged to the pointer
}

// margins returns the width of the frame at the sides, the top and the bottom.
func (s WindowSpec) margins() (side, top, bottom float32) {
	if s.Title == "" {
		return 12, Gap, Gap
	}
	return Pad, cardHead, Pad
}

// Framed returns the size of a window with that room inside.
func (s WindowSpec) Framed(room Point) Point {
	side, top, bottom := s.margins()
	return Point{room.X + 2*side, room.Y + top + bottom}
}

func (s WindowSpec) resizable() bool { return s.Least != Point{} }

// Box returns the window's frame, which is kept on the screen. That leaves Place
// alone, so the window goes back when a screen that shrank grows again.
func (w *Window) Box(screen Rect) Rect {
	size, placed := w.Spec.Framed(w.Spec.Size), w.Place != Place{}
	if w.Spec.resizable() {
		if placed {
			size = Point{float32(w.Place.W), float32(w.Place.H)}
		}
		least := w.Spec.Framed(w.Spec.Least)
		size = Point{max(least.X, min(size.X, screen.W)), max(least.Y, min(size.Y, screen.H))}
	}
	box := screen.Middle().Around(size.X, size.Y)
	switch {
	case placed:
		box.X, box.Y = float32(w.Place.X), float32(w.Place.Y)
	case w.Spec.At != Point{}:
		box.X, box.Y = w.Spec.At.X, w.Spec.At.Y
	}
	return box.Within(screen)
}

func (w *Window) put(box Rect) {
	round := func(units float32) int { return int(math.Round(float64(units))) }
	w.Place = Place{round(box.X), round(box.Y), round(box.W), round(box.H)}
}

// layout reports whether the window's cross was clicked.
func (w *Window) layout(u *UI, content func(w *Window, room Rect)) (closed bool) {
	box := w.Box(u.Screen)
	side, top, bottom := w.Spec.margins()
	title, cross := box, Rect{box.X + box.W - 26, box.Y + 2, 24, 24}
	if w.Spec.Title == "" {
		u.Round(box, 8, Night.Fade(0.92))
	} else {
		u.card(box, w.Spec.Title)
		title.H, cross = top, Rect{box.X + box.W - Pad - 24, box.Y + 20, 32, 32}
	}
	corner := Rect{box.X + box.W - 20, box.Y + box.H - 20, 20, 20}

	closed = u.grip(cross, "Close window").clicked
	if w.Spec.resizable() {
		w.resize(u, box, u.grip(corner, "Resize window"))
	}
	content(w, Rect{box.X + side, box.Y + top, box.W - 2*side, box.H - top - bottom})
	w.move(u, box, u.grip(title, "Move window"))
	// What no widget wanted must not reach what is behind the window.
	u.Clicked(box)
	u.Scrolled(box)

	if u.Over(box) {
		w.drawHandles(u, cross, corner)
	}
	return closed
}

func (w *Window) move(u *UI, box Rect, title widget) {
	switch {
	case title.clicked:
		w.grabbed = Point{u.Pointer.X - box.X, u.Pointer.Y - box.Y}
	case title.dragged:
		box.X, box.Y = u.Pointer.X-w.grabbed.X, u.Pointer.Y-w.grabbed.Y
		w.put(box.Within(u.Screen))
	}
}

func (w *Window) resize(u *UI, box Rect, corner widget) {
	switch {
	case corner.clicked:
		w.grabbed = Point{u.Pointer.X - box.X - box.W, u.Pointer.Y - box.Y - box.H}
	case corner.dragged:
		least := w.Spec.Framed(w.Spec.Least)
		box.W = max(least.X, min(u.Pointer.X-w.grabbed.X, u.Screen.W)-box.X)
		box.H = max(least.Y, min(u.Pointer.Y-w.grabbed.Y, u.Screen.H)-box.Y)
		w.put(box)
	}
}

func (w *Window) drawHandles(u *UI, cross, corner Rect) {
	if u.Over(cross) {
		u.Round(cross, Radius, Raised)
	}
	cross.Y -= 1.5 // the glyph stands low in its line
	u.Text(cross, Title, Centre, Muted, "×")
	if !w.Spec.resizable() {
		return
	}
	color := Muted.Fade(0.6)
	if u.Over(corner) {
		color = Accent
	}
	for _, dot := range [...]Point{{12, 4}, {8, 8}, {12, 8}, {4, 12}, {8, 12}, {12, 12}} {
		u.Disc(Point{corner.X + dot.X, corner.Y + dot.Y}, 1.2, color)
	}
}

// Stack is the open windows, from the bottom to the top. A click raises one.
type Stack struct {
	// Modal gives the top window the keyboard. Otherwise a window has it only from a
	// click on a field or a list in it, until a click elsewhere.
	Modal bool

	windows []*Window
}

// Open puts a window on top, whether it was open or not.
func (s *Stack) Open(w *Window) {
	if !s.Has(w) {
		w.form = Form{clickOnly: !s.Modal, decided: !s.Modal}
	}
	s.Close(w)
	s.windows = append(s.windows, w)
}

// Close closes a window, if it is open.
func (s *Stack) Close(w *Window) {
	s.windows = slices.DeleteFunc(s.windows, func(open *Window) bool { return open == w })
}

// CloseTop closes the top window of those that Escape closes, and reports whether there was one.
func (s *Stack) CloseTop() bool {
	for _, w := range slices.Backward(s.windows) {
		if !w.Spec.IgnoresEscape {
			s.Close(w)
			return true
		}
	}
	return false
}

// CloseAll closes every window.
func (s *Stack) CloseAll() { s.windows = nil }

// Has reports whether a window is open.
func (s *Stack) Has(w *Window) bool { return slices.Contains(s.windows, w) }

// Empty reports whether no window is open.
func (s *Stack) Empty() bool { return len(s.windows) == 0 }

// Pointed returns the top window under the pointer, or nil.
func (s *Stack) Pointed(u *UI) *Window {
	for _, w := range slices.Backward(s.windows) {
		if w.Box(u.Screen).Holds(u.Pointer) {
			return w
		}
	}
	return nil
}

// Layout lays out each window, and calls content with the room inside it. content must not open or close one.
func (s *Stack) Layout(u *UI, content func(w *Window, room Rect)) {
	covered, pointed := u.Covered, s.Pointed(u)
	if u.Event.Kind == input.ButtonDown && !covered {
		s.click(pointed)
	}
	var closed *Window
	for i, w := range s.windows {
		active := i == len(s.windows)-1 && (s.Modal || w.form.focus != 0)
		if u.fromKeyboard() && !active {
			continue
		}
		u.Covered = covered || w != pointed
		u.inForm(&w.form, active, func() {
			crossed := w.layout(u, content)
			if crossed {
				closed = w
			}
		})
	}
	u.Covered = covered
	s.Close(closed)
}

// click raises the window that was clicked, if any was.
func (s *Stack) click(clicked *Window) {
	for _, w := range s.windows {
		if w != clicked && !s.Modal {
			w.form.Blur()
		}
	}
	if clicked != nil {
		s.Open(clicked)
	}
}
