package realm

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"acdream/content/id"
	"acdream/content/place"
)

// Leaving is items that are with no character: in a chest, with a vendor, on a corpse, or dropped. Saves hold the names of its fields.
type Leaving struct {
	// Holder is the name of the chest, the vendor or the corpse, and empty for the ground.
	Holder   string
	Position place.Position
	Items    []Belonging
	// Locked and RefillsIn are those of a chest.
	Locked    bool
	RefillsIn time.Duration `json:",omitzero"`
	// A corpse has a Look, and an Owner unless it is a monster's.
	Owner     id.Object
	OfMonster bool `json:",omitzero"`
	Look      Look
}

// leavings turns what lies about the world into Leavings, to be saved, and back.
type leavings struct{ *world }

func leavingOf(o *object, now time.Duration) Leaving {
	l, items := Leaving{Holder: o.Name, Position: o.home()}, o.held()
	switch {
	case o.item != nil:
		l.Holder, items = "", []*object{o}
	case o.trades():
		items = o.holdings.items[len(o.Life.Trade.Sells):]
	case o.corpse != nil:
		l.Owner, l.OfMonster, l.Look = o.corpse.owner, o.corpse.owner == 0, o.Look
	default:
		l.Locked, l.RefillsIn = o.chest.locked, max(0, o.chest.refillsAt-now)
	}
	l.Items = belongingsOf(items, nil, now)
	return l
}

// leavingOfFalling returns the corpse that a monster is about to become.
func leavingOfFalling(o *object) Leaving {
	var loot []*object
	for _, stock := range o.monster.loot {
		item := &object{}
		item.becomeItem(stock)
		loot = append(loot, item)
	}
	corpse := corpseOf(o)
	return Leaving{Holder: corpse.Name, Position: corpse.Position, Items: belongingsOf(loot, nil, 0), OfMonster: true, Look: corpse.Look}
}

// home returns where an object belongs, wherever it has strolled to.
func (o *object) home() place.Position {
	if o.creature != nil {
		return o.creature.home
	}
	return o.Position
}

// restore takes in one that was saved. If this world lacks its chest or vendor, the items lie on the ground there.
func (f leavings) restore(l Leaving) error {
	if err := errors.Join(checkPosition(l.Position), keeping(f).check(l.Items, false)); err != nil {
		return fmt.Errorf("what was left with %.40q: %w", cmp.Or(l.Holder, "nobody"), err)
	}
	holder := f.holderOf(l)
	for _, b := range l.Items {
		switch o := keeping(f).remake(b, nil); {
		case holder == nil:
			moves(f).lay(l.Position, o)
		case holder.trades():
			vendors(f).shelve(holder, o)
		default:
			holder.insert(o, math.MaxInt)
		}
	}
	return nil
}

// holderOf makes a corpse, or empties a chest.
func (f leavings) holderOf(l Leaving) *object {
	if l.Owner != 0 || l.OfMonster {
		lasts := graveTime
		if l.OfMonster {
			lasts = corpseTime
		}
		grave := deaths(f).lay(Object{Name: l.Holder, Look: l.Look, Position: l.Position}, lasts)
		grave.corpse.owner = l.Owner
		f.reserve(l.Owner)
		f.keep(grave)
		objects(f).insert(grave)
		return grave
	}
	var holder *object
	for _, o := range f.kept {
		if o.Name == l.Holder && (o.chest != nil || o.trades()) && offset(o.home(), l.Position).Len() < 1 && (holder == nil || o.serial < holder.serial) {
			holder = o
		}
	}
	if holder != nil && holder.chest != nil {
		for _, o := range holder.held() {
			o.release()
			belongings(f).discard(o)
		}
		holder.chest.locked, holder.chest.refillsAt = l.Locked, f.now()+min(l.RefillsIn, refillTime)
	}
	return holder
}
