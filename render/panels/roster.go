package panels

import (
	"strings"

	"acdream/actors/command"
	"acdream/render/ui"
)

// page is what a page of a window shows. It is made anew only when the view has changed.
type page struct {
	intro string
	rows  []pageRow
	// typed is for the words in the page's field, and chosen for the selection in the world.
	hint          string
	typed, chosen []action
}

// pageRow is a person or a thing, and what can be done with it.
type pageRow struct {
	name, detail string
	lit          bool
	actions      []action
}

// action is a button. With a question, it asks that first.
type action struct {
	label, question string
	command         command.Command
}

// roster lays a page out.
type roster struct {
	page
	list  ui.List
	field ui.Field
}

func (r *roster) layout(c *Context, room ui.Rect) {
	u := c.UI
	u.Paragraph(&room, ui.Body, ui.Muted, r.intro)
	if len(r.typed) > 0 {
		row := room.CutBottom(lowRow)
		room.CutBottom(ui.RowGap)
		pressed := pressedOf(u, &row, r.typed)
		if u.Field(row, "Name", r.hint, &r.field) {
			pressed = &r.typed[0]
		}
		if words := strings.TrimSpace(r.field.Text()); pressed != nil && words != "" {
			order, _ := pressed.command.(command.Order)
			c.GiveTyped(string(order.Topic) + " " + string(order.Phrase) + " " + words)
			r.field.Set("")
			u.Blur()
		}
	}
	row := room.CutBottom(lowRow)
	room.CutBottom(ui.RowGap)
	pressedOf(u, &row, r.chosen).do(c)
	rows := ui.Rows{Label: "Rows", MouseOnly: true, Count: len(r.rows), Height: 30, Key: func(i int) ui.ID { return ui.IDOf(r.rows[i].name) }}
	r.list.Layout(u, room, rows, func(i int, box ui.Rect) {
		color := ui.Muted
		if r.rows[i].lit {
			color = ui.Accent
		}
		u.Entry(box, r.rows[i].name, r.rows[i].detail, color)
	})
	if i, chosen := r.list.Selected(); chosen && i < len(r.rows) {
		pressedOf(u, &row, r.rows[i].actions).do(c)
	}
}

// pressedOf cuts buttons off the right of a row.
func pressedOf(u *ui.UI, row *ui.Rect, actions []action) (pressed *action) {
	for i := range actions {
		if u.Button(row.CutRight(u.Width(ui.Body, actions[i].label)+2*ui.Gap), actions[i].label) {
			pressed = &actions[i]
		}
		row.CutRight(ui.RowGap)
	}
	return pressed
}

// do does nothing for nil.
func (a *action) do(c *Context) {
	switch {
	case a == nil:
	case a.question != "":
		c.Ask(Confirm{Words: a.question, Then: a.command})
	default:
		c.Give(a.command)
	}
}
