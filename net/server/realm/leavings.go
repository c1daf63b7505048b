package realm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"acdream/content/id"
	"acdream/content/place"
)

// Leaving is items that are with no character: in a chest, with a vendor, on a player's corpse, or dropped. Saves hold the names of its fields.
type Leaving struct {
	// Holder is the name of the chest, the vendor or the corpse, and empty for the ground.
	Holder   string
	Position place.Position
	Items    []Belonging
	Locked   bool
	// Owner and Look are those of a corpse.
	Owner id.Object
	Look  Look
}

// leavings turns what lies about the world into Leavings, to be saved, and back.
type leavings struct{ *world }

// Leavings returns them all, and whether they have changed since the last call.
func (r *Realm) Leavings() (all []Leaving, changed bool) {
	w := r.world
	for _, o := range slices.SortedFunc(maps.Values(w.kept), func(a, b *object) int { return cmp.Compare(a.serial, b.serial) }) {
		l := Leaving{Holder: o.Name, Position: o.home()}
		switch {
		case o.item != nil:
			l.Holder, l.Items = "", belongingsOf([]*object{o}, nil)
		case o.trades():
			l.Items = belongingsOf(o.holdings.items[len(o.Life.Trade.Sells):], nil)
		case o.corpse != nil:
			l.Items, l.Owner, l.Look = belongingsOf(o.held(), nil), o.corpse.owner, o.Look
		default:
			l.Items, l.Locked = belongingsOf(o.held(), nil), o.chest.locked
		}
		if len(l.Items) > 0 || o.chest != nil {
			all = append(all, l)
		}
	}
	changed = !reflect.DeepEqual(all, w.savedLeavings)
	w.savedLeavings = all
	return all, changed
}

// home returns where an object belongs, wherever it has strolled to.
func (o *object) home() place.Position {
	if o.creature != nil {
		return o.creature.home
	}
	return o.Position
}

// RestoreLeaving takes in one that was saved. If this world lacks its chest or vendor, the items lie on the ground there.
func (r *Realm) RestoreLeaving(l Leaving) error {
	f := leavings{r.world}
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
	if l.Owner != 0 {
		grave := deaths(f).lay(Object{Name: l.Holder, Look: l.Look, Position: l.Position}, graveTime)
		grave.corpse.owner, f.kept[grave.ID] = l.Owner, grave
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
		holder.chest.locked = l.Locked
	}
	return holder
}
