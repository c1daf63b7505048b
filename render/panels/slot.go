package panels

import (
	"strconv"
	"strings"
	"time"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/render/ui"
)

// slotPitch is the side of an item's place, and the gap after it.
const slotPitch = 44

// dragged is an item under the pointer.
type dragged struct {
	item  *view.Item
	count int  // zero for the whole stack
	loose bool // it lies in the world
}

func (d dragged) Draw(v *ui.Canvas, pointer ui.Point) {
	box := pointer.Around(ui.IconSide, ui.IconSide)
	v.Round(box.Inset(-4, -4), ui.Radius, ui.Glass)
	v.Icon(box, ui.IconID(d.item.Icon.Underlay), ui.IconID(d.item.Icon.Image), ui.IconID(d.item.Icon.Overlay))
}

func (d dragged) target() command.Target { return command.Target{Object: d.item.GUID} }

// worksOn reports whether dropping it on something of a type means a use.
func (d dragged) worksOn(of rules.ItemType) bool {
	return d.item.NeedsTarget() && d.item.Targets&of != 0
}

// slots draws items in their places, and does what clicks and drags on them mean.
type slots struct {
	clicks doubleClicks
	counts map[uint16]string
	// amount is how many of the selected stack a drag takes. Zero is all.
	amount int
}

// slotAt returns place i of a grid that is so many columns wide.
func slotAt(area ui.Rect, columns, i int) ui.Rect {
	return ui.Rect{X: area.X + float32(i%columns)*slotPitch, Y: area.Y + float32(i/columns)*slotPitch, W: slotPitch - 4, H: slotPitch - 4}
}

// draw shows an item, which may be nil.
func (s *slots) draw(c *Context, box ui.Rect, item *view.Item) {
	u := c.UI
	u.Round(box, 4, ui.Well.Fade(0.9))
	if item == nil || !u.Drawing() {
		return
	}
	drawIcon(u, box.Inset(4, 4), item.Icon)
	if !iconReady(u, item.Icon) {
		u.Text(box.Inset(2, 0), ui.Small, ui.Centre, ui.Muted, item.Name)
	}
	switch {
	case item.GUID == c.Game.Targets.Selected:
		u.Outline(box, 4, ui.Accent)
	case item.Effects != 0:
		u.Outline(box, 4, ui.Blue)
	}
	u.Tip(box, item.Name)
	if item.Cooldown != 0 && c.HasCharacter() {
		if left := c.Game.Character.Sheet.Cooling(item.Item, c.Scene.Time); left > 0 {
			u.Round(box, 4, ui.Glass)
			u.Legend(box, ui.Small, ui.Centre, ui.Ink, timeLeft(left))
		}
	}
	if item.Stack > 1 {
		u.Legend(box.Inset(2, 0).Shifted(0, 12), ui.Small, ui.Right, ui.Ink, s.count(item.Stack))
	}
}

func (s *slots) count(n uint16) string {
	if s.counts[n] == "" {
		if len(s.counts) == 0 || len(s.counts) > 4096 {
			s.counts = map[uint16]string{}
		}
		s.counts[n] = strconv.Itoa(int(n))
	}
	return s.counts[n]
}

// item is draw for something that a click selects, a second uses, the right button examines, and that can be dragged.
func (s *slots) item(c *Context, box ui.Rect, item *view.Item) (clicked bool) {
	s.draw(c, box, item)
	if item == nil {
		return false
	}
	held := dragged{item: item}
	if item.GUID == c.Game.Targets.Selected {
		held.count = s.amount
	}
	ui.Drag(c.UI, box, held)
	clicked = c.UI.Spot(box, item.Name)
	switch {
	case c.UI.RightClicked(box):
		c.Give(command.Examine{Target: held.target()})
	case clicked && s.clicks.second(c, item.GUID):
		c.Give(command.Use{Target: held.target()})
	case clicked && item.GUID != c.Game.Targets.Selected:
		c.Give(command.Select{Target: held.target()})
	}
	return clicked
}

// takeDrop makes box a place of a container. there is what is in that place, or nil.
func takeDrop(c *Context, box ui.Rect, container id.Object, slot int, there *view.Item) {
	d, dropped := ui.Drop[dragged](c.UI, box)
	if !dropped || there != nil && there.GUID == d.item.GUID {
		return
	}
	put := command.Put{Target: d.target(), Into: container, Slot: slot, Count: d.count}
	switch {
	case there == nil:
	case d.worksOn(there.Type) && there.ItemRoom == 0:
		c.Give(command.Use{Target: d.target(), On: there.GUID})
		return
	case there.Class == d.item.Class && there.Stack < there.MaxStack, there.ItemRoom > 0 && !d.item.TakesPackSlot():
		put.Into, put.Slot = there.GUID, 0
	}
	c.Give(put)
}

// grid lays out a container's items, and its free places up to the end of the area. A row costs nothing while it is out of sight.
func (s *slots) grid(c *Context, area ui.Rect, scroll *ui.Scroll, container id.Object, guids []id.Object, room int) {
	const bar = 10
	columns, rows := max(1, int((area.W-bar+4)/slotPitch)), max(1, int((area.H+4)/slotPitch))
	places := max(len(guids), min(room, max(len(guids)+1, columns*rows)))
	first := columns * scroll.Layout(c.UI, &area, (places+columns-1)/columns, rows)
	for i := first; i < min(places, first+columns*rows); i++ {
		var item *view.Item
		if i < len(guids) {
			item = c.Game.Inventory.Items.Get(guids[i])
		}
		box := slotAt(area, columns, i-first)
		s.item(c, box, item)
		if container != 0 {
			takeDrop(c, box, container, i, item)
		}
	}
}

const doubleClick = 500 * time.Millisecond

// doubleClicks tells a second click from a first.
type doubleClicks struct {
	object id.Object
	at     time.Duration
}

// second takes a click on an object. Clicks are timed by their frames, which may be slow.
func (d *doubleClicks) second(c *Context, object id.Object) bool {
	again := object != 0 && object == d.object && c.Now-d.at <= max(doubleClick, c.Took)
	d.object, d.at = object, c.Now
	if again {
		d.object = 0 // a third click is a first again
	}
	return again
}

// amountField is a field for a number, which gives the keyboard back on Enter. It returns zero for none.
func amountField(u *ui.UI, box ui.Rect, label, hint string, f *ui.Field) (amount int) {
	if u.Field(box, label, hint, f) {
		u.Blur()
	}
	for _, digit := range f.Text() {
		if digit < '0' || digit > '9' {
			f.Set(strings.ReplaceAll(f.Text(), string(digit), ""))
			continue
		}
		amount = min(10*amount+int(digit-'0'), command.MaxCount)
	}
	return amount
}
