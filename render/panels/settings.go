package panels

import (
	"fmt"

	"acdream/actors/command"
	"acdream/actors/streamer/window"
	"acdream/content/place"
	"acdream/render/settings"
	"acdream/render/ui"
)

// Settings is the window of the display's and the mouse's settings.
const Settings command.Panel = "settings"

const settingHeight, settingGap = 34, 5

type settingsWindow struct {
	radius, farRadius, fov, scale, speed figure
}

// settingsSpec has room for some settings, and for buttons below them.
func settingsSpec(c *Context, name command.Panel, title string, rows float32) Spec {
	size := ui.Point{X: 520, Y: rows*(settingHeight+settingGap) + ui.Gap + ui.Row}
	return Spec{Name: name, Dialog: true, Unavailable: c.Timeline != nil, WindowSpec: ui.WindowSpec{Title: title, Size: size, Least: size}}
}

// settingRow takes the box of one setting off room, and gives it its tooltip.
func settingRow(u *ui.UI, room *ui.Rect, tip string) ui.Rect {
	box := room.CutTop(settingHeight)
	room.CutTop(settingGap)
	u.Tip(box, tip)
	return box
}

// figure is the text of a slider's value.
type figure struct{ memo ui.Memo[float64] }

func (f *figure) of(format string, value float64) string {
	return f.memo.Of(value, func(v float64) string { return fmt.Sprintf(format, v) })
}

func (*settingsWindow) Spec(c *Context) Spec { return settingsSpec(c, Settings, "Settings", 8) }

func (s *settingsWindow) Layout(c *Context, room ui.Rect) {
	u, was := c.UI, c.Preferences()
	p := was
	row := func(tip string) ui.Rect { return settingRow(u, &room, tip) }
	distance := func(box ui.Rect, label string, text *figure, landblocks *int, most float64) {
		value := float64(*landblocks)
		u.Slider(box, label, text.of("%.0f m", value*place.LandblockSide), &value, ui.Range{Most: most, Step: 1})
		*landblocks = int(value)
	}
	d := &p.Display
	distance(row("How far buildings, trees and people are shown. More takes more memory, and more time to draw."),
		"View distance: detail", &s.radius, &d.Radius, window.MaxRadius)
	distance(row("How far the bare land is shown."), "View distance: terrain", &s.farRadius, &d.FarRadius, window.MaxFarRadius)
	u.Slider(row("How much you see from the top of the screen to the bottom."),
		"Field of view", s.fov.of("%.0f°", d.FOV), &d.FOV, ui.Range{Least: 40, Most: 110, Step: 1})
	u.Slider(row("The size of all text and panels, as far as they fit on the screen."),
		"Size of text", s.scale.of("%.0f%%", 100*d.Scale), &d.Scale, ui.Range{Least: 0.75, Most: 2, Step: 0.125})
	u.Toggle(row("Draws in step with the display, so that the picture does not tear."), "Vertical sync", &d.VSync)
	u.Toggle(row("Fills the display, with no frame."), "Full screen", &d.FullScreen)
	u.Slider(row("How fast the view turns while you hold the right button."),
		"Mouse speed", s.speed.of("%.0f%%", 100*p.Mouse.Sensitivity), &p.Mouse.Sensitivity, ui.Range{Least: 0.1, Most: 3, Step: 0.1})
	u.Toggle(row("Looks up when you pull the mouse towards you."), "Invert the mouse", &p.Mouse.InvertY)

	buttons := room.CutBottom(ui.Row)
	const narrow = 90
	leadsTo := func(label string, next command.Panel) {
		if u.Button(buttons.CutLeft(narrow), label) {
			c.Ask(Descend{Settings, next})
		}
		buttons.CutLeft(ui.Gap)
	}
	leadsTo("Keys…", command.ControlsPanel)
	leadsTo("Graphics…", graphicsPanel)
	leadsTo("Sound…", volumesPanel)
	reset := buttons.CutLeft(narrow - 20)
	u.Tip(reset, "Puts these settings, and every window's place and size, back as they were at first.")
	if u.Button(reset, "Reset") {
		p.Display, p.Mouse, p.Windows = settings.Default().Display, settings.Default().Mouse, nil
	}
	if u.Primary(buttons.CutRight(ui.ButtonWidth), "Done") {
		c.Ask(Close{Settings})
	}
	if p.Display != was.Display || p.Mouse != was.Mouse || len(p.Windows) != len(was.Windows) {
		c.Ask(Prefer{p})
	}
}

// Perform changes between a window and the whole screen.
func (*settingsWindow) Perform(c *Context, given command.Command) {
	if given == (command.FullScreen{}) && c.Timeline == nil {
		p := c.Preferences()
		p.Display.FullScreen = !p.Display.FullScreen
		c.Ask(Prefer{p})
	}
}
