package panels

import (
	"slices"
	"strconv"
	"time"

	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/content/id"
	"acdream/render/ui"
)

const floatTime = 1200 * time.Millisecond

// blows floats the damage of each blow up from whoever took it, and dims the screen of a player who lies dead.
type blows struct{ floating []floater }

type floater struct {
	victim id.Object
	words  string
	color  ui.Color
	style  ui.Style
	since  time.Duration
	at     ui.Point
}

func (p *blows) Notify(c *Context, event kernel.Message) {
	const most = 32
	blow, ok := event.(view.Struck)
	if !ok || c.Game == nil {
		return
	}
	f := floater{victim: blow.Victim, words: strconv.Itoa(blow.Amount), color: ui.Color{255, 226, 130, 255}, style: ui.Title, since: c.Now}
	switch own := blow.Victim == c.Game.Player.GUID; {
	case blow.Amount == 0:
		f.words, f.color, f.style = map[bool]string{true: "evaded", false: "miss"}[own], ui.Ink, ui.Strong
	case own:
		f.words, f.color = "−"+f.words, ui.Color{255, 110, 96, 255}
	}
	if blow.Critical {
		f.words += "!"
	}
	p.floating = append(p.floating[max(0, len(p.floating)-most):], f)
}

func (p *blows) Layout(c *Context, _ ui.Rect) {
	u := c.UI
	if !c.InWorld() || !u.Drawing() {
		return
	}
	p.floating = slices.DeleteFunc(p.floating, func(f floater) bool { return c.Now-f.since > floatTime })
	for i := range p.floating {
		f := &p.floating[i]
		if f.victim == c.Game.Player.GUID {
			f.at = ui.Point{X: u.Screen.W * 0.36, Y: u.Screen.H * 0.55}
		} else if at := slices.IndexFunc(c.Game.Targets.Things, func(t view.Thing) bool { return t.GUID == f.victim }); at >= 0 {
			if box, _, seen := outline(c, &c.Game.Targets.Things[at]); seen {
				f.at = ui.Point{X: box.X + box.W + 24, Y: box.Y}
			}
		}
		if age := float32(c.Now-f.since) / float32(floatTime); f.at != (ui.Point{}) {
			u.Legend(f.at.Around(120, 36).Shifted(0, -60*age), f.style, ui.Centre, f.color.Fade(3-3*age), f.words)
		}
	}
	if c.Game.Combat.Dead {
		u.Fill(u.Screen, ui.Color{40, 6, 6, 120})
		u.Legend(ui.Point{X: u.Screen.W / 2, Y: u.Screen.H * 0.3}.Around(600, 40), ui.Title, ui.Centre, ui.Ink, "You have died. You will wake at your lifestone.")
	}
}
