package panels

import (
	"time"

	"acdream/render/ui"
)

// Toaster shows the latest Toast. It is not among New's panels, because it stands over screens and dialogs too.
type Toaster struct {
	words string
	at    time.Duration
}

// Show replaces what is shown.
func (t *Toaster) Show(c *Context, toast Toast) { t.words, t.at = toast.Words, c.Now }

// Draw draws it, until it has faded.
func (t *Toaster) Draw(c *Context) {
	u := c.UI
	// Longer words stay longer.
	left := 3*time.Second + time.Duration(len(t.words))*60*time.Millisecond - (c.Now - t.at)
	if t.words == "" || left <= 0 {
		return
	}
	width, fade := min(u.Width(ui.Body, t.words), 520), float32(left.Seconds())*2
	room := ui.Rect{X: (u.Screen.W - width) / 2, Y: 62, W: width, H: u.Height(ui.Body, t.words, width)}
	u.Round(room.Inset(-14, -8), ui.Radius, ui.Raised.Fade(fade))
	u.Paragraph(&room, ui.Body, ui.Ink.Fade(fade), t.words)
}
