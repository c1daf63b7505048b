package hud

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"acdream/actors/command"
	"acdream/actors/streamer/window"
	"acdream/content/place"
	"acdream/render/controls"
	"acdream/render/input"
	"acdream/render/settings"
	"acdream/render/ui"
)

// menus is the state of the menu, the settings and the list of controls.
type menus struct {
	binding  command.Verb // that waits for its new key
	keyNames map[command.Verb]string
	hint     ui.Memo[string]
	values   [5]ui.Memo[float64]

	renderScale ui.Memo[float64]
}

func (h *HUD) keysOf(action command.Verb) string {
	if h.menus.keyNames == nil {
		h.menus.keyNames = map[command.Verb]string{}
		for b := range command.Keyed() {
			h.menus.keyNames[b.Verb()] = cmp.Or(strings.Join(h.prefs.Keys.Names(b.Verb()), ", "), "None")
		}
	}
	return h.menus.keyNames[action]
}

func (h *HUD) hint() string {
	return h.menus.hint.Of(h.keysOf(command.ControlsPanel.Verb()), func(key string) string {
		return "Enter to chat  ·  " + key + " for the controls  ·  Escape for the menu"
	})
}

func (h *HUD) layoutMenu() {
	u := &h.ui
	entries := [...]struct {
		label   string
		offered bool
		opens   panel
		gives   command.Command
	}{
		{"Back to the world", true, noPanel, nil},
		{"Settings", true, settingsPanel, nil},
		{"Controls", true, controlsPanel, nil},
		{"Log off", h.Abilities.LogOff, noPanel, command.LogOff{}},
		{"Choose another world", h.Abilities.ChangeWorld, noPanel, command.ChangeWorld{}},
		{"Quit", true, noPanel, command.Quit{}},
	}
	height := float32(-ui.Gap)
	for _, e := range entries {
		if e.offered {
			height += ui.Row + ui.Gap
		}
	}
	room := u.Card("acdream", 260, height)
	for _, e := range entries {
		if !e.offered {
			continue
		}
		if u.Button(room.CutTop(ui.Row), e.label) {
			h.open(e.opens)
			h.run(e.gives)
		}
		room.CutTop(ui.Gap)
	}
}

const settingHeight, settingGap = 34, 5

// settingsCard returns room for some settings, and for buttons below them.
func settingsCard(u *ui.UI, title string, rows float32) ui.Rect {
	return u.Card(title, 520, rows*(settingHeight+settingGap)+ui.Gap+ui.Row)
}

func settingsRow(room *ui.Rect) ui.Rect {
	box := room.CutTop(settingHeight)
	room.CutTop(settingGap)
	return box
}

func (h *HUD) layoutSettings() {
	u, p := &h.ui, h.prefs
	room := settingsCard(u, "Settings", 8)
	row := func() ui.Rect { return settingsRow(&room) }
	sliders := 0
	slide := func(label, format string, factor, value float64, r ui.Range) float64 {
		text := h.menus.values[sliders].Of(value*factor, func(v float64) string { return fmt.Sprintf(format, v) })
		sliders++
		u.Slider(row(), label, text, &value, r)
		return value
	}
	d := &p.Display
	d.Radius = int(slide("View distance: detail", "%.0f m", place.LandblockSide, float64(d.Radius), ui.Range{Most: window.MaxRadius, Step: 1}))
	d.FarRadius = int(slide("View distance: terrain", "%.0f m", place.LandblockSide, float64(d.FarRadius), ui.Range{Most: window.MaxFarRadius, Step: 1}))
	d.FOV = slide("Field of view", "%.0f°", 1, d.FOV, ui.Range{Least: 40, Most: 110, Step: 1})
	d.Scale = slide("Size of text", "%.0f%%", 100, d.Scale, ui.Range{Least: 0.75, Most: 2, Step: 0.125})
	u.Toggle(row(), "Vertical sync", &d.VSync)
	u.Toggle(row(), "Full screen", &d.FullScreen)
	p.Mouse.Sensitivity = slide("Mouse speed", "%.0f%%", 100, p.Mouse.Sensitivity, ui.Range{Least: 0.1, Most: 3, Step: 0.1})
	u.Toggle(row(), "Invert the mouse", &p.Mouse.InvertY)

	buttons := room.CutBottom(ui.Row)
	if u.Button(buttons.CutLeft(buttonWidth), "Keys…") {
		h.open(controlsPanel)
	}
	buttons.CutLeft(ui.Gap)
	if u.Button(buttons.CutLeft(buttonWidth), "Graphics…") {
		h.open(graphicsPanel)
	}
	buttons.CutLeft(ui.Gap)
	if u.Button(buttons.CutLeft(buttonWidth), "Reset") {
		p.Display, p.Mouse = settings.Default().Display, settings.Default().Mouse
	}
	if u.Primary(buttons.CutRight(buttonWidth), "Done") {
		h.open(noPanel)
	}
	if p.Display != h.prefs.Display || p.Mouse != h.prefs.Mouse {
		h.prefer(p)
	}
}

// fixedControls are those that cannot be changed.
var fixedControls = [...][2]string{
	{"Look around", "Right button"}, {"Zoom", "Wheel"}, {"Select; use", "Click; double click"}, {"Chat", "Enter"}, {"Menu", "Escape"},
}

var keyed = slices.Collect(command.Keyed())

func (h *HUD) layoutControls() {
	const height, gap, width = 26, 3, 360
	u, m := &h.ui, &h.menus
	if m.binding != "" {
		h.rebind()
	}
	count := len(keyed) + len(fixedControls)
	rows := (count + 1) / 2
	room := u.Card("Controls", 2*width+ui.Gap, float32(rows)*(height+gap)+ui.Gap+ui.Row)
	for i := range count {
		box := ui.Rect{X: room.X + float32(i/rows)*(width+ui.Gap), Y: room.Y + float32(i%rows)*(height+gap), W: width, H: height}
		if fixed := i - len(keyed); fixed >= 0 {
			u.Text(box.Inset(ui.Gap, 0), ui.Body, ui.Left, ui.Ink, fixedControls[fixed][0])
			u.Text(box.Inset(ui.Gap, 0), ui.Body, ui.Right, ui.Muted, fixedControls[fixed][1])
			continue
		}
		b := keyed[i]
		keys, color := h.keysOf(b.Verb()), ui.Accent
		if b.Verb() == m.binding {
			keys, color = "Press a key…", ui.Green
		}
		if u.Entry(box, b.Label, keys, color) {
			m.binding = b.Verb()
		}
	}
	buttons := room.CutBottom(ui.Row)
	if u.Button(buttons.CutLeft(buttonWidth), "Reset keys") {
		h.bind(controls.RetailKeys())
	}
	if u.Primary(buttons.CutRight(buttonWidth), "Done") {
		h.open(noPanel)
	}
	u.Text(buttons, ui.Small, ui.Centre, ui.Muted, "Click an action to give it another key.")
}

// rebind gives the next key that is pressed to the action that waits for one.
func (h *HUD) rebind() {
	switch key := h.ui.Event.Key; {
	case !h.ui.Pressed(key):
	case controls.Reserved(key):
		h.menus.binding = ""
	default:
		h.bind(h.prefs.Keys.With(h.menus.binding, key))
	}
	// The key that began this may still be held.
	h.ui.Take(h.ui.Event.Kind == input.KeyRepeat)
}

func (h *HUD) bind(keys controls.Keys) {
	prefs := h.prefs
	prefs.Keys, h.menus.binding = keys, ""
	h.prefer(prefs)
}
