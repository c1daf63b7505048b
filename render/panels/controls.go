package panels

import (
	"fmt"
	"slices"

	"acdream/content/geom"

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
		{"Look around", "Right button"}, {"Zoom", "Wheel"}, {"Select; use or attack", "Click; double click"}, {"Chat", "Enter"}, {"Back, deselect, menu", "Escape"},
	}
	controlCount = len(keyedRows) + len(fixedControls)
	// controlRows is the length of the first of two columns.
	controlRows = (controlCount + 1) / 2
)

// keyList is the window that lists the controls, and changes their keys.
type keyList struct {
	waiting  command.Verb // for its new key
	wanted   input.Key    // that another command has, until the player says whether to move it
	modifier input.Key    // that is down, and is itself the key if it is let go alone
	scroll   ui.Scroll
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
		Size:  ui.Point{X: 730, Y: min(float32(controlRows), geom.Floor((c.UI.Screen.H-170)/keyRowPitch))*keyRowPitch + footer},
		Least: ui.Point{X: 640, Y: 4*keyRowPitch + footer},
	}}
}

func (k *keyList) Notify(_ *Context, event kernel.Message) {
	if event == (Interrupted{}) {
		k.waiting, k.wanted = "", 0
	}
}

func (k *keyList) Layout(c *Context, room ui.Rect) {
	u := c.UI
	if _, dragging := ui.Dragged[draggedKeys](u); dragging {
		k.waiting = ""
	}
	if k.waiting != "" && k.wanted == 0 {
		k.awaitKey(c)
	}
	buttons := room.CutBottom(ui.Row)
	room.CutBottom(ui.Gap)
	if k.waiting != "" && k.wanted != 0 {
		k.askToMove(c, room, buttons)
		return
	}
	k.layoutRows(c, room)
	if u.Button(buttons.CutLeft(ui.ButtonWidth), "Reset keys") {
		k.bind(c, controls.RetailKeys())
	}
	if u.Primary(buttons.CutRight(ui.ButtonWidth), "Done") {
		c.Ask(Close{command.ControlsPanel})
	}
	u.Text(buttons, ui.Small, ui.Centre, ui.Muted, "Click to add a key, right-click to clear, drag to swap.")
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
		k.waiting, k.wanted, k.modifier = verb, 0, 0
	} else if u.RightClicked(box) {
		k.bind(c, c.Preferences().Keys.With(verb))
	}
	keys, dropped := ui.Drop[draggedKeys](u, box)
	if dropped && keys.from != verb {
		k.bind(c, c.Preferences().Keys.Swap(keys.from, verb))
	}
}

// awaitKey gives the next key or mouse button, with the modifiers that are held, to the command that waits for one.
func (k *keyList) awaitKey(c *Context) {
	switch e := c.UI.Event; {
	case e.Kind == input.KeyRepeat: // the key that began this may still be held
	case e.Kind == input.KeyUp && e.Key == k.modifier:
		k.offer(c, e.Key)
	case e.Kind != input.KeyDown:
		return
	case e.Key.IsModifier():
		k.modifier = e.Key
	case controls.Reserved(e.Key):
		k.waiting = ""
	default:
		k.offer(c, e.Key.With(e.Mods))
	}
	c.UI.Take()
}

func (k *keyList) offer(c *Context, key input.Key) {
	keys := c.Preferences().Keys
	if owner, inUse := keys[key]; inUse && owner != k.waiting {
		k.wanted = key
		return
	}
	k.bind(c, keys.Adding(k.waiting, key))
}

func (k *keyList) askToMove(c *Context, room, buttons ui.Rect) {
	u, keys := c.UI, c.Preferences().Keys
	owner, _ := command.Find(string(keys[k.wanted]))
	taker, _ := command.Find(string(k.waiting))
	u.Paragraph(&room, ui.Body, ui.Ink, fmt.Sprintf("%v is a key of “%s”. Give it to “%s” instead? Both keep their other keys.", k.wanted, owner.Label, taker.Label))
	if u.Button(buttons.CutLeft(ui.ButtonWidth), "Leave it") || u.Pressed(input.KeyEscape) {
		k.waiting = ""
	} else if u.Primary(buttons.CutRight(ui.ButtonWidth), "Move it") {
		k.bind(c, keys.Adding(k.waiting, k.wanted))
	}
}

func (k *keyList) bind(c *Context, keys controls.Keys) {
	p := c.Preferences()
	p.Keys, k.waiting = keys, ""
	c.Ask(Prefer{p})
}
