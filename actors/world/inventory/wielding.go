package inventory

import (
	"acdream/actors/command"
	"acdream/actors/runtime/sometimes"
	"acdream/actors/world/feature"
	"acdream/actors/world/objects"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

var gearInTheWay = sometimes.New("world: something is taken off to make way")

// wielding takes off what is in the way, which no server does, and then puts an item on.
type wielding struct {
	object id.Object
	gear   rules.Gear
}

func wieldingOf(c feature.Call, o *objects.Object, wanted rules.Slots, status feature.Status) (goal, feature.Status) {
	if o == nil {
		return nil, status
	}
	var filled rules.Slots
	for _, worn := range c.Items.Inventory().Worn {
		if worn.GUID != o.GUID {
			filled |= worn.At
		}
	}
	at := o.Kind.Place(wanted, filled)
	if at == 0 {
		return nil, feature.Failf(command.Impossible, "%s cannot be worn or held", feature.Quoted(o))
	}
	return wielding{o.GUID, rules.Gear{Item: o.Kind.Item, At: at}}, feature.Running
}

func (g wielding) next(c feature.Call) (message.Message, feature.Status) {
	v := c.Items.Inventory()
	if v.WornAt(g.object)&g.gear.At != 0 {
		return nil, feature.Succeeded
	}
	for _, worn := range v.Worn {
		if o := c.Objects.Get(worn.GUID); o != nil && o.GUID != g.object && g.gear.Clashes(rules.Gear{Item: o.Kind.Item, At: worn.At}) {
			gearInTheWay.Reach()
			return stow(c, o)
		}
	}
	return &message.Wield{Object: g.object, Slots: g.gear.At}, feature.Running
}

type unwielding struct{ object id.Object }

func (g unwielding) next(c feature.Call) (message.Message, feature.Status) {
	if o := c.Objects.Get(g.object); o != nil && c.Items.Inventory().WornAt(g.object) != 0 {
		return stow(c, o)
	}
	return nil, feature.Succeeded
}
