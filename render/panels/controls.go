package panels

import (
	"slices"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/render/controls"
	"acdream/render/input"
	"acdream/render/ui"
)

const keyRowHeight, keyRowGap, keyRowPitch = 26, 3, keyRowHeight + keyRowGap

var (
	keyedRows = slices.Collect(command.Keyed())
	// fixedControls are those that cannot be changed.
	fixedControls = [...][2]string{
		{"Look around", "Right button"}, {"Zoom", "Wheel"}, {"Select; use", "Click; double click"}, {"Chat", "Enter"}, {"Menu", "Escape"},
	}
	controlCount = len(keyedRows) + len(fixedControls)
	// controlRows is the length of the first of two columns.
	controlRows = (controlCount + 1) / 2
)

// keyList is the window that lists the controls, and changes their keys.
type keyList struct {
	waiting command.Verb // for its new key
	scroll  ui.Scroll
}

// draggedKeys is the keys of one command, on their way to another.
type draggedKeys struct {
	from  command.Verb
	names string
}

func (d draggedKeys) Draw(v *ui.Canvas, pointer ui.Point) {
	box := ui.Rect{X: pointer.X + 8, Y: pointer.Y - keyRowHeight, W: v.Width(ui.Body, d.names) + 2*ui.Gap, H: keyRowHeight}.Within(v.Screen)
	v.Round(box, ui.Radius, ui.Accent)
	v.Text(box, ui.Body, ui.Centre, ui.Night, d.names)
}

func (*keyList) Spec(c *Context) Spec {
	const footer = ui.Gap + ui.Row
	return Spec{Name: command.ControlsPanel, Dialog: true, Unavailable: c.Timeline != nil, WindowSpec: ui.WindowSpec{
		Title: "Controls",
		Size:  ui.Point{X: 730, Y: float32(controlRows)*keyRowPitch + footer},
		Least: ui.Point{X: 640, Y: 4*keyRowPitch + footer},
	}}
}

func (k *keyList) Notify(_ *Context, event kernel.Message) {
	if event == (Interrupted{}) {
		k.waiting = ""
	}
}

func (k *keyList) Layout(c *Context, room ui.Rect) {
	u := c.UI
	if _, dragging := ui.Dragged[draggedKeys](u); dragging {
		k.waiting = ""
	}
	if k.waiting != "" {
		k.awaitKey(c)
	}
	buttons := room.CutBottom(ui.Row)
	room.CutBottom(ui.Gap)
	k.layoutRows(c, room)
	if u.Button(buttons.CutLeft(ui.ButtonWidth), "Reset keys") {
		k.bind(c, controls.RetailKeys())
	}
	if u.Primary(buttons.CutRight(ui.ButtonWidth), "Done") {
		c.Ask(Close{command.ControlsPanel})
	}
	u.Text(buttons, ui.Small, ui.Centre, ui.Muted, "Click an action to give it another key, or drag it to swap keys.")
}

func (k *keyList) layoutRows(c *Context, room ui.Rect) {
	u, inSight := c.UI, max(1, int((room.H+keyRowGap)/keyRowPitch))
	first := k.scroll.Layout(u, &room, controlRows, inSight)
	width := (room.W - ui.Gap) / 2
	for i := range controlCount {
		row, fixed := i%controlRows, i-len(keyedRows)
		box := ui.Rect{X: room.X + float32(i/controlRows)*(width+ui.Gap), Y: room.Y + float32(row-first)*keyRowPitch, W: width, H: keyRowHeight}
		switch hidden := row < first || row >= first+inSight; {
		case hidden:
			if fixed < 0 && u.Hidden(keyedRows[i].Label) {
				k.scroll.Reveal(row, inSight)
			}
		case fixed < 0:
			k.layoutRow(c, box, &keyedRows[i])
		default:
			u.Text(box.Inset(ui.Gap, 0), ui.Body, ui.Left, ui.Ink, fixedControls[fixed][0])
			u.Text(box.Inset(ui.Gap, 0), ui.Body, ui.Right, ui.Muted, fixedControls[fixed][1])
		}
	}
}

func (k *keyList) layoutRow(c *Context, box ui.Rect, row *command.Row) {
	u, verb := c.UI, row.Verb()
	names, color := c.KeyNames(verb), ui.Accent
	ui.Drag(u, box, draggedKeys{verb, names})
	if verb == k.waiting {
		names, color = "Press a key…", ui.Green
	}
	if u.Entry(box, row.Label, names, color) {
		k.waiting = verb
	}
	keys, dropped := ui.Drop[draggedKeys](u, box)
	if dropped && keys.from != verb {
		k.bind(c, c.Preferences().Keys.Swap(keys.from, verb))
	}
}

// awaitKey gives the next key that is pressed to the command that waits for one.
func (k *keyList) awaitKey(c *Context) {
	switch e := c.UI.Event; {
	case e.Kind == input.KeyRepeat: // the key that began this may still be held
	case e.Kind != input.KeyDown:
		return
	case controls.Reserved(e.Key):
		k.waiting = ""
	default:
		k.bind(c, c.Preferences().Keys.With(k.waiting, e.Key))
	}
	c.UI.Take()
}

func (k *keyList) bind(c *Context, keys controls.Keys) {
	p := c.Preferences()
	p.Keys, k.waiting = keys, ""
	c.Ask(Prefer{p})
}
