package objects

import (
	"acdream/actors/view"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/model"
	"acdream/net/message"
)

// Apply takes in a message from the server. It ignores one that is stale, is
// about an unknown object, or is not about objects.
func (t *Table) Apply(m message.Message) {
	switch m := m.(type) {
	case *message.CreateObject:
		t.create(m, false)
	case *message.UpdateObject:
		t.create((*message.CreateObject)(m), true)
	case *message.DeleteObject:
		if o := t.all.get(m.Object); o != nil && !o.Sequences.Instance.After(m.Instance) {
			t.Remove(o)
		}
	case *message.UpdatePosition:
		if o := t.current(m.Object, m.Instance); o != nil && advance(&o.Sequences.Position, m.Sequence) {
			t.reposition(o, m)
		}
	case *message.UpdateMotion:
		if o := t.current(m.Object, m.Instance); o != nil && advance(&o.Sequences.Movement, m.Sequence) {
			advance(&o.Sequences.ServerControl, m.ServerControl)
			o.Motion = &m.Motion
			o.Motions++
		}
	case *message.UpdateVector:
		if o := t.current(m.Object, m.Instance); o != nil && advance(&o.Sequences.Vector, m.Sequence) {
			o.Velocity, o.Omega = m.Velocity, m.Omega
			o.Moves++
		}
	case *message.SetState:
		if o := t.current(m.Object, m.Instance); o != nil && advance(&o.Sequences.State, m.Sequence) {
			o.State = m.State
		}
	case *message.SetAppearance:
		if o := t.current(m.Object, m.Instance); o != nil && advance(&o.Sequences.Appearance, m.Sequence) {
			kind := *o.Kind
			kind.Model.Appearance = m.Appearance
			o.Kind = t.share(&kind)
		}
	default:
		t.applyCarrying(m)
		t.applyProperty(m)
	}
}

func (t *Table) applyCarrying(m message.Message) {
	switch m := m.(type) {
	case *message.Pickup:
		if o := t.current(m.Object, m.Instance); o != nil && advance(&o.Sequences.Position, m.Position) && o.Container == 0 {
			t.detach(o)
		}
	case *message.SetParent:
		if o := t.all.get(m.Child); o != nil && m.Parent != 0 && advance(&o.Sequences.Position, m.ChildPosition) {
			t.hold(o, message.Attachment{Object: m.Parent, Location: m.Location})
			o.Placement = m.Placement
		}
	case *message.InventoryContain:
		if o := t.all.get(m.Object); o != nil && m.Container != 0 {
			t.contain(o, m.Container)
		}
	case *message.InventoryWield:
		if o := t.all.get(m.Object); o != nil && o.Parent.Object == 0 {
			t.detach(o)
		}
	case *message.InventoryRemove:
		if o := t.all.get(m.Object); o != nil {
			t.Remove(o)
		}
	}
}

// current returns an object unless the message is about an earlier life of it.
func (t *Table) current(guid id.Object, instance message.Sequence) *Object {
	if o := t.all.get(guid); o != nil && !o.Sequences.Instance.After(instance) {
		return o
	}
	return nil
}

// advance moves a sequence on, and reports whether next is newer.
func advance(seq *message.Sequence, next message.Sequence) bool {
	if !next.After(*seq) {
		staleNews.ReachIf(seq.After(next))
		return false
	}
	*seq = next
	return true
}

func (t *Table) reposition(o *Object, m *message.UpdatePosition) {
	advance(&o.Sequences.Teleport, m.Teleport)
	advance(&o.Sequences.ForcePosition, m.ForcePosition)
	t.Move(o, m.Position)
	o.Velocity = m.Velocity
	if m.Grounded {
		o.Velocity = geom.Vec3{}
	}
	if m.HasPlacement {
		o.Placement = m.Placement
	}
}

// create takes in a description. Messages arrive in the server's order, so a
// repeated one is the latest word on all but what has a newer sequence.
func (t *Table) create(m *message.CreateObject, replace bool) {
	p, o := &m.Physics, t.all.get(m.Object)
	switch {
	case o == nil && !t.hasRoom():
		return
	case o != nil && !replace && o.Sequences.Instance.After(p.Sequences.Instance):
		return
	case o == nil:
		t.serial++
		o, replace = &Object{GUID: m.Object, Serial: t.serial}, true
		t.all.add(o)
	}
	if replace || o.Sequences.Instance != p.Sequences.Instance {
		o.Sequences = p.Sequences
	}
	fresh := func(seq *message.Sequence, next message.Sequence) bool { return advance(seq, next) || *seq == next }
	advance(&o.Sequences.Teleport, p.Sequences.Teleport)
	advance(&o.Sequences.ForcePosition, p.Sequences.ForcePosition)
	advance(&o.Sequences.ServerControl, p.Sequences.ServerControl)

	kind := Kind{
		Name: m.Weenie.Name, Item: m.Weenie.Item, Behaviour: m.Weenie.Behaviour,
		Icon:    view.Icon{Underlay: m.Weenie.IconUnderlay, Image: m.Weenie.Icon, Overlay: m.Weenie.IconOverlay},
		Monarch: m.Weenie.Monarch, HouseOwner: m.Weenie.HouseOwner, Guests: m.Weenie.Guests,
		Scale: p.Scale, Translucency: p.Translucency, ScriptTable: p.ScriptTable, SoundTable: p.SoundTable,
		Model: model.Spec{Setup: p.Setup, MotionTable: p.MotionTable, Appearance: m.Appearance},
	}
	if !fresh(&o.Sequences.Appearance, p.Sequences.Appearance) {
		kind.Model.Appearance = o.Kind.Model.Appearance
	}
	o.Kind = t.share(&kind)
	if fresh(&o.Sequences.State, p.Sequences.State) {
		o.State = p.State
	}
	if fresh(&o.Sequences.Movement, p.Sequences.Movement) {
		if p.Motion != nil || o.Motion != nil {
			o.Motions++
		}
		o.Motion = p.Motion
	}
	if fresh(&o.Sequences.Vector, p.Sequences.Vector) {
		o.Velocity, o.Omega = p.Velocity, p.Omega
	}
	if fresh(&o.Sequences.Position, p.Sequences.Position) {
		t.locate(o, m)
	}
}

func (t *Table) locate(o *Object, m *message.CreateObject) {
	p := &m.Physics
	o.Placement = p.Placement
	switch {
	case p.Parent.Object != 0: // ACE sends the holder's position along with a held thing
		t.hold(o, p.Parent)
	case m.Weenie.Container != 0:
		t.contain(o, m.Weenie.Container)
	default:
		t.Move(o, p.Position)
	}
	for _, child := range p.Children {
		if c := t.all.get(child.Object); c != nil && c != o && o.GUID != 0 { // 0 stands for no holder
			t.hold(c, message.Attachment{Object: o.GUID, Location: child.Location})
		}
	}
}

// share returns a Kind equal to k, with its ModelKey set. Like things come in
// runs, so comparing with the last one saves most of a crowd's memory.
func (t *Table) share(k *Kind) *Kind {
	if t.lastKind == nil || !t.lastKind.samePlain(k) {
		t.lastKind = new(*k)
		t.lastKind.ModelKey = k.Model.Key()
	}
	return t.lastKind
}
