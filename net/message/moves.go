package message

import (
	"acdream/content/id"
	"acdream/content/rules"
)

// What a player does with items. No UseDone follows a move: the news of it does, or an ItemRefused.

// PutInContainer picks an item up, moves it or takes it off.
type PutInContainer struct {
	Object, Container id.Object
	Slot              uint32
}

func (m *PutInContainer) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Container)
	u32(c, &m.Slot)
}

// Wield puts an item on. A server refuses if something is in the way.
type Wield struct {
	Object id.Object
	Slots  rules.Slots
}

func (m *Wield) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Slots)
}

// Drop puts an item on the ground.
type Drop struct{ Object id.Object }

func (m *Drop) layout(c *coder) { u32(c, &m.Object) }

// Merge moves some of one stack to another, which must have room for them all.
type Merge struct {
	Object, Into id.Object
	Amount       uint32
}

func (m *Merge) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Into)
	u32(c, &m.Amount)
}

// SplitToContainer makes a new stack of some of another.
type SplitToContainer struct {
	Object, Container id.Object
	Slot, Amount      uint32
}

func (m *SplitToContainer) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Container)
	u32(c, &m.Slot)
	u32(c, &m.Amount)
}

// SplitToGround drops some of a stack.
type SplitToGround struct {
	Object id.Object
	Amount uint32
}

func (m *SplitToGround) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Amount)
}

// Give hands over an item, or some of a stack.
type Give struct {
	To, Object id.Object
	Amount     uint32
}

func (m *Give) layout(c *coder) {
	u32(c, &m.To)
	u32(c, &m.Object)
	u32(c, &m.Amount)
}

// UseOn uses a carried item on a target. UseDone answers it.
type UseOn struct {
	Object, Target id.Object
}

func (m *UseOn) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Target)
}

// CloseContainer lets others open a chest or a corpse.
type CloseContainer struct{ Object id.Object }

func (m *CloseContainer) layout(c *coder) { u32(c, &m.Object) }
