package message

import "acdream/content/id"

// Requests about a trade between two players.

type (
	// OpenTrade asks a player to trade.
	OpenTrade struct{ About }
	// DeclineTrade takes an acceptance back.
	DeclineTrade struct{ Bare }
	// ResetTrade empties the offers.
	ResetTrade struct{ Bare }
	// CloseTrade ends the trade.
	CloseTrade struct{ Bare }
)

// News of it. About is the player who did that.

type (
	// TradeAccepted names the side that has accepted.
	TradeAccepted struct{ About }
	// TradeDeclined names the side that has taken its acceptance back.
	TradeDeclined struct{ About }
	// TradeReset empties both sides. It also follows a trade that is done.
	TradeReset struct{ About }
	// TradeVoided says that both have accepted a trade that cannot be done. ACE empties both sides then too.
	TradeVoided struct{ Bare }
	// TradeClosed says why the trade has ended.
	TradeClosed struct{ Number }
)

// Offer puts one of the player's things on the table.
type Offer struct {
	Object id.Object
	Slot   uint32
}

func (m *Offer) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Slot)
}

// AcceptTrade agrees to what is on the table. ACE looks at none of its fields.
type AcceptTrade struct {
	Partner, Opener id.Object
	PartnerAccepts  bool
}

func (m *AcceptTrade) layout(c *coder) {
	u32(c, &m.Partner)
	c.span(8) // a stamp
	c.filler(1)
	u32(c, &m.Opener)
	c.filler(1)
	flag(c, &m.PartnerAccepts)
}

// TradeOpened begins one. To the player who did not open it, ACE gives the opener twice.
type TradeOpened struct{ Opener, Partner id.Object }

func (m *TradeOpened) layout(c *coder) {
	u32(c, &m.Opener)
	u32(c, &m.Partner)
	c.span(8)
}

// Offered adds a thing to a side, and voids both acceptances.
type Offered struct {
	Object id.Object
	Theirs bool
}

func (m *Offered) layout(c *coder) {
	u32(c, &m.Object)
	set(c, &m.Theirs, c.number(4, uint64(1+bit(m.Theirs, 1))) == 2)
	c.filler(0)
}

// OfferRefused keeps a thing off the table. It too voids both acceptances.
type OfferRefused struct {
	Object id.Object
	Notice Notice
}

func (m *OfferRefused) layout(c *coder) {
	u32(c, &m.Object)
	u32(c, &m.Notice)
}
