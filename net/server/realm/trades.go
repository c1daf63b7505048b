package realm

import (
	"slices"

	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

const tradeRange = 10 // metres

// bargain is one player's side of a trade. Nothing leaves the packs until both have accepted.
type bargain struct {
	partner  *player // nil with no trade
	offers   []offer
	accepted bool
}

// offer is a thing as it was when it was offered.
type offer struct {
	object id.Object
	facts  rules.Item
}

// trades is the feature by which two players swap things. It comes last, so that it sees what a message has changed.
type trades struct{ *world }

func (f trades) handle(p *player, m message.Message) {
	if m, ok := m.(*message.OpenTrade); ok {
		f.open(p, f.player(m.Object))
	}
	other := p.bargain.partner
	if other == nil {
		return
	}
	if !f.standsBy(p) || !f.standsBy(other) {
		f.reset(p, p.ID)
	}
	by := message.About{Object: p.ID}
	switch m := m.(type) {
	case *message.Offer:
		f.offer(p, f.owned(p, m.Object))
	case *message.AcceptTrade:
		p.bargain.accepted = true
		f.both(p, &message.TradeAccepted{About: by})
		if other.bargain.accepted {
			f.swap(p, other)
		}
	case *message.DeclineTrade:
		p.bargain.accepted = false
		f.both(p, &message.TradeDeclined{About: by})
	case *message.ResetTrade:
		f.reset(p, p.ID)
	case *message.CloseTrade:
		f.close(p)
	}
	if p.mode() != rules.Peace || p.dead {
		f.close(p)
	}
}

func (f trades) both(p *player, m message.Message) {
	f.send(p, m)
	f.send(p.bargain.partner, m)
}

func (f trades) open(p, other *player) {
	switch {
	case other == nil || other == p || other.leaving:
		f.refuse(p, message.NoticeNotOnline)
	case other.character.Options.Has(rules.OptionIgnoreTrades):
		f.refuse(p, message.NoticeTakesNoTrades)
	case p.bargain.partner != nil || other.bargain.partner != nil:
		f.refuse(p, message.NoticeAlreadyTrading)
	case p.mode() != rules.Peace || other.mode() != rules.Peace:
		f.refuse(p, message.NoticeTradeInCombat)
	case distance(p.object, other.object) > tradeRange:
		f.refuse(p, message.NoticeTooFarToTrade)
	default:
		p.bargain, other.bargain = bargain{partner: other}, bargain{partner: p}
		f.send(p, &message.TradeOpened{Opener: p.ID, Partner: other.ID})
		f.send(other, &message.TradeOpened{Opener: p.ID, Partner: p.ID})
	}
}

// standsBy reports whether a player still has all that was offered, unchanged.
func (f trades) standsBy(p *player) bool {
	return !slices.ContainsFunc(p.bargain.offers, func(offered offer) bool {
		o := f.owned(p, offered.object)
		return o == nil || o.item.facts() != offered.facts || len(o.held()) > 0 || o.item.wornAt != 0
	})
}

func (f trades) offer(p *player, o *object) {
	const notEmpty = 0x0454
	other := p.bargain.partner
	switch {
	case o == nil || slices.ContainsFunc(p.bargain.offers, func(had offer) bool { return had.object == o.ID }):
	case len(o.held()) > 0:
		f.refuse(p, notEmpty)
	case o.item.wornAt != 0:
		f.send(p, &message.TransientText{Text: "Take that off first."})
	default:
		p.bargain.offers = append(p.bargain.offers, offer{o.ID, o.item.facts()})
		p.bargain.accepted, other.bargain.accepted = false, false
		f.send(p, &message.Offered{Object: o.ID})
		f.send(other, o.describe())
		f.send(other, &message.Offered{Object: o.ID, Theirs: true})
	}
}

func (f trades) reset(p *player, by id.Object) {
	other := p.bargain.partner
	p.bargain, other.bargain = bargain{partner: other}, bargain{partner: p}
	f.both(p, &message.TradeReset{About: message.About{Object: by}})
}

func (f trades) close(p *player) {
	if other := p.bargain.partner; other != nil {
		f.both(p, &message.TradeClosed{Number: message.Number{N: 1}})
		f.both(p, &message.WeenieError{Notice: message.NoticeTradeClosed})
		p.bargain, other.bargain = bargain{}, bargain{}
	}
}

// canTake counts on none of the room that the player's own offers would leave.
func (f trades) canTake(p, from *player) bool {
	burden, needed := 0, map[bool]int{}
	for _, offered := range from.bargain.offers {
		o := f.byID[offered.object]
		burden += o.burden()
		needed[o.takesPackSlot()]++
		free := p.freeSlots(o.item.kind)
		for _, own := range p.bargain.offers {
			if pack := f.byID[own.object]; pack.holdings != nil && !o.takesPackSlot() {
				free -= pack.holdings.itemRoom
			}
		}
		if free < needed[o.takesPackSlot()] {
			return false
		}
	}
	return p.bears(burden)
}

// swap does all or nothing, at one moment, so both characters are saved together.
func (f trades) swap(a, b *player) {
	if !f.canTake(a, b) || !f.canTake(b, a) {
		f.both(a, &message.WeenieError{Notice: message.NoticeTradeFailed})
		f.both(a, &message.TradeVoided{})
		a.bargain, b.bargain = bargain{partner: b}, bargain{partner: a}
		return
	}
	for _, p := range [...]*player{a, b} {
		for _, offered := range p.bargain.offers {
			belongings(f).take(f.byID[offered.object])
			f.send(p, &message.InventoryRemove{Object: offered.object})
		}
		belongings(f).reckon(p)
	}
	for _, p := range [...]*player{a, b} {
		for _, offered := range p.bargain.offers {
			belongings(f).receive(p.bargain.partner, f.byID[offered.object])
		}
	}
	f.both(a, &message.WeenieError{Notice: message.NoticeTradeDone})
	f.reset(a, a.ID)
}
