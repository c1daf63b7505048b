package objects

import (
	"acdream/net/message"
)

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
