package screens

import (
	"path/filepath"
	"strings"

	"acdream/render/panels"
	"acdream/render/ui"
)

// Folders looks for the game's files. It answers Browse, Accept or Back.
type Folders struct {
	Dir       string
	Names     []string // of the folders in it
	HoldsGame bool
	Missing   []string // of the game's files, if it holds some
	Problem   string

	path ui.Field
	list ui.List
}

func (*Folders) Name() string    { return "Game files" }
func (s *Folders) Open(*ui.Form) { s.path.Set(s.Dir) }

func (s *Folders) Layout(c *panels.Context) {
	u := c.UI
	answer := func(choice Choice, folder string) { c.Ask(Answer{To: s, Choice: choice, Text: folder}) }
	room := card(u, "Find your game files", s.Problem, 560, 350)
	row := room.CutTop(ui.Row)
	if u.Field(row.CutLeft(row.W-70), "Folder", "Type or paste a folder", &s.path) {
		if s.HoldsGame && s.path.Text() == s.Dir {
			answer(Accept, s.Dir)
		} else {
			answer(Browse, s.path.Text())
		}
	}
	if u.Button(row.CutRight(70-ui.Gap), "Up") {
		answer(Browse, filepath.Dir(s.Dir))
	}
	note := room.CutTop(ui.Row)
	if s.HoldsGame {
		u.Text(note, ui.Body, ui.Left, ui.Green, "The game's files are here.")
	} else if len(s.Missing) > 0 {
		u.Text(note, ui.Body, ui.Left, ui.Warning, "This folder lacks "+strings.Join(s.Missing, " and ")+".")
	} else {
		u.Text(note, ui.Body, ui.Left, ui.Muted, "Open the folder that holds client_portal.dat.")
	}
	row = room.CutBottom(ui.Row)
	room.CutBottom(ui.Gap)
	rows := ui.Rows{Label: "Folders", Count: len(s.Names), Height: 29, Key: func(i int) ui.ID { return ui.IDOf(s.Names[i]) }}
	s.list.Layout(u, room, rows, func(i int, box ui.Rect) {
		if u.Entry(box, s.Names[i], "›", ui.Muted) {
			answer(Browse, filepath.Join(s.Dir, s.Names[i]))
		}
	})
	backButton(c, s, &row, "Back")
	if s.HoldsGame && u.Primary(row.CutRight(160), "Use this folder") {
		answer(Accept, s.Dir)
	}
}
