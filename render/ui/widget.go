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

// Card draws a panel in the middle of the screen with room for w by h under its title, and returns that room.
func (u *UI) Card(title string, w, h float32) Rect {
	box := u.Screen.Middle().Around(w+2*Pad, h+Title.Line()+Gap+2*Pad-6)
	u.Round(box, 12, Night.Fade(0.97))
	u.Outline(box, 12, Edge)
	room := box.Inset(Pad, Pad)
	room.Y, room.H = room.Y-6, room.H+6
	u.Text(room.CutTop(Title.Line()), Title, Left, Ink, title)
	room.CutTop(Gap)
	return room
}

// press is what all buttons do.
func (u *UI) press(box Rect, label string, face Color) bool {
	focused, clicked := u.enter(box, label)
	u.Round(box, Radius, face)
	if box.Holds(u.Pointer) {
		u.Round(box, Radius, Ink.Fade(0.08))
	}
	if focused {
		u.Outline(box, Radius, Accent)
	}
	return clicked || focused && (u.Entered() || u.Pressed(input.KeySpace))
}

// Button reports whether it was pressed.
func (u *UI) Button(box Rect, label string) bool {
	pressed := u.press(box, label, Raised)
	u.Text(box.Inset(Gap, 0), Body, Centre, Ink, label)
	return pressed
}

// Primary is the Button that a screen leads to.
func (u *UI) Primary(box Rect, label string) bool {
	if len(u.widgets) == u.focus {
		u.Outline(box.Inset(-3, -3), Radius+3, Accent)
	}
	pressed := u.press(box, label, Accent)
	u.Text(box.Inset(Gap, 0), Strong, Centre, Night, label)
	return pressed
}

// ChoiceHeight suits a Choice with a detail.
const ChoiceHeight = 56

// Choice is a button with a second line, which may be empty.
func (u *UI) Choice(box Rect, label, detail string) bool {
	pressed := u.press(box, label, Raised)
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
	pressed := u.press(box, label, Raised.Fade(0.5))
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
	focused, clicked := u.enter(box, label)
	return focused, clicked || u.Take(u.dragged == len(u.widgets) && u.Event.Kind == input.MouseMove)
}

// Dragging reports whether the button that went down on a widget is still held.
func (u *UI) Dragging() bool { return u.dragged != 0 }

// Bar shows a share of a whole.
func (u *UI) Bar(box Rect, share float32, c Color) {
	u.Round(box, Radius, Well.Fade(0.8))
	box.W *= max(0, min(1, share))
	u.Round(box, Radius, c)
}

// List scrolls rows by the wheel, by Page Up and Page Down, and by the arrows at its edges.
type List struct{ first float32 }

// ScrollTo puts a row at the top, or as near as there are rows to fill the list.
func (l *List) ScrollTo(row int) { l.first = float32(row) }

// Rows calls row for each of count rows that fits in area. A row is one widget.
func (u *UI) Rows(l *List, area Rect, count int, height float32, row func(i int, box Rect)) {
	const gap = 4
	room := max(1, int((area.H+gap)/(height+gap)))
	l.first -= u.Scrolled(area) * 2
	switch focused := u.focus - len(u.widgets); {
	case u.Repeated(input.KeyPageDown):
		l.first += float32(room)
	case u.Repeated(input.KeyPageUp):
		l.first -= float32(room)
	case focused == room-1 && int(l.first)+room < count && u.Repeated(input.KeyArrowDown):
		l.first++
	case focused == 0 && l.first >= 1 && u.Repeated(input.KeyArrowUp):
		l.first--
	}
	l.first = max(0, min(l.first, float32(count-room)))
	first := int(l.first)
	if count > room {
		track := area.CutRight(4)
		area.CutRight(6)
		thumb := max(12, track.H*float32(room)/float32(count))
		u.Round(track, 2, Well)
		u.Round(Rect{track.X, track.Y + (track.H-thumb)*float32(first)/float32(count-room), track.W, thumb}, 2, Muted)
	}
	for i := first; i < min(count, first+room); i++ {
		row(i, area.CutTop(height))
		area.CutTop(gap)
	}
}
