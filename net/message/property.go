package message

import (
	"slices"

	"acdream/content/id"
	"acdream/content/place"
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

// PropertyKey names a property among those of its type.
type PropertyKey uint32

// Some keys, by type.
const (
	LongTotalXP   PropertyKey = 1
	LongUnspentXP PropertyKey = 2

	TextName        PropertyKey = 1
	TextInscription PropertyKey = 7
	TextScribe      PropertyKey = 8
	TextUse         PropertyKey = 14
	TextLong        PropertyKey = 16

	PlaceOfDeath PropertyKey = 14

	RecordIcon         PropertyKey = 8
	RecordIconOverlay  PropertyKey = 50
	RecordIconUnderlay PropertyKey = 52
)

// Property is one entry of a table of properties.
type Property[T any] struct {
	Key   PropertyKey
	Value T
}

// Lookup returns a property's value, or zero.
func Lookup[T any](table []Property[T], key PropertyKey) (value T) {
	if i := slices.IndexFunc(table, func(p Property[T]) bool { return p.Key == key }); i >= 0 {
		return table[i].Value
	}
	return value
}

func propertyOf[T any](value func(*coder, *T)) func(*coder, *Property[T]) {
	return func(c *coder, p *Property[T]) {
		u32(c, &p.Key)
		value(c, &p.Value)
	}
}

// Update sets a property of the player's.
type Update[T any] struct {
	Stamp uint8
	Property[T]
}

func (m *Update[T]) with(c *coder, value func(*coder, *T)) {
	u8(c, &m.Stamp)
	propertyOf(value)(c, &m.Property)
}

// ObjectUpdate sets a property of any object.
type ObjectUpdate[T any] struct {
	Stamp  uint8
	Object id.Object
	Property[T]
}

func (m *ObjectUpdate[T]) with(c *coder, value func(*coder, *T)) {
	u8(c, &m.Stamp)
	u32(c, &m.Object)
	propertyOf(value)(c, &m.Property)
}

type (
	// UpdateLong sets a 64-bit number of the player's.
	UpdateLong struct{ Update[int64] }
	// UpdateBool sets a flag of the player's.
	UpdateBool struct{ Update[bool] }
	// UpdateFloat sets a fraction of the player's.
	UpdateFloat struct{ Update[float64] }
	// UpdateText sets a text of the player's.
	UpdateText struct{ Update[string] }
	// UpdateRecord sets a record's id of the player's.
	UpdateRecord struct{ Update[id.Record] }
	// UpdateLink sets an object's guid of the player's.
	UpdateLink struct{ Update[id.Object] }
	// UpdatePlace sets a position of the player's.
	UpdatePlace struct{ Update[place.Position] }

	// UpdateObjectLong sets a 64-bit number of an object's.
	UpdateObjectLong struct{ ObjectUpdate[int64] }
	// UpdateObjectBool sets a flag of an object's.
	UpdateObjectBool struct{ ObjectUpdate[bool] }
	// UpdateObjectFloat sets a fraction of an object's.
	UpdateObjectFloat struct{ ObjectUpdate[float64] }
	// UpdateObjectText sets a text of an object's.
	UpdateObjectText struct{ ObjectUpdate[string] }
	// UpdateObjectRecord sets a record's id of an object's.
	UpdateObjectRecord struct{ ObjectUpdate[id.Record] }
)

func (m *UpdateLong) layout(c *coder)         { m.with(c, i64) }
func (m *UpdateBool) layout(c *coder)         { m.with(c, flag) }
func (m *UpdateFloat) layout(c *coder)        { m.with(c, f64) }
func (m *UpdateText) layout(c *coder)         { m.with(c, alignedText) }
func (m *UpdateRecord) layout(c *coder)       { m.with(c, u32) }
func (m *UpdateLink) layout(c *coder)         { m.with(c, u32) }
func (m *UpdatePlace) layout(c *coder)        { m.with(c, position) }
func (m *UpdateObjectLong) layout(c *coder)   { m.with(c, i64) }
func (m *UpdateObjectBool) layout(c *coder)   { m.with(c, flag) }
func (m *UpdateObjectFloat) layout(c *coder)  { m.with(c, f64) }
func (m *UpdateObjectRecord) layout(c *coder) { m.with(c, u32) }

// This one alone has its key before its object.
func (m *UpdateObjectText) layout(c *coder) {
	u8(c, &m.Stamp)
	u32(c, &m.Key)
	u32(c, &m.Object)
	alignedText(c, &m.Value)
}

func alignedText(c *coder, s *string) {
	c.align()
	text(c, s)
}
