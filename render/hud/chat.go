package hud

import (
	"slices"
	"strings"
	"time"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/text"
	"acdream/render/input"
	"acdream/render/ui"
)

const (
	maxChatLines = 1000
	maxChatBytes = 4096 // of one line
	maxHistory   = 100
	chatWidth    = 480
	// chatLingers is how long a line shows while the chat box is closed.
	chatLingers = 20 * time.Second
)

var channelColors = [...]ui.Color{view.System: {176, 214, 178, 255}, view.Speech: ui.Ink, view.Tell: {244, 216, 120, 255}, view.Emote: ui.Muted}

type chatLine struct {
	text  string
	color ui.Color
	at    time.Duration
}

type chat struct {
	lines []chatLine
	back  int // how many lines it is scrolled back

	open     bool
	field    ui.Field
	history  []string
	recalled int      // how far back in history the field's text is from
	rows     []string // scratch
}

// Hear adds a line to the chat. It is only ever shown.
func (h *HUD) Hear(heard view.Heard) {
	h.note(channelColors[min(int(heard.Channel), len(channelColors)-1)], heard.Text)
}

// Warn adds to the chat why something did not work.
func (h *HUD) Warn(words string) { h.note(ui.Warning, Sentence(words)) }

func (h *HUD) note(color ui.Color, line string) {
	c := &h.chat
	line = text.Plain(strings.ToValidUTF8(line[:min(len(line), maxChatBytes)], ""))
	c.lines = append(c.lines[max(0, len(c.lines)-maxChatLines+1):], chatLine{line, color, h.view.Now})
	if c.back > 0 {
		c.back = min(c.back+1, len(c.lines)-1)
	}
}

func (h *HUD) layoutChat(area ui.Rect) {
	u, c := &h.ui, &h.chat
	// A line may be begun with its first character, wherever the keyboard's layout has that.
	if !c.open && h.playing() && (u.Entered() || u.Event.Kind == input.Text && strings.ContainsRune("/@", u.Event.Rune)) {
		c.open, c.recalled = true, 0
		u.Focus(0)
	}
	area = area.CutLeft(min(chatWidth, area.W))
	field := area.CutBottom(ui.Row - 4)
	area.CutBottom(6)
	if !c.open {
		if h.playing() {
			hint := field.CutLeft(u.Width(ui.Small, h.hint())+2*ui.Gap).Inset(0, 5)
			u.Round(hint, ui.Radius, ui.Glass.Fade(0.8))
			u.Text(hint, ui.Small, ui.Centre, ui.Ink.Fade(0.8), h.hint())
		}
		h.drawChatLines(area.CutBottom(7 * ui.Body.Line()))
		return
	}
	area = area.CutBottom(float32(max(4, min(12, 2*len(c.lines))))*ui.Body.Line() + ui.Gap)
	c.back += int(u.Scrolled(area) * 2)
	switch {
	case u.Repeated(input.KeyPageUp):
		c.back += 6
	case u.Repeated(input.KeyPageDown):
		c.back -= 6
	case u.Repeated(input.KeyArrowUp):
		c.recall(1)
	case u.Repeated(input.KeyArrowDown):
		c.recall(-1)
	}
	c.back = max(0, min(c.back, len(c.lines)-1))
	u.Round(area, ui.Radius, ui.Glass)
	h.drawChatLines(area.Inset(0, ui.Gap/2))
	if c.back > 0 {
		u.Arrow(ui.Point{X: area.X + area.W - 12, Y: area.Y + area.H - 12}, 180, 6, ui.Accent)
	}
	entered := u.Field(field, "Chat", "Say something, or /help", &c.field)
	if entered {
		h.submit(strings.TrimSpace(c.field.Text()))
	}
	if entered || u.Pressed(input.KeyEscape) {
		c.field.Set("")
		c.open, c.back = false, 0
	}
}

// drawChatLines fills area from the bottom.
func (h *HUD) drawChatLines(area ui.Rect) {
	u, c := &h.ui, &h.chat
	if !u.Drawing() {
		return
	}
	for _, line := range slices.Backward(c.lines[:len(c.lines)-c.back]) {
		fade := float32(1)
		if !c.open {
			fade = float32((chatLingers - (h.view.Now - line.at)).Seconds())
		}
		c.rows = c.rows[:0]
		for line.text != "" {
			row, rest := u.Wrap(ui.Body, line.text, area.W-2*ui.Gap)
			c.rows, line.text = append(c.rows, row), rest
		}
		for _, row := range slices.Backward(c.rows) {
			if fade <= 0 || area.H < ui.Body.Line()-0.5 {
				return
			}
			box := area.CutBottom(ui.Body.Line())
			if !c.open {
				box.W = u.Width(ui.Body, row) + 2*ui.Gap
				u.Fill(box, ui.Glass.Fade(fade))
			}
			u.Text(box.Inset(ui.Gap, 0), ui.Body, ui.Left, line.color.Fade(fade), row)
		}
	}
}

func (c *chat) recall(step int) {
	if c.recalled = max(0, min(c.recalled+step, len(c.history))); c.recalled == 0 {
		c.field.Set("")
	} else {
		c.field.Set(c.history[len(c.history)-c.recalled])
	}
}

// submit carries out a typed line. One that is refused stays out of the history,
// because it may hold a password.
func (h *HUD) submit(line string) {
	if line == "" {
		return
	}
	if err := h.obey(line); err != nil {
		h.Warn(err.Error())
		return
	}
	if c := &h.chat; len(c.history) == 0 || c.history[len(c.history)-1] != line {
		c.history = append(c.history[max(0, len(c.history)-maxHistory+1):], line)
	}
}

func (h *HUD) obey(line string) error {
	c, err := command.ParseChat(line, h.view.Game != nil && h.view.Game.Player.Online)
	switch {
	case err != nil:
		return err
	case c == command.Help{}:
		h.help()
	default:
		h.run(c)
	}
	return nil
}

func (h *HUD) help() {
	for row := range command.Typed() {
		h.note(ui.Ink, "/"+row.Example+" — "+row.Help)
	}
	h.note(channelColors[view.System], "A line that starts with @ is a command for the server, and so is any other that starts with /. Enter and then Page Up shows what is above.")
}
