package panels

import (
	"cmp"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/render/ui"
)

const questionPanel command.Panel = "question"

const questionWidth = 360

// question asks for a yes or a no: for the server, or before a command that destroys something. Closing it means no.
type question struct {
	own    Confirm
	server view.Question
	seen   bool // the window has been open
}

func (p *question) Notify(c *Context, event kernel.Message) {
	if confirm, ok := event.(Confirm); ok {
		p.own = confirm
		c.Ask(Open{questionPanel})
	}
}

func (p *question) Tick(c *Context) {
	var asked view.Question
	if c.Game != nil && len(c.Game.Questions.Open) > 0 {
		asked = c.Game.Questions.Open[0]
	}
	switch open := c.IsOpen(questionPanel); {
	case asked != p.server && asked.Text != "":
		p.server, p.own, p.seen = asked, Confirm{}, false
		c.Ask(Open{questionPanel})
	case asked != p.server:
		p.server, p.seen = asked, false
		c.Ask(Close{questionPanel})
	case p.seen && !open:
		p.answer(c, false)
	default:
		p.seen = open
	}
}

func (p *question) words() string { return cmp.Or(p.own.Words, p.server.Text) }

func (p *question) Spec(c *Context) Spec {
	size := ui.Point{X: questionWidth, Y: ui.Row + ui.Gap}
	if p.words() != "" {
		size.Y += c.UI.Height(ui.Body, p.words(), questionWidth)
	}
	return Spec{Name: questionPanel, WindowSpec: ui.WindowSpec{Title: "Yes or no?", Size: size}}
}

func (p *question) Layout(c *Context, room ui.Rect) {
	row := room.CutBottom(ui.Row)
	c.UI.Paragraph(&room, ui.Body, ui.Ink, p.words())
	if yes := c.UI.Primary(row.CutRight(ui.ButtonWidth), "Yes"); yes || c.UI.Button(row.CutLeft(ui.ButtonWidth), "No") {
		p.answer(c, yes)
	}
}

func (p *question) answer(c *Context, yes bool) {
	switch {
	case p.own.Then != nil && yes:
		c.Give(p.own.Then)
	case p.own.Then != nil, p.server.Text == "":
	case yes:
		c.Give(command.Yes{})
	default:
		c.Give(command.No{})
	}
	p.own, p.seen = Confirm{}, false
	c.Ask(Close{questionPanel})
}
