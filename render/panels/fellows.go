package panels

import (
	"acdream/actors/command"
	"acdream/render/ui"
)

// fellowColor marks the members of the player's fellowship, here and on the radar.
var fellowColor = ui.Color{110, 230, 130, 255}

// fellows shows the other members' vitals at the left edge. A click selects one, as for a spell.
type fellows struct{}

func (*fellows) Layout(c *Context, room ui.Rect) {
	if !c.InWorld() {
		return
	}
	const width, height, effects = 150, 34, 52
	u := c.UI
	room.CutTop(vitalsHeight + effects)
	for i := range c.Game.Fellowship.Members {
		m := &c.Game.Fellowship.Members[i]
		if m.Object == c.Game.Player.GUID {
			continue
		}
		row := room.CutTop(height + 3)
		box := row.CutLeft(width)
		box.H = height
		u.Round(box, ui.Radius, ui.Glass)
		if u.Spot(box, m.Name) {
			c.Give(command.Select{Target: command.Target{Object: m.Object}})
		}
		box = box.Inset(6, 2)
		u.Text(box.CutTop(16), ui.Small, ui.Left, fellowColor, m.Name)
		for v, color := range [...]ui.Color{ui.Red, ui.Amber, ui.Blue} {
			u.Bar(box.CutTop(4).Inset(0, 0.5), float32(m.Now[v])/float32(max(1, m.Most[v])), color)
		}
	}
}
