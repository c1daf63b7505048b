package hud

import (
	"fmt"
	"math"
	"slices"
	"time"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/render/camera"
	"acdream/render/input"
	"acdream/render/ui"
)

const (
	doubleClick = 500 * time.Millisecond
	nameRange   = 30 // metres
	radarRadius = 66
	// indoorRange is the radar's reach indoors, in metres.
	indoorRange = 25
)

var kindColors = [...]ui.Color{
	view.Item: ui.Muted, view.Door: ui.Muted, view.Portal: ui.Violet,
	view.Creature: {240, 160, 84, 255}, view.Person: {244, 224, 130, 255}, view.OtherPlayer: ui.Ink,
}

// world is the state of what is shown during play.
type world struct {
	clicked   id.Object
	clickedAt time.Duration
	plates    []ui.Rect // scratch: the names drawn so far

	vitals [3]ui.Memo[view.Vital]
	where  ui.Memo[whereabouts]
}

// whereabouts changes no more often than its text does.
type whereabouts struct {
	coords  place.Coords
	dungeon id.Landblock
	inside  bool
}

func coordsOf(p place.Position) place.Coords {
	c := p.Coords()
	return place.Coords{North: math.Round(c.North*10) / 10, East: math.Round(c.East*10) / 10}
}

func (h *HUD) layoutWorld() {
	u, area := &h.ui, h.ui.Screen.Inset(margin, margin)
	if h.Timeline != nil {
		h.layoutTimeline(area.CutBottom(timelineHeight))
	}
	switch {
	case !u.Drawing():
	case h.view.Frame.InPortalSpace:
		h.drawPortalSpace()
	case h.view.Game != nil:
		h.drawNames()
		h.drawTarget()
		h.drawRadar(ui.Point{X: area.X + area.W - radarRadius, Y: area.Y + radarRadius})
		h.drawVitals(area)
		h.drawJumpCharge()
	}
	h.layoutChat(area)
	if area.CutTop(vitalsHeight + ui.Gap); h.overlay.shown && u.Drawing() {
		h.drawOverlay(area)
	}
	switch {
	case !h.playing():
	case u.Clicked(u.Screen):
		h.click()
	case u.Pressed(input.KeyEscape):
		h.open(menuPanel)
	}
}

func (h *HUD) drawPortalSpace() {
	u := &h.ui
	at := ui.Point{X: u.Screen.W / 2, Y: u.Screen.H * 0.5}
	u.Round(at.Around(260, 96), 12, ui.Glass)
	at.Y -= 12
	u.Text(at.Around(260, 40), ui.Title, ui.Centre, ui.Ink, "In portal space")
	at.Y += 36
	h.drawWaiting(at.Around(190, 4))
}

const vitalsHeight = 96

func (h *HUD) drawVitals(area ui.Rect) {
	u, s := &h.ui, h.view.Game.Character
	box := ui.Rect{X: area.X, Y: area.Y, W: 220, H: vitalsHeight}
	if s.Name == "" {
		return
	}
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
		figures := h.world.vitals[i].Of(v.Vital, func(v view.Vital) string { return fmt.Sprintf("%d / %d", v.Current, v.Max) })
		u.Legend(bar.Inset(7, 0), ui.Small, ui.Left, ui.Ink, v.name)
		u.Legend(bar.Inset(7, 0), ui.Small, ui.Right, ui.Ink, figures)
	}
}

func (h *HUD) drawJumpCharge() {
	u, charge := &h.ui, h.view.Game.Player.JumpCharge
	if charge == 0 {
		return
	}
	box := ui.Point{X: u.Screen.W / 2, Y: u.Screen.H * 0.8}.Around(230, 28)
	u.Round(box, 8, ui.Glass)
	bar := box.Inset(5, 5)
	u.Bar(bar, charge, ui.Green)
	u.Legend(bar, ui.Small, ui.Centre, ui.Ink, "Jump")
}

// drawRadar turns with the player, so its rim is the compass.
func (h *HUD) drawRadar(middle ui.Point) {
	const face = radarRadius - 16
	u, s := &h.ui, h.view.Game.Player
	u.Disc(middle, radarRadius, ui.Glass)
	u.Outline(middle.Around(2*face, 2*face), face, ui.Muted.Fade(0.45))
	u.Outline(middle.Around(face, face), face, ui.Muted.Fade(0.2))
	for i, point := range [...]string{"N", "E", "S", "W"} {
		color := ui.Ink
		if i == 0 {
			color = ui.Accent
		}
		u.Text(middle.Toward(float32(i*90)-s.Heading, face+8).Around(20, 20), ui.Small, ui.Centre, color, point)
	}
	self, reach := s.Position.In(h.view.Frame.Origin).Origin, float32(view.ThingRange)
	if s.Position.Cell.Interior() {
		reach = indoorRange
	}
	for _, thing := range slices.Backward(h.things()) {
		way, selected := thing.To.Sub(self), thing.GUID == h.view.Game.Targets.Selected
		way.Z = 0
		if way.Len() > reach || thing.Kind < view.Portal && !selected {
			continue
		}
		at := middle.Toward(way.Heading()-s.Heading, way.Len()/reach*(face-2))
		if selected {
			u.Disc(at, 5.5, ui.Ink.Fade(0.4))
		}
		u.Disc(at, 2.5, kindColors[thing.Kind])
	}
	u.Arrow(middle, 0, 5.5, ui.Green)

	at := whereabouts{coords: coordsOf(s.Position)}
	if s.Underground {
		at = whereabouts{dungeon: s.Position.Cell.Landblock(), inside: true}
	}
	box := ui.Point{X: middle.X, Y: middle.Y + radarRadius + 18}.Around(2*radarRadius, 24)
	u.Round(box, 12, ui.Glass)
	u.Text(box, ui.Body, ui.Centre, ui.Ink, h.world.where.Of(at, func(at whereabouts) string {
		if at.inside {
			return fmt.Sprintf("Dungeon %04X", uint16(at.dungeon))
		}
		return at.coords.String()
	}))
}

