package screens

import (
	"acdream/render/panels"
	"acdream/render/ui"
)

// Start asks which world to play in. It answers Accept with a folder, or with
// none for the built-in world; or Browse; or Back, to quit.
type Start struct {
	Found   []string // folders that hold the game's files
	Problem string
}

func (*Start) Name() string  { return "Welcome" }
func (*Start) Open(*ui.Form) {}

func (s *Start) Layout(c *panels.Context) {
	const step = ui.ChoiceHeight + ui.Gap
	u, found := c.UI, s.Found[:min(len(s.Found), 2)]
	if s.Problem != "" {
		found = found[:min(len(found), 1)] // the words take the room of the other
	}
	room := card(u, "Welcome to acdream", s.Problem, cardWidth, float32(len(found)+2)*step+2*ui.Row+ui.Gap)
	u.Text(room.CutTop(ui.Body.Line()), ui.Body, ui.Left, ui.Muted, "Where would you like to play?")
	room.CutTop(ui.Row - ui.Body.Line())
	offer := func(label, detail string, choice Choice, folder string) {
		if u.Choice(room.CutTop(ui.ChoiceHeight), label, detail) {
			c.Ask(Answer{To: s, Choice: choice, Text: folder})
		}
		room.CutTop(ui.Gap)
	}
	offer("The built-in world", "An island with towns and a dungeon. It needs no game files.", Accept, "")
	for _, folder := range found {
		u.Scope(ui.IDOf(folder), func() { offer("Asheron's Call", folder, Accept, folder) })
	}
	offer("Find my game files…", "Your own copy of the game, to play on a server or explore alone.", Browse, "")
	row := room.CutBottom(ui.Row)
	if u.Button(row.CutLeft(ui.ButtonWidth), "Settings") {
		c.Ask(panels.Open{Window: panels.Settings})
	}
	if u.Button(row.CutRight(ui.ButtonWidth), "Quit") {
		c.Ask(Answer{To: s, Choice: Back})
	}
}
