package realm

import (
	"acdream/content/rules"
	"acdream/net/message"
)

// Values of message.Weenie.
const (
	usableNowhere  = 0x01
	usableRemotely = 0x20

	radarLifestone = 1
	radarPortal    = 4
	radarCreature  = 2
	radarPerson    = 8
	radarAlways    = 4
)

// describe returns the message that makes an object known.
func (o *object) describe() *message.CreateObject {
	m := &message.CreateObject{
		Object:     o.ID,
		Appearance: o.Appearance,
		Physics: message.Physics{
			State: o.State, Motion: o.motion, Position: o.Position, Velocity: o.velocity, Sequences: o.sequences,
			Setup: o.Setup, MotionTable: o.MotionTable, ScriptTable: o.ScriptTable, Scale: o.Scale,
		},
		Weenie: message.Weenie{Name: o.Name, Item: rules.Item{Class: 1, Type: rules.ItemMisc, Usable: usableRemotely}, Behaviour: message.BehaviourStuck, UseRadius: o.useRadius()},
	}
	switch w := &m.Weenie; {
	case o.item != nil:
		o.describeItem(m)
	case o.State&message.StateMissile != 0:
		m.Physics.Placement, w.Usable = inFlight, usableNowhere
		w.Behaviour |= message.BehaviourUIHidden
	case o.Lifestone:
		w.Type, w.RadarColour, w.RadarBehaviour = rules.ItemLifestone, radarLifestone, radarAlways
		w.Behaviour |= message.BehaviourLifestone
	case o.corpse != nil:
		w.Behaviour |= message.BehaviourCorpse
		fallthrough
	case o.chest != nil:
		w.Type, w.ItemRoom, w.PackRoom = rules.ItemContainer, uint8(o.holdings.itemRoom), uint8(o.holdings.packRoom)
		w.Behaviour |= message.BehaviourOpenable
	case o.player != nil:
		w.ItemRoom, w.PackRoom = playerItemRoom, playerPackRoom
		w.Type, w.Usable, w.RadarBehaviour = rules.ItemCreature, usableNowhere, radarAlways
		w.Behaviour |= message.BehaviourPlayer | message.BehaviourAttackable
	case o.Door:
		w.Behaviour |= message.BehaviourDoor
	case o.Portal != nil:
		w.Type, w.RadarColour, w.RadarBehaviour = rules.ItemPortal, radarPortal, radarAlways
		w.Behaviour |= message.BehaviourPortal
	case o.talks():
		w.Type, w.RadarColour, w.RadarBehaviour = rules.ItemCreature, radarPerson, radarAlways
		if o.trades() {
			w.Behaviour |= message.BehaviourVendor
		}
	case o.creature != nil:
		w.Type, w.RadarColour, w.RadarBehaviour = rules.ItemCreature, radarCreature, radarAlways
		if o.monster != nil {
			w.Usable, w.Behaviour = usableNowhere, w.Behaviour|message.BehaviourAttackable
		}
	}
	return m
}
