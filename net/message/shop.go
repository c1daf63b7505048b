package message

import (
	"acdream/content/id"
	"acdream/content/rules"
)

// OpenShop comes about a second after the use of a vendor has ended, and again after each deal.
type OpenShop struct {
	Object id.Object
	// What the vendor buys.
	Takes                 rules.ItemType
	LeastValue, MostValue uint32
	TakesMagic            bool

	Rates rules.Rates
	// Currency is the class of the items that are paid with in place of coins, or zero.
	Currency     uint32
	CurrencyHeld uint32
	CurrencyName string
	Wares        []Ware
}

// Ware is something for sale. It gets no create.
type Ware struct {
	Stock  int32 // or Unlimited
	Object id.Object
	Weenie Weenie
}

// Unlimited is the Stock of what never runs out.
const Unlimited = -1

func (m *OpenShop) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Takes)
	u32(c, &m.LeastValue)
	u32(c, &m.MostValue)
	flag(c, &m.TakesMagic)
	f32(c, &m.Rates.Buys)
	f32(c, &m.Rates.Sells)
	u32(c, &m.Currency)
	u32(c, &m.CurrencyHeld)
	text(c, &m.CurrencyName)
	list(c, &m.Wares, 28, func(c *coder, w *Ware) {
		// The stock has 24 bits. The top byte says that a description follows.
		set(c, &w.Stock, int32(c.number(4, uint64(w.Stock)|0xFF000000))<<8>>8)
		u32(c, &w.Object)
		w.Weenie.layout(c)
	})
}

// Lot is some of one item.
type Lot struct {
	Amount uint32
	Object id.Object
}

func lot(c *coder, m *Lot) {
	u32(c, &m.Amount)
	u32(c, &m.Object)
}

// Buy buys wares. UseDone answers it, after an ItemRefused if it failed.
type Buy struct {
	Vendor   id.Object
	Lots     []Lot
	Currency uint32
}

func (m *Buy) layout(c *coder) {
	u32(c, &m.Vendor)
	list(c, &m.Lots, 8, lot)
	if !c.reading || c.left() > 0 {
		u32(c, &m.Currency)
	}
}

// Sell sells whole stacks, and is answered as Buy is.
type Sell struct {
	Vendor id.Object
	Lots   []Lot
}

func (m *Sell) layout(c *coder) {
	u32(c, &m.Vendor)
	list(c, &m.Lots, 8, lot)
}
