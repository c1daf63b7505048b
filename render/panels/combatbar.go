package panels

import (
	"fmt"

	"acdream/actors/command"
	"acdream/content/rules"
	"acdream/render/ui"
)

// combatBar shows the power of the next blow as it builds up, and the height that it is aimed at.
type combatBar struct{ legend ui.Memo[int] }

func (p *combatBar) Layout(c *Context, room ui.Rect) {
	if !c.InGame() || c.Game.Combat.Mode != rules.Melee && c.Game.Combat.Mode != rules.Missile {
		return
	}
	u, fight := c.UI, c.Game.Combat
	box := upperBar(c, room)
	heights := box.CutRight(3 * 68)
	for _, height := range [...]rules.Height{rules.Low, rules.Middle, rules.High} {
		button := heights.CutLeft(68)
		button.CutLeft(ui.RowGap)
		u.Tip(button, c.KeyNames(command.Strike{Height: height}.Verb()))
		if barButton(u, button, [...]string{rules.Low: "Low", rules.Middle: "Middle", rules.High: "High"}[height], height == fight.Height) {
			c.Give(command.SetHeight{Height: height})
			if i := selection(c.Game.Targets); i >= 0 && attackable(&c.Game.Targets.Things[i]) {
				c.Give(command.Attack{ByHand: true})
			}
		}
	}

	bar, filled := box.Inset(6, 9), float32(0)
	if fight.Foe != 0 {
		filled = min(fight.Power, float32((c.Scene.Time - fight.FillsFrom).Seconds()))
	}
	u.Bar(bar, fight.Power, ui.Amber.Fade(0.3))
	u.Round(ui.Rect{X: bar.X, Y: bar.Y, W: bar.W * filled, H: bar.H}, ui.Radius, ui.Amber)
	u.Round(ui.Point{X: bar.X + bar.W*fight.Power, Y: bar.Middle().Y}.Around(5, bar.H+8), 2, ui.Ink)
	u.Legend(bar.Inset(8, 0), ui.Small, ui.Left, ui.Ink, "Speed")
	if fight.Mode == rules.Missile {
		u.Legend(bar.Inset(8, 0), ui.Small, ui.Right, ui.Ink, p.legend.Of(fight.Shots, func(n int) string { return fmt.Sprintf("Accuracy  ·  %d left", n) }))
	} else {
		u.Legend(bar.Inset(8, 0), ui.Small, ui.Right, ui.Ink, "Power")
	}
	if u.Spot(box, "Power") {
		c.Give(command.SetPower{Power: max(0, min(1, (u.Pointer.X-bar.X)/bar.W))})
	}
}
