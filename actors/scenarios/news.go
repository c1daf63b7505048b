package scenarios

import (
	"time"

	"acdream/actors/msg"
	"acdream/content/appearance"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/rules"
	"acdream/content/worldgen"
	"acdream/net/message"
)

const (
	firstPuppet id.Object = 0x71000000

	puppets = 4

	wave = message.Command(worldgen.Wave & 0xFFFF)
	// No DAT has these.
	noSuchMesh  id.GfxObj = 0x01FFFFFE
	noSuchSetup id.Setup  = 0x02FFFFFE
	// fadeOut is an entry of a human's script table.
	fadeOut = 0x74
)

// puppet is an object that exists only in messages, which the scenario numbers by itself.
// So it can send what the practice server never would, such as old news after new.
type puppet struct {
	guid     id.Object
	instance message.Sequence
	last     message.Sequence // in any of its sequences
}

// news tells of a few objects in every way that a server can, and some of it out of date.
func (p *planner) news() {
	p.open(msg.Habits{})
	p.login(p.random.IntN(2))
	p.act(msg.Act{Kind: msg.ActCount}, "counts").inTurn().fixed()
	all := make([]puppet, puppets)
	for i := range all {
		all[i].guid = firstPuppet + id.Object(i)
		p.say(p.describe(&all[i]))
	}
	for range 6 + p.random.IntN(12) {
		subject, other := &all[p.random.IntN(puppets)], firstPuppet+id.Object(p.random.IntN(puppets))
		m := oneOf(p, p.update, p.update, p.update, p.carrying, p.lifeAndDeath, p.standing, p.aboutThePlayer)(subject, other)
		p.say(m).after(p.upTo(400 * time.Millisecond))
	}
	if p.oneIn(4) {
		p.cloak(&all[1])
	}
}

// cloak sends a delete and then a create, as ACE does for a cloaked player, who later moves.
func (p *planner) cloak(o *puppet) {
	o.instance++
	for range 2 {
		p.say(&message.DeleteObject{Object: o.guid, Instance: o.instance})
	}
	p.say(p.describe(o))
	p.say(&message.UpdatePosition{Object: o.guid, Instance: o.instance, Sequence: o.last + 1, Position: p.near(p.door)}).after(p.upTo(2 * time.Second))
}

func (p *planner) anyAppearance() appearance.Desc {
	if p.oneIn(8) {
		return appearance.Desc{Parts: []record.PartChange{{GfxObj: noSuchMesh}}}
	}
	if p.oneIn(4) {
		return appearance.Desc{}
	}
	return oneOf(p, p.looks...)
}

func (p *planner) describe(o *puppet) *message.CreateObject {
	m := &message.CreateObject{Object: o.guid, Weenie: message.Weenie{Name: "Puppet", Item: rules.Item{Type: rules.ItemMisc}}}
	m.Physics = message.Physics{Position: p.near(p.door), Setup: worldgen.DoorSetup, State: message.StateGravity | message.StateEdgeSlide}
	m.Physics.Sequences = message.Sequences{Instance: o.instance, Position: o.last, Appearance: o.last}
	if p.oneIn(16) {
		m.Physics.Setup = noSuchSetup
	} else if o.guid > firstPuppet {
		m.Physics.Setup, m.Physics.MotionTable, m.Physics.ScriptTable = worldgen.HumanSetup, worldgen.HumanMotions, worldgen.HumanScripts
		m.Appearance, m.Weenie.Type, m.Weenie.Behaviour = p.anyAppearance(), rules.ItemCreature, oneOf(p, 0, message.BehaviourPlayer, message.BehaviourAttackable)
	}
	return m
}

// update is, one time in three, older than the last.
func (p *planner) update(o *puppet, other id.Object) message.Message {
	o.last += 2
	n := o.last
	if p.oneIn(3) {
		n -= message.Sequence(2 + p.random.IntN(8))
	}
	position := message.UpdatePosition{Object: o.guid, Instance: o.instance, Sequence: n, Position: p.near(p.door), Grounded: p.oneIn(2), HasPlacement: p.oneIn(4)}
	switch p.random.IntN(8) {
	case 0, 1:
		return &position
	case 2, 3:
		return &message.SetAppearance{Object: o.guid, Instance: o.instance, Sequence: n, Appearance: p.anyAppearance()}
	case 4:
		return &message.UpdateMotion{Object: o.guid, Instance: o.instance, Sequence: n, Motion: p.anyMotion(other, p.near(p.door))}
	case 5:
		return &message.UpdatePositionAndMotion{Position: position, Sequence: n, Motion: p.anyMotion(other, position.Position)}
	case 6:
		return &message.UpdateVector{Object: o.guid, Instance: o.instance, Sequence: n, Velocity: geom.V(1, 0, 3), Omega: geom.V(0, 0, float32(p.random.IntN(2)))}
	}
	state := oneOf(p, 0, message.StateHidden, message.StateEthereal, message.StateFrozen, message.StateLightingOn, message.StateNoDraw)
	return &message.SetState{Object: o.guid, Instance: o.instance, Sequence: n, State: state | message.StateGravity}
}

// carrying has the first puppet, which is a thing, picked up and put away.
func (p *planner) carrying(o *puppet, other id.Object) message.Message {
	holder := max(other, firstPuppet+1)
	return oneOf[message.Message](p,
		&message.SetParent{Parent: holder, Child: firstPuppet, Location: worldgen.RightHand, ChildPosition: 1},
		&message.Pickup{Object: firstPuppet, Position: 1},
		&message.InventoryContain{Object: firstPuppet, Container: holder},
		&message.InventoryRemove{Object: firstPuppet},
		&message.PlayEffect{Object: o.guid, Entry: fadeOut, Intensity: 1},
		&message.PlayScript{Object: o.guid, Script: 0x33000001},
	)
}

func (p *planner) lifeAndDeath(o *puppet, _ id.Object) message.Message {
	switch p.random.IntN(4) {
	case 0:
		return &message.DeleteObject{Object: o.guid, Instance: o.instance - message.Sequence(p.random.IntN(2))}
	case 1:
		o.instance++
	case 2:
		return (*message.UpdateObject)(p.describe(o))
	}
	return p.describe(o)
}

func (p *planner) standing(o *puppet, other id.Object) message.Message {
	return oneOf[message.Message](p,
		&message.UpdateGuests{House: o.guid, Guests: message.GuestList{Open: true}},
		&message.UpdateObjectInt{Object: o.guid, Int: rules.Int{Key: rules.IntKillerStatus, Value: 4}},
		&message.UpdateObjectLink{Object: o.guid, Key: oneOf(p, message.LinkMonarch, message.LinkHouseOwner), To: other},
		&message.HearEmote{Speaker: o.guid, Name: "Puppet", Text: "bows,\nand waves."},
	)
}

func (p *planner) aboutThePlayer(*puppet, id.Object) message.Message {
	return oneOf[message.Message](p,
		&message.UpdateInt{}, &message.UpdateSkill{}, &message.UpdateAttribute{ID: 1}, &message.UpdateVital{ID: rules.Health},
		&message.UpdateVitalLevel{ID: rules.Stamina, Current: 5}, &message.Enchant{}, &message.EnchantMany{}, &message.Expire{},
		&message.ExpireMany{}, &message.Dispel{}, &message.DispelMany{}, &message.Purge{}, &message.PurgeHarmful{},
		&message.WeenieError{Notice: message.NoticeTooBusy}, &message.DeleteObject{Object: player},
	)
}
