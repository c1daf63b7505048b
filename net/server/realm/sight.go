package realm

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
	// firstSightRange is how near, in metres on the map, an object must be to be sent.
	firstSightRange = 112.5
)

// sight is the feature that decides which objects each player knows.
type sight struct{ *world }

// knowledge is what the server believes that one player's client knows.
type knowledge struct {
	view     view
	known    map[id.Object]*sighting
	tooFar   map[id.Object]*object // in view, and not yet near enough to be sent
	expiries []expiry              // the first to be due comes first
}

func newKnowledge() knowledge {
	return knowledge{known: map[id.Object]*sighting{}, tooFar: map[id.Object]*object{}}
}

// sighting is the belief that a player's client knows an object.
type sighting struct {
	player   *player
	object   *object
	forgetAt time.Duration // zero while the object is in view
}

// expiry is a sighting's time to be forgotten, unless it has come back into view since.
type expiry struct {
	*sighting
	at time.Duration
}

// changedCell is the only time at which what is seen is worked out, as on ACE.
func (f sight) changedCell(o *object) {
	cell := o.Position.Cell
	o.outside = !cell.Interior() || f.config.Land.Room(cell).SeenOutside
	if o.player != nil {
		f.lookAround(o.player)
	}
	for _, p := range f.players {
		f.update(p, o, p.view.holds(o) || p.known[o.ID] != nil && p.view.follows(o))
	}
}

// lookAround takes a player's new cell for its view. A step from one outdoor cell to the next
// costs nothing for an object that is known, and that is within reach of both.
func (f sight) lookAround(p *player) {
	f.forgetDue(p)
	before := p.view
	p.view = f.viewFrom(p.Position.Cell)
	outdoors := !before.cell.Interior() && !p.view.cell.Interior()
	for _, which := range slices.Compact(slices.Sorted(slices.Values(append(before.blocks(), p.view.blocks()...)))) {
		b := f.blocks[which]
		if b == nil || outdoors && before.reaches(which) && p.view.reaches(which) {
			continue
		}
		for _, o := range b.objects {
			f.update(p, o, p.view.holds(o))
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
		f.update(p, o, true)
	}
}

func (p *player) withinFirstSight(o *object) bool {
	way := horizontal(offset(p.Position, o.Position))
	return way.Dot(way) <= firstSightRange*firstSightRange
}

// update deals with an object that is in a player's view, or out of it.
func (f sight) update(p *player, o *object, inView bool) {
	k := p.known[o.ID]
	delete(p.tooFar, o.ID)
	switch {
	case o == p.object:
	case k != nil && inView:
		k.forgetAt = 0
	case k != nil && k.forgetAt == 0:
		k.forgetAt = f.now() + ForgetAfter
		p.expiries = append(p.expiries, expiry{k, k.forgetAt})
	case k != nil || !inView:
	case !p.withinFirstSight(o):
		p.tooFar[o.ID] = o
	default:
		k = &sighting{player: p, object: o}
		p.known[o.ID], o.seenBy = k, append(o.seenBy, k)
		monsters(f).settle(o)
		creates(f).introduce(p, o)
		creatures(f).wake(o)
	}
}

// heartbeatDue comes round for as long as a player is in the world.
type heartbeatDue struct{}

func (heartbeatDue) happen(w *world, o *object) {
	sight{w}.forgetDue(o.player)
	vitals{w}.beat(o.player)
	w.after(heartbeat, o, heartbeatDue{})
}

func (f sight) forgetDue(p *player) {
	for len(p.expiries) > 0 && p.expiries[0].at <= f.now() {
		if k := p.expiries[0]; k.forgetAt == k.at && p.known[k.object.ID] == k.sighting {
			k.forget()
		}
		p.expiries[0], p.expiries = expiry{}, p.expiries[1:]
	}
}

func (k *sighting) forget() {
	delete(k.player.known, k.object.ID)
	k.object.seenBy = without(k.object.seenBy, k)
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

// Known lists by guid what the client of a character has been told of and should not have
// forgotten, leaving out the character itself. Some of it may still be on the way.
func (r *Realm) Known(name string) []Known {
	p, err := r.world.playerNamed(name)
	if err != nil {
		return nil
	}
	all := make([]Known, 0, len(p.known))
	for _, k := range p.known {
		if k.forgetAt != 0 && k.forgetAt <= r.world.now() {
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
