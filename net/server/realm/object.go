package realm

import (
	"fmt"
	"slices"
	"time"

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

// object is an Object in the world. Its Position and State are kept up to date.
type object struct {
	Object
	sequences message.Sequences
	motion    *message.Motion // what it goes on doing; nil for things that never move
	stance    message.Command // zero at peace
	velocity  geom.Vec3       // of a missile
	outside   bool            // whether it can be seen from outdoors
	chosen    bool            // whether the caller chose its guid
	serial    uint64          // counts all the objects that there have been
	index     int             // among its block's objects
	plan      uint64          // counts its plans, of which only the last is carried out
	seenBy    []*sighting
	madeAt    time.Duration

	player   *player
	creature *creature
	wielder  *object // set for what a creature holds
	item     *item
	holdings *holdings
	chest    *chest
	corpse   *corpse
	monster  *monster
}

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

// wielded returns what shows in an object's hands.
func (o *object) wielded() []*object {
	switch {
	case o.creature != nil:
		return o.creature.wielded
	case o.player != nil:
		return slices.DeleteFunc(slices.Clone(o.holdings.worn), func(worn *object) bool {
			_, held := worn.item.grip()
			return !held
		})
	}
	return nil
}

// offset returns the way from one position to another, in metres.
func offset(from, to place.Position) geom.Vec3 {
	return to.In(from.Cell.Landblock()).Origin.Sub(from.Origin)
}

func distance(a, b *object) float32 { return offset(a.Position, b.Position).Len() }

func horizontal(v geom.Vec3) geom.Vec3 { return geom.V(v.X, v.Y, 0) }
