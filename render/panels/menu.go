package panels

import (
	"acdream/actors/command"
	"acdream/render/ui"
)

// Menu is the window that Escape opens when there is none to close.
const Menu command.Panel = "menu"

type menu struct{}

type menuEntry struct {
	label   string
	asks    Request          // or nil
	offered func(*Mode) bool // or nil, for always
}

var menuEntries = [...]menuEntry{
	{label: "Back to the world"},
	{label: "Settings", asks: Descend{Menu, Settings}},
	{label: "Controls", asks: Descend{Menu, command.ControlsPanel}},
	{"Log off", Run{command.LogOff{}}, func(m *Mode) bool { return m.Abilities.LogOff }},
	{"Choose another world", Run{command.ChangeWorld{}}, func(m *Mode) bool { return m.Abilities.ChangeWorld }},
	{label: "Quit", asks: Run{command.Quit{}}},
}

func (e menuEntry) shownIn(m *Mode) bool { return e.offered == nil || e.offered(m) }

func (*menu) Spec(c *Context) Spec {
	size := ui.Point{X: 260, Y: -ui.Gap}
	for _, e := range menuEntries {
		if e.shownIn(c.Mode) {
			size.Y += ui.Row + ui.Gap
		}
	}
	return Spec{Name: Menu, Dialog: true, Unavailable: !c.Playing(), WindowSpec: ui.WindowSpec{Title: "acdream", Size: size}}
}

func (*menu) Layout(c *Context, room ui.Rect) {
	for _, e := range menuEntries {
		if !e.shownIn(c.Mode) {
			continue
		}
		if c.UI.Button(room.CutTop(ui.Row), e.label) {
			c.Ask(Close{Menu})
			if e.asks != nil {
				c.Ask(e.asks)
			}
		}
		room.CutTop(ui.Gap)
	}
}
