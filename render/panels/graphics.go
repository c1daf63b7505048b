package panels

import (
	"slices"

	"acdream/actors/command"
	"acdream/render/settings"
	"acdream/render/ui"
)

const graphicsPanel command.Panel = "graphics"

// The names of settings.SampleChoices and settings.SwitchChoices.
var (
	sampleNames = []string{"Auto", "Off", "2×", "4×", "8×", "16×"}
	switchNames = []string{"Auto", "Off", "On"}
)

// graphics is the settings of how finely the world is drawn.
type graphics struct{ scale figure }

func (*graphics) Spec(c *Context) Spec { return settingsSpec(c, graphicsPanel, "Graphics", 4) }

func (s *graphics) Layout(c *Context, room ui.Rect) {
	u, p := c.UI, c.Preferences()
	g := &p.Graphics
	row := func(tip string) ui.Rect { return settingRow(u, &room, tip) }
	choose(u, row("Smooths jagged edges. Auto is 4× on a graphics card, and off without one."),
		"Anti-aliasing", &g.AntiAliasing, settings.SampleChoices, sampleNames)
	choose(u, row("Keeps the ground sharp into the distance. Auto is 16× on a graphics card, and off without one."),
		"Anisotropic filtering", &g.Anisotropy, settings.SampleChoices, sampleNames)
	choose(u, row("Auto is on with a graphics card, and off without one."), "Shadows", &g.Shadows, settings.SwitchChoices, switchNames)
	u.Slider(row("Draws the world at this share of the screen's size. Less is faster. Text stays sharp."),
		"Render scale", s.scale.of("%.0f%%", 100*g.RenderScale), &g.RenderScale,
		ui.Range{Least: settings.MinRenderScale, Most: settings.MaxRenderScale, Step: 0.05})

	buttons := room.CutBottom(ui.Row)
	if u.Button(buttons.CutLeft(ui.ButtonWidth), "Reset") {
		*g = settings.Default().Graphics
	}
	if u.Primary(buttons.CutRight(ui.ButtonWidth), "Done") {
		c.Ask(Close{graphicsPanel})
	}
	if p.Graphics != c.Preferences().Graphics {
		c.Ask(Prefer{p})
	}
}

// choose is a slider over a few named values.
func choose[T comparable](u *ui.UI, box ui.Rect, label string, value *T, choices []T, names []string) {
	at := float64(max(0, slices.Index(choices, *value)))
	changed := u.Slider(box, label, names[int(at)], &at, ui.Range{Most: float64(len(choices) - 1), Step: 1})
	if changed {
		*value = choices[int(at)]
	}
}
