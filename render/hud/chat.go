package hud

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"acdream/actors/msg"
	"acdream/actors/script"
	"acdream/content/text"
	"acdream/render/hud/ui"
	"acdream/render/input"
)

const (
	maxChatLines = 1000
	maxChatBytes = 4096 // of one line
	maxHistory   = 100
	chatWidth    = 480
	// chatLingers is how long a line shows while the chat box is closed.
	chatLingers = 20 * time.Second
)

var channelColors = [...]ui.Color{msg.System: {176, 214, 178, 255}, msg.Speech: ui.Ink, msg.Tell: {244, 216, 120, 255}, msg.Emote: ui.Muted}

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
func (h *HUD) Hear(heard msg.Heard) {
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
	// As speech, any line that holds a password is refused, after /mark and /tell too.
	command, err := script.ParseLine("say " + line)
	if err != nil {
		return err
	}
	word, rest, _ := strings.Cut(line, " ")
	switch strings.ToLower(word) {
	case "/help", "/?":
		h.help()
		return nil
	case "/mark":
		h.ask(Input{msg.Mark{Note: strings.TrimSpace(rest)}})
		return nil
	case "/t", "@t", "@tell": // the game's own client takes these, and a server does not
		line = "/tell " + rest
	case "@loc", "@lifestone", "@ls", "@marketplace", "@mp", "@die":
		line = "/" + line[1:]
	}
	if typed, ok := strings.CutPrefix(line, "/"); ok {
		if command, err = h.parseTyped(strings.TrimSpace(typed)); err != nil {
			return err
		}
	}
	if command.Verb == script.Quit {
		h.ask(Quit)
	} else {
		h.ask(Run{command})
	}
	return nil
}

// fileEndings are those of the files that a command writes.
var fileEndings = map[script.Verb]string{script.Report: ".json", script.Shot: ".png"}

// parseTyped reads what follows a slash. Unlike a script, it leaves a command that
// it does not know to the server, and takes no stray words for a file's name.
func (h *HUD) parseTyped(typed string) (script.Command, error) {
	command, err := script.ParseLine(typed)
	if errors.Is(err, script.ErrUnknown) && typed != "" && h.view.Snapshot != nil && h.view.Snapshot.Online {
		return script.ParseLine("say @" + typed)
	}
	if ending, writes := fileEndings[command.Verb]; writes {
		quoted := strings.HasSuffix(typed, `"`+command.Text+`"`) && strings.Count(typed, `"`) == 2
		oneName := quoted || len(strings.Fields(typed)) == 2
		if !oneName || !strings.HasSuffix(strings.ToLower(command.Text), ending) {
			return command, fmt.Errorf("/%s saves a file, and takes one name that ends in %s, in quotes if it has spaces. The server's own command is @%[1]s", command.Verb, ending)
		}
	}
	return command, err
}

func (h *HUD) help() {
	for _, usage := range script.Usages {
		h.note(ui.Ink, "/"+usage.Example+" — "+usage.Does)
	}
	h.note(ui.Ink, "/mark it fell through — mark this moment in the journal")
	h.note(channelColors[msg.System], "A line that starts with @ is a command for the server, and so is any other that starts with /. Enter and then Page Up shows what is above.")
}
