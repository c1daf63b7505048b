package panels

import (
	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/content/geom"
	"acdream/content/patch"
	"acdream/content/place"
	"acdream/render/chart"
	"acdream/render/ui"
)

const (
	// closestMap is the fewest of the chart's pixels that the map shows across.
	closestMap = 48
	mapFooter  = 30
)

// worldMap shows the player on a chart of the land, or on a dungeon's plan. A click sets the waypoint, or offline goes there.
type worldMap struct {
	drawing bool       // DrawChart awaits its answer
	patches *patch.Set // that it was last asked with
	chart   *chart.Chart
	problem string
	middle  ui.Point // of what is shown, in the chart's pixels
	span    float32  // of the chart's pixels, along the map's longer side
	coords  ui.Memo[place.Coords]
	dungeon floorPlan
}

func (*worldMap) Spec(c *Context) Spec {
	side := max(min(c.UI.Screen.H-340, c.UI.Screen.W-80), 200)
	size := ui.Point{X: max(side, 320), Y: side + mapFooter - ui.Gap}
	return Spec{Name: command.MapPanel, Unavailable: !c.Playing(), WindowSpec: ui.WindowSpec{
		Title: "Map", Size: size, Least: ui.Point{X: 320, Y: 200}, At: c.Corner(size, 0.82, 0),
	}}
}

func (m *worldMap) Notify(c *Context, event kernel.Message) {
	switch event := event.(type) {
	case Opened:
		current := m.chart != nil && m.patches == c.Patches()
		if event.Window == command.MapPanel && !m.drawing && !current {
			m.drawing, m.patches = true, c.Patches()
			c.Ask(DrawChart{m.patches})
		}
	case Chart:
		m.take(event)
	case Plan:
		m.dungeon.take(event)
	}
}

func (m *worldMap) take(drawn Chart) {
	was := m.chart
	m.drawing, m.chart, m.problem = false, drawn.Chart, ""
	if drawn.Err != nil {
		m.problem = ui.Sentence(drawn.Err.Error())
		return
	}
	// The player's zoom stays, unless a patch has moved the coasts.
	if land := m.chart.Mainland; was == nil || was.Mainland != land {
		m.span = float32(land.Dx())
		m.middle = ui.Point{X: float32(land.Min.X) + m.span/2, Y: float32(land.Min.Y) + m.span/2}
	}
}

func (m *worldMap) Layout(c *Context, room ui.Rect) {
	u := c.UI
	if m.problem != "" {
		u.Problem(&room, m.problem)
		return
	}
	room.H += ui.Gap // the footer's text leaves space below itself
	footer, box := room.CutBottom(mapFooter), room
	u.Fill(box, ui.Well)
	if c.Game != nil && c.Game.Player.Underground {
		m.dungeon.layout(c, box, footer)
		return
	}
	if m.chart == nil || c.Game == nil {
		u.Waiting(box.Middle().Around(190, 4))
		return
	}
	m.zoom(box, u.Pointer, u.Scrolled(box))
	player, part := c.Game.Player, m.part(box)
	u.Picture(box, m.chart.Image, part)
	marks := marker{c, box, m.pixel, part}
	for _, town := range m.chart.Towns {
		marks.town(town.At, town.Name)
	}
	marks.landmarks()
	pointed, hint := player.Position, "Click to walk there · Wheel to zoom"
	if u.Over(box) {
		at := carry(u.Pointer, box, part)
		pointed = m.chart.Position(at.X, at.Y)
	}
	if !player.Online {
		hint = "Click to go there · Wheel to zoom"
	}
	u.Text(footer, ui.Small, ui.Left, ui.Muted, hint)
	u.Text(footer, ui.Body, ui.Right, ui.Ink, m.coords.Of(coordsOf(pointed), place.Coords.String))
	there := place.Place{Landblock: pointed.Cell.Landblock(), Point: pointed.Origin, Rotation: geom.FromHeading(player.Heading), OnGround: true}
	switch {
	case u.RightClicked(box):
		c.Give(command.Waypoint{})
	case !u.Clicked(box):
	case player.Online:
		c.Give(command.Waypoint{Place: new(there)})
		c.Give(command.Goto{Place: new(there), ByHand: true})
	default:
		c.Give(command.Teleport{Place: there})
		c.Ask(Close{command.MapPanel})
	}
}

func (m *worldMap) pixel(at place.Position) (x, y float32, on bool) {
	x, y = m.chart.Pixel(at)
	return x, y, true
}

// part returns the part of the chart that a box shows.
func (m *worldMap) part(box ui.Rect) ui.Rect {
	whole, pixels := float32(m.chart.Image.Rect.Dx()), m.span/max(box.W, box.H)
	return m.middle.Around(box.W*pixels, box.H*pixels).Within(ui.Rect{W: whole, H: whole})
}

// zoom keeps what is under the pointer there.
func (m *worldMap) zoom(box ui.Rect, pointer ui.Point, notches float32) {
	if notches == 0 {
		return
	}
	part := m.part(box)
	fixed, middle := carry(pointer, box, part), part.Middle()
	span := min(float32(m.chart.Image.Rect.Dx()), max(closestMap, m.span*geom.Pow(0.75, notches)))
	m.middle = ui.Point{X: fixed.X + (middle.X-fixed.X)*span/m.span, Y: fixed.Y + (middle.Y-fixed.Y)*span/m.span}
	m.span = span
}

// carry returns the point that lies in one box as p does in another.
func carry(p ui.Point, from, to ui.Rect) ui.Point {
	return ui.Point{X: to.X + (p.X-from.X)/from.W*to.W, Y: to.Y + (p.Y-from.Y)/from.H*to.H}
}
