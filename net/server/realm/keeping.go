package realm

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/rules"
)

// keeping turns players into Characters, to be saved, and back.
type keeping struct{ *world }

// touch notes that a character has changed since Changed was last called. It may have put something down, or taken it up.
func (w *world) touch(c *Character) { w.changed[c.ID], w.keptChanged = true, true }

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
	for _, at := range [...]place.Position{c.Lifestone, c.DiedAt, c.Tie.To} {
		if at != (place.Position{}) {
			err = errors.Join(err, checkPosition(at))
		}
	}
	if c.Progress.Done < 0 || c.ID < firstPlayerID || c.ID > lastPlayerID || w.characters[c.ID] != nil || c.Stats.Int(rules.IntLevel) < 1 {
		err = errors.Join(err, fmt.Errorf("its guid %v, its errands or its level is wrong", c.ID))
	}
	if err != nil {
		return fmt.Errorf("the character %.40q: %w", c.Name, err)
	}
	w.characters[c.ID] = &c
	// A save of format 1 or 2 has no LastCharacter.
	w.reserve(slices.Concat([]id.Object{c.ID, c.Ties.Patron}, c.Ties.Friends, c.Ties.Squelched, c.Ties.Home.Guests)...)
	return nil
}

// reserve keeps guids from new characters, who would otherwise inherit a deleted one's friends, vassals and corpse.
func (w *world) reserve(guids ...id.Object) {
	for _, guid := range guids {
		if guid <= lastPlayerID {
			w.lastPlayer = max(w.lastPlayer, guid)
		}
	}
}

func (f keeping) check(all []Belonging, inPack bool) error {
	for _, b := range all {
		switch kind := f.kindOf(b.Class); {
		case kind == nil:
			return fmt.Errorf("it has an item of class %d, which this world lacks", b.Class)
		case b.Count < 1 || b.Count > max(1, int(kind.MaxStack)) || len(b.Contents) > int(kind.ItemRoom) || inPack && (kind.takesPackSlot() || b.WornAt != 0):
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
	p.character.Position, p.character.Belongings = p.Position, belongingsOf(p.held(), p.shortcuts[:], f.now())
	f.touch(p.character)
}

func belongingsOf(items []*object, shortcuts []id.Object, now time.Duration) (all []Belonging) {
	for _, o := range items {
		b := Belonging{Class: o.item.kind.Class, ItemState: o.item.ItemState, WornAt: o.item.wornAt, Contents: belongingsOf(o.held(), shortcuts, now)}
		b.Pages, b.Charm = slices.Clone(b.Pages), o.item.charm.saved(now)
		for index, guid := range shortcuts {
			if guid == o.ID {
				b.Shortcuts = append(b.Shortcuts, uint32(index))
			}
		}
		all = append(all, b)
	}
	return all
}

// remake returns an item that is nowhere, with its contents. It fills in the shortcuts, unless they are nil.
func (f keeping) remake(b Belonging, shortcuts []id.Object) *object {
	o := f.newItem(Stock{Kind: f.kindOf(b.Class)})
	o.item.ItemState, o.item.Pages, o.item.charm = b.ItemState, slices.Clone(b.Pages), b.Charm.resumed(f.now())
	for _, index := range b.Shortcuts {
		if int64(index) < int64(len(shortcuts)) {
			shortcuts[index] = o.ID
		}
	}
	for _, inside := range b.Contents {
		o.insert(f.remake(inside, shortcuts), math.MaxInt)
	}
	return o
}

// unpack makes the items of a player who is entering.
func (f keeping) unpack(p *player) {
	for _, b := range p.character.Belongings {
		if o := f.remake(b, p.shortcuts[:]); b.WornAt != 0 {
			p.wear(o, b.WornAt)
		} else {
			p.insert(o, math.MaxInt)
		}
	}
}
