package panels

import (
	"strconv"
	"time"

	"acdream/render/ui"
)

// effects shows, beside the vitals, the enchantments that count, and the time that each has left.
type effects struct{}

func (*effects) Layout(c *Context, room ui.Rect) {
	const side, pitch, columns = 26, 32, 7
	if !c.InWorld() || !c.HasCharacter() || !c.UI.Drawing() {
		return
	}
	u, shown := c.UI, 0
	for _, e := range c.Game.Character.Sheet.Enchantments {
		if e.Surpassed || e.Cooldown || shown == 2*columns {
			continue
		}
		box := ui.Rect{X: room.X + vitalsWidth + ui.Gap + float32(shown%columns)*pitch, Y: room.Y + float32(shown/columns)*(side+20), W: side, H: side}
		shown++
		u.Round(box.Inset(-2, -2), 5, ui.Glass)
		u.Icon(box, ui.IconID(e.Icon))
		if e.Harmful {
			u.Outline(box.Inset(-2, -2), 5, ui.Red)
		}
		u.Tip(box, e.Name)
		if e.Ends != 0 {
			u.Legend(box.Shifted(0, side-3).Inset(-6, 0), ui.Small, ui.Centre, ui.Ink, timeLeft(e.Ends-c.Scene.Time))
		}
	}
}

// timeWords holds the text of each time up to 99 in each unit, so that a countdown allocates nothing.
var timeWords = func() (words [3][100]string) {
	for unit, letter := range [...]string{"s", "m", "h"} {
		for n := range words[unit] {
			words[unit][n] = strconv.Itoa(n) + letter
		}
	}
	return words
}()

// timeLeft rounds up, in the smallest unit that takes two digits.
func timeLeft(d time.Duration) string {
	for i, unit := range [...]time.Duration{time.Second, time.Minute, time.Hour} {
		if n := (max(0, d) + unit - 1) / unit; n < 100 {
			return timeWords[i][n]
		}
	}
	return "days"
}
