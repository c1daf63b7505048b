package screens

import (
	"acdream/actors/msg"
	"acdream/render/input"
	"acdream/render/panels"
	"acdream/render/ui"
)

// Characters asks whom to play. It answers Accept, Delete or Restore with a name, or Create, or Back.
type Characters struct {
	Server  string
	Listed  []msg.Listing
	Last    string // who is selected at first
	Problem string

	list ui.List
}

// mostCharacters is how many are in sight at once. ACE gives an account 11 unless told otherwise.
const mostCharacters = 7

func (*Characters) Name() string    { return "Characters" }
func (s *Characters) Open(*ui.Form) { s.list.Select(ui.IDOf(s.Last)) }

func (s *Characters) Layout(c *panels.Context) {
	u := c.UI
	listHeight := float32(max(1, min(len(s.Listed), mostCharacters))) * (ui.Row + ui.RowGap)
	room := card(u, "Choose a character", s.Problem, cardWidth, listHeight+2*ui.Row+ui.Gap)
	u.Text(room.CutTop(ui.Body.Line()), ui.Body, ui.Left, ui.Muted, s.Server)
	room.CutTop(ui.Row - ui.Body.Line() - ui.RowGap)
	if len(s.Listed) == 0 {
		u.Text(ui.Rect{X: room.X, Y: room.Y, W: room.W, H: ui.Row}, ui.Body, ui.Left, ui.Ink, "This account has no character yet.")
	}
	rows := ui.Rows{Label: "Characters", Count: len(s.Listed), Height: ui.Row, Key: func(i int) ui.ID { return ui.IDOf(s.Listed[i].Name) }}
	s.list.Layout(u, room.CutTop(listHeight), rows, func(i int, box ui.Rect) { s.layoutRow(c, box, i) })
	row := room.CutBottom(ui.Row)
	if u.Button(row.CutRight(160), "New character") {
		c.Ask(Answer{To: s, Choice: Create})
	}
	backButton(c, s, &row, "Back")
}

func (s *Characters) layoutRow(c *panels.Context, box ui.Rect, i int) {
	u, listed, side := c.UI, s.Listed[i], box.CutRight(90)
	box.CutRight(ui.RowGap)
	selected, _ := s.list.Selected()
	switch {
	case listed.Deleting:
		u.Text(box.Inset(14, 0), ui.Body, ui.Left, ui.Muted, listed.Name)
		u.Text(box.Inset(14, 0), ui.Small, ui.Right, ui.Muted, "being deleted")
		if u.Button(side, "Restore") {
			c.Ask(Answer{To: s, Choice: Restore, Text: listed.Name})
		}
	case u.Choice(box, listed.Name, ""):
		c.Ask(Answer{To: s, Choice: Accept, Text: listed.Name})
	default:
		u.Round(side, ui.Radius, ui.Raised.Fade(0.5))
		u.Text(side, ui.Body, ui.Centre, ui.Muted, "Delete")
		if u.Spot(side, "Delete") || selected == i && u.Pressed(input.KeyDelete) {
			c.Ask(Answer{To: s, Choice: Delete, Text: listed.Name})
		}
	}
}

// Deletion asks whether a character is really to go. It answers Delete or Back.
type Deletion struct{ Character string }

func (*Deletion) Name() string  { return "Delete a character" }
func (*Deletion) Open(*ui.Form) {}

func (s *Deletion) Layout(c *panels.Context) {
	const words = "It goes with all that it has. A server lets you restore it for about an hour."
	u := c.UI
	room := card(u, s.Name(), "", cardWidth, 2*ui.Row+u.Height(ui.Body, words, cardWidth)+ui.Gap)
	row := room.CutBottom(ui.Row)
	u.Text(room.CutTop(ui.Row), ui.Strong, ui.Left, ui.Accent, s.Character)
	u.Paragraph(&room, ui.Body, ui.Ink, words)
	backButton(c, s, &row, "Keep")
	if u.Button(row.CutRight(ui.ButtonWidth), "Delete") {
		c.Ask(Answer{To: s, Choice: Delete, Text: s.Character})
	}
}
