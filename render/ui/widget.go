package ui

import (
	"math"

	"acdream/render/input"
)

// The measures that screens share.
const (
	Row    = 36 // the height of a button or a field
	Gap    = 10
	Pad    = 24 // within a card
	Radius = 6
)

// ButtonWidth suits a button with a word or two.
const ButtonWidth = 120

// press is what all buttons do.
func (u *UI) press(box Rect, label string, face Color) (pressed, focused bool) {
	w := u.widget(box, label)
	u.form.arrived(w.id)
	u.Round(box, Radius, face)
	if u.Over(box) || u.row.selected && !w.focused {
		u.Round(box, Radius, Ink.Fade(0.08))
	}
	if w.focused {
		u.Outline(box, Radius, Accent)
	}
	return w.clicked || w.focused && (u.Entered() || u.Pressed(input.KeySpace)), w.focused
}

// Button reports whether it was pressed.
func (u *UI) Button(box Rect, label string) bool {
	pressed, _ := u.press(box, label, Raised)
	u.Text(box.Inset(Gap, 0), Body, Centre, Ink, label)
	return pressed
}

// Primary is the Button that a screen leads to.
func (u *UI) Primary(box Rect, label string) bool {
	pressed, focused := u.press(box, label, Accent)
	if focused {
		u.Outline(box.Inset(-3, -3), Radius+3, Accent)
	}
	u.Text(box.Inset(Gap, 0), Strong, Centre, Night, label)
	return pressed
}

// ChoiceHeight suits a Choice with a detail.
const ChoiceHeight = 56

// Choice is a button with a second line, which may be empty.
func (u *UI) Choice(box Rect, label, detail string) bool {
	pressed, _ := u.press(box, label, Raised)
	inner := box.Inset(14, 0)
	if detail != "" {
		inner = inner.Inset(0, (box.H-Strong.Line()-Small.Line())/2)
		u.Text(inner.CutBottom(Small.Line()), Small, Left, Muted, detail)
	}
	u.Text(inner, Strong, Left, Ink, label)
	return pressed
}

// Entry is a low button with a label at its left and a value at its right.
func (u *UI) Entry(box Rect, label, value string, c Color) bool {
	pressed, _ := u.press(box, label, Raised.Fade(0.5))
	inner := box.Inset(Gap, 0)
	u.Text(inner.CutRight(min(u.Width(Body, value), inner.W*0.6)), Body, Right, c, value)
	u.Text(inner, Body, Left, Ink, label)
	return pressed
}

// Toggle is a switch. It reports whether it was thrown.
func (u *UI) Toggle(box Rect, label string, on *bool) bool {
	thrown := u.Entry(box, label, "", Ink)
	*on = *on != thrown
	track := Point{box.X + box.W - Gap - 17, box.Middle().Y}.Around(34, 18)
	face, knob := Edge, Point{track.X + 9, track.Middle().Y}
	if *on {
		face, knob.X = Accent, knob.X+16
	}
	u.Round(track, 9, face)
	u.Disc(knob, 6.5, Night)
	return thrown
}

// Range is the values that a slider offers.
type Range struct{ Least, Most, Step float64 }

// Slider shows a value with its text, and reports whether it was changed.
func (u *UI) Slider(box Rect, label, text string, value *float64, r Range) bool {
	u.Round(box, Radius, Raised.Fade(0.5))
	inner := box.Inset(Gap, 0)
	u.Text(inner.CutRight(76), Body, Right, Muted, text)
	grip := inner.CutRight(inner.W * 0.52)
	u.Text(inner, Body, Left, Ink, label)
	track := grip.Inset(8, grip.H/2-2)

	focused, moved := u.Scrubber(grip, label)
	to := *value
	switch {
	case moved:
		to = r.Least + float64((u.Pointer.X-track.X)/track.W)*(r.Most-r.Least)
	case focused && u.Repeated(input.KeyArrowLeft):
		to -= r.Step
	case focused && u.Repeated(input.KeyArrowRight):
		to += r.Step
	}
	changed := false
	if to != *value {
		to = max(r.Least, min(r.Most, math.Round(to/r.Step)/(1/r.Step)))
		changed, *value = to != *value, to
	}
	share := max(0, min(1, float32((*value-r.Least)/(r.Most-r.Least))))
	u.Bar(track, share, Accent)
	u.Disc(Point{track.X + track.W*share, track.Middle().Y}, 7, Ink)
	if focused {
		u.Outline(box, Radius, Accent)
	}
	return changed
}

// Scrubber is an area with no look of its own. It reports whether it was clicked, or dragged from.
func (u *UI) Scrubber(box Rect, label string) (focused, moved bool) {
	w := u.widget(box, label)
	return w.focused, w.clicked || w.dragged
}

// Stepper shows one of several values. It returns 1 or -1 if the next or the last is asked for, and otherwise 0.
func (u *UI) Stepper(box Rect, label, text string) (step int) {
	u.Round(box, Radius, Raised.Fade(0.5))
	inner := box.Inset(Gap, 0)
	value := inner.CutRight(inner.W * 0.6)
	u.Text(inner, Body, Left, Ink, label)
	w := u.widget(value, label)
	back, on := value.CutLeft(28), value.CutRight(28)
	u.Arrow(back.Middle(), 270, 7, Accent)
	u.Arrow(on.Middle(), 90, 7, Accent)
	u.Text(value, Body, Centre, Ink, text)
	if w.focused {
		u.Outline(box, Radius, Accent)
	}
	switch {
	case w.clicked && u.Pointer.X < value.Middle().X, w.focused && u.Repeated(input.KeyArrowLeft):
		return -1
	case w.clicked, w.focused && u.Repeated(input.KeyArrowRight):
		return 1
	}
	return 0
}

// Tabs is a row of buttons, of which one is down. It reports whether another has been chosen.
func (u *UI) Tabs(box Rect, chosen *int, labels ...string) (changed bool) {
	width := (box.W + RowGap) / float32(len(labels))
	for i, label := range labels {
		tab, face, ink := box.CutLeft(width), Raised.Fade(0.5), Muted
		tab.W -= RowGap
		if i == *chosen {
			face, ink = Edge, Ink
		}
		if pressed, _ := u.press(tab, label, face); pressed {
			*chosen, changed = i, i != *chosen
		}
		u.Text(tab, Body, Centre, ink, label)
	}
	return changed
}

// Spot is an area with no look of its own, which only the mouse works. It reports whether it was clicked.
func (u *UI) Spot(box Rect, label string) bool { return u.grip(box, label).clicked }
