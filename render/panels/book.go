package panels

import (
	"cmp"
	"fmt"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/render/ui"
)

const bookPanel command.Panel = "book"

// book shows one page of the open book. After the last comes a blank one, while there is room.
type book struct {
	follower
	page   int    // from 0
	shown  uint64 // the book's hash and the page, when the field was last filled
	prose  prose
	words  ui.Field
	number ui.Memo[[2]int]
}

func (p *book) Tick(c *Context) {
	if c.Game == nil {
		return
	}
	b := c.Game.Book
	if p.follow(c, bookPanel, b.GUID) {
		p.page = 0
	}
	p.page = max(0, min(p.page, len(b.Pages), b.MaxPages-1))
	if now := b.Hash + uint64(p.page); now != p.shown && b.GUID != 0 {
		p.shown = now
		p.words.Set(p.open(b).Text)
		if !p.open(b).Fetched {
			c.Give(command.ReadPage{Page: p.page + 1, Quietly: true})
		}
	}
}

func (p *book) open(b *view.Book) view.Page {
	if p.page < len(b.Pages) {
		return b.Pages[p.page]
	}
	return view.Page{Fetched: true, Writable: true}
}

func (*book) Spec(c *Context) Spec {
	size, title := ui.Point{X: 360, Y: 260}, "Book"
	if c.Game != nil {
		title = cmp.Or(c.Game.Book.Name, title)
	}
	return Spec{Name: bookPanel, WindowSpec: ui.WindowSpec{Title: title, Size: size, Least: ui.Point{X: size.X, Y: 160}, At: c.Corner(size, 0, 0)}}
}

func (p *book) Layout(c *Context, room ui.Rect) {
	if c.Game == nil || c.Game.Book.GUID == 0 {
		return
	}
	u, b := c.UI, c.Game.Book
	page, row := p.open(b), room.CutBottom(lowRow)
	if page.Writable && p.page < len(b.Pages) {
		if u.Button(row.CutRight(90), "Tear out") {
			c.Ask(Confirm{Words: "Tear this page out?", Then: command.TearPage{Page: p.page + 1}})
		}
		row.CutRight(ui.Gap)
	}
	p.page = max(0, p.page+u.Stepper(row, "Page", p.number.Of([...]int{p.page + 1, len(b.Pages)}, func(n [2]int) string { return fmt.Sprintf("%d of %d", n[0], max(n[0], n[1])) })))
	room.CutBottom(ui.Gap)
	if page.Writable {
		if u.Field(room.CutBottom(lowRow), "Words", "Write here, and press Enter", &p.words) {
			u.Blur()
			c.GiveTyped(fmt.Sprint("write ", p.page+1, " ", p.words.Text()))
		}
		room.CutBottom(ui.Gap)
	}
	p.prose.layout(u, room, p.shown, func() []view.Fact {
		if page.Author == "" {
			return []view.Fact{{Value: page.Text}}
		}
		return []view.Fact{{Value: page.Text}, {Value: "— " + page.Author}}
	})
}
