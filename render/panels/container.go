package panels

import (
	"cmp"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/id"
	"acdream/render/ui"
)

const containerPanel command.Panel = "container"

// container shows what is in the open chest or corpse.
type container struct {
	slots
	follower
	scroll ui.Scroll
	listed *view.Inventory
	guids  []id.Object
}

func (p *container) Tick(c *Context) {
	if c.Game != nil && p.follow(c, containerPanel, c.Game.Inventory.Open) {
		c.Ask(Open{command.PackPanel})
	}
}

func (p *container) Spec(c *Context) Spec {
	size, title := ui.Point{X: 7*slotPitch + 6, Y: 3*slotPitch + lowRow + 6}, "Container"
	if c.Game != nil {
		if open := c.Game.Inventory.Items.Get(p.object); open != nil {
			title = cmp.Or(open.Name, title)
		}
	}
	return Spec{Name: containerPanel, WindowSpec: ui.WindowSpec{Title: title, Size: size, Least: size, At: c.Corner(size, 0, 0)}}
}

func (p *container) Layout(c *Context, room ui.Rect) {
	if c.Game == nil {
		return
	}
	inventory := c.Game.Inventory
	open := inventory.Items.Get(inventory.Open)
	if open == nil {
		return
	}
	if inventory != p.listed {
		p.listed, p.guids = inventory, p.guids[:0]
		for item := range inventory.InOpen {
			p.guids = append(p.guids, item.GUID)
		}
	}
	row := room.CutBottom(lowRow)
	if len(p.guids) > 0 && c.UI.Primary(row.CutRight(ui.ButtonWidth), "Take all") {
		c.Give(command.Loot{Target: command.Target{Object: open.GUID}})
	}
	c.UI.Text(row, ui.Small, ui.Left, ui.Muted, "Double-click to take one.")
	room.CutBottom(6)
	p.grid(c, room, &p.scroll, open.GUID, p.guids, int(open.ItemRoom))
}
