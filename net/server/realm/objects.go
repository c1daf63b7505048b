package realm

import (
	"errors"
	"fmt"
	"slices"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

// ErrNoObject means that a guid names nothing that stands in the world, or names a player.
var ErrNoObject = errors.New("no such object")

const maxName = 256 // bytes

// objects is the feature that puts objects in the world, moves them and takes them out.
type objects struct{ *world }

// block lists what stands in one landblock.
type block struct{ objects, portals []*object }

func (f objects) check(o *Object) error {
	switch {
	case f.byID[o.ID] != nil:
		return fmt.Errorf("guid %v is in use", o.ID)
	case o.ID >= firstPlayerID && o.ID <= lastPlayerID:
		return fmt.Errorf("guid %v is kept for players", o.ID)
	case len(o.Name) > maxName:
		return fmt.Errorf("its name is over %d bytes", maxName)
	}
	err := checkPosition(o.Position)
	if o.Portal != nil {
		err = errors.Join(err, checkPosition(*o.Portal))
	}
	if o.Life != nil {
		for _, point := range o.Life.Route {
			err = errors.Join(err, checkPosition(point))
		}
		if foe := o.Life.Foe; foe != nil && !(foe.Health > 0 && foe.Speed > 0) {
			err = errors.Join(err, errors.New("it is a monster with no health or no speed"))
		}
		if len(o.Life.Route) > 0 && !(o.Life.Pace > 0) {
			err = errors.Join(err, errors.New("it has a route and no pace"))
		}
	}
	if !o.Appearance.IsZero() {
		_, _, unfit := new(message.Encoder).Encode(&message.SetAppearance{Appearance: o.Appearance})
		err = errors.Join(err, unfit)
	}
	return err
}

// Create puts an object in the world, and returns its guid. Like Move and Delete,
// it costs the same however many objects exist.
func (r *Realm) Create(spec Object) (id.Object, error) { return objects{r.world}.create(spec) }

func (f objects) create(spec Object) (id.Object, error) {
	if err := f.check(&spec); err != nil {
		return 0, fmt.Errorf("cannot create %.40q: %w", spec.Name, err)
	}
	return f.place(spec).ID, nil
}

// place is create for what is known to be sound.
func (f objects) place(spec Object) *object {
	o := f.register(spec)
	switch {
	case o.Door:
		o.State |= message.StateHasPhysicsBSP | message.StateReportCollisions
		o.motion = standing(message.CommandOff)
	case o.Portal != nil:
		o.State |= message.StateEthereal | message.StateReportCollisions | message.StateLightingOn
	case o.Life != nil:
		creatures(f).setUp(o)
		if o.Life.Foe != nil {
			o.monster = &monster{den: spec, health: o.Life.Foe.Health}
		}
		if o.trades() {
			vendors(f).setUp(o)
		}
	case o.Chest != nil:
		containers(f).setUp(o)
	case o.Stock != nil:
		o.becomeItem(*o.Stock)
	}
	f.insert(o)
	if o.Decay > 0 {
		f.after(o.Decay, o, decays{})
	}
	return o
}

type decays struct{}

func (decays) happen(w *world, o *object) {
	if !o.carried() {
		objects{w}.remove(o)
	}
}

// register gives an object its guid and its instance.
func (f objects) register(spec Object) *object {
	f.lastSerial++
	o := &object{Object: spec, serial: f.lastSerial, chosen: spec.ID != 0, madeAt: f.now()}
	for o.ID == 0 || f.byID[o.ID] != nil {
		f.lastID = max(f.lastID+1, firstDynamicID)
		o.ID = f.lastID
	}
	o.Position.Rotation = o.Position.Rotation.Unit()
	o.sequences.Instance = f.nextInstance[o.ID]
	delete(f.nextInstance, o.ID)
	f.byID[o.ID] = o
	return o
}

func (f objects) find(which id.Object) (*object, error) {
	if o := f.byID[which]; o != nil && o.player == nil && !o.carried() {
		return o, nil
	}
	return nil, fmt.Errorf("%w: %v", ErrNoObject, which)
}

// Move puts an object somewhere else.
func (r *Realm) Move(which id.Object, to place.Position) error {
	f := objects{r.world}
	o, absent := f.find(which)
	if err := errors.Join(absent, checkPosition(to)); err != nil {
		return err
	}
	f.move(o, to)
	return nil
}

// Delete takes an object out of the world.
func (r *Realm) Delete(which id.Object) error {
	f := objects{r.world}
	o, err := f.find(which)
	if err == nil {
		f.remove(o)
	}
	return err
}

func (f objects) insert(o *object) {
	f.link(o)
	sight(f).changedCell(o)
}

func (f objects) link(o *object) {
	b := f.blocks[o.Position.Cell.Landblock()]
	if b == nil {
		b = &block{}
		f.blocks[o.Position.Cell.Landblock()] = b
	}
	o.index, b.objects = len(b.objects), append(b.objects, o)
	if o.Portal != nil {
		b.portals = append(b.portals, o)
	}
}

func (f objects) unlink(o *object) {
	b := f.blocks[o.Position.Cell.Landblock()]
	last := len(b.objects) - 1
	b.objects[o.index], b.objects[last].index = b.objects[last], o.index
	b.objects[last], b.objects = nil, b.objects[:last]
	if o.Portal != nil {
		b.portals = without(b.portals, o)
	}
}

func without[T comparable](list []T, v T) []T {
	return slices.DeleteFunc(list, func(o T) bool { return o == v })
}

func (f objects) move(o *object, to place.Position) {
	from := o.Position.Cell
	crosses := from.Landblock() != to.Cell.Landblock()
	if crosses {
		f.unlink(o)
	}
	o.Position, o.Position.Rotation = to, to.Rotation.Unit()
	if crosses {
		f.link(o)
	}
	f.broadcastPosition(o, o.Position)
	if from != to.Cell {
		sight(f).changedCell(o)
	}
}

func (f objects) remove(o *object) {
	for _, each := range append([]*object{o}, o.wielded()...) {
		f.broadcast(o, &message.DeleteObject{Object: each.ID, Instance: each.sequences.Instance})
		delete(f.byID, each.ID)
	}
	belongings(f).discard(o)
	if o.chosen {
		f.nextInstance[o.ID] = o.sequences.Instance + 1
	}
	f.withdraw(o)
}

// lift takes an item off the ground. As on ACE, those who knew it get no delete.
func (f objects) lift(o *object) {
	o.cancelPlan()
	o.sequences.Position++
	f.broadcast(o, &message.Pickup{Object: o.ID, Instance: o.sequences.Instance, Position: o.sequences.Position})
	f.withdraw(o)
}

func (f objects) withdraw(o *object) {
	for _, p := range f.players {
		delete(p.known, o.ID)
		delete(p.tooFar, o.ID)
		if p.viewing == o.ref() {
			containers(f).close(p)
		}
	}
	f.unlink(o)
	o.seenBy = nil
	delete(f.kept, o.ID)
}
