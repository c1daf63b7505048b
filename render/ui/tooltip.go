package ui

import "time"

// TipDelay is how long the pointer must stay on something before its tooltip shows.
const TipDelay = 500 * time.Millisecond

type tooltip struct {
	offered   string // in the frame in hand
	text      string
	since     time.Duration
	dismissed bool // by a key or a click, until the pointer moves to something else
}

// Tip gives box a tooltip. Of two in one place, the later wins.
func (u *UI) Tip(box Rect, text string) {
	if u.drawing && u.Over(box) {
		u.tip.offered = text
	}
	if u.Holding() {
		u.tip.offered = ""
	}
}

func (t *tooltip) draw(v *Canvas, pointer Point, now time.Duration) {
	const widest, padX, padY = 300, 8, 5
	if t.offered != t.text {
		*t = tooltip{text: t.offered, since: now}
	}
	t.offered = ""
	if t.text == "" || t.dismissed || now-t.since < TipDelay {
		return
	}
	width := min(v.Width(Small, t.text), widest)
	box := Rect{pointer.X + 12, pointer.Y + 20, width + 2*padX, v.Height(Small, t.text, width) + 2*padY}
	if box.Y+box.H > v.Screen.H {
		box.Y = pointer.Y - box.H - 6
	}
	box = box.Within(v.Screen)
	v.Round(box, Radius, Well)
	v.Outline(box, Radius, Edge)
	room := box.Inset(padX, padY)
	v.Paragraph(&room, Small, Ink, t.text)
}
