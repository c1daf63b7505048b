package panels

import (
	"fmt"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/render/ui"
)

const estatePanel command.Panel = "estate"

// estate shows what a house costs, when its crystal has been used.
type estate struct {
	follower
	roster
	shown *view.Housing
}

func (p *estate) Tick(c *Context) {
	if c.Game != nil {
		p.follow(c, estatePanel, c.Game.Housing.Terms.Crystal)
	}
}

func (*estate) Spec(c *Context) Spec {
	size := ui.Point{X: 380, Y: 170}
	return Spec{Name: estatePanel, WindowSpec: ui.WindowSpec{Title: "House", Size: size, Least: size, At: c.Corner(size, 0.7, 0.2)}}
}

func (p *estate) Layout(c *Context, room ui.Rect) {
	if c.Game == nil {
		return
	}
	if h := c.Game.Housing; h != p.shown {
		terms := &h.Terms
		p.shown, p.page = h, page{intro: fmt.Sprintf("This %v belongs to %s.", terms.Type, terms.OwnerName), rows: []pageRow{{name: "Rent", detail: owed(terms.Rent)}}}
		if terms.Owner != 0 {
			p.chosen = []action{order("Pay the rent", command.House, "rent", selected)}
		} else {
			p.intro = fmt.Sprintf("This %v is for sale, for %s.", terms.Type, owed(terms.Price))
			p.chosen = []action{order("Buy", command.House, "buy", selected).asking("Pay " + owed(terms.Price) + " for it?")}
		}
		if terms.LeastLevel > 0 {
			p.rows = append(p.rows, pageRow{name: "Least level", detail: grouped(int(terms.LeastLevel))})
		}
	}
	p.layout(c, room)
}
