package panels

import (
	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/rules"
	"acdream/render/ui"
)

// shortcutBar shows the things that the number keys use, and the buttons.
type shortcutBar struct{ slots }

func (*shortcutBar) Perform(c *Context, given command.Command) {
	if place, ok := given.(command.Shortcut); ok && c.InGame() && !c.InDialog && c.Game.Combat.Mode != rules.Magic {
		useShortcut(c, int(place)-1)
	}
}

func useShortcut(c *Context, index int) {
	if item := c.Game.Inventory.Items.Get(c.Game.Inventory.Shortcuts[index]); item != nil {
		c.Give(command.Use{Target: command.Target{Object: item.GUID}})
	}
}

func (p *shortcutBar) Layout(c *Context, room ui.Rect) {
	if !c.InGame() {
		return
	}
	u, inventory, bar := c.UI, c.Game.Inventory, lowerBar(c, room)
	for i, guid := range inventory.Shortcuts {
		box, item := slotAt(bar, view.ShortcutCount, i), inventory.Items.Get(guid)
		p.draw(c, box, item)
		key := command.Shortcut(i + 1).Verb()
		if c.Game.Combat.Mode != rules.Magic {
			drawKey(c, box, i)
		}
		switch d, dropped := ui.Drop[dragged](u, box); {
		case dropped:
			c.Give(command.SetShortcut{Target: d.target(), Place: i + 1})
		case u.Spot(box, string(key)):
			useShortcut(c, i)
		case u.RightClicked(box):
			c.Give(command.SetShortcut{Place: i + 1})
		}
	}
	bar.CutLeft(view.ShortcutCount*slotPitch - ui.RowGap)
	layoutButtons(c, bar)
}

// drawKey names the key of a place of a bar, from 0.
func drawKey(c *Context, box ui.Rect, place int) {
	c.UI.Legend(box.Inset(3, 0).Shifted(0, -12), ui.Small, ui.Left, ui.Muted, c.FirstKey(command.Shortcut(place+1).Verb()))
}
