package server

import (
	"cmp"
	"slices"
	"time"

	"acdream/content/id"
	"acdream/content/place"
)

const (
	// ForgetAfter is how long a client keeps an object that has left its view.
	// Then both ends forget it, and neither says so.
	ForgetAfter = 25 * time.Second
	// firstSight is how near, in metres on the map, an object must be to be sent.
	firstSight = 112.5
)

// sighting is the server's belief that a player's client knows an object.
type sighting struct {
	player   *player
	object   *object
	forgetAt time.Duration // zero while the object is in view
}

// view is what can be seen from one cell.
type view struct {
	cell    id.Cell
	rooms   []id.Cell
	outside bool
	reach   int // in landblocks
}

func (s *Server) viewFrom(cell id.Cell) view {
	v := view{cell: cell, outside: true, reach: 1}
	if cell.Interior() {
		room := s.config.Land.Room(cell)
		v.rooms, v.outside = room.Visible, room.SeenOutside
	}
	if !v.outside || s.config.Land.Sealed(cell.Landblock()) {
		v.reach = 0
	}
	return v
}

func (v *view) holds(o *object) bool {
	cell := o.Position.Cell
	if v.cell.Landblock().Distance(cell.Landblock()) > v.reach {
		return false
	}
	return v.outside && o.outside || cell == v.cell || slices.Contains(v.rooms, cell)
}

// changedCell is the only time at which what is seen is worked out, as on ACE.
func (s *Server) changedCell(o *object) {
	cell := o.Position.Cell
	o.outside = !cell.Interior() || s.config.Land.Room(cell).SeenOutside
	if o.player != nil {
		s.lookAround(o.player)
	}
	for _, p := range s.players {
		if p.view.holds(o) {
			s.see(p, o)
		} else if k := p.known[o.ID]; k != nil && k.forgetAt == 0 {
			s.loseSight(k)
		}
	}
}

func (s *Server) lookAround(p *player) {
	p.view = s.viewFrom(p.Position.Cell)
	var lost []*sighting // in the map's order, which forgetting does not depend on
	for _, k := range p.known {
		if k.forgetAt == 0 && !p.view.holds(k.object) {
			lost = append(lost, k)
		}
	}
	s.loseSight(lost...)
	centre, reach := p.Position.Cell.Landblock(), p.view.reach
	for x := centre.X() - reach; x <= centre.X()+reach; x++ {
		for y := centre.Y() - reach; y <= centre.Y()+reach; y++ {
			which, onMap := id.LandblockAt(x, y)
			if b := s.blocks[which]; onMap && b != nil {
				for _, o := range b.objects {
					if p.view.holds(o) {
						s.see(p, o)
					}
				}
			}
		}
	}
}

// see deals with an object that is in a player's view.
func (s *Server) see(p *player, o *object) {
	if k := p.known[o.ID]; k != nil {
		k.forgetAt = 0
		return
	}
	if way := level(offset(p.Position, o.Position)); o == p.object || way.Dot(way) > firstSight*firstSight {
		return
	}
	k := &sighting{player: p, object: o}
	p.known[o.ID], o.seenBy = k, append(o.seenBy, k)
	if p.session != nil {
		s.introduce(p.session, o)
	}
	s.wake(o)
}

func (s *Server) loseSight(lost ...*sighting) {
	if len(lost) == 0 {
		return
	}
	for _, k := range lost {
		k.forgetAt = s.now + ForgetAfter
	}
	s.after(ForgetAfter, func() {
		for _, k := range lost {
			if k.forgetAt == s.now && k.player.known[k.object.ID] == k {
				k.forget()
			}
		}
	})
}

func (k *sighting) forget() {
	delete(k.player.known, k.object.ID)
	k.object.seenBy = remove(k.object.seenBy, k)
}

// Known is an object that the server believes a client knows.
type Known struct {
	ID id.Object
	// Position has no cell for a wielded thing.
	Position place.Position
	// ForgetAt is zero for an object in view. For any other it is when the server
	// will forget it; a client's own count runs a little apart from that.
	ForgetAt time.Duration
}

// Known lists by guid what an account's client has been told of and should not have
// forgotten, leaving out its own character. Until Idle, some of it is still on the way.
func (s *Server) Known(account string) []Known {
	p, err := s.playerOf(account)
	if err != nil {
		return nil
	}
	all := make([]Known, 0, len(p.known))
	for _, k := range p.known {
		all = append(all, Known{k.object.ID, k.object.Position, k.forgetAt})
		for _, thing := range k.object.wielded() {
			all = append(all, Known{ID: thing.ID, ForgetAt: k.forgetAt})
		}
	}
	slices.SortFunc(all, func(a, b Known) int { return cmp.Compare(a.ID, b.ID) })
	return all
}
