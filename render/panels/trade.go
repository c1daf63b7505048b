package panels

import (
	"time"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/render/ui"
)

const tradePanel command.Panel = "barter"

// secondLook is how long after a change the trade cannot be accepted, so that no click is meant for what was there before.
const secondLook = 1500 * time.Millisecond

// trade shows the table between two players.
type trade struct {
	slots
	follower
	scrolls   [2]ui.Scroll
	revision  uint32
	changedAt time.Duration
}

func (p *trade) Tick(c *Context) {
	if c.Game == nil {
		return
	}
	if p.follow(c, tradePanel, c.Game.Trade.Partner) {
		c.Ask(Open{command.PackPanel})
	}
	if revision := c.Game.Trade.Revision; revision != p.revision {
		p.revision, p.changedAt = revision, c.Now
	}
}

func (*trade) Spec(c *Context) Spec {
	size := ui.Point{X: 480, Y: 4*slotPitch + 2*lowRow + ui.Gap}
	return Spec{Name: tradePanel, WindowSpec: ui.WindowSpec{Title: "Trade", Size: size, Least: size, At: c.Corner(size, 0, 0)}}
}

func (p *trade) Layout(c *Context, room ui.Rect) {
	if c.Game == nil || c.Game.Trade.Partner == 0 {
		return
	}
	u, table := c.UI, c.Game.Trade
	give := func(phrase command.Phrase, item command.Target) {
		c.Give(command.Order{Topic: command.Barter, Phrase: phrase, Target: item, Number: p.revision})
	}
	row := room.CutBottom(lowRow)
	room.CutBottom(ui.Gap)
	switch button := row.CutRight(ui.ButtonWidth); {
	case table.Mine.Accepted:
		if u.Button(button, "Take back") {
			give("decline", selected)
		}
	case table.Revision != p.revision || c.Now-p.changedAt < secondLook:
		u.Text(button, ui.Body, ui.Centre, ui.Warning, "Look again")
	case u.Primary(button, "Accept"):
		give("accept", selected)
	}
	if u.Button(row.CutLeft(80), "Clear") {
		give("clear", selected)
	}
	u.Text(row, ui.Small, ui.Centre, ui.Muted, "Drag your things here.")
	if held, dropped := ui.Drop[dragged](u, room); dropped && !held.loose {
		give("offer", held.target())
	}
	p.layoutSide(c, room.CutLeft((room.W-ui.Gap)/2), "You", &table.Mine, &p.scrolls[0])
	room.CutLeft(ui.Gap)
	p.layoutSide(c, room, table.Name, &table.Theirs, &p.scrolls[1])
}

// layoutSide lists things by name, since two can have one icon.
func (p *trade) layoutSide(c *Context, area ui.Rect, name string, side *view.TradeSide, scroll *ui.Scroll) {
	u, heading := c.UI, area.CutTop(lowRow)
	u.Text(heading, ui.Body, ui.Left, ui.Ink, name)
	u.Round(area, ui.Radius, ui.Well)
	if side.Accepted {
		u.Text(heading, ui.Body, ui.Right, ui.Accent, "accepted")
		u.Outline(area, ui.Radius, ui.Accent)
	}
	fit := int(area.H / slotPitch)
	first := scroll.Layout(u, &area, len(side.Items), fit)
	for i := first; i < min(len(side.Items), first+fit); i++ {
		item, row := &side.Items[i], area.CutTop(slotPitch)
		if u.RightClicked(row) {
			c.Give(command.Examine{Target: command.Target{Object: item.GUID}})
		}
		p.draw(c, row.CutLeft(slotPitch).Inset(2, 2), item)
		u.Text(row.Inset(ui.RowGap, 0), ui.Body, ui.Left, ui.Ink, item.Name)
	}
}
