package panels

import (
	"math"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/content/rules"
	"acdream/render/input"
	"acdream/render/ui"
)

// picker selects and uses the things on the screen. It gets the clicks and the drops that no other panel wants.
type picker struct{ clicks doubleClicks }

// Layout selects the thing under a click, and uses or attacks it on a second click.
func (p *picker) Layout(c *Context, _ ui.Rect) {
	if !c.Playing() || c.Game == nil {
		return
	}
	if d, dragging := ui.Dragged[dragged](c.UI); dragging && !d.loose {
		dropInWorld(c)
	}
	if c.UI.Event.Kind != input.ButtonDown {
		return
	}
	var picked command.Target
	var deed command.Command
	if thing := pointedAt(c); thing != nil {
		picked = targetOf(thing)
		deed = command.Use{Target: picked}
		if attackable(thing) {
			deed = command.Attack{Target: picked, ByHand: true}
		}
		if thing.Kind == view.Inanimate {
			ui.Drag(c.UI, c.UI.Screen, dragged{item: &view.Item{GUID: thing.GUID, Name: thing.Name, Icon: thing.Icon}, loose: true})
		}
	}
	switch {
	case !c.UI.Clicked(c.UI.Screen):
	case p.clicks.second(c, picked.Object):
		c.Give(deed)
	case picked.Object != c.Game.Targets.Selected:
		c.Give(command.Select{Target: picked})
	}
}

// dropInWorld uses a tool on the thing under the pointer, gives an item to a person, and otherwise drops it.
func dropInWorld(c *Context) {
	d, dropped := ui.Drop[dragged](c.UI, c.UI.Screen)
	if !dropped {
		return
	}
	switch thing := pointedAt(c); {
	case thing == nil:
		c.Give(command.Drop{Target: d.target(), Count: d.count})
	case thing.GUID == c.Game.Inventory.Open:
		c.Give(command.Put{Target: d.target(), Into: thing.GUID, Count: d.count})
	case thing.Kind == view.Person, thing.Kind == view.OtherPlayer && !d.worksOn(rules.ItemCreature):
		c.Give(command.Give{Target: d.target(), To: thing.GUID, Count: d.count})
	case d.item.NeedsTarget():
		c.Give(command.Use{Target: d.target(), On: thing.GUID})
	default:
		c.Give(command.Drop{Target: d.target(), Count: d.count})
	}
}

// pointedAt returns, of the things under the pointer, the one nearest the eye, or nil.
func pointedAt(c *Context) (picked *view.Thing) {
	things, least := c.Game.Targets.Things, float32(math.MaxFloat32)
	for i := range things {
		box, depth, seen := outline(c, &things[i])
		if seen && things[i].InSight && depth < least && box.Inset(-4, -4).Holds(c.UI.Pointer) {
			picked, least = &things[i], depth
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
