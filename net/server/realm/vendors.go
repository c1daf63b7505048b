package realm

import (
	"math"
	"slices"
	"time"

	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

const (
	// shopDelay is how long after the end of a use ACE opens the shop.
	shopDelay = time.Second
	// dealRange is how far from a vendor, in metres, a player may deal.
	dealRange = 15
	// maxSecondHand is how many of the things that players have sold a vendor keeps.
	maxSecondHand = 40
)

// Trade makes a townsperson a vendor.
type Trade struct {
	Rates rules.Rates
	Takes rules.ItemType
	Sells []*Kind
}

// vendors is the feature of buying and selling. A vendor holds one of each kind that it Sells, and then what players have sold.
type vendors struct{ *world }

func (f vendors) setUp(o *object) {
	o.holdings = &holdings{}
	f.keep(o)
	for _, kind := range o.Life.Trade.Sells {
		f.shelve(o, f.newItem(Stock{Kind: kind}))
	}
}

// shelve keeps packs in the one list too.
func (vendors) shelve(vendor, o *object) {
	o.item.holder, vendor.holdings.items = vendor, append(vendor.holdings.items, o)
}

func (o *object) trades() bool { return o.creature != nil && o.Life.Trade != nil }

// secondHand reports whether a ware is one that a player has sold.
func (o *object) secondHand() bool {
	vendor := o.item.holder
	return slices.Index(vendor.holdings.items, o) >= len(vendor.Life.Trade.Sells)
}

func (f vendors) handle(p *player, m message.Message) {
	switch m := m.(type) {
	case *message.Buy:
		f.deal(p, m.Vendor, m.Lots, f.sellTo)
	case *message.Sell:
		f.deal(p, m.Vendor, m.Lots, f.buyFrom)
	}
}

func (f vendors) greet(p *player, o *object) {
	if o.trades() {
		creatures(f).attend(o, p, time.Minute)
		f.after(shopDelay, p.object, shopOpens{o.ref()})
	}
}

type shopOpens struct{ vendor ref }

func (e shopOpens) happen(w *world, o *object) {
	if vendor := w.lookUp(e.vendor); vendor != nil {
		vendors{w}.show(o.player, vendor)
	}
}

func (f vendors) show(p *player, vendor *object) {
	trade := vendor.Life.Trade
	shop := &message.OpenShop{Object: vendor.ID, Takes: trade.Takes, MostValue: math.MaxInt32, TakesMagic: true, Rates: trade.Rates}
	for _, o := range vendor.holdings.items {
		ware := message.Ware{Stock: message.Unlimited, Object: o.ID, Weenie: o.describe().Weenie}
		if o.secondHand() {
			ware.Stock = int32(o.item.Count)
		}
		shop.Wares = append(shop.Wares, ware)
	}
	f.send(p, shop)
}

// deal takes each lot in turn, and stops at the first that cannot be had.
func (f vendors) deal(p *player, which id.Object, lots []message.Lot, settle func(*player, *object, message.Lot) bool) {
	vendor := f.byID[which]
	near := findable(p, vendor) && vendor.trades() && distance(p.object, vendor) <= dealRange
	if !near || slices.ContainsFunc(lots, func(lot message.Lot) bool { return !settle(p, vendor, lot) }) {
		f.send(p, &message.ItemRefused{Object: p.ID})
	}
	if near {
		creatures(f).attend(vendor, p, time.Minute)
		f.show(p, vendor)
	}
	f.send(p, &message.UseDone{})
}

func (f vendors) sellTo(p *player, vendor *object, lot message.Lot) bool {
	ware := f.byID[lot.Object]
	if ware == nil || ware.item == nil || ware.item.holder != vendor || lot.Amount < 1 || lot.Amount > math.MaxInt32 {
		return false
	}
	wanted, used := Stock{ware.item.kind, int(lot.Amount)}, ware.secondHand()
	if used {
		wanted.Count = ware.item.Count
	}
	switch price := vendor.Life.Trade.Rates.Price(ware.item.facts(), wanted.Count); {
	case p.freeSlots(wanted.Kind) < wanted.stacks() || !p.bears(wanted.Count*int(wanted.Burden)):
		f.send(p, &message.TransientText{Text: "You cannot carry that much."})
		return false
	case !f.charge(p, price):
		return false
	case used:
		ware.release()
		belongings(f).receive(p, ware)
	default:
		belongings(f).grant(p, wanted)
	}
	return true
}

func (f vendors) charge(p *player, price int) bool {
	if p.count(CoinClass) < price {
		return false
	}
	belongings(f).spend(p, CoinClass, price)
	return true
}

func (f vendors) buyFrom(p *player, vendor *object, lot message.Lot) bool {
	o, trade := f.owned(p, lot.Object), vendor.Life.Trade
	if o == nil || f.kindOf(CoinClass) == nil {
		return false
	}
	payment, freed := Stock{f.kindOf(CoinClass), trade.Rates.Payment(o.item.facts())}, 0
	if o.holdings != nil {
		freed = -o.holdings.itemRoom
	} else if o.item.wornAt == 0 && !o.item.kind.Focus {
		freed = 1
	}
	switch {
	case o.item.kind.Type&trade.Takes == 0 || o.item.kind.Value == 0:
		f.send(p, &message.TransientText{Text: vendor.Name + " does not buy that."})
	case o.holdings != nil && len(o.contents()) > 0:
		f.send(p, &message.TransientText{Text: "Empty the " + o.Name + " first."})
	case p.freeSlots(payment.Kind)+freed < payment.stacks():
		f.send(p, &message.TransientText{Text: "You have no room for the coins."})
	default:
		belongings(f).take(o)
		f.shelve(vendor, o)
		f.send(p, &message.InventoryContain{Object: o.ID, Container: vendor.ID})
		belongings(f).grant(p, payment)
		f.clearOut(vendor)
		return true
	}
	return false
}

func (f vendors) clearOut(vendor *object) {
	if used := vendor.holdings.items[len(vendor.Life.Trade.Sells):]; len(used) > maxSecondHand {
		oldest := used[0]
		oldest.release()
		belongings(f).discard(oldest)
	}
}
