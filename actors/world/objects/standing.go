package objects

import (
	"acdream/content/rules"
	"acdream/net/message"
)

// applyStanding takes in a change to who owns a house, who may enter it, whom a player
// follows, or whom a player may fight.
func (t *Table) applyStanding(m message.Message) {
	switch m := m.(type) {
	case *message.UpdateGuests:
		if o := t.all.get(m.House); o != nil {
			kind := *o.Kind
			kind.Guests = &m.Guests
			o.Kind = t.share(&kind)
		}
	case *message.UpdateObjectInt:
		if o := t.all.get(m.Object); o != nil && m.Int.Key == rules.IntKillerStatus {
			kind := *o.Kind
			kind.Behaviour = kind.Behaviour.WithKillerStatus(m.Int.Value)
			o.Kind = t.share(&kind)
		}
	case *message.UpdateObjectLink:
		if o := t.all.get(m.Object); o != nil {
			kind := *o.Kind
			switch m.Key {
			case message.LinkMonarch:
				kind.Monarch = m.To
			case message.LinkHouseOwner:
				kind.HouseOwner = m.To
			}
			o.Kind = t.share(&kind)
		}
	}
}

// PassesBarrierOf reports whether a player may enter a house, which is nil if it is not known.
func (o *Object) PassesBarrierOf(house *Object) bool {
	const exempt = message.BehaviourAdmin | message.BehaviourIgnoresBarriers
	switch {
	case o.Kind.Behaviour&exempt == exempt:
		return true
	case house == nil:
		return false
	}
	owner, guests := house.Kind.HouseOwner, house.Kind.Guests
	return owner == 0 || owner == o.GUID || guests == nil || guests.Admits(o.GUID, o.Kind.Monarch)
}

// Blocks reports whether one player stands in another's way. They pass through each
// other unless they may fight.
func (k *Kind) Blocks(other *Kind) bool {
	either, both := k.Behaviour|other.Behaviour, k.Behaviour&other.Behaviour
	return either&message.BehaviourFreeKiller != 0 || both&(message.BehaviourKiller|message.BehaviourLiteKiller) != 0
}
