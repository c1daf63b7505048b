package message

import (
	"slices"

	"acdream/content/id"
)

// GuestList says who may pass the barrier of a house, besides its owner.
type GuestList struct {
	Open    bool      // to everyone
	Monarch id.Object // whose followers may, or zero
	Guests  []Guest
}

// Guest is a player on a GuestList.
type Guest struct {
	Player  id.Object
	Storage bool // may use the house's chests too
}

// Admits reports whether the list lets in a player who follows some monarch, or none.
func (m *GuestList) Admits(player, monarch id.Object) bool {
	return m.Open || m.Monarch != 0 && m.Monarch == monarch || slices.ContainsFunc(m.Guests, func(g Guest) bool { return g.Player == player })
}

func (m *GuestList) layout(c *coder) {
	const version, buckets = 0x10000002, 768
	// The oldest form has no version, and no monarch.
	if first := c.number(4, version); first>>16 == 0 {
		set(c, &m.Open, first != 0)
	} else {
		c.boolean(4, &m.Open)
		u32(c, &m.Monarch)
	}
	table(c, &m.Guests, buckets, 8, func(c *coder, g *Guest) {
		u32(c, &g.Player)
		c.boolean(4, &g.Storage)
	})
}

// UpdateGuests replaces the guest list of a house.
type UpdateGuests struct {
	Stamp  uint8
	House  id.Object
	Guests GuestList
}

func (m *UpdateGuests) layout(c *coder) {
	u8(c, &m.Stamp)
	u32(c, &m.House)
	m.Guests.layout(c)
}
