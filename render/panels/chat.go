package panels

import (
	"strings"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/render/input"
	"acdream/render/ui"
)

const chatWidth = 430

var channelColors = [...]ui.Color{
	view.System: {176, 214, 178, 255}, view.Speech: ui.Ink, view.Tell: {244, 216, 120, 255}, view.Emote: ui.Muted,
	view.Fighting: {240, 170, 150, 255}, view.Spellcraft: {150, 190, 245, 255},
	view.Fellows: fellowColor, view.Allies: {250, 170, 90, 255}, view.General: {170, 225, 235, 255}, view.Market: {225, 200, 160, 255},
	view.LFG: {190, 180, 250, 255}, view.Roleplay: {240, 175, 220, 255},
}

// chat shows what has been heard, and has the box in which the player speaks and types commands.
type chat struct {
	log  chatLog
	open bool
	form ui.Form
	line chatLine
	hint ui.Memo[string]
}

// Notify only ever shows what it hears.
func (p *chat) Notify(c *Context, event kernel.Message) {
	switch event := event.(type) {
	case view.Heard:
		p.log.add(c, loggedLine{Heard: event, color: channelColors[min(int(event.Channel), len(channelColors)-1)]})
	case view.Done:
		if event.Code != command.OK && !event.Shown {
			p.log.say(c, ui.Warning, ui.Sentence(event.Words))
		}
	case Interrupted:
		p.open = false
	}
}

func (p *chat) Perform(c *Context, given command.Command) {
	if given != (command.Help{}) {
		return
	}
	for row := range command.Typed() {
		p.log.say(c, ui.Ink, "/"+row.Example+" — "+row.Help)
	}
	p.log.say(c, channelColors[view.System], "/ and @ mean the same, and any other command goes to the server. Tab completes a command. Enter and then Page Up shows what is above.")
}

func (p *chat) Layout(c *Context, room ui.Rect) {
	u := c.UI
	if c.Timeline != nil {
		room.CutBottom(timelineHeight)
	}
	// A line may be begun with its first character, wherever the keyboard's layout has that.
	if !p.open && c.Playing() && (u.Entered() || u.Event.Kind == input.Text && strings.ContainsRune("/@", u.Event.Rune)) {
		p.open, p.line.recalled = true, 0
	}
	room = room.CutLeft(min(chatWidth, room.W))
	field := room.CutBottom(ui.Row - 4)
	room.CutBottom(6)
	if name := p.log.layout(c, room, p.open); name != "" && c.Playing() {
		p.open = true
		p.line.Set("/tell " + name + ", ")
	}
	if p.open {
		u.Form(&p.form, func() { p.layoutField(c, field) })
	} else if c.Playing() {
		p.drawHint(c, field)
	}
}

func (p *chat) drawHint(c *Context, row ui.Rect) {
	u := c.UI
	hint := p.hint.Of(c.KeyNames(command.ControlsPanel.Verb()), func(key string) string {
		return "Enter to chat  ·  " + key + " for the controls  ·  Escape for the menu"
	})
	box := row.CutLeft(u.Width(ui.Small, hint)+2*ui.Gap).Inset(0, 5)
	u.Round(box, ui.Radius, ui.Glass.Fade(0.8))
	u.Text(box, ui.Small, ui.Centre, ui.Ink.Fade(0.8), hint)
}

func (p *chat) layoutField(c *Context, box ui.Rect) {
	u := c.UI
	switch step := u.TabStep(); {
	case step != 0:
		u.Take()
		p.line.complete(step)
	case u.Repeated(input.KeyArrowUp):
		p.line.recall(1)
	case u.Repeated(input.KeyArrowDown):
		p.line.recall(-1)
	}
	entered := u.Field(box, "Chat", "Say something, or /help", &p.line.Field)
	if entered {
		p.submit(c, strings.TrimSpace(p.line.Text()))
	}
	if entered || u.Pressed(input.KeyEscape) {
		p.line.clear()
		p.open, p.log.back = false, 0
	}
}

// submit carries out a typed line. One that is refused stays out of the history, because it may hold a password.
func (p *chat) submit(c *Context, line string) {
	if line == "" {
		return
	}
	given, err := command.ParseChat(line, c.Game != nil && c.Game.Player.Online)
	if err != nil {
		p.log.say(c, ui.Warning, ui.Sentence(err.Error()))
		return
	}
	p.line.remember(line)
	c.Give(given)
}
