package panels

import (
	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/render/ui"
)

// shortcutBar shows the things that the number keys use, and the buttons of the packs and the sheet.
type shortcutBar struct{ slots }

func (*shortcutBar) Perform(c *Context, given command.Command) {
	if place, ok := given.(command.Shortcut); ok && c.Playing() && !c.InDialog && c.HasCharacter() {
		useShortcut(c, int(place)-1)
	}
}

func useShortcut(c *Context, index int) {
	if item := c.Game.Inventory.Items.Get(c.Game.Inventory.Shortcuts[index]); item != nil {
		c.Give(command.Use{Target: command.Target{Object: item.GUID}})
	}
}

func (p *shortcutBar) Layout(c *Context, room ui.Rect) {
	const buttons = 2 * (76 + ui.RowGap)
	if !c.InWorld() || !c.HasCharacter() || !c.Playing() {
		return
	}
	u, inventory := c.UI, c.Game.Inventory
	bar := room.CutBottom(slotPitch + 4)
	if room.W < chatWidth+view.ShortcutCount*slotPitch+buttons { // it stands above the chat's box
		bar.Y -= ui.Row
	}
	bar = bar.CutRight(view.ShortcutCount*slotPitch + buttons + 4)
	u.Round(bar, 8, ui.Glass)
	bar = bar.Inset(4, 4)
	for i, guid := range inventory.Shortcuts {
		box, item := slotAt(bar, view.ShortcutCount, i), inventory.Items.Get(guid)
		p.draw(c, box, item)
		key := command.Shortcut(i + 1).Verb()
		u.Legend(box.Inset(3, 0).Shifted(0, -12), ui.Small, ui.Left, ui.Muted, c.KeyNames(key))
		switch d, dropped := ui.Drop[dragged](u, box); {
		case dropped:
			c.Give(command.SetShortcut{Target: d.target(), Place: i + 1})
		case u.Spot(box, string(key)):
			useShortcut(c, i)
		case u.RightClicked(box):
			c.Give(command.SetShortcut{Place: i + 1})
		}
	}
	for _, b := range [...]struct {
		label string
		panel command.Panel
	}{{"Sheet", command.SheetPanel}, {"Packs", command.PackPanel}} {
		box := bar.CutRight(76)
		bar.CutRight(ui.RowGap)
		u.Tip(box, c.KeyNames(b.panel.Verb()))
		if u.Button(box, b.label) {
			c.Give(b.panel)
		}
	}
}
