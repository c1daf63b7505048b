package realm

import (
	"acdream/content/rules"
	"acdream/net/message"
)

// Values of message.Weenie.
const (
	usableNowhere  = 0x01
	usableCarried  = 0x08
	usableRemotely = 0x20
	usableOnOthers = 0x002A0008 // carried, on oneself, on what is carried, or on what is near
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
			State: o.State, Motion: o.motion, Position: o.Position, Sequences: o.sequences,
			Setup: o.Setup, MotionTable: o.MotionTable, ScriptTable: o.ScriptTable, Scale: o.Scale,
		},
		Weenie: message.Weenie{Name: o.Name, Item: rules.Item{Class: 1, Type: rules.ItemMisc, Usable: usableRemotely}, Behaviour: message.BehaviourStuck, UseRadius: o.useRadius()},
	}
	switch w := &m.Weenie; {
	case o.item != nil:
		o.describeItem(m)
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
		w.Behaviour |= message.BehaviourAttackable
	}
	return m
}
