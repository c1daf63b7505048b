package panels

import (
	"cmp"
	"strings"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/render/ui"
)

const shopPanel command.Panel = "shop"

// shop shows a vendor's wares. What is dropped on it is sold.
type shop struct {
	slots
	follower
	list   ui.List
	priced *view.Shop
	prices []string

	quantity   ui.Field
	buy, offer ui.Memo[int]
}

func (p *shop) Tick(c *Context) {
	if c.Game != nil && p.follow(c, shopPanel, c.Game.Shop.Vendor) {
		p.list = ui.List{}
		c.Ask(Open{command.PackPanel})
	}
}

func (p *shop) Spec(c *Context) Spec {
	size, title := ui.Point{X: 380, Y: 6*slotPitch + 2*lowRow + 2*ui.Gap}, "Shop"
	if c.Game != nil {
		title = cmp.Or(c.Game.Shop.Name, title)
	}
	return Spec{Name: shopPanel, WindowSpec: ui.WindowSpec{Title: title, Size: size, Least: ui.Point{X: size.X, Y: 200}, At: c.Corner(size, 0, 0)}}
}

func (p *shop) Layout(c *Context, room ui.Rect) {
	if !c.HasCharacter() || c.Game.Shop.Vendor == 0 {
		return
	}
	u, s := c.UI, c.Game.Shop
	if d, dropped := ui.Drop[dragged](u, room); dropped {
		c.Give(command.Sell{Target: d.target()})
	}
	p.layoutSale(c, room.CutBottom(lowRow))
	room.CutBottom(ui.Gap)
	purchase := room.CutBottom(lowRow)
	room.CutBottom(ui.Gap)
	if s != p.priced {
		p.price(s)
	}
	rows := ui.Rows{Label: "Wares", MouseOnly: true, Count: len(s.Wares), Height: slotPitch - ui.RowGap, Key: func(i int) ui.ID { return ui.ID(s.Wares[i].GUID) }}
	p.list.Layout(u, room, rows, func(i int, box ui.Rect) {
		ware := &s.Wares[i]
		if u.RightClicked(box) {
			c.Give(command.Examine{Target: command.Target{Object: ware.GUID}})
		}
		p.draw(c, box.CutLeft(box.H), &ware.Item)
		box.CutLeft(ui.RowGap)
		if u.Entry(box, ware.Name, p.prices[i], ui.Accent) {
			p.quantity.Set("")
		}
	})
	if i, selected := p.list.Selected(); selected {
		p.layoutPurchase(c, purchase, &s.Wares[i])
	} else {
		u.Text(purchase, ui.Small, ui.Left, ui.Muted, "Click a ware to buy it. Right-click to examine it.")
	}
}

func (p *shop) price(s *view.Shop) {
	p.priced, p.prices = s, p.prices[:0]
	for i := range s.Wares {
		p.prices = append(p.prices, strings.TrimSpace(grouped(s.Price(&s.Wares[i], s.Wares[i].Least()))+" "+s.CurrencyName))
	}
}

func (p *shop) layoutPurchase(c *Context, row ui.Rect, ware *view.Ware) {
	u, count, button := c.UI, ware.Least(), row.CutRight(170)
	if !ware.Whole() && ware.Stock != 1 {
		u.Text(row.CutLeft(84), ui.Body, ui.Left, ui.Ink, "How many")
		count = max(1, amountField(u, row.CutLeft(90), "How many", "1", &p.quantity))
	}
	label := p.buy.Of(c.Game.Shop.Price(ware, count), func(price int) string { return "Buy for " + grouped(price) })
	if u.Primary(button, label) {
		c.Give(command.Buy{Target: command.Target{Object: ware.GUID}, Count: count})
	}
}

// layoutSale makes an offer for what is being dragged, or else for what is selected.
func (p *shop) layoutSale(c *Context, row ui.Rect) {
	u, s, item := c.UI, c.Game.Shop, c.Game.Inventory.Items.Get(c.Game.Targets.Selected)
	if d, dragging := ui.Dragged[dragged](u); dragging {
		item = d.item
	}
	switch {
	case item == nil:
		u.Text(row, ui.Small, ui.Left, ui.Muted, "To sell, select something of yours, or drag it here.")
		return
	case !s.Buys(item):
		u.Text(row.CutRight(170), ui.Body, ui.Right, ui.Muted, "is not bought here")
	case u.Button(row.CutRight(170), p.offer.Of(s.Rates.Payment(item.Item), func(price int) string { return "Sell for " + grouped(price) })):
		c.Give(command.Sell{Target: command.Target{Object: item.GUID}})
	}
	u.Text(row, ui.Body, ui.Left, ui.Ink, item.Name)
}
