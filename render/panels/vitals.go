package panels

import (
	"fmt"

	"acdream/actors/view"
	"acdream/render/ui"
)

const vitalsWidth, vitalsHeight = 220, 96

// vitals shows the character's name, health, stamina and mana.
type vitals struct {
	figures [3]ui.Memo[view.Vital]
}

func (p *vitals) Layout(c *Context, room ui.Rect) {
	if !c.InWorld() || c.Game.Character.Name == "" {
		return
	}
	u, s := c.UI, c.Game.Character
	box := ui.Rect{X: room.X, Y: room.Y, W: vitalsWidth, H: vitalsHeight}
	u.Round(box, 8, ui.Glass)
	box = box.Inset(ui.Gap, 5)
	u.Text(box.CutTop(24), ui.Strong, ui.Left, ui.Ink, s.Name)
	for i, v := range [...]struct {
		name  string
		color ui.Color
		view.Vital
	}{{"Health", ui.Red, s.Health}, {"Stamina", ui.Color{176, 128, 44, 255}, s.Stamina}, {"Mana", ui.Blue, s.Mana}} {
		bar := box.CutTop(20).Inset(0, 2)
		u.Bar(bar, float32(v.Current)/float32(max(v.Max, 1)), v.color)
		figures := p.figures[i].Of(v.Vital, func(v view.Vital) string { return fmt.Sprintf("%d / %d", v.Current, v.Max) })
		u.Legend(bar.Inset(7, 0), ui.Small, ui.Left, ui.Ink, v.name)
		u.Legend(bar.Inset(7, 0), ui.Small, ui.Right, ui.Ink, figures)
	}
}
