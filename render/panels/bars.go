package panels

import (
	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/rules"
	"acdream/render/ui"
)

// The two bars in the lower right corner. The lower has the shortcuts and the buttons, and the upper is for fighting.

const (
	barHeight   = slotPitch + 4
	buttonPitch = 66
	lowerWidth  = view.ShortcutCount*slotPitch + 6*buttonPitch + 4
	upperWidth  = 12*slotPitch + 4
)

func barAt(c *Context, room ui.Rect, row, width float32) ui.Rect {
	if room.W < chatWidth+lowerWidth { // the bars stand above the chat's box
		room.CutBottom(ui.Row)
	}
	room.CutBottom(row * (barHeight + ui.RowGap))
	bar := room.CutBottom(barHeight)
	bar = bar.CutRight(min(width, bar.W))
	c.UI.Round(bar, 8, ui.Glass)
	return bar.Inset(4, 4)
}

// lowerBar and upperBar draw a bar, and return the room in it.
func lowerBar(c *Context, room ui.Rect) ui.Rect { return barAt(c, room, 0, lowerWidth) }
func upperBar(c *Context, room ui.Rect) ui.Rect { return barAt(c, room, 1, upperWidth) }

// barButton is a button that never takes the keyboard.
func barButton(u *ui.UI, box ui.Rect, label string, down bool) bool {
	face := ui.Raised
	if down || u.Over(box) {
		face = ui.Edge
	}
	u.Round(box, ui.Radius, face)
	if down {
		u.Outline(box, ui.Radius, ui.Accent)
	}
	u.Text(box, ui.Body, ui.Centre, ui.Ink, label)
	return u.Spot(box, label)
}

func layoutButtons(c *Context, bar ui.Rect) {
	button := func(label string, gives command.Command, down bool) {
		box := bar.CutLeft(buttonPitch)
		box.CutLeft(ui.RowGap)
		c.UI.Tip(box, c.KeyNames(gives.Verb()))
		if barButton(c.UI, box, label, down) {
			c.Give(gives)
		}
	}
	button("Fight", command.Combat{}, c.Game.Combat.Mode > rules.Peace)
	button("Packs", command.PackPanel, c.IsOpen(command.PackPanel))
	button("Sheet", command.SheetPanel, c.IsOpen(command.SheetPanel))
	button("Spells", command.SpellPanel, c.IsOpen(command.SpellPanel))
	button("People", command.PeoplePanel, c.IsOpen(command.PeoplePanel))
	button("Map", command.MapPanel, c.IsOpen(command.MapPanel))
}
