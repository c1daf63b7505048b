package panels

import (
	"cmp"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/render/ui"
)

const examinedPanel command.Panel = "examined"

// examined shows what the server has said of a thing, and takes an inscription.
type examined struct {
	shown       uint64 // its hash
	prose       prose
	inscription ui.Field
}

func (p *examined) Tick(c *Context) {
	if c.Game == nil || c.Game.Examined.Hash == p.shown {
		return
	}
	e := c.Game.Examined
	p.shown, p.prose.scroll = e.Hash, ui.Scroll{}
	p.inscription.Set(e.Inscription)
	if e.GUID == 0 {
		c.Ask(Close{examinedPanel})
	} else {
		c.Ask(Open{examinedPanel})
	}
}

func (*examined) Spec(c *Context) Spec {
	size, title := ui.Point{X: 300, Y: 220}, "Examined"
	if c.Game != nil {
		title = cmp.Or(c.Game.Examined.Name, title)
	}
	return Spec{Name: examinedPanel, WindowSpec: ui.WindowSpec{Title: title, Size: size, Least: ui.Point{X: 240, Y: 120}, At: c.Corner(size, 0.5, 0)}}
}

func (p *examined) Layout(c *Context, room ui.Rect) {
	if c.Game == nil {
		return
	}
	u, e := c.UI, c.Game.Examined
	if e.Inscribable {
		if u.Field(room.CutBottom(lowRow), "Inscription", "Write on it, and press Enter", &p.inscription) {
			u.Blur()
			c.GiveTyped("inscribe " + p.inscription.Text())
		}
		room.CutBottom(ui.Gap)
	}
	if iconReady(u, e.Icon) {
		drawIcon(u, ui.Rect{X: room.X, Y: room.Y, W: ui.IconSide, H: ui.IconSide}, e.Icon)
		room.CutLeft(ui.IconSide + ui.Gap)
	}
	p.prose.layout(u, room, e.Hash, func() []view.Fact { return e.Facts })
}
