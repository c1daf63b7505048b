package realm

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"acdream/content/rules"
)

// keeping turns players into Characters, to be saved, and back.
type keeping struct{ *world }

// touch notes that a character has changed since Changed was last called.
func (w *world) touch(c *Character) { w.changed[c.ID] = true }

// Changed returns the characters that have changed since the last call, in order. Whatever has
// passed between two of them is in both. With all, it adds those in the world, who may have moved.
func (r *Realm) Changed(all bool) (changed []Character) {
	w := r.world
	for _, p := range w.players {
		if all || w.changed[p.ID] {
			keeping{w}.pack(p)
		}
	}
	for _, which := range slices.Sorted(maps.Keys(w.changed)) {
		if c := w.characters[which]; c != nil {
			changed = append(changed, *c)
		}
	}
	clear(w.changed)
	return changed
}

// Restore takes in a character that was saved. It refuses one that could not enter this world whole.
func (r *Realm) Restore(c Character) error {
	w := r.world
	err := errors.Join(checkPosition(c.Position), keeping{w}.check(c.Belongings, false))
	if c.ID < firstPlayerID || c.ID > lastPlayerID || w.characters[c.ID] != nil || c.Stats.Int(rules.IntLevel) < 1 {
		err = errors.Join(err, fmt.Errorf("its guid %v or its level is wrong", c.ID))
	}
	if err != nil {
		return fmt.Errorf("the character %.40q: %w", c.Name, err)
	}
	w.characters[c.ID], w.lastPlayer = &c, max(w.lastPlayer, c.ID)
	return nil
}

func (f keeping) check(all []Belonging, inPack bool) error {
	for _, b := range all {
		switch kind := f.kindOf(b.Class); {
		case kind == nil:
			return fmt.Errorf("it has an item of class %d, which this world lacks", b.Class)
		case b.Count < 1 || b.Count > max(1, int(kind.MaxStack)) || len(b.Contents) > int(kind.ItemRoom) || inPack && (kind.ItemRoom > 0 || b.WornAt != 0):
			return fmt.Errorf("its %s is not as one can be", kind.Name)
		}
		if err := f.check(b.Contents, true); err != nil {
			return err
		}
	}
	return nil
}

// pack brings a player's Character up to date.
func (f keeping) pack(p *player) {
	p.character.Position, p.character.Belongings = p.Position, p.belongingsOf(p.object)
	f.touch(p.character)
}

func (p *player) belongingsOf(holder *object) (all []Belonging) {
	if holder.holdings == nil {
		return nil
	}
	for _, o := range slices.Concat(holder.holdings.items, holder.holdings.packs, holder.holdings.worn) {
		b := Belonging{Class: o.item.kind.Class, ItemState: o.item.ItemState, WornAt: o.item.wornAt, Contents: p.belongingsOf(o)}
		b.Pages = slices.Clone(b.Pages)
		for index, guid := range p.shortcuts {
			if guid == o.ID {
				b.Shortcuts = append(b.Shortcuts, uint32(index))
			}
		}
		all = append(all, b)
	}
	return all
}

// unpack makes the items of a player who is entering.
func (f keeping) unpack(p *player, into *object, all []Belonging) {
	for _, b := range all {
		o := f.newItem(Stock{Kind: f.kindOf(b.Class)})
		o.item.ItemState, o.item.Pages = b.ItemState, slices.Clone(b.Pages)
		if b.WornAt != 0 {
			p.wear(o, b.WornAt)
		} else {
			into.insert(o, math.MaxInt)
		}
		for _, index := range b.Shortcuts {
			p.shortcuts[index%shortcutCount] = o.ID
		}
		f.unpack(p, o, b.Contents)
	}
}
