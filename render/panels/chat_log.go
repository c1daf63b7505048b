package panels

import (
	"slices"
	"strings"
	"time"

	"acdream/content/text"
	"acdream/render/input"
	"acdream/render/ui"
)

const (
	maxChatLines = 1000
	maxChatBytes = 4096 // of one line
	// chatLingers is how long a line shows while the chat box is closed.
	chatLingers = 20 * time.Second
)

// chatLog is the last lines that the chat has shown.
type chatLog struct {
	lines []loggedLine
	back  int      // how many lines it is scrolled back
	rows  []string // scratch
}

type loggedLine struct {
	text  string
	color ui.Color
	at    time.Duration
}

func (l *chatLog) add(now time.Duration, color ui.Color, line string) {
	line = text.Plain(strings.ToValidUTF8(line[:min(len(line), maxChatBytes)], ""))
	l.lines = append(l.lines[max(0, len(l.lines)-maxChatLines+1):], loggedLine{line, color, now})
	if l.back > 0 {
		l.back = min(l.back+1, len(l.lines)-1)
	}
}

// layoutOpen shows the log at the bottom of room, in a box that scrolls.
func (l *chatLog) layoutOpen(u *ui.UI, room ui.Rect) {
	box := room.CutBottom(float32(max(4, min(12, 2*len(l.lines))))*ui.Body.Line() + ui.Gap)
	l.back += int(u.Scrolled(box) * 2)
	switch {
	case u.Repeated(input.KeyPageUp):
		l.back += 6
	case u.Repeated(input.KeyPageDown):
		l.back -= 6
	}
	l.back = max(0, min(l.back, len(l.lines)-1))
	u.Round(box, ui.Radius, ui.Glass)
	l.draw(u, box.Inset(0, ui.Gap/2), false)
	if l.back > 0 {
		u.Arrow(ui.Point{X: box.X + box.W - 12, Y: box.Y + box.H - 12}, 180, 6, ui.Accent)
	}
}

// drawClosed shows the newest lines at the bottom of room, until they fade.
func (l *chatLog) drawClosed(u *ui.UI, room ui.Rect) {
	l.draw(u, room.CutBottom(7*ui.Body.Line()), true)
}

// draw fills area from the bottom.
func (l *chatLog) draw(u *ui.UI, area ui.Rect, closed bool) {
	if !u.Drawing() {
		return
	}
	for _, line := range slices.Backward(l.lines[:len(l.lines)-l.back]) {
		fade := float32(1)
		if closed {
			fade = float32((chatLingers - (u.Now - line.at)).Seconds())
		}
		l.rows = l.rows[:0]
		for line.text != "" {
			row, rest := u.Wrap(ui.Body, line.text, area.W-2*ui.Gap)
			l.rows, line.text = append(l.rows, row), rest
		}
		for _, row := range slices.Backward(l.rows) {
			if fade <= 0 || area.H < ui.Body.Line()-0.5 {
				return
			}
			box := area.CutBottom(ui.Body.Line())
			if closed {
				box.W = u.Width(ui.Body, row) + 2*ui.Gap
				u.Fill(box, ui.Glass.Fade(fade))
			}
			u.Text(box.Inset(ui.Gap, 0), ui.Body, ui.Left, line.color.Fade(fade), row)
		}
	}
}
