package message

import "acdream/content/id"

// SubjectOf returns the object that a message updates, or zero if it updates none.
func SubjectOf(m Message) id.Object {
	switch m := m.(type) {
	case *UpdateObject:
		return m.Object
	case *UpdatePosition:
		return m.Object
	case *UpdateMotion:
		return m.Object
	case *UpdateVector:
		return m.Object
	case *SetState:
		return m.Object
	case *SetAppearance:
		return m.Object
	case *SetParent:
		return m.Child
	case *Pickup:
		return m.Object
	case *PlayScript:
		return m.Object
	case *PlayEffect:
		return m.Object
	case *PlaySound:
		return m.Object
	case *UpdateObjectInt:
		return m.Object
	case *UpdateObjectLink:
		return m.Object
	case *UpdateObjectText:
		return m.Object
	case *UpdateObjectRecord:
		return m.Object
	case *SetStackSize:
		return m.Object
	case *InventoryWield:
		return m.Object
	case *UpdateGuests:
		return m.House
	case *InventoryContain:
		return m.Object
	case *InventoryRemove:
		return m.Object
	}
	return 0
}
