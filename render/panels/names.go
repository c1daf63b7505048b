package panels

import (
	"slices"

	"acdream/actors/view"
	"acdream/render/ui"
)

const nameRange = 30 // metres

// names puts a name over each person, creature and portal that is near, and over the selection.
type names struct {
	plates []ui.Rect // scratch: those drawn so far
}

func (n *names) Layout(c *Context, _ ui.Rect) {
	u := c.UI
	if !c.InWorld() || !u.Drawing() {
		return
	}
	things := c.Game.Targets.Things
	n.plates = n.plates[:0]
	for i := range things {
		thing := &things[i]
		selected := thing.GUID == c.Game.Targets.Selected
		if !selected && (!thing.InSight || thing.Screened || thing.Kind < view.Portal) {
			continue
		}
		box, depth, seen := outline(c, thing)
		plate := ui.Point{X: box.Middle().X, Y: box.Y - 14}.Around(min(240, u.Width(ui.Small, thing.Name))+14, 19)
		fade := (nameRange - depth) / 5
		// Of names that would cover each other, the nearest shows.
		if !seen || !selected && (fade <= 0 || slices.ContainsFunc(n.plates, plate.Overlaps)) {
			continue
		}
		n.plates = append(n.plates, plate)
		if selected {
			fade = 1
			plate.Y -= 10
			drawHealth(c, ui.Point{X: plate.Middle().X, Y: plate.Y + plate.H + 6}.Around(76, 7))
			drawMarker(u, box, thing)
			u.Outline(plate.Inset(-1, -1), 10, ui.Accent)
		}
		u.Round(plate, 9, ui.Glass.Fade(fade))
		u.Text(plate.Inset(6, 0), ui.Small, ui.Centre, colorOf(c, thing).Fade(fade), thing.Name)
	}
}

// drawMarker puts an arrowhead at each corner of the selection. Each has a dark rim, and so shows on any ground.
func drawMarker(u *ui.UI, box ui.Rect, thing *view.Thing) {
	color := ui.Accent
	if attackable(thing) {
		color = ui.Color{255, 84, 64, 255}
	}
	box = box.Middle().Around(max(box.W, 24)+14, max(box.H, 24)+6)
	for i, corner := range [...]ui.Point{{X: box.X, Y: box.Y}, {X: box.X + box.W, Y: box.Y}, {X: box.X + box.W, Y: box.Y + box.H}, {X: box.X, Y: box.Y + box.H}} {
		inwards := float32(135 + 90*i)
		u.Arrow(corner, inwards, 12, ui.Night)
		u.Arrow(corner, inwards, 9, color)
	}
}
