package panels

import (
	"acdream/actors/command"
	"acdream/render/ui"
)

// target shows the selection's icon and name, its health, and the key that uses or attacks it.
type target struct{}

func (*target) Layout(c *Context, room ui.Rect) {
	if !c.InWorld() || !c.UI.Drawing() {
		return
	}
	i := selection(c.Game.Targets)
	if i < 0 {
		return
	}
	u, thing, key, deed := c.UI, &c.Game.Targets.Things[i], c.FirstKey(command.Use{}.Verb()), "Use"
	if attackable(thing) {
		key, deed = c.FirstKey(command.Attack{}.Verb()), "Attack"
	}
	keyWidth := u.Width(ui.Small, key) + 14
	size := ui.Point{X: min(260, u.Width(ui.Strong, thing.Name)) + keyWidth + u.Width(ui.Small, deed) + 52, Y: 34}
	hasIcon := iconReady(u, thing.Icon)
	if hasIcon {
		size = ui.Point{X: size.X + ui.IconSide, Y: ui.IconSide + 8}
	}
	box := ui.Rect{X: (u.Screen.W - size.X) / 2, Y: room.Y, W: size.X, H: size.Y}
	u.Round(box, 8, ui.Glass)
	drawHealth(c, ui.Rect{X: box.X, Y: box.Y + box.H + 3, W: box.W, H: 9})
	if hasIcon {
		drawIcon(u, ui.Rect{X: box.X + 4, Y: box.Y + 4, W: ui.IconSide, H: ui.IconSide}, thing.Icon)
		box.CutLeft(ui.IconSide)
	}
	box = box.Inset(12, (box.H-20)/2)
	u.Text(box.CutRight(u.Width(ui.Small, deed)+7), ui.Small, ui.Right, ui.Ink, deed)
	keyCap := box.CutRight(keyWidth)
	u.Outline(keyCap, 4, ui.Muted)
	u.Text(keyCap, ui.Small, ui.Centre, ui.Ink, key)
	u.Text(box, ui.Strong, ui.Left, ui.Ink, thing.Name)
}
