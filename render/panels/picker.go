package panels

import (
	"math"
	"time"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/id"
	"acdream/render/ui"
)

const doubleClick = 500 * time.Millisecond

// picker selects and uses the things on the screen. It draws nothing, and gets the clicks that no other panel wants.
type picker struct {
	clicked   id.Object
	clickedAt time.Duration
}

// Layout selects the thing under a click, and uses it on a second click.
func (p *picker) Layout(c *Context, _ ui.Rect) {
	if !c.Playing() || c.Game == nil || !c.UI.Clicked(c.UI.Screen) {
		return
	}
	picked := pointedAt(c)
	// Clicks are timed by their frames, which may be slow.
	if picked.Object != 0 && picked.Object == p.clicked && c.Now-p.clickedAt <= max(doubleClick, c.Took) {
		p.clicked = 0 // a third click is a first again
		c.Give(command.Use{Target: picked})
		return
	}
	p.clicked, p.clickedAt = picked.Object, c.Now
	if picked.Object != c.Game.Targets.Selected {
		c.Give(command.Select{Target: picked})
	}
}

// pointedAt returns, of the things under the pointer, the one nearest the eye.
func pointedAt(c *Context) (picked command.Target) {
	things, least := c.Game.Targets.Things, float32(math.MaxFloat32)
	for i := range things {
		box, depth, seen := outline(c, &things[i])
		if seen && things[i].InSight && depth < least && box.Inset(-4, -4).Holds(c.UI.Pointer) {
			picked, least = targetOf(&things[i]), depth
		}
	}
	return picked
}

func (*picker) Perform(c *Context, given command.Command) {
	if given != (command.SelectNext{}) || !c.Playing() || c.InDialog || c.Game == nil {
		return
	}
	things, from := c.Game.Targets.Things, selection(c.Game.Targets)
	for step := range things {
		thing := &things[(from+1+step)%len(things)]
		if _, _, seen := outline(c, thing); seen && thing.InSight {
			c.Give(command.Select{Target: targetOf(thing)})
			return
		}
	}
}

func targetOf(thing *view.Thing) command.Target {
	return command.Target{Object: thing.GUID, Name: thing.Name}
}
