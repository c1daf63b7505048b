package hud

import (
	"acdream/actors/command"
	"acdream/content/geom"
	"acdream/content/place"
	"acdream/render/chart"
	"acdream/render/scene"
	"acdream/render/ui"
)

// closestMap is the fewest of the chart's pixels that the map shows across.
const closestMap = 48

// atlas is the state of the map.
type atlas struct {
	asked   bool
	chart   *chart.Chart
	problem string
	picture scene.OverlayImage
	part    ui.Rect // of the chart, that is shown
	coords  ui.Memo[place.Coords]
}

// SetChart answers DrawChart.
func (h *HUD) SetChart(c *chart.Chart, err error) {
	a := &h.atlas
	if err != nil {
		a.problem = Sentence(err.Error())
		return
	}
	side := float32(c.Mainland.Dx())
	a.chart, a.part = c, ui.Rect{X: float32(c.Mainland.Min.X), Y: float32(c.Mainland.Min.Y), W: side, H: side}
	a.picture = scene.OverlayImage{Version: a.picture.Version + 1, Pixels: c.Image}
}

func (h *HUD) askForChart() {
	if h.panel == mapPanel && !h.atlas.asked {
		h.atlas.asked = true
		h.ask(DrawChart{})
	}
}

func (h *HUD) layoutMap() {
	const footer = 30
	u, a := &h.ui, &h.atlas
	side := max(min(u.Screen.H-170, u.Screen.W-80), 100)
	room := h.card("Map", a.problem, side, side+footer-ui.Gap)
	box := room.CutTop(side)
	room.H = footer
	u.Fill(box, ui.Well)
	if a.chart == nil || h.view.Game == nil {
		if a.problem == "" {
			h.drawWaiting(box.Middle().Around(190, 4))
		}
		return
	}
	s := h.view.Game.Player
	across, down := (u.Pointer.X-box.X)/side, (u.Pointer.Y-box.Y)/side
	x, y := a.part.X+across*a.part.W, a.part.Y+down*a.part.H
	if notches := u.Scrolled(box); notches != 0 {
		// What is under the pointer stays there.
		whole := float32(a.chart.Image.Rect.Dx())
		span := min(whole, max(closestMap, a.part.W*geom.Pow(0.75, notches)))
		a.part = ui.Rect{X: max(0, min(x-across*span, whole-span)), Y: max(0, min(y-down*span, whole-span)), W: span, H: span}
	}
	u.Picture(box, a.picture, a.part)
	selfX, selfY := a.chart.Pixel(s.Position)
	self := ui.Point{X: box.X + (selfX-a.part.X)/a.part.W*side, Y: box.Y + (selfY-a.part.Y)/a.part.H*side}
	if box.Holds(self) && !s.Underground {
		u.Disc(self, 11, ui.Glass)
		u.Arrow(self, s.Heading, 8, ui.Ink)
	}

	pointed, hint := s.Position, "Wheel to zoom"
	if box.Holds(u.Pointer) {
		pointed = a.chart.Position(x, y)
	}
	if !s.Online {
		hint = "Click to go there · Wheel to zoom"
	}
	u.Text(room, ui.Small, ui.Left, ui.Muted, hint)
	u.Text(room, ui.Body, ui.Right, ui.Ink, a.coords.Of(coordsOf(pointed), place.Coords.String))
	if !s.Online && u.Clicked(box) {
		to := place.Place{Landblock: pointed.Cell.Landblock(), Point: pointed.Origin, Rotation: geom.FromHeading(s.Heading), OnGround: true}
		h.ask(Run{command.Teleport{Place: to}})
		h.open(noPanel)
	}
}
