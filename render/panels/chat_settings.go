package panels

import (
	"acdream/actors/command"
	"acdream/render/ui"
)

const chatSettingsPanel command.Panel = "chat_filters"

// chatSettings says what the chat's first tab shows, and how.
type chatSettings struct{}

func (*chatSettings) Spec(c *Context) Spec { return settingsSpec(c, chatSettingsPanel, "Chat", 9) }

func (*chatSettings) Layout(c *Context, room ui.Rect) {
	u, p := c.UI, c.Preferences()
	const shown = "Shows these lines under All. Their own tab always has them."
	for _, s := range [...]struct {
		label, tip string
		on         *bool
	}{
		{"Timestamps", "Puts the time before each line.", &p.Chat.Timestamps},
		{"Keep a log", "Adds every line to a file for the day, which only you can read.", &p.Chat.Log},
		{"Show blows", shown, &p.Chat.Fighting}, {"Show spells", shown, &p.Chat.Magic}, {"Show emotes", shown, &p.Chat.Emotes},
		{"Show General", shown, &p.Chat.General}, {"Show Trade", shown, &p.Chat.Trade}, {"Show LFG", shown, &p.Chat.LFG}, {"Show Roleplay", shown, &p.Chat.Roleplay},
	} {
		u.Toggle(settingRow(u, &room, s.tip), s.label, s.on)
	}
	if buttons := room.CutBottom(ui.Row); u.Primary(buttons.CutRight(ui.ButtonWidth), "Done") {
		c.Ask(Close{chatSettingsPanel})
	}
	if p.Chat != c.Preferences().Chat {
		c.Ask(Prefer{p})
	}
}
