package realm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"acdream/content/id"
	"acdream/content/place"
)

// Surroundings is what lasts of a world besides its characters. Saves hold the names of its fields, and of theirs.
// Each time in it is what is left, so none passes while a server is stopped.
type Surroundings struct {
	Leavings []Leaving `json:"-"` // each is a record of its own
	Dens     []Den
	Portals  []SummonedPortal
	// LastCharacter is the highest guid that a character has had. Others may still name one that has been deleted.
	LastCharacter id.Object
}

// Den is a monster of the Population that is dead or enchanted.
type Den struct {
	Name      string
	Position  place.Position // where the Population puts it
	Charm     Charm          `json:",omitzero"`
	ReturnsIn time.Duration  `json:",omitzero"` // zero if it is alive
}

// SummonedPortal is one that a spell has opened.
type SummonedPortal struct {
	Name         string
	Look         Look
	Position, To place.Position
	Left         time.Duration
}

// surroundings turns the world into Surroundings, to be saved, and back.
type surroundings struct{ *world }

// keep notes that an object in the world is part of the Surroundings from now on.
func (w *world) keep(o *object) { w.kept[o.ID], w.keptChanged = o, true }

// ChangedSurroundings returns them, or nil if they have not changed since it last did. Time that has run down
// counts as a change only with all.
func (r *Realm) ChangedSurroundings(all bool) *Surroundings {
	f := surroundings{r.world}
	if !all && !f.keptChanged {
		return nil
	}
	f.keptChanged = false
	// Counted from time zero, a time left stays the same as the clock runs.
	fixed := f.at(0)
	if reflect.DeepEqual(fixed, f.savedFixed) && (!all || reflect.DeepEqual(f.at(f.now()), f.savedPresent)) {
		return nil
	}
	present := f.at(f.now())
	f.savedFixed, f.savedPresent = fixed, present
	return &present
}

func (f surroundings) at(now time.Duration) Surroundings {
	s := Surroundings{LastCharacter: f.lastPlayer}
	for _, o := range slices.SortedFunc(maps.Values(f.kept), func(a, b *object) int { return cmp.Compare(a.serial, b.serial) }) {
		switch {
		case o.monster != nil && !o.alive():
			s.Leavings = append(s.Leavings, leavingOfFalling(o))
			s.Dens = append(s.Dens, Den{Name: o.Name, Position: o.monster.den.Position, ReturnsIn: respawnTime})
		case o.monster != nil:
			if charm := o.monster.charm.saved(now); charm != (Charm{}) {
				s.Dens = append(s.Dens, Den{Name: o.Name, Position: o.monster.den.Position, Charm: charm})
			}
		case o.Portal != nil:
			s.Portals = append(s.Portals, SummonedPortal{o.Name, o.Look, o.Position, *o.Portal, o.madeAt + o.Decay - now})
		default:
			if l := leavingOf(o, now); len(l.Items) > 0 || o.chest != nil {
				s.Leavings = append(s.Leavings, l)
			}
		}
	}
	for _, serial := range slices.Sorted(maps.Keys(f.emptyDens)) {
		den := f.emptyDens[serial]
		s.Dens = append(s.Dens, Den{Name: den.Name, Position: den.Position, ReturnsIn: den.returnsAt - now})
	}
	return s
}

// RestoreSurroundings takes in those that were saved, before anyone enters. It passes over a den that this world lacks.
func (r *Realm) RestoreSurroundings(s Surroundings) (err error) {
	f := surroundings{r.world}
	f.reserve(s.LastCharacter)
	for _, l := range s.Leavings {
		err = cmp.Or(err, leavings(f).restore(l))
	}
	for _, p := range s.Portals {
		err = cmp.Or(err, f.restorePortal(p))
	}
	for _, den := range s.Dens {
		switch o := f.monsterOf(den); {
		case o == nil:
		case den.ReturnsIn > 0:
			monsters(f).vacate(o, min(den.ReturnsIn, respawnTime))
		default:
			o.monster.charm = den.Charm.resumed(f.now())
			f.keep(o)
		}
	}
	return err
}

func (f surroundings) restorePortal(p SummonedPortal) error {
	spec := Object{Name: p.Name, Look: p.Look, Position: p.Position, Portal: &p.To, Decay: p.Left}
	err := objects(f).check(&spec)
	if p.Left <= 0 {
		err = errors.Join(err, errors.New("it has no time left"))
	}
	if err != nil {
		return fmt.Errorf("the summoned portal %.40q: %w", p.Name, err)
	}
	f.keep(objects(f).place(spec))
	return nil
}

// monsterOf returns the first of a den that has yet to be restored, or nil.
func (f surroundings) monsterOf(den Den) *object {
	if b := f.blocks[den.Position.Cell.Landblock()]; b != nil {
		for _, o := range b.objects {
			if o.monster != nil && o.Name == den.Name && o.monster.den.Position == den.Position && f.kept[o.ID] == nil {
				return o
			}
		}
	}
	return nil
}
