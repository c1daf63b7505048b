package screens

import (
	"acdream/render/panels"
	"acdream/render/ui"
)

// Characters asks whom to play. It answers Accept with a name, or Back.
type Characters struct {
	Server  string
	Names   []string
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
	listHeight := float32(min(len(s.Names), mostCharacters)) * (ui.Row + ui.RowGap)
	room := card(u, "Choose a character", s.Problem, cardWidth, listHeight+2*ui.Row+ui.Gap)
	u.Text(room.CutTop(ui.Body.Line()), ui.Body, ui.Left, ui.Muted, s.Server)
	room.CutTop(ui.Row - ui.Body.Line() - ui.RowGap)
	rows := ui.Rows{Label: "Characters", Count: len(s.Names), Height: ui.Row, Key: func(i int) ui.ID { return ui.IDOf(s.Names[i]) }}
	s.list.Layout(u, room.CutTop(listHeight), rows, func(i int, box ui.Rect) {
		if u.Choice(box, s.Names[i], "") {
			c.Ask(Answer{To: s, Choice: Accept, Text: s.Names[i]})
		}
	})
	row := room.CutBottom(ui.Row)
	backButton(c, s, &row, "Back")
}
