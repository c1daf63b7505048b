package message

import (
	"acdream/content/id"
	"acdream/content/rules"
)

// WithKillerStatus returns b as a new value of rules.IntKillerStatus leaves it.
func (b Behaviour) WithKillerStatus(status int32) Behaviour {
	const killer, free, lite = 0x04, 0x20, 0x40
	b &^= BehaviourKiller | BehaviourFreeKiller | BehaviourLiteKiller
	switch status {
	case killer:
		b |= BehaviourKiller
	case free:
		b |= BehaviourFreeKiller
	case lite:
		b |= BehaviourLiteKiller
	}
	return b
}

// UpdateObjectInt is UpdateInt for any object.
type UpdateObjectInt struct {
	Stamp  uint8
	Object id.Object
	Int    rules.Int
}

func (m *UpdateObjectInt) layout(c *coder) {
	u8(c, &m.Stamp)
	u32(c, &m.Object)
	intProperty(c, &m.Int)
}

// LinkKey names a property whose value is another object.
type LinkKey uint32

// The links that movement depends on.
const (
	LinkMonarch    LinkKey = 26
	LinkHouseOwner LinkKey = 32
)

// UpdateObjectLink sets a property of an object that names another. Zero names none.
type UpdateObjectLink struct {
	Stamp  uint8
	Object id.Object
	Key    LinkKey
	To     id.Object
}

func (m *UpdateObjectLink) layout(c *coder) {
	u8(c, &m.Stamp)
	u32(c, &m.Object)
	u32(c, &m.Key)
	u32(c, &m.To)
}
