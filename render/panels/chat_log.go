package panels

import (
	"slices"
	"strings"

	"acdream/actors/view"
	"acdream/content/text"
	"acdream/render/input"
	"acdream/render/settings"
	"acdream/render/ui"
)

const (
	maxChatLines = 1000
	maxChatBytes = 4096 // of one line
)

// chatTabs says which channels each tab shows. The first shows all that the settings let through.
var chatTabs = [...]struct {
	label    string
	channels []view.Channel
}{
	{"All", nil},
	{"Talk", []view.Channel{view.Speech, view.Tell, view.Emote}},
	{"Group", []view.Channel{view.Fellows, view.Allies}},
	{"World", []view.Channel{view.General, view.Market, view.LFG, view.Roleplay}},
	{"Blows", []view.Channel{view.Fighting, view.Spellcraft}},
}

// chatLog is the last lines that the chat has shown.
type chatLog struct {
	lines  []loggedLine
	tab    int
	unread [len(chatTabs)]bool
	back   int      // how many of the tab's lines it is scrolled back
	rows   []string // scratch
}

type loggedLine struct {
	view.Heard
	stamped string // the text, after its time
	color   ui.Color
	own     bool // a word of the client's, which every tab shows
}

func (l *loggedLine) shownIn(tab int, filter *settings.Chat) bool {
	return l.own || tab == 0 && filter.Shows(l.Channel) || slices.Contains(chatTabs[tab].channels, l.Channel)
}

func (l *loggedLine) words(filter *settings.Chat) string {
	if filter.Timestamps {
		return l.stamped
	}
	return l.Text
}

func (l *chatLog) say(c *Context, color ui.Color, words string) {
	l.add(c, loggedLine{Heard: view.Heard{Text: words}, color: color, own: true})
}

func (l *chatLog) add(c *Context, line loggedLine) {
	line.Text = text.Plain(strings.ToValidUTF8(line.Text[:min(len(line.Text), maxChatBytes)], ""))
	line.stamped = c.Clock.Format("15:04 ") + line.Text
	l.lines = append(l.lines[max(0, len(l.lines)-maxChatLines+1):], line)
	shown := line.shownIn(l.tab, &c.prefs.Chat)
	if l.back > 0 && shown {
		l.back++
	}
	for tab := range chatTabs {
		l.unread[tab] = l.unread[tab] || !shown && line.shownIn(tab, &c.prefs.Chat)
	}
}

func (l *chatLog) count(filter *settings.Chat) (n int) {
	for i := range l.lines {
		if l.lines[i].shownIn(l.tab, filter) {
			n++
		}
	}
	return n
}

// layout shows the log at the bottom of room. It returns a speaker whose name has been clicked.
func (l *chatLog) layout(c *Context, room ui.Rect, open bool) (clicked string) {
	u, height, glass := c.UI, float32(6), ui.Glass.Fade(0.7)
	if open {
		height, glass = 12, ui.Glass
	}
	box := room.CutBottom(height*ui.Body.Line() + ui.Gap)
	scrolled := int(u.Scrolled(box) * 2)
	switch {
	case open && u.Repeated(input.KeyPageUp):
		scrolled = 6
	case open && u.Repeated(input.KeyPageDown):
		scrolled = -6
	}
	if scrolled != 0 || l.back > 0 {
		l.back = max(0, min(l.back+scrolled, l.count(&c.prefs.Chat)-1))
	}
	l.layoutTabs(c, room.CutBottom(24))
	u.Round(box, ui.Radius, glass)
	if l.back > 0 {
		u.Arrow(ui.Point{X: box.X + box.W - 12, Y: box.Y + box.H - 12}, 180, 6, ui.Accent)
	}
	return l.layoutLines(c, box.Inset(ui.Gap, ui.Gap/2))
}

func (l *chatLog) layoutTabs(c *Context, row ui.Rect) {
	u := c.UI
	tab := func(box ui.Rect, label string, color ui.Color) bool {
		box = box.Inset(1, 1)
		u.Round(box, 4, ui.Glass.Fade(0.8))
		u.Text(box, ui.Small, ui.Centre, color, label)
		return u.Spot(box, label)
	}
	for i := range chatTabs {
		color := ui.Muted
		if i == l.tab {
			color, l.unread[i] = ui.Ink, false
		} else if l.unread[i] {
			color = ui.Accent
		}
		if tab(row.CutLeft(56), chatTabs[i].label, color) {
			l.tab, l.back = i, 0
		}
	}
	if c.Timeline != nil {
		return
	}
	if tab(row.CutRight(60), "Filters", ui.Muted) {
		c.Ask(Open{chatSettingsPanel})
	}
	copyBox := row.CutRight(52)
	u.Tip(copyBox, "Copies this tab. A right click on a line copies that line.")
	if tab(copyBox, "Copy", ui.Muted) {
		var all []string
		for i := range l.lines {
			if line := &l.lines[i]; line.shownIn(l.tab, &c.prefs.Chat) {
				all = append(all, line.words(&c.prefs.Chat))
			}
		}
		c.Ask(Copy{strings.Join(all, "\n")})
	}
}

// layoutLines fills area from the bottom.
func (l *chatLog) layoutLines(c *Context, area ui.Rect) (clicked string) {
	u, filter, skip := c.UI, &c.prefs.Chat, l.back
	for i := range slices.Backward(l.lines) {
		line := &l.lines[i]
		if !line.shownIn(l.tab, filter) {
			continue
		}
		if skip--; skip >= 0 {
			continue
		}
		l.rows = l.rows[:0]
		for rest := line.words(filter); rest != ""; {
			var row string
			row, rest = u.Wrap(ui.Body, rest, area.W)
			l.rows = append(l.rows, row)
		}
		for r, row := range slices.Backward(l.rows) {
			if area.H < ui.Body.Line()-0.5 {
				return clicked
			}
			box := area.CutBottom(ui.Body.Line())
			u.Text(box, ui.Body, ui.Left, line.color, row)
			if c.Timeline == nil && u.RightClicked(box) {
				c.Ask(Copy{line.Text})
			}
			if r == 0 && layoutSpeaker(u, box, row, line) {
				clicked = line.From
			}
		}
	}
	return clicked
}

func layoutSpeaker(u *ui.UI, box ui.Rect, row string, line *loggedLine) (clicked bool) {
	before, _, found := strings.Cut(row, line.From)
	if line.From == "" || !found {
		return false
	}
	box.CutLeft(u.Width(ui.Body, before))
	box.W = u.Width(ui.Body, line.From)
	if u.Over(box) {
		u.Fill(ui.Rect{X: box.X, Y: box.Y + box.H - 2, W: box.W, H: 1}, line.color)
	}
	return u.Clicked(box)
}
