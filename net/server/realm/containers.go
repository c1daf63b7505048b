package realm

import (
	"math"
	"slices"
	"time"

	"acdream/content/place"
	"acdream/net/message"
)

// refillTime is how long after its last filling an empty chest is filled again.
const refillTime = 2 * time.Minute

const chestItemRoom, chestPackRoom = 120, 10

// Chest makes an object a container that cannot be moved.
type Chest struct {
	Holds []Stock
	// Key, if set, must be used on it before it opens. It locks again as it is refilled.
	Key *Kind
}

// chest is the state of an object that has a Chest.
type chest struct {
	locked    bool
	refillsAt time.Duration // if it is empty by then
}

// containers is the feature by which one player at a time looks into a chest, a corpse or a pack on the ground.
// As ACE does, it leaves that open until the client closes it, however far the player goes.
type containers struct{ *world }

func (f containers) handle(p *player, m message.Message) {
	if m, ok := m.(*message.CloseContainer); ok && m.Object == p.viewing.id {
		f.close(p)
	}
}

func (f containers) setUp(o *object) {
	o.holdings, o.chest = &holdings{itemRoom: chestItemRoom, packRoom: chestPackRoom}, &chest{}
	f.keep(o)
	f.fill(o)
}

func (f containers) fill(o *object) {
	o.chest.locked, o.chest.refillsAt = o.Chest.Key != nil, f.now()+refillTime
	for _, s := range o.Chest.Holds {
		for _, stack := range f.newStacks(s) {
			o.insert(stack, math.MaxInt)
		}
	}
}

func (f containers) viewer(o *object) *player {
	if i := slices.IndexFunc(f.players, func(p *player) bool { return p.viewing == o.ref() }); i >= 0 {
		return f.players[i]
	}
	return nil
}

func (f containers) toggle(p *player, o *object) {
	viewer := f.viewer(o)
	if viewer == nil && o.chest != nil && len(o.contents()) == 0 && f.now() >= o.chest.refillsAt {
		f.fill(o)
	}
	switch {
	case viewer == p:
		f.close(p)
	case viewer != nil:
		f.send(p, &message.TransientText{Text: viewer.Name + " is looking into the " + o.Name + "."})
	case o.corpse != nil && o.corpse.owner != 0 && o.corpse.owner != p.ID:
		f.send(p, &message.TransientText{Text: "Only its owner may open the " + o.Name + "."})
	case o.chest != nil && o.chest.locked:
		f.send(p, &message.TransientText{Text: "The " + o.Name + " is locked."})
	default:
		f.close(p)
		p.viewing = o.ref()
		belongings(f).showContents(p, o)
	}
}

func (f containers) close(p *player) {
	if p.viewing != (ref{}) {
		f.send(p, &message.ContainerClosed{Object: p.viewing.id})
		f.sweep(p, f.lookUp(p.viewing))
		p.viewing = ref{}
	}
}

// sweep has a corpse go soon after it is emptied. It takes nil.
func (f containers) sweep(p *player, o *object) {
	if o == nil || o.corpse == nil || len(o.contents()) > 0 {
		return
	}
	f.plan(time.Second, o, decays{})
	if o.corpse.owner == p.ID && offset(o.Position, p.character.DiedAt).Len() < 1 {
		p.character.DiedAt = place.Position{}
	}
}