// outline returns the box around a thing on the screen, and its depth in metres.
func (h *HUD) outline(thing *view.Thing) (box ui.Rect, depth float32, seen bool) {
	lens, screen := h.view.Frame.Camera, h.ui.Screen
	eye := lens.From.Lerp(lens.To, h.view.Between)
	cam := camera.New(eye.Rotation, lens.FOV, screen.W/screen.H)
	project := func(p geom.Vec3) (ui.Point, float32) {
		depth := p.Dot(cam.Forward)
		return ui.Point{X: (1 + p.Dot(cam.Right)/depth/cam.TanX) * screen.W / 2, Y: (1 - p.Dot(cam.Up)/depth/cam.TanY) * screen.H / 2}, depth
	}
	feet := thing.From.Lerp(thing.To, h.view.Between).Sub(eye.Origin)
	low, depth := project(feet)
	high, highDepth := project(feet.Add(geom.V(0, 0, max(thing.Height, 0.4))))
	half := max(thing.Radius, 0.3) / depth / cam.TanY * screen.H / 2
	box = ui.Rect{X: high.X - half, Y: min(high.Y, low.Y), W: 2 * half, H: max(geom.Abs(low.Y-high.Y), half)}
	return box, depth, min(depth, highDepth) > camera.Near && box.Overlaps(screen)
}

func (h *HUD) drawNames() {
	u, w, things := &h.ui, &h.world, h.view.Game.Targets.Things
	w.plates = w.plates[:0]
	for i := range things {
		thing := &things[i]
		selected := thing.GUID == h.view.Game.Targets.Selected
		if !selected && (!thing.InSight || thing.Screened || thing.Kind < view.Portal) {
			continue
		}
		box, depth, seen := h.outline(thing)
		plate := ui.Point{X: box.Middle().X, Y: box.Y - 14}.Around(min(240, u.Width(ui.Small, thing.Name))+14, 19)
		fade := (nameRange - depth) / 5
		// Of names that would cover each other, the nearest shows.
		if !seen || !selected && (fade <= 0 || slices.ContainsFunc(w.plates, plate.Overlaps)) {
			continue
		}
		if w.plates = append(w.plates, plate); selected {
			fade = 1
			u.Arrow(ui.Point{X: plate.Middle().X, Y: plate.Y - 10}, 180, 7, ui.Accent)
			u.Outline(plate.Inset(-1, -1), 10, ui.Accent)
		}
		u.Round(plate, 9, ui.Glass.Fade(fade))
		u.Text(plate.Inset(6, 0), ui.Small, ui.Centre, kindColors[thing.Kind].Fade(fade), thing.Name)
	}
}

func (h *HUD) things() []view.Thing {
	if h.view.Game == nil {
		return nil
	}
	return h.view.Game.Targets.Things
}

// selection returns the index of the selected thing, or -1.
func (h *HUD) selection() int {
	return slices.IndexFunc(h.things(), func(t view.Thing) bool { return t.GUID == h.view.Game.Targets.Selected })
}

func (h *HUD) drawTarget() {
	i := h.selection()
	if i < 0 {
		return
	}
	u, thing, key := &h.ui, h.things()[i], h.keysOf(command.Use{}.Verb())
	keyWidth := u.Width(ui.Small, key) + 14
	box := ui.Point{X: u.Screen.W / 2, Y: margin + 17}.Around(min(260, u.Width(ui.Strong, thing.Name))+keyWidth+76, 34)
	u.Round(box, 8, ui.Glass)
	box = box.Inset(12, 7)
	u.Text(box.CutRight(30), ui.Small, ui.Right, ui.Ink, "Use")
	keyCap := box.CutRight(keyWidth)
	u.Outline(keyCap, 4, ui.Muted)
	u.Text(keyCap, ui.Small, ui.Centre, ui.Ink, key)
	u.Text(box, ui.Strong, ui.Left, ui.Ink, thing.Name)
}

// click selects the thing under the pointer that is nearest the eye, and uses it on a second click.
func (h *HUD) click() {
	w, things := &h.world, h.things()
	picked, least := command.Target{}, float32(math.MaxFloat32)
	for i := range things {
		box, depth, seen := h.outline(&things[i])
		if seen && things[i].InSight && depth < least && box.Inset(-4, -4).Holds(h.ui.Pointer) {
			picked, least = targetOf(&things[i]), depth
		}
	}
	// Clicks are timed by their frames, which may be slow.
	if picked.Object != 0 && picked.Object == w.clicked && h.view.Now-w.clickedAt <= max(doubleClick, h.overlay.frames[h.overlay.newest]) {
		w.clickedAt = -time.Hour // a third click is a first again
		h.run(command.Use{Target: picked})
		return
	}
	w.clicked, w.clickedAt = picked.Object, h.view.Now
	if h.view.Game != nil && picked.Object != h.view.Game.Targets.Selected {
		h.run(command.Select{Target: picked})
	}
}

func targetOf(thing *view.Thing) command.Target {
	return command.Target{Object: thing.GUID, Name: thing.Name}
}

func (h *HUD) selectNext() {
	things, from := h.things(), h.selection()
	for step := range things {
		thing := &things[(from+1+step)%len(things)]
		if _, _, seen := h.outline(thing); seen && thing.InSight {
			h.run(command.Select{Target: targetOf(thing)})
			return
		}
	}
}
