package hud

import (
	"fmt"
	"slices"

	"acdream/render/settings"
	"acdream/render/ui"
)

// The names of settings.SampleChoices and settings.SwitchChoices.
var (
	sampleNames = []string{"Auto", "Off", "2×", "4×", "8×", "16×"}
	switchNames = []string{"Auto", "Off", "On"}
)

func (h *HUD) layoutGraphics() {
	u, p := &h.ui, h.prefs
	g := &p.Graphics
	room := settingsCard(u, "Graphics", 4)
	choose(u, settingsRow(&room), "Anti-aliasing", &g.AntiAliasing, settings.SampleChoices, sampleNames)
	choose(u, settingsRow(&room), "Anisotropic filtering", &g.Anisotropy, settings.SampleChoices, sampleNames)
	choose(u, settingsRow(&room), "Shadows", &g.Shadows, settings.SwitchChoices, switchNames)
	percent := h.menus.renderScale.Of(g.RenderScale, func(scale float64) string { return fmt.Sprintf("%.0f%%", 100*scale) })
	u.Slider(settingsRow(&room), "Render scale", percent, &g.RenderScale, ui.Range{Least: settings.MinRenderScale, Most: settings.MaxRenderScale, Step: 0.05})

	buttons := room.CutBottom(ui.Row)
	if u.Button(buttons.CutLeft(buttonWidth), "Reset") {
		*g = settings.Default().Graphics
	}
	if u.Primary(buttons.CutRight(buttonWidth), "Done") {
		h.open(noPanel)
	}
	if p.Graphics != h.prefs.Graphics {
		h.prefer(p)
	}
}

// choose is a slider over a few named values.
func choose[T comparable](u *ui.UI, box ui.Rect, label string, value *T, choices []T, names []string) {
	at := float64(max(0, slices.Index(choices, *value)))
	if u.Slider(box, label, names[int(at)], &at, ui.Range{Most: float64(len(choices) - 1), Step: 1}) {
		*value = choices[int(at)]
	}
}
