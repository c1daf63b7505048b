package message

import (
	"fmt"
	"strings"

	"acdream/content/id"
	"acdream/content/place"
)

// Requests about the player's house. Those with Words take a name.

type (
	// AskHouse asks about the player's own house.
	AskHouse struct{ Bare }
	// AbandonHouse gives the house up.
	AbandonHouse struct{ Bare }
	// RecallToHouse goes to the player's own house.
	RecallToHouse struct{ Bare }
	// AddGuest lets the named player in.
	AddGuest struct{ Words }
	// RemoveGuest takes the named player off the guest list.
	RemoveGuest struct{ Words }
	// RemoveGuests empties the guest list.
	RemoveGuests struct{ Bare }
	// AskGuests asks for the guest list.
	AskGuests struct{ Bare }
	// OpenHouse lets everyone in, if it is On.
	OpenHouse struct{ Switch }
	// ShareStorage lets one guest use the chests, or stops that.
	ShareStorage struct{ WordsSwitch }
	// ShareStorageWithAll opens the storage to every guest.
	ShareStorageWithAll struct{ Bare }
	// ShareStorageWithNone closes the storage to every guest.
	ShareStorageWithNone struct{ Bare }
	// BootVisitor sends the named player outside.
	BootVisitor struct{ Words }
	// BootVisitors sends all visitors outside.
	BootVisitors struct{ Bare }
	// ShowHooks shows or hides the empty hooks.
	ShowHooks struct{ Switch }
	// HostAllegiance lets the allegiance in, if it is On.
	HostAllegiance struct{ Switch }
	// StoreForAllegiance opens the storage to the allegiance, if it is On.
	StoreForAllegiance struct{ Switch }
	// AskVacancies takes a HouseType.
	AskVacancies struct{ Number }
)

// News of it, of which ACE fills in nothing that matters.

type (
	// NoHouse answers AskHouse for a player who has none, and follows its loss.
	NoHouse struct{ Number }
	// HouseTransaction reports how a request about a house went.
	HouseTransaction struct{ Number }
	// RentTime updates the time from which rent is counted.
	RentTime struct{ Number }
)

// HouseType is the size of a house.
type HouseType uint32

// The types.
const (
	Cottage HouseType = 1 + iota
	Villa
	Mansion
	Apartment
)

func (t HouseType) String() string {
	if t < Cottage || t > Apartment {
		return "house"
	}
	return [...]string{Cottage: "cottage", "villa", "mansion", "apartment"}[t]
}

// BuyHouse pays for the house of a crystal with whole stacks. The server takes what is due, and leaves the rest.
type BuyHouse struct {
	Crystal id.Object
	With    []id.Object
}

func (m *BuyHouse) layout(c *coder) {
	u32(c, &m.Crystal)
	list(c, &m.With, 4, u32)
}

// PayRent does the same for the rent.
type PayRent struct{ BuyHouse }

// Due is one kind of thing in a price.
type Due struct {
	Count, Paid  uint32
	Class        uint32
	Name, Plural string
}

func dues(c *coder, all *[]Due) {
	list(c, all, 20, func(c *coder, d *Due) {
		u32(c, &d.Count)
		u32(c, &d.Paid)
		u32(c, &d.Class)
		text(c, &d.Name)
		text(c, &d.Plural)
	})
}

// HouseTerms answers the use of a house's crystal. A level or a rank of -1 is no limit.
type HouseTerms struct {
	Crystal, Owner        id.Object
	OwnerName             string
	Type                  HouseType
	LeastLevel, LeastRank int32
	Price, Rent           []Due
}

func (m *HouseTerms) layout(c *coder) {
	const forSale, noLimit = 1, 0xFFFFFFFF
	u32(c, &m.Crystal)
	c.filler(0)
	u32(c, &m.Owner)
	c.filler(forSale)
	u32(c, &m.LeastLevel)
	c.filler(noLimit)
	u32(c, &m.LeastRank)
	c.filler(noLimit)
	c.filler(0)
	u32(c, &m.Type)
	text(c, &m.OwnerName)
	dues(c, &m.Price)
	dues(c, &m.Rent)
}

// OwnHouse describes the player's.
type OwnHouse struct {
	BoughtAt, RentFrom uint32 // Unix times
	Type               HouseType
	Price, Rent        []Due
	Position           place.Position
}

func (m *OwnHouse) layout(c *coder) {
	u32(c, &m.BoughtAt)
	u32(c, &m.RentFrom)
	u32(c, &m.Type)
	c.filler(0)
	dues(c, &m.Price)
	dues(c, &m.Rent)
	position(c, &m.Position)
}

// RentPaid is how the rent now stands. ACE's is always empty.
type RentPaid struct{ Rent []Due }

func (m *RentPaid) layout(c *coder) { dues(c, &m.Rent) }

// NamedGuest is on the list of the player's own house.
type NamedGuest struct {
	Guest
	Name string
}

// Guests answers AskGuests.
type Guests struct {
	Open   bool
	Guests []NamedGuest
}

func (m *Guests) layout(c *coder) {
	c.filler(0x10000002)
	set(c, &m.Open, c.number(4, uint64(bit(m.Open, 1)))&1 != 0)
	c.filler(0) // the monarch
	table(c, &m.Guests, 64, 12, func(c *coder, g *NamedGuest) {
		u32(c, &g.Player)
		flag(c, &g.Storage)
		text(c, &g.Name)
	})
	list(c, new([]id.Object), 4, u32) // the account's other characters
}

// Vacancies lists the cells of some houses that are for sale.
type Vacancies struct {
	Type  HouseType
	Cells []id.Cell
	Total int32
}

func (m *Vacancies) layout(c *coder) {
	u32(c, &m.Type)
	list(c, &m.Cells, 4, u32)
	u32(c, &m.Total)
}

func (m *Vacancies) Line() string {
	lines := []string{fmt.Sprintf("For sale: %d of the type %v.", m.Total, m.Type)}
	for _, cell := range m.Cells {
		lines = append(lines, place.In(cell.Landblock()).Position().Coords().String())
	}
	return strings.Join(lines, "\n")
}
