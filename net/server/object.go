package server

import (
	"errors"
	"fmt"
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

// The ranges of guids, as ACE has them.
const (
	firstPlayerID  id.Object = 0x50000001
	lastPlayerID   id.Object = 0x5FFFFFFF
	firstDynamicID id.Object = 0x80000000
)

const maxName = 256 // bytes

// ErrNoObject means that a guid names nothing that stands in the world, or names a player.
var ErrNoObject = errors.New("no such object")

// object is an Object in the world. Its Position and State are kept up to date.
type object struct {
	Object
	sequences message.Sequences
	motion    *message.Motion // what it goes on doing; nil for things that never move
	outside   bool            // whether it can be seen from outdoors
	chosen    bool            // whether the caller chose its guid
	gone      bool
	index     int    // among its block's objects
	plans     uint32 // counts the calls of next
	seenBy    []*sighting

	player   *player
	creature *creature
	wielder  *object // set for a wielded thing, which is in no block
}

// block lists what stands in one landblock.
type block struct{ objects, portals []*object }

func checkPosition(p place.Position) error {
	const outdoorCells, reach = 64, 1e6
	b := p.Cell.Landblock()
	_, onMap := id.LandblockAt(b.X(), b.Y())
	if index := p.Cell.Index(); !onMap || !p.Cell.Interior() && (index == 0 || index > outdoorCells) {
		return fmt.Errorf("%v is not a cell", p.Cell)
	}
	if !p.Finite() || p.Origin.Len() > reach {
		return fmt.Errorf("%v is not a point in the world", p.Origin)
	}
	return nil
}

func (s *Server) check(o *Object) error {
	switch {
	case s.objects[o.ID] != nil:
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
func (s *Server) Create(spec Object) (id.Object, error) {
	if err := s.check(&spec); err != nil {
		return 0, fmt.Errorf("cannot create %.40q: %w", spec.Name, err)
	}
	o := s.adopt(spec)
	switch {
	case o.Door:
		o.State |= message.StateHasPhysicsBSP | message.StateReportCollisions
		o.motion = standing(message.CommandOff)
	case o.Portal != nil:
		o.State |= message.StateEthereal | message.StateReportCollisions | message.StateLightingOn
	case o.Life != nil:
		s.animate(o)
	}
	s.insert(o)
	if o.Decay > 0 {
		s.after(o.Decay, func() { s.remove(o) })
	}
	return o.ID, nil
}

// adopt gives an object its guid and its instance.
func (s *Server) adopt(spec Object) *object {
	o := &object{Object: spec, chosen: spec.ID != 0}
	for o.ID == 0 || s.objects[o.ID] != nil {
		s.lastID = max(s.lastID+1, firstDynamicID)
		o.ID = s.lastID
	}
	o.Position.Rotation = o.Position.Rotation.Unit()
	o.sequences.Instance = s.lives[o.ID]
	delete(s.lives, o.ID)
	s.objects[o.ID] = o
	return o
}

func (s *Server) find(which id.Object) (*object, error) {
	if o := s.objects[which]; o != nil && o.player == nil && o.wielder == nil {
		return o, nil
	}
	return nil, fmt.Errorf("%w: %v", ErrNoObject, which)
}

// Move puts an object somewhere else.
func (s *Server) Move(which id.Object, to place.Position) error {
	o, err := s.find(which)
	if err = errors.Join(err, checkPosition(to)); err != nil {
		return err
	}
	s.move(o, to)
	return nil
}

// Delete takes an object out of the world.
func (s *Server) Delete(which id.Object) error {
	o, err := s.find(which)
	if err == nil {
		s.remove(o)
	}
	return err
}

func (s *Server) insert(o *object) {
	s.link(o)
	s.changedCell(o)
}

func (s *Server) link(o *object) {
	b := s.blocks[o.Position.Cell.Landblock()]
	if b == nil {
		b = &block{}
		s.blocks[o.Position.Cell.Landblock()] = b
	}
	o.index, b.objects = len(b.objects), append(b.objects, o)
	if o.Portal != nil {
		b.portals = append(b.portals, o)
	}
}

func (s *Server) unlink(o *object) {
	b := s.blocks[o.Position.Cell.Landblock()]
	last := len(b.objects) - 1
	b.objects[o.index], b.objects[last].index = b.objects[last], o.index
	b.objects[last], b.objects = nil, b.objects[:last]
	if o.Portal != nil {
		b.portals = remove(b.portals, o)
	}
}

func remove[T comparable](list []T, v T) []T {
	return slices.DeleteFunc(list, func(o T) bool { return o == v })
}

func (s *Server) move(o *object, to place.Position) {
	from := o.Position.Cell
	crosses := from.Landblock() != to.Cell.Landblock()
	if crosses {
		s.unlink(o)
	}
	o.Position, o.Position.Rotation = to, to.Rotation.Unit()
	if crosses {
		s.link(o)
	}
	s.broadcastPosition(o, o.Position)
	if from != to.Cell {
		s.changedCell(o)
	}
}

func (s *Server) remove(o *object) {
	if o.gone {
		return
	}
	for _, each := range append([]*object{o}, o.wielded()...) {
		s.broadcast(o, &message.DeleteObject{Object: each.ID, Instance: each.sequences.Instance})
		delete(s.objects, each.ID)
	}
	for _, p := range s.players {
		delete(p.known, o.ID)
		delete(p.tooFar, o.ID)
	}
	if o.chosen {
		s.lives[o.ID] = o.sequences.Instance + 1
	}
	s.unlink(o)
	o.gone, o.seenBy = true, nil
}

func (o *object) wielded() []*object {
	if o.creature == nil {
		return nil
	}
	return o.creature.wielded
}

// offset returns the way from one position to another, in metres.
func offset(from, to place.Position) geom.Vec3 {
	return to.In(from.Cell.Landblock()).Origin.Sub(from.Origin)
}

func distance(a, b *object) float32 { return offset(a.Position, b.Position).Len() }

func level(v geom.Vec3) geom.Vec3 { return geom.V(v.X, v.Y, 0) }
