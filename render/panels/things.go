package panels

import (
	"slices"

	"acdream/actors/view"
	"acdream/content/geom"
	"acdream/render/camera"
	"acdream/render/ui"
)

// What the panels that show the things near the player have in common.

var kindColors = [...]ui.Color{
	view.Inanimate: ui.Muted, view.Door: ui.Muted, view.Corpse: ui.Muted, view.Portal: ui.Violet, view.Lifestone: {120, 180, 255, 255},
	view.Creature: {240, 160, 84, 255}, view.Person: {244, 224, 130, 255}, view.OtherPlayer: ui.Ink,
}

func attackable(thing *view.Thing) bool { return thing.Kind == view.Creature && !thing.Dead }

// drawHealth shows that of the selection, once the server has told it.
func drawHealth(c *Context, bar ui.Rect) {
	if fight := c.Game.Combat; fight.HealthOf != 0 && fight.HealthOf == c.Game.Targets.Selected {
		c.UI.Bar(bar, fight.Health, ui.Color{224, 72, 60, 255})
	}
}

// selection returns the index of the selected thing, or -1.
func selection(targets *view.Targets) int {
	return slices.IndexFunc(targets.Things, func(t view.Thing) bool { return t.GUID == targets.Selected })
}

// outline returns the box around a thing on the screen, and its depth in metres.
func outline(c *Context, thing *view.Thing) (box ui.Rect, depth float32, seen bool) {
	lens, screen := c.Scene.Camera, c.UI.Screen
	eye := lens.From.Lerp(lens.To, c.Between)
	cam := camera.New(eye.Rotation, lens.FOV, screen.W/screen.H)
	project := func(p geom.Vec3) (ui.Point, float32) {
		depth := p.Dot(cam.Forward)
		return ui.Point{X: (1 + p.Dot(cam.Right)/depth/cam.TanX) * screen.W / 2, Y: (1 - p.Dot(cam.Up)/depth/cam.TanY) * screen.H / 2}, depth
	}
	feet := thing.From.Lerp(thing.To, c.Between).Sub(eye.Origin)
	low, depth := project(feet)
	high, highDepth := project(feet.Add(geom.V(0, 0, max(thing.Height, 0.4))))
	half := max(thing.Radius, 0.3) / depth / cam.TanY * screen.H / 2
	box = ui.Rect{X: high.X - half, Y: min(high.Y, low.Y), W: 2 * half, H: max(geom.Abs(low.Y-high.Y), half)}
	return box, depth, min(depth, highDepth) > camera.Near && box.Overlaps(screen)
}

func colorOf(c *Context, thing *view.Thing) ui.Color {
	if c.Game.Fellowship.Has(thing.GUID) {
		return fellowColor
	}
	return kindColors[thing.Kind]
}
