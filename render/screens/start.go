package screens

import (
	"image"

	"acdream/render/panels"
	"acdream/render/ui"
)

// Start is the title screen. It answers Accept with a folder, or with none for the
// built-in world; or Join, for a friend's server of that world; or Browse; or Back, to quit.
type Start struct {
	Found    []string // folders that hold the game's files
	Last     string   // the one of them that was played last, if any was
	Problem  string
	Backdrop *image.NRGBA // or nil
}

const builtInLabel, retailLabel = "Play on the island", "Asheron's Call"

func (*Start) Name() string { return "Welcome" }
func (*Start) ShowsWorld()  {}

func (*Start) Open(*ui.Form) {}

func (s *Start) Layout(c *panels.Context) {
	const step = ui.ChoiceHeight + ui.Gap
	u, found := c.UI, s.Found[:min(len(s.Found), 2)]
	if s.Problem != "" {
		found = found[:min(len(found), 1)] // the words take the room of the other
	}
	s.drawBackdrop(u)
	height := float32(len(found)+3)*step + ui.Row + 2*ui.Pad + 40 + u.ProblemHeight(s.Problem, cardWidth)
	box := ui.Point{X: max(cardWidth/2+ui.Pad+ui.Gap, u.Screen.W*0.24), Y: u.Screen.H / 2}.Around(cardWidth+2*ui.Pad, height)
	room := u.CardAt(box, "acdream")
	u.Problem(&room, s.Problem)

	offer := func(label, detail string, choice Choice, folder string) {
		if u.Choice(room.CutTop(ui.ChoiceHeight), label, detail) {
			c.Ask(Answer{To: s, Choice: choice, Text: folder})
		}
		room.CutTop(ui.Gap)
	}
	// What was played last comes first, and so has the keyboard.
	retail := func(last bool) {
		for _, folder := range found {
			if (folder == s.Last) == last {
				u.Scope(ui.IDOf(folder), func() { offer(retailLabel, folder, Accept, folder) })
			}
		}
	}
	retail(true)
	offer(builtInLabel, "Towns, monsters and a dungeon. It needs no game files.", Accept, "")
	offer("Join a friend's island", "Log in where a friend is running a server.", Join, "")
	retail(false)
	offer("Find my game files…", "Your own copy of the game, to play on a server or explore alone.", Browse, "")

	row := room.CutBottom(ui.Row)
	if u.Button(row.CutLeft(ui.ButtonWidth), "Settings") {
		c.Ask(panels.Open{Window: panels.Settings})
	}
	if u.Button(row.CutRight(ui.ButtonWidth), "Quit") {
		c.Ask(Answer{To: s, Choice: Back})
	}
}

// drawBackdrop fills the screen with as much of the picture as fits.
func (s *Start) drawBackdrop(u *ui.UI) {
	if s.Backdrop == nil {
		return
	}
	whole := ui.Rect{W: float32(s.Backdrop.Rect.Dx()), H: float32(s.Backdrop.Rect.Dy())}
	fit := min(whole.W/u.Screen.W, whole.H/u.Screen.H)
	u.Picture(u.Screen, s.Backdrop, whole.Middle().Around(u.Screen.W*fit, u.Screen.H*fit))
}
