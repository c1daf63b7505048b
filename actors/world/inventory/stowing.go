package inventory

import (
	"slices"
	"strings"

	"acdream/actors/command"
	"acdream/actors/runtime/sometimes"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/actors/world/items"
	"acdream/actors/world/objects"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

var stackOverflows = sometimes.New("world: a stack is picked up onto another that cannot take it all")

// mainPackName is what a typed command may call the player's own pack.
const mainPackName = "main pack"

var noRoom = feature.Fail(command.Impossible, "your packs are full")

// hasRoom is true of a container whose size the server has not given.
func hasRoom(v *view.Inventory, container id.Object, o *objects.Object) bool {
	var held view.Pack
	if pack := v.Pack(container); pack != nil {
		held = *pack
	}
	size := v.Items.Get(container)
	switch {
	case size == nil || size.ItemRoom == 0 && container == v.Packs[0].GUID:
		return true
	case new(items.Describe(o)).TakesPackSlot():
		return len(held.Packs) < int(size.PackRoom)
	}
	return len(held.Items) < int(size.ItemRoom)
}

// packWithRoom returns the first of the player's packs that an object fits in, or zero.
func packWithRoom(v *view.Inventory, o *objects.Object) id.Object {
	for _, guid := range slices.Concat([]id.Object{v.Packs[0].GUID}, v.Packs[0].Packs) {
		if (guid == v.Packs[0].GUID || v.Items.Get(guid) != nil) && hasRoom(v, guid, o) {
			return guid
		}
	}
	return 0
}

// stow returns the request that puts an object into the first slot of a pack.
func stow(c feature.Call, o *objects.Object) (message.Message, feature.Status) {
	pack := packWithRoom(c.Items.Inventory(), o)
	if pack == 0 {
		return nil, noRoom
	}
	return &message.PutInContainer{Object: o.GUID, Container: pack}, feature.Running
}

// roomOn returns how many of an object another stack can take.
func roomOn(stack rules.Item, o *objects.Object) int {
	if stack.Class != o.Kind.Class || stack.MaxStack == 0 {
		return 0
	}
	return max(0, min(int(stack.MaxStack)-stack.Count(), o.Kind.Count()))
}

// pickup tops up the player's stacks, and then puts what is left into a pack.
type pickup struct {
	object id.Object
	begun  bool
}

func pickupOf(c feature.Call, o *objects.Object, status feature.Status) (goal, feature.Status) {
	switch {
	case o == nil:
		return nil, status
	case c.Items.Owns(o.GUID):
		return nil, feature.Failf(command.Impossible, "you have %s already", feature.Quoted(o))
	case !loose(o):
		return nil, feature.Failf(command.Impossible, "%s cannot be picked up", feature.Quoted(o))
	}
	return &pickup{object: o.GUID}, feature.Running
}

func loose(o *objects.Object) bool {
	return o.Kind.Behaviour&message.BehaviourStuck == 0 && o.Kind.Type&(rules.ItemCreature|rules.ItemPortal) == 0
}

func (g *pickup) next(c feature.Call) (message.Message, feature.Status) {
	o, begun := c.Objects.Get(g.object), g.begun
	g.begun = true
	switch {
	case o == nil && !begun:
		return nil, feature.Fail(command.NotFound, "that is no longer there")
	case o == nil, c.Items.Owns(g.object):
		return nil, feature.Succeeded
	}
	for stack := range c.Items.Inventory().InPacks {
		if room := roomOn(stack.Item, o); room > 0 {
			stackOverflows.ReachIf(room < o.Kind.Count())
			return &message.Merge{Object: o.GUID, Into: stack.GUID, Amount: uint32(room)}, feature.Running
		}
	}
	return stow(c, o)
}

// looting picks up all that is in a container.
type looting struct {
	container id.Object
	taking    pickup
}

func (g *looting) next(c feature.Call) (message.Message, feature.Status) {
	v := c.Items.Inventory()
	pack := v.Pack(g.container)
	if v.Open != g.container || pack == nil {
		return nil, feature.Fail(command.Cancelled, "the container is not open")
	}
	for _, guid := range slices.Concat(pack.Items, pack.Packs) {
		if o := c.Objects.Get(guid); o != nil && loose(o) {
			g.taking = pickup{object: guid}
			return g.taking.next(c)
		}
	}
	return nil, feature.Succeeded
}

func splitOf(c feature.Call, given command.Split) (goal, feature.Status) {
	o, status := c.Find(given.Target, feature.InPacks, feature.OnBody, feature.InOpenContainer)
	if o == nil {
		return nil, status
	}
	v := c.Items.Inventory()
	// Of several stacks with that name, the first that is large enough is meant.
	for stack := range v.InPacks {
		if given.Object == 0 && !isPart(o, given.Count) && stack.Name == o.Kind.Name && stack.Count() > o.Kind.Count() {
			o = c.Objects.Get(stack.GUID)
		}
	}
	into := c.Items.Holder(o.GUID)
	if into == 0 || !c.Items.Owns(o.GUID) || !hasRoom(v, into, o) {
		into = packWithRoom(v, o)
	}
	switch {
	case !isPart(o, given.Count):
		return nil, feature.Failf(command.Impossible, "%d cannot be split from %s, of which there are %d", given.Count, feature.Quoted(o), o.Kind.Count())
	case into == 0:
		return nil, noRoom
	}
	return &once{&message.SplitToContainer{Object: o.GUID, Container: into, Amount: uint32(given.Count)}}, feature.Running
}

func putOf(c feature.Call, given command.Put) (goal, feature.Status) {
	scopes := []feature.Scope{feature.InPacks, feature.OnBody, feature.InOpenContainer, feature.InSight}
	what, where := given.Target, command.Target{Object: given.Into}
	if given.Into == 0 {
		var parted bool
		if what, where, parted = c.Part(given.Name, "in", scopes...); !parted {
			return nil, feature.Fail(command.NotFound, "say where, as in: put Apple in Sack")
		}
	}
	o, status := c.Find(what, scopes...)
	if o == nil {
		return nil, status
	}
	into, status := findPlace(c, where, o)
	if into == nil {
		return nil, status
	}
	request, status := putRequest(c, o, into, given)
	return &once{request}, status
}

// findPlace prefers, among stacks of one name, another that has room.
func findPlace(c feature.Call, where command.Target, o *objects.Object) (*objects.Object, feature.Status) {
	if strings.EqualFold(where.Name, mainPackName) {
		where = command.Target{Object: c.Stay.Player}
	}
	for stack := range c.Items.Inventory().InPacks {
		if stack.GUID != o.GUID && strings.EqualFold(stack.Name, where.Name) && roomOn(stack.Item, o) > 0 {
			return c.Objects.Get(stack.GUID), feature.Running
		}
	}
	return c.Find(where, feature.InPacks, feature.OnBody, feature.InOpenContainer, feature.InSight)
}

func putRequest(c feature.Call, o, into *objects.Object, given command.Put) (message.Message, feature.Status) {
	v, slot := c.Items.Inventory(), uint32(max(0, given.Slot))
	switch room := roomOn(into.Kind.Item, o); {
	case o == into:
		return nil, feature.Failf(command.Impossible, "%s cannot go into itself", feature.Quoted(o))
	case room > 0:
		return &message.Merge{Object: o.GUID, Into: into.GUID, Amount: min(uint32(room), amount(o, given.Count))}, feature.Running
	case into.Kind.Class == o.Kind.Class && into.Kind.MaxStack > 0:
		return nil, feature.Failf(command.Impossible, "that stack of %s is full", feature.Quoted(o))
	case into.GUID != c.Stay.Player && into.Kind.ItemRoom == 0:
		return nil, feature.Failf(command.Impossible, "%s holds nothing", feature.Quoted(into))
	case into.GUID != c.Stay.Player && into.GUID != v.Open && !c.Items.Has(into.GUID):
		return nil, feature.Failf(command.Impossible, "%s is not open: use it first", feature.Quoted(into))
	case (c.Items.Holder(o.GUID) != into.GUID || isPart(o, given.Count)) && !hasRoom(v, into.GUID, o):
		return nil, feature.Fail(command.Impossible, "there is no room in there")
	case isPart(o, given.Count):
		return &message.SplitToContainer{Object: o.GUID, Container: into.GUID, Slot: slot, Amount: uint32(given.Count)}, feature.Running
	}
	return &message.PutInContainer{Object: o.GUID, Container: into.GUID, Slot: slot}, feature.Running
}
