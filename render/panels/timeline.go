package panels

import (
	"fmt"
	"time"

	"acdream/content/geom"
	"acdream/render/ui"
)

const timelineHeight = 62

// Timeline is how far a replay has come.
type Timeline struct {
	Now, Length time.Duration
	Marks       []Mark
	State       string // such as "paused at step 1200"
}

// Mark is a moment that the player marked.
type Mark struct {
	At    time.Duration
	Label string
}

// timeline shows a replay's Timeline. A click on it seeks.
type timeline struct{ clock ui.Memo[[2]time.Duration] }

func minutes(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}

func (p *timeline) Layout(c *Context, room ui.Rect) {
	const snap = 6 // how near a mark the pointer counts as on it
	u, t := c.UI, c.Timeline
	if t == nil {
		return
	}
	box := room.CutBottom(timelineHeight)
	u.Round(box, 8, ui.Night.Fade(0.92))
	box = box.Inset(16, 5)
	words := box.CutBottom(22)
	track := ui.Point{X: box.Middle().X, Y: box.Y + 21}.Around(box.W, 6)
	share := func(at time.Duration) float32 { return float32(at) / float32(max(t.Length, 1)) }
	u.Bar(track, share(t.Now), ui.Blue)

	pointed := time.Duration(float64(t.Length) * float64(max(0, min(1, (u.Pointer.X-track.X)/track.W))))
	note := "Space pauses  ·  arrows seek and set the speed  ·  Page Up and Down go to marks"
	for _, mark := range t.Marks {
		x := track.X + track.W*share(mark.At)
		u.Arrow(ui.Point{X: x, Y: track.Y - 8}, 180, 6, ui.Accent)
		if u.Over(box) && geom.Abs(u.Pointer.X-x) <= snap {
			pointed, note = mark.At, mark.Label
		}
	}
	u.Disc(ui.Point{X: track.X + track.W*share(t.Now), Y: track.Middle().Y}, 6, ui.Ink)
	_, moved := u.Scrubber(box, "Timeline")
	if moved {
		c.Ask(Seek{pointed})
	}
	clock := p.clock.Of([2]time.Duration{t.Now.Truncate(time.Second), t.Length}, func(d [2]time.Duration) string {
		return minutes(d[0]) + " / " + minutes(d[1])
	})
	u.Text(words.CutLeft(u.Width(ui.Strong, clock)+14), ui.Strong, ui.Left, ui.Ink, clock)
	u.Text(words.CutLeft(u.Width(ui.Small, t.State)+14), ui.Small, ui.Left, ui.Ink, t.State)
	u.Text(words, ui.Small, ui.Right, ui.Muted, note)
}
