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
	// heartbeat is how often ACE clears out what is due to be forgotten, beside
	// when the player changes cell. Until then it goes on sending updates.
	heartbeat = 5 * time.Second
	// firstSight is how near, in metres on the map, an object must be to be sent.
	firstSight = 112.5
)

// sight is what the server believes that one player's client knows.
type sight struct {
	view    view
	known   map[id.Object]*sighting
	tooFar  map[id.Object]*object // in view, and not yet near enough to be sent
	fading  []fade                // the first to be due comes first
	delayed delayedCreates
}

func newSight() sight {
	return sight{known: map[id.Object]*sighting{}, tooFar: map[id.Object]*object{}}
}

// sighting is the belief that a player's client knows an object.
type sighting struct {
	player   *player
	object   *object
	forgetAt time.Duration // zero while the object is in view
}

// fade is a sighting's time to be forgotten, unless it has come back into view since.
type fade struct {
	*sighting
	at time.Duration
}

// changedCell is the only time at which what is seen is worked out, as on ACE.
func (s *Server) changedCell(o *object) {
	cell := o.Position.Cell
	o.outside = !cell.Interior() || s.config.Land.Room(cell).SeenOutside
	if o.player != nil {
		s.lookAround(o.player)
	}
	for _, p := range s.players {
		s.judge(p, o, p.view.holds(o) || p.known[o.ID] != nil && p.view.follows(o))
	}
}

// lookAround takes a player's new cell for its view. A step from one outdoor cell to the next
// costs nothing for an object that is known, and that is within reach of both.
func (s *Server) lookAround(p *player) {
	s.forgetDue(p)
	before := p.view
	p.view = s.viewFrom(p.Position.Cell)
	outdoors := !before.cell.Interior() && !p.view.cell.Interior()
	for _, which := range slices.Compact(slices.Sorted(slices.Values(append(before.blocks(), p.view.blocks()...)))) {
		b := s.blocks[which]
		if b == nil || outdoors && before.reaches(which) && p.view.reaches(which) {
			continue
		}
		for _, o := range b.objects {
			s.judge(p, o, p.view.holds(o))
		}
	}
	var reached []*object
	for _, o := range p.tooFar {
		if p.withinFirstSight(o) {
			reached = append(reached, o)
		}
	}
	slices.SortFunc(reached, func(a, b *object) int { return cmp.Compare(a.ID, b.ID) })
	for _, o := range reached {
		s.judge(p, o, true)
	}
}

func (p *player) withinFirstSight(o *object) bool {
	way := level(offset(p.Position, o.Position))
	return way.Dot(way) <= firstSight*firstSight
}

// judge deals with an object that is in a player's view, or out of it.
func (s *Server) judge(p *player, o *object, inView bool) {
	k := p.known[o.ID]
	delete(p.tooFar, o.ID)
	switch {
	case o == p.object:
	case k != nil && inView:
		k.forgetAt = 0
	case k != nil && k.forgetAt == 0:
		k.forgetAt = s.now + ForgetAfter
		p.fading = append(p.fading, fade{k, k.forgetAt})
	case k != nil || !inView:
	case !p.withinFirstSight(o):
		p.tooFar[o.ID] = o
	default:
		k = &sighting{player: p, object: o}
		p.known[o.ID], o.seenBy = k, append(o.seenBy, k)
		s.introduce(p, o)
		s.wake(o)
	}
}

// beat is a player's heartbeat, which goes on while it is in the world.
func (s *Server) beat(p *player) {
	if !p.gone {
		s.forgetDue(p)
		s.after(heartbeat, func() { s.beat(p) })
	}
}

func (s *Server) forgetDue(p *player) {
	for len(p.fading) > 0 && p.fading[0].at <= s.now {
		if k := p.fading[0]; k.forgetAt == k.at && p.known[k.object.ID] == k.sighting {
			k.forget()
		}
		p.fading[0], p.fading = fade{}, p.fading[1:]
	}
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
		if k.forgetAt != 0 && k.forgetAt <= s.now {
			continue
		}
		all = append(all, Known{k.object.ID, k.object.Position, k.forgetAt})
		for _, thing := range k.object.wielded() {
			all = append(all, Known{ID: thing.ID, ForgetAt: k.forgetAt})
		}
	}
	slices.SortFunc(all, func(a, b Known) int { return cmp.Compare(a.ID, b.ID) })
	return all
}
