package message

import (
	"acdream/content/id"
	"acdream/content/rules"
)

// What a server says of carried things. It sends these before the creates of the objects that they name.

// InventoryRemove destroys a carried object, and all that is in it.
type InventoryRemove struct{ Object id.Object }

func (m *InventoryRemove) layout(c *coder) { u32(c, &m.Object) }

// InventoryDrop says that an object has left the player's packs for the world.
type InventoryDrop struct{ Object id.Object }

func (m *InventoryDrop) layout(c *coder) { u32(c, &m.Object) }

// InventoryContain says that an object is now in a container.
type InventoryContain struct {
	Object, Container id.Object
	Slot              uint32
	SlotKind          SlotKind
}

func (m *InventoryContain) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Container)
	u32(c, &m.Slot)
	u32(c, &m.SlotKind)
}

// InventoryWield says that the player now wears or holds an object.
type InventoryWield struct {
	Object id.Object
	Slots  rules.Slots
}

func (m *InventoryWield) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Slots)
}

// SlotKind says in which of a container's two lists something is.
type SlotKind uint32

// The kinds. The last two share a list.
const (
	AmongItems SlotKind = iota
	SidePack
	Focus
)

// Content is one thing in a container.
type Content struct {
	Object id.Object
	Kind   SlotKind
}

func content(c *coder, m *Content) {
	u32(c, &m.Object)
	u32(c, &m.Kind)
}

// ViewContents lists in order what is in a container that the player has opened or picked up.
type ViewContents struct {
	Object   id.Object
	Contents []Content
}

func (m *ViewContents) layout(c *coder) {
	u32(c, &m.Object)
	list(c, &m.Contents, 8, content)
}

// ContainerClosed ends the viewing of a container. No deletes come for its contents.
type ContainerClosed struct{ Object id.Object }

func (m *ContainerClosed) layout(c *coder) { u32(c, &m.Object) }

// SetStackSize gives a stack's new size, and its new value.
type SetStackSize struct {
	Stamp       uint8
	Object      id.Object
	Size, Value uint32
}

func (m *SetStackSize) layout(c *coder) {
	u8(c, &m.Stamp)
	u32(c, &m.Object)
	u32(c, &m.Size)
	u32(c, &m.Value)
}

// ItemRefused says that a move did not happen. For a deal with a vendor, Object is the player.
// Notice is often zero, with the reason in a TransientText before it.
type ItemRefused struct {
	Object id.Object
	Notice Notice
}

func (m *ItemRefused) layout(c *coder) {
	u32(c, &m.Object)
	if !c.reading || c.left() > 0 {
		u32(c, &m.Notice)
	}
}
