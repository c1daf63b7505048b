package objects

import (
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

// applyProperty takes in a change to what an object is: its name, its icon, the size of its stack, whose house it is.
func (t *Table) applyProperty(m message.Message) {
	o := t.all.get(message.SubjectOf(m))
	if o == nil {
		return
	}
	kind := *o.Kind
	switch m := m.(type) {
	case *message.UpdateGuests:
		kind.Guests = &m.Guests
	case *message.SetStackSize:
		kind.Item = kind.WithCount(int(m.Size))
		kind.Value = m.Value
	case *message.UpdateObjectInt:
		kind.setInt(m.Int)
	case *message.UpdateObjectLink:
		kind.setLink(m.Key, m.To)
	case *message.UpdateObjectRecord:
		kind.setPicture(m.Key, id.RenderSurface(m.Value))
	case *message.UpdateObjectText:
		if m.Key == message.TextName {
			kind.Name = m.Value
		}
	default:
		return
	}
	o.Kind = t.share(&kind)
}

func (k *Kind) setInt(p rules.Int) {
	switch value := uint32(max(0, p.Value)); p.Key {
	case rules.IntKillerStatus:
		k.Behaviour = k.Behaviour.WithKillerStatus(p.Value)
	case rules.IntBurden:
		k.Burden = value
	case rules.IntStack:
		k.Item = k.WithCount(int(value))
	case rules.IntEffects:
		k.Effects = value
	case rules.IntValue:
		k.Value = value
	case rules.IntUses:
		k.Uses = uint16(value)
	}
}

func (k *Kind) setLink(key message.LinkKey, to id.Object) {
	switch key {
	case message.LinkMonarch:
		k.Monarch = to
	case message.LinkHouseOwner:
		k.HouseOwner = to
	}
}

func (k *Kind) setPicture(key message.PropertyKey, picture id.RenderSurface) {
	switch key {
	case message.RecordIcon:
		k.Icon.Image = picture
	case message.RecordIconOverlay:
		k.Icon.Overlay = picture
	case message.RecordIconUnderlay:
		k.Icon.Underlay = picture
	}
}
