package realm

import (
	"time"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/rules"
	"acdream/net/message"
)

// litterTime is how long a dropped item lies.
const litterTime = 5 * time.Minute

// moves is the feature by which players pick up, move, wear, drop, split, merge and give items.
// As ACE does, it makes no room and takes nothing off, and often refuses without a reason.
type moves struct{ *world }

// movedBy returns the item that a message would move, and what else the player must stand at.
func movedBy(m message.Message) (moved, other id.Object) {
	switch m := m.(type) {
	case *message.PutInContainer:
		return m.Object, 0
	case *message.Wield:
		return m.Object, 0
	case *message.Drop:
		return m.Object, 0
	case *message.Merge:
		return m.Object, m.Into
	case *message.SplitToContainer:
		return m.Object, 0
	case *message.SplitToGround:
		return m.Object, 0
	case *message.Give:
		return m.Object, m.To
	}
	return 0, 0
}

func (f moves) handle(p *player, m message.Message) {
	if moved, _ := movedBy(m); moved != 0 {
		approaches(f).end(p)
		f.attempt(p, m)
	}
}

func (f moves) attempt(p *player, m message.Message) {
	moved, other := movedBy(m)
	o := f.within(p, moved)
	if o == nil || !p.alive() {
		f.send(p, &message.ItemRefused{Object: moved})
		return
	}
	for _, far := range [...]*object{o, f.byID[other]} {
		if findable(p, far) && far != p.object && !approaches(f).inReach(p, far) {
			approaches(f).begin(p, far, m)
			return
		}
	}
	if notice, refused := f.perform(p, o, m); refused {
		f.send(p, &message.ItemRefused{Object: moved, Notice: notice})
	}
	belongings(f).reckon(p)
	containers(f).sweep(p, f.lookUp(p.viewing))
}

func (f moves) perform(p *player, o *object, m message.Message) (why message.Notice, refused bool) {
	if o.owner() != p.object && !p.bears(o.burden()) {
		f.send(p, &message.TransientText{Text: "You carry too much to take that."})
		return 0, true
	}
	switch m := m.(type) {
	case *message.PutInContainer:
		return f.put(p, o, f.container(p, m.Container), int(m.Slot))
	case *message.Wield:
		return f.wield(p, o, m.Slots)
	case *message.Merge:
		return 0, !f.merge(p, o, f.within(p, m.Into), int(m.Amount))
	case *message.SplitToContainer:
		return 0, !f.split(p, o, f.container(p, m.Container), int(m.Slot), int(m.Amount))
	}
	if o.owner() != p.object {
		return 0, true
	}
	switch m := m.(type) {
	case *message.Drop:
		belongings(f).take(o)
		f.send(p, &message.InventoryDrop{Object: o.ID})
		f.lay(p.Position, o)
	case *message.SplitToGround:
		if !isPart(o, int(m.Amount)) {
			return 0, true
		}
		f.lay(p.Position, f.part(p, o, int(m.Amount)))
	case *message.Give:
		return 0, !gifts(f).give(p, o, f.byID[m.To], int(m.Amount))
	}
	return 0, false
}

// container returns one that a player can put things into, or nil.
func (f moves) container(p *player, which id.Object) *object {
	o := f.byID[which]
	if o == nil || o.holdings == nil || o.owner().corpse != nil || o.owner() != p.object && o.owner() != f.lookUp(p.viewing) {
		return nil
	}
	return o
}

func (f moves) put(p *player, o, into *object, slot int) (why message.Notice, refused bool) {
	switch {
	case into == nil || into == o || into.owner() == o:
		return 0, true
	case !into.holdings.hasRoomFor(o):
		return message.NoticeNoRoom, true
	}
	unopened := o.item.holder == nil
	if p.viewing == o.ref() {
		p.viewing, unopened = ref{}, false
	}
	belongings(f).take(o)
	f.send(p, &message.InventoryContain{Object: o.ID, Container: into.ID, Slot: uint32(into.insert(o, slot)), SlotKind: o.slotKind()})
	if unopened {
		belongings(f).showContents(p, o)
	}
	return 0, false
}

func (f moves) wield(p *player, o *object, at rules.Slots) (why message.Notice, refused bool) {
	switch {
	case at == 0 || o.item.kind.Place(at, 0) != at:
		return message.NoticeWrongPlace, true
	case p.inTheWay(o, at):
		return 0, true
	}
	belongings(f).take(o)
	gear(f).putOn(p, o, at)
	return 0, false
}

func (f moves) merge(p *player, o, into *object, amount int) bool {
	if into == nil || into == o || into.item.kind != o.item.kind || amount < 1 || amount > o.item.Count || into.item.Count+amount > int(o.item.kind.MaxStack) {
		return false
	}
	belongings(f).consume(p, o, amount)
	belongings(f).resize(p, into, into.item.Count+amount)
	return true
}

func isPart(o *object, amount int) bool { return amount >= 1 && amount < o.item.Count }

// part makes a stack that is nowhere, out of another.
func (f moves) part(p *player, o *object, amount int) *object {
	belongings(f).resize(p, o, o.item.Count-amount)
	return f.newLike(o, amount)
}

// newLike makes a stack that has the kind and the spell of another.
func (f moves) newLike(o *object, amount int) *object {
	stack := f.newItem(Stock{o.item.kind, amount})
	stack.item.charm = o.item.charm
	return stack
}

func (f moves) split(p *player, o, into *object, slot, amount int) bool {
	if into == nil || !isPart(o, amount) || len(into.holdings.items) >= into.holdings.itemRoom {
		return false
	}
	stack := f.newLike(o, amount)
	slot = into.insert(stack, slot)
	f.send(p, stack.describe(), &message.InventoryContain{Object: stack.ID, Container: into.ID, Slot: uint32(slot)})
	belongings(f).resize(p, o, o.item.Count-amount)
	return true
}

// lay puts an item that is nowhere on the ground.
func (f moves) lay(at place.Position, o *object) {
	o.Position = at
	f.keep(o)
	o.sequences.Position++
	objects(f).insert(o)
	f.plan(litterTime, o, decays{})
}
