package realm

import (
	"fmt"
	"slices"

	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

// belongings is the feature that changes what a player has, and says so in ACE's messages.
type belongings struct{ *world }

// Possession is something that a character has.
type Possession struct {
	ID, Holder id.Object
	Name       string
	Count      int
	WornAt     rules.Slots
}

// Possessions returns all that a character in the world has, in the order of its packs, and its coins.
func (r *Realm) Possessions(name string) (all []Possession, coins int) {
	p, err := r.world.playerNamed(name)
	if err != nil {
		return nil, 0
	}
	for o := range p.all {
		all = append(all, Possession{o.ID, o.item.holder.ID, o.Name, o.item.Count, o.item.wornAt})
	}
	return all, p.count(CoinClass)
}

// Grant gives a character in the world some new items of a name, as many as there is room for.
func (r *Realm) Grant(name, item string, count int) error {
	kinds := r.world.config.Population.Kinds
	i := slices.IndexFunc(kinds, func(k *Kind) bool { return k.Name == item })
	if i < 0 {
		return fmt.Errorf("this world has no item named %.40q", item)
	}
	p, err := r.world.playerNamed(name)
	if err == nil {
		belongings{r.world}.grant(p, Stock{kinds[i], count})
	}
	return err
}

func (f belongings) grant(p *player, s Stock) {
	for _, o := range f.newStacks(s) {
		if p.packWithRoom(o) == nil {
			f.discard(o)
		} else {
			f.receive(p, o)
		}
	}
}

// receive gives a player an item that is nowhere and that its client does not know. There must be room.
func (f belongings) receive(p *player, o *object) {
	pack := p.packWithRoom(o)
	pack.insert(o, 0)
	f.send(p, o.describe(), &message.InventoryContain{Object: o.ID, Container: pack.ID, SlotKind: o.slotKind()})
	f.showContents(p, o)
	f.reckon(p)
}

// showContents lists and describes what is in a container, if it is one.
func (f belongings) showContents(p *player, container *object) {
	if container.holdings == nil {
		return
	}
	f.send(p, &message.ViewContents{Object: container.ID, Contents: container.contents()})
	for _, o := range slices.Concat(container.holdings.items, container.holdings.packs) {
		f.send(p, o.describe())
		f.showContents(p, o)
	}
}

// take lifts an item from the ground, a container or a body. It is then nowhere.
func (f belongings) take(o *object) {
	switch holder := o.item.holder; {
	case holder == nil:
		objects(f).lift(o)
	case o.item.wornAt != 0:
		gear(f).takeOff(holder.player, o)
	default:
		o.release()
	}
}

// consume uses up some of a stack that is within a player's reach.
func (f belongings) consume(p *player, o *object, count int) {
	if count < o.item.Count {
		f.resize(p, o, o.item.Count-count)
	} else {
		f.send(p, &message.InventoryRemove{Object: o.ID})
		f.take(o)
		f.discard(o)
	}
	f.reckon(p)
}

// spend uses up some of a class, from as many stacks as it takes.
func (f belongings) spend(p *player, class uint32, count int) {
	for o := range p.all {
		if taken := min(count, o.item.Count); o.item.kind.Class == class && taken > 0 {
			f.consume(p, o, taken)
			count -= taken
		}
	}
}

func (f belongings) resize(p *player, o *object, count int) {
	o.item.Count = count
	news := &message.SetStackSize{Object: o.ID, Size: uint32(count), Value: o.item.facts().Value}
	if o.carried() {
		f.send(p, news)
	} else {
		f.broadcast(o, news)
	}
}

// discard ends an item that is nowhere, and what is in it.
func (f belongings) discard(o *object) {
	for inside := range o.all {
		delete(f.byID, inside.ID)
	}
	delete(f.byID, o.ID)
}

// bears reports whether a player can take on more burden.
func (p *player) bears(more int) bool {
	return p.burden()+more <= rules.MostLoad*p.character.Stats.Capacity()
}

// reckon follows every change to what a player has.
func (f belongings) reckon(p *player) {
	f.setInt(p, rules.IntBurden, p.burden())
	f.setInt(p, rules.IntCoins, p.count(CoinClass))
	f.touch(p.character)
}

func (w *world) setInt(p *player, key rules.IntKey, value int) {
	if stats := &p.character.Stats; stats.Int(key) != value {
		property := rules.Int{Key: key, Value: int32(value)}
		stats.SetInt(property)
		w.send(p, &message.UpdateInt{Int: property})
	}
}

// within returns an item that is with a player, or in the container that it has open, or on the ground nearby. Otherwise it returns nil.
func (w *world) within(p *player, which id.Object) *object {
	o := w.byID[which]
	if o == nil || o.item == nil {
		return nil
	}
	if owner := o.owner(); owner == p.object || owner == w.lookUp(p.viewing) || owner == o && findable(p, o) {
		return o
	}
	return nil
}

// owned returns an item that a player has, or nil.
func (w *world) owned(p *player, which id.Object) *object {
	if o := w.within(p, which); o != nil && o.owner() == p.object {
		return o
	}
	return nil
}
