package realm

import (
	"slices"

	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

// House makes an object the crystal of a house that is for sale.
type House struct {
	Price, Rent int
	// Door is that of the house, which opens from Porch's side only for the owner and the guests.
	Door, Porch place.Position
}

// Home is a character's house.
type Home struct {
	Door     id.Cell // which names the house, or zero
	Open     bool
	Guests   []id.Object
	RentPaid bool // in this stay. Nobody is turned out for debt
}

// houses is the feature by which a player buys a house, and says who may come in.
type houses struct{ *world }

func (f houses) handle(p *player, m message.Message) {
	switch m := m.(type) {
	case *message.AskHouse:
		f.describe(p)
	case *message.BuyHouse:
		f.buy(p, f.byID[m.Crystal])
	case *message.AskVacancies:
		f.listVacant(p, message.HouseType(m.N))
	case *message.PayRent, *message.AbandonHouse, *message.RecallToHouse, *message.OpenHouse, *message.AddGuest, *message.RemoveGuest, *message.RemoveGuests, *message.AskGuests:
		if house := f.of(p.character); house != nil {
			f.keep(p, house, m)
			f.touch(p.character)
		} else {
			f.refuse(p, message.NoticeOwnsNoHouse)
		}
	case *message.ShareStorage, *message.ShareStorageWithAll, *message.ShareStorageWithNone, *message.StoreForAllegiance, *message.HostAllegiance,
		*message.ShowHooks, *message.BootVisitor, *message.BootVisitors:
		f.inform(p, "The practice server does not offer that.")
	}
}

func (f houses) keep(p *player, house *House, m message.Message) {
	const gestureHouse = 0x13A
	switch home := &p.character.Ties.Home; m := m.(type) {
	case *message.PayRent:
		if crystal := f.byID[m.Crystal]; findable(p, crystal) && crystal.House == house && !home.RentPaid && f.pay(p, house.Rent) {
			home.RentPaid = true
			f.inform(p, "The rent is paid.")
			f.send(p, f.terms(crystal))
			f.describe(p)
		}
	case *message.AbandonHouse:
		*home = Home{}
		f.describe(p)
	case *message.RecallToHouse:
		recalls(f).byGesture(p, "house", gestureHouse, house.Porch)
	case *message.OpenHouse:
		home.Open = m.On
	case *message.AddGuest:
		if guest := f.someone(p, m.Text); guest != nil {
			home.Guests = append(lacking(home.Guests, guest.ID), guest.ID)
		}
	case *message.RemoveGuest:
		if guest := f.someone(p, m.Text); guest != nil {
			home.Guests = lacking(home.Guests, guest.ID)
		}
	case *message.RemoveGuests:
		home.Guests = nil
	case *message.AskGuests:
		list := &message.Guests{Open: home.Open}
		for _, guest := range people(f).friends(home.Guests...) {
			list.Guests = append(list.Guests, message.NamedGuest{Guest: message.Guest{Player: guest.Object}, Name: guest.Name})
		}
		f.send(p, list)
	}
}

func (f houses) all() (all []*House) {
	for _, o := range f.config.Population.Objects {
		if o.House != nil {
			all = append(all, o.House)
		}
	}
	return all
}

func (f houses) of(c *Character) *House {
	if c.Ties.Home.Door != 0 {
		for _, house := range f.all() {
			if house.Door.Cell == c.Ties.Home.Door {
				return house
			}
		}
	}
	return nil
}

func (f houses) owner(door id.Cell) *Character {
	for _, c := range f.characters {
		if c.Ties.Home.Door == door {
			return c
		}
	}
	return nil
}

// admits says so if a door stays shut. One who is indoors can always leave.
func (f houses) admits(p *player, door *object) bool {
	owner := f.owner(door.Position.Cell)
	if owner == nil || owner == p.character || owner.Ties.Home.Open || slices.Contains(owner.Ties.Home.Guests, p.ID) ||
		p.Position.Cell.Interior() && p.Position.Cell != door.Position.Cell {
		return true
	}
	f.inform(p, "This is the house of "+owner.Name+", and you are no guest.")
	return false
}

func (f houses) dues(coins int, paid bool) []message.Due {
	due := message.Due{Count: uint32(coins), Class: CoinClass, Name: "Pyreal", Plural: "Pyreals"}
	if paid {
		due.Paid = due.Count
	}
	return []message.Due{due}
}

func (f houses) terms(crystal *object) *message.HouseTerms {
	house, owner := crystal.House, f.owner(crystal.House.Door.Cell)
	m := &message.HouseTerms{
		Crystal: crystal.ID, Type: message.Cottage, LeastLevel: -1, LeastRank: -1,
		Price: f.dues(house.Price, owner != nil), Rent: f.dues(house.Rent, owner != nil && owner.Ties.Home.RentPaid),
	}
	if owner != nil {
		m.Owner, m.OwnerName = owner.ID, owner.Name
	}
	return m
}

func (f houses) pay(p *player, coins int) bool {
	if p.count(CoinClass) < coins {
		f.refuse(p, message.NoticeCannotBuyHouse)
		return false
	}
	belongings(f).spend(p, CoinClass, coins)
	return true
}

func (f houses) buy(p *player, crystal *object) {
	switch {
	case !findable(p, crystal) || crystal.House == nil || f.of(p.character) != nil:
		f.refuse(p, message.NoticeCannotBuyHouse)
	case f.owner(crystal.House.Door.Cell) != nil:
		f.refuse(p, message.NoticeHouseOwned)
	case f.pay(p, crystal.House.Price):
		p.character.Ties.Home = Home{Door: crystal.House.Door.Cell, RentPaid: true}
		f.touch(p.character)
		f.inform(p, "The house is yours. Type /house recall to come back to it.")
		f.send(p, f.terms(crystal))
		f.describe(p)
	}
}

func (f houses) describe(p *player) {
	if house := f.of(p.character); house != nil {
		f.send(p, &message.OwnHouse{Type: message.Cottage, Price: f.dues(house.Price, true), Rent: f.dues(house.Rent, p.character.Ties.Home.RentPaid), Position: house.Porch})
	} else {
		f.send(p, &message.NoHouse{})
	}
}

func (f houses) listVacant(p *player, kind message.HouseType) {
	m := &message.Vacancies{Type: kind}
	for _, house := range f.all() {
		if kind == message.Cottage && f.owner(house.Door.Cell) == nil {
			m.Cells, m.Total = append(m.Cells, house.Porch.Cell), m.Total+1
		}
	}
	f.send(p, m)
}
