package ui

import (
	"cmp"
	"hash/maphash"
	"slices"

	"acdream/render/input"
)

// ID names a widget within its Form. It comes from the widget's label and the scopes
// around it, and not from its place or its turn. So the keyboard and a held button
// stay with a widget while others come and go.
type ID uint64

var idSeed = maphash.MakeSeed()

// IDOf returns the ID of a name. A number that is unique, such as a guid, can be converted instead.
func IDOf(name string) ID { return ID(maphash.String(idSeed, name)) }

func (scope ID) with(key ID) ID { return ID(maphash.Comparable(idSeed, [2]ID{scope, key})) }

// Scope lays out widgets whose labels are also used elsewhere in the form.
func (u *UI) Scope(key ID, layout func()) {
	outer := u.scope
	u.scope = outer.with(key)
	layout()
	u.scope = outer
}

// Form is a group of widgets, among which Tab and the arrows move the keyboard.
// In the zero Form the first widget has it.
type Form struct {
	focus   ID
	decided bool // focus has been set, if only to nothing
	arrival int  // the way that the keyboard came to focus by a key, until the widget has seen it

	// clickOnly means that the form has the keyboard only after a click on a field or a list.
	clickOnly bool
	active    bool // it has the keyboard in the pass in hand
	stops     []ID // in the order that Tab takes
}

// Focus gives the keyboard to the widget with that label, outside any Scope.
func (f *Form) Focus(label string) { f.give(ID(0).with(IDOf(label))) }

// Blur gives the keyboard to no widget.
func (f *Form) Blur() { f.give(0) }

func (f *Form) give(id ID) { f.focus, f.decided, f.arrival = id, true, 0 }

// stop puts a widget in the order of Tab, and reports whether it has the keyboard.
func (f *Form) stop(id ID) bool {
	f.stops = append(f.stops, id)
	if !f.decided {
		f.give(id)
	}
	return f.active && f.focus == id
}

// arrived returns 1 or -1 if a key has just moved the keyboard on or back to id, and otherwise 0.
func (f *Form) arrived(id ID) int {
	if f.focus != id {
		return 0
	}
	way := f.arrival
	f.arrival = 0
	return way
}

func (f *Form) move(step int) {
	from, n := slices.Index(f.stops, f.focus), len(f.stops)
	if from < 0 && step < 0 {
		from = 0
	}
	f.give(f.stops[(from+step+n)%n])
	f.arrival = step
}

// Form lays out a group of widgets that has the keyboard.
func (u *UI) Form(f *Form, layout func()) { u.inForm(f, true, layout) }

func (u *UI) inForm(f *Form, active bool, layout func()) {
	outer, scope := u.form, u.scope
	u.form, u.scope = f, 0
	f.active, f.stops = active, f.stops[:0]
	layout()
	if step := cmp.Or(u.TabStep(), u.arrowStep()); step != 0 && active && len(f.stops) > 0 {
		u.Take()
		f.move(step)
	}
	u.form, u.scope = outer, scope
}

// Focus is Form.Focus for the form that is being laid out.
func (u *UI) Focus(label string) { u.form.Focus(label) }

// Blur is Form.Blur for the form that is being laid out.
func (u *UI) Blur() { u.form.Blur() }

// handle tells a widget from those of other forms too.
type handle struct {
	form *Form
	id   ID
}

// widget is what happened to one in this pass.
type widget struct {
	id               ID
	focused, clicked bool
	dragged          bool // the pointer has moved, and the button that went down on it is still down
}

// grip lays out something that only the mouse works.
func (u *UI) grip(box Rect, label string) widget {
	w := widget{id: u.scope.with(IDOf(label)), clicked: u.Clicked(box)}
	u.spots = append(u.spots, spot{label, box})
	if w.clicked {
		u.held = handle{u.form, w.id}
	}
	w.dragged = u.takeIf(u.Event.Kind == input.MouseMove && u.held == handle{u.form, w.id})
	return w
}

// widget lays out something that the keyboard works too.
func (u *UI) widget(box Rect, label string) widget {
	w := u.grip(box, label)
	if u.row.inside { // the list has the keyboard for its rows
		w.focused = u.row.focused
		return w
	}
	if w.clicked && !u.form.clickOnly {
		u.form.give(w.id)
	}
	w.focused = u.form.stop(w.id)
	return w
}

// Hidden keeps the turn of a widget that is scrolled out of sight. It reports whether a key has just brought the keyboard to it.
func (u *UI) Hidden(label string) bool {
	id := u.scope.with(IDOf(label))
	u.form.stop(id)
	return u.form.arrived(id) != 0
}
