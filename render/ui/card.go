package ui

// cardHead is the height of a card above its room: the title, and the space around that.
const cardHead = Pad - 6 + 36 + Gap

// Card draws a box in the middle of the screen with room for w by h under its title, and returns that room.
func (v *Canvas) Card(title string, w, h float32) Rect {
	return v.CardAt(v.Screen.Middle().Around(w+2*Pad, h+cardHead+Pad), title)
}

// CardAt is a Card that fills box.
func (v *Canvas) CardAt(box Rect, title string) Rect {
	v.card(box, title)
	return Rect{box.X + Pad, box.Y + cardHead, box.W - 2*Pad, box.H - cardHead - Pad}
}

func (v *Canvas) card(box Rect, title string) {
	v.Round(box, 12, Night.Fade(0.97))
	v.Outline(box, 12, Edge)
	v.Text(Rect{box.X + Pad, box.Y + cardHead - Gap - Title.Line(), box.W - 2*Pad, Title.Line()}, Title, Left, Ink, title)
}

// ProblemHeight returns how much a Problem takes off a room of that width.
func (v *Canvas) ProblemHeight(words string, width float32) float32 {
	if words == "" {
		return 0
	}
	return v.Height(Body, words, width-2*Gap) + 2*Gap
}

// Problem says at the top of room what has gone wrong, if anything has, and takes that much off it.
func (v *Canvas) Problem(room *Rect, words string) {
	if words == "" {
		return
	}
	box := room.CutTop(v.ProblemHeight(words, room.W))
	box.CutBottom(Gap)
	v.Round(box, Radius, Red.Fade(0.16))
	box = box.Inset(Gap, Gap/2)
	v.Paragraph(&box, Body, Warning, words)
}

// Bar shows a share of a whole.
func (v *Canvas) Bar(box Rect, share float32, c Color) {
	v.Round(box, Radius, Well.Fade(0.8))
	box.W *= max(0, min(1, share))
	v.Round(box, Radius, c)
}

// Waiting is a bar whose light goes to and fro.
func (u *UI) Waiting(bar Rect) {
	u.Bar(bar, 0, Accent)
	swing := Point{}.Toward(float32(u.Now.Milliseconds()%2400)*360/2400, bar.W*3/8).X
	u.Round(Point{bar.Middle().X + swing, bar.Middle().Y}.Around(bar.W/4, bar.H), Radius, Accent)
}
