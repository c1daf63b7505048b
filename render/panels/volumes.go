package panels

import (
	"acdream/actors/command"
	"acdream/render/ui"
)

const volumesPanel command.Panel = "sound"

// volumes is the settings of sound.
type volumes struct{ effects, ambience, signals figure }

func (*volumes) Spec(c *Context) Spec { return settingsSpec(c, volumesPanel, "Sound", 4) }

func (s *volumes) Layout(c *Context, room ui.Rect) {
	u, p := c.UI, c.Preferences()
	slider := func(label, tip string, text *figure, volume *float64) {
		u.Slider(settingRow(u, &room, tip), label, text.of("%.0f%%", 100**volume), volume, ui.Range{Most: 1, Step: 0.05})
	}
	slider("Effects", "Steps, blows, doors and spells.", &s.effects, &p.Sound.Effects)
	slider("Ambience", "Wind, water and birds.", &s.ambience, &p.Sound.Ambience)
	slider("Interface", "Questions, refusals and portal space.", &s.signals, &p.Sound.Interface)
	u.Toggle(settingRow(u, &room, "Is silent while another window has the keyboard."), "Mute in the background", &p.Sound.MuteWithoutFocus)
	if buttons := room.CutBottom(ui.Row); u.Primary(buttons.CutRight(ui.ButtonWidth), "Done") {
		c.Ask(Close{volumesPanel})
	}
	if p.Sound != c.Preferences().Sound {
		c.Ask(Prefer{p})
	}
}
