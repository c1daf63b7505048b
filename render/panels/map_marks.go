package panels

import (
	"acdream/actors/view"
	"acdream/content/place"
	"acdream/render/ui"
)

// marker draws on a map that is shown in a box.
type marker struct {
	*Context
	box   ui.Rect
	pixel func(place.Position) (x, y float32, on bool)
	part  ui.Rect
}

func (m marker) at(p place.Position) (ui.Point, bool) {
	x, y, on := m.pixel(p)
	at := carry(ui.Point{X: x, Y: y}, m.part, m.box)
	return at, on && p.Cell != 0 && m.box.Inset(5, 5).Holds(at)
}

func (m marker) dot(p place.Position, radius float32, color ui.Color, tip string) {
	if at, shown := m.at(p); shown {
		m.UI.Disc(at, radius+1.5, ui.Night)
		m.UI.Disc(at, radius, color)
		m.UI.Tip(at.Around(12, 12), tip)
	}
}

func (m marker) town(p place.Position, name string) {
	m.dot(p, 4, ui.Ink, name)
	if at, shown := m.at(p); shown && name != "" {
		m.UI.Legend(at.Around(m.UI.Width(ui.Small, name)+4, 16).Shifted(0, -14).Within(m.box), ui.Small, ui.Centre, ui.Ink, name)
	}
}

// landmarks draws what the game knows of, and the player over it all.
func (m marker) landmarks() {
	marks := m.Game.Landmarks
	for _, mark := range marks.Seen {
		kind := view.Portal
		if mark.Lifestone {
			kind = view.Lifestone
		}
		m.dot(mark.At, 3, kindColors[kind], mark.Name)
	}
	m.dot(marks.Corpse, 4.5, ui.Red, "Your corpse")
	m.dot(marks.Waypoint, 4.5, ui.Accent, "Waypoint")
	if at, shown := m.at(m.Game.Player.Position); shown {
		m.UI.Disc(at, 10, ui.Glass)
		m.UI.Arrow(at, m.Game.Player.Heading, 7.5, ui.Green)
	}
}
