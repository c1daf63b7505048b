package hud

import (
	"fmt"
	"path/filepath"
	"unicode"
	"unicode/utf8"

	"acdream/render/input"
	"acdream/render/ui"
)

const (
	cardWidth   = 440
	buttonWidth = 120
)

// answer gives the Answer of the screen that is shown.
func (h *HUD) answer(choice Choice, text string) {
	h.ask(Answer{To: h.screen, Choice: choice, Text: text})
}

// back is the button, at the left of a row, that Escape also presses.
func (h *HUD) back(row *ui.Rect, label string) {
	if h.ui.Button(row.CutLeft(buttonWidth), label) || h.ui.Pressed(input.KeyEscape) {
		h.answer(Back, "")
	}
	row.CutLeft(ui.Gap)
}

// Sentence makes an error's words fit for a screen.
func Sentence(words string) string {
	const most = 420
	if words == "" {
		return ""
	}
	if runes := []rune(words); len(runes) > most {
		words = string(runes[:most]) + "…"
	}
	first, size := utf8.DecodeRuneInString(words)
	if last, _ := utf8.DecodeLastRuneInString(words); unicode.IsLetter(last) {
		words += "."
	}
	return string(unicode.ToUpper(first)) + words[size:]
}

// card is a ui.Card that begins with what has gone wrong, if anything has.
func (h *HUD) card(title, problem string, width, height float32) ui.Rect {
	u := &h.ui
	if problem == "" {
		return u.Card(title, width, height)
	}
	tall := u.Height(ui.Body, problem, width-2*ui.Gap) + ui.Gap
	room := u.Card(title, width, height+tall+ui.Gap)
	box := room.CutTop(tall)
	u.Round(box, ui.Radius, ui.Red.Fade(0.16))
	box = box.Inset(ui.Gap, ui.Gap/2)
	u.Paragraph(&box, ui.Body, ui.Warning, problem)
	room.CutTop(ui.Gap)
	return room
}

// Start asks which world to play in. It answers Accept with a folder, or with
// none for the built-in world; or Browse; or Back, to quit.
type Start struct {
	Found   []string // folders that hold the game's files
	Problem string
}

func (*Start) Name() string { return "Welcome" }
func (*Start) open() int    { return 0 }

func (s *Start) layout(h *HUD) {
	const step = ui.ChoiceHeight + ui.Gap
	u, found := &h.ui, s.Found[:min(len(s.Found), 2)]
	if s.Problem != "" {
		found = found[:min(len(found), 1)] // the words take the room of the other
	}
	room := h.card("Welcome to acdream", s.Problem, cardWidth, float32(len(found)+2)*step+2*ui.Row+ui.Gap)
	u.Text(room.CutTop(ui.Body.Line()), ui.Body, ui.Left, ui.Muted, "Where would you like to play?")
	room.CutTop(ui.Row - ui.Body.Line())
	offer := func(label, detail string, choice Choice, folder string) {
		if u.Choice(room.CutTop(ui.ChoiceHeight), label, detail) {
			h.answer(choice, folder)
		}
		room.CutTop(ui.Gap)
	}
	offer("The built-in world", "An island with towns and a dungeon. It needs no game files.", Accept, "")
	for _, folder := range found {
		offer("Asheron's Call", folder, Accept, folder)
	}
	offer("Find my game files…", "Your own copy of the game, to play on a server or explore alone.", Browse, "")
	row := room.CutBottom(ui.Row)
	if u.Button(row.CutLeft(buttonWidth), "Settings") {
		h.open(settingsPanel)
	}
	if u.Button(row.CutRight(buttonWidth), "Quit") {
		h.answer(Back, "")
	}
}

// Folders looks for the game's files. It answers Browse, Accept or Back.
type Folders struct {
	Dir       string
	Names     []string // of the folders in it
	HoldsGame bool
	Problem   string

	path ui.Field
	list ui.List
}

func (*Folders) Name() string { return "Game files" }

func (s *Folders) open() int {
	s.path.Set(s.Dir)
	return 0
}

func (s *Folders) layout(h *HUD) {
	u := &h.ui
	room := h.card("Find your game files", s.Problem, 560, 350)
	row := room.CutTop(ui.Row)
	if u.Field(row.CutLeft(row.W-70), "Folder", "Type or paste a folder", &s.path) {
		if s.HoldsGame && s.path.Text() == s.Dir {
			h.answer(Accept, s.Dir)
		} else {
			h.answer(Browse, s.path.Text())
		}
	}
	if u.Button(row.CutRight(70-ui.Gap), "Up") {
		h.answer(Browse, filepath.Dir(s.Dir))
	}
	if note := room.CutTop(ui.Row); s.HoldsGame {
		u.Text(note, ui.Body, ui.Left, ui.Green, "The game's files are here.")
	} else {
		u.Text(note, ui.Body, ui.Left, ui.Muted, "Open the folder that holds client_portal.dat.")
	}
	row = room.CutBottom(ui.Row)
	room.CutBottom(ui.Gap)
	u.Rows(&s.list, room, len(s.Names), 29, func(i int, box ui.Rect) {
		if u.Entry(box, s.Names[i], "›", ui.Muted) {
			h.answer(Browse, filepath.Join(s.Dir, s.Names[i]))
		}
	})
	h.back(&row, "Back")
	if s.HoldsGame && u.Primary(row.CutRight(160), "Use this folder") {
		h.answer(Accept, s.Dir)
	}
}

// Progress shows a job that takes a while. It answers Back, to cancel.
type Progress struct {
	Title, Detail string
	Done, Total   int  // with no Total, the bar only shows that time passes
	Final         bool // it cannot be cancelled

	percent ui.Memo[int]
}

func (s *Progress) Name() string { return s.Title }

// open leaves Cancel without the keyboard, so that a second Enter does not undo the first.
func (*Progress) open() int { return -1 }

func (s *Progress) layout(h *HUD) {
	u := &h.ui
	height := u.Height(ui.Body, s.Detail, cardWidth) + ui.Row
	if !s.Final {
		height += ui.Row + ui.Gap
	}
	room := u.Card(s.Title, cardWidth, height)
	u.Paragraph(&room, ui.Body, ui.Muted, s.Detail)
	bar := room.CutTop(ui.Row).Inset(0, ui.Row/2-4)
	if s.Total > 0 {
		percent := s.percent.Of(100*s.Done/s.Total, func(n int) string { return fmt.Sprintf("%d%%", n) })
		u.Text(bar.CutRight(48), ui.Body, ui.Right, ui.Ink, percent)
		u.Bar(bar, float32(s.Done)/float32(s.Total), ui.Accent)
	} else {
		h.drawWaiting(bar)
	}
	if row := room.CutBottom(ui.Row); !s.Final {
		h.back(&row, "Cancel")
	}
}

// drawWaiting is a bar whose light goes to and fro.
func (h *HUD) drawWaiting(bar ui.Rect) {
	h.ui.Bar(bar, 0, ui.Accent)
	swing := ui.Point{}.Toward(float32(h.view.Now.Milliseconds()%2400)*360/2400, bar.W*3/8).X
	h.ui.Round(ui.Point{X: bar.Middle().X + swing, Y: bar.Middle().Y}.Around(bar.W/4, bar.H), ui.Radius, ui.Accent)
}
