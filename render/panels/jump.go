package panels

import "acdream/render/ui"

// jumpBar shows how far a jump is charged.
type jumpBar struct{}

func (*jumpBar) Layout(c *Context, _ ui.Rect) {
	if !c.InWorld() || c.Game.Player.JumpCharge == 0 {
		return
	}
	u := c.UI
	box := ui.Point{X: u.Screen.W / 2, Y: u.Screen.H * 0.8}.Around(230, 28)
	u.Round(box, 8, ui.Glass)
	bar := box.Inset(5, 5)
	u.Bar(bar, c.Game.Player.JumpCharge, ui.Green)
	u.Legend(bar, ui.Small, ui.Centre, ui.Ink, "Jump")
}
