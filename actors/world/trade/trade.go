// Package trade is the feature for the secure trade between two players. It shows only what the server has confirmed.
package trade

import (
	"reflect"
	"slices"

	"acdream/actors/command"
	"acdream/actors/runtime/sometimes"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/actors/world/items"
	"acdream/content/id"
	"acdream/content/text"
	"acdream/net/message"
)

// maxOffers bounds a side against a server that never stops adding.
const maxOffers = 512

var (
	crossed  = sometimes.New("world: a trade changes while its acceptance is on the way")
	received = sometimes.New("world: a trade brings the player something")
	left     = sometimes.New("world: the player leaves a trade that they have accepted")
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	partner, opener id.Object
	name            string
	mine, theirs    side
	revision        uint32
	accepting       bool // an acceptance is on its way to the server
}

type side struct {
	items    []id.Object
	accepted bool
}

func (f *Feature) Left() {
	left.ReachIf(f.mine.accepted)
	*f = Feature{}
}

func (f *Feature) sideOf(w feature.World, who id.Object) *side {
	if who == w.Stay.Player {
		return &f.mine
	}
	return &f.theirs
}

func (f *Feature) Hear(w feature.World, m message.Message) {
	switch m := m.(type) {
	case *message.TradeOpened:
		f.clear(w)
		f.partner, f.opener, f.name = m.Partner, m.Opener, "Someone"
		if m.Partner == w.Stay.Player {
			f.partner = m.Opener
		}
		if o := w.Objects.Get(f.partner); o != nil {
			f.name = text.Plain(o.Kind.Name)
		}
		w.Print(view.System, "You are trading with "+f.name+".")
	case *message.Offered:
		to := map[bool]*side{false: &f.mine, true: &f.theirs}[m.Theirs]
		if !slices.Contains(to.items, m.Object) && len(to.items) < maxOffers {
			to.items = append(to.items, m.Object)
		}
		f.changed(w)
	case *message.OfferRefused:
		f.changed(w)
	case *message.TradeAccepted:
		f.sideOf(w, m.Object).accepted = true
		f.accepting = f.accepting && m.Object != w.Stay.Player
	case *message.TradeDeclined:
		f.sideOf(w, m.Object).accepted = false
	case *message.TradeReset, *message.TradeVoided:
		f.clear(w)
	case *message.TradeClosed:
		f.accepting, f.partner = false, 0
		f.clear(w)
	}
}

// changed voids both acceptances. A server would take one that is on its way for the new table, so that is withdrawn at once.
func (f *Feature) changed(w feature.World) {
	f.revision++
	f.mine.accepted, f.theirs.accepted = false, false
	if f.accepting {
		crossed.Reach()
		f.accepting = false
		w.Send(&message.DeclineTrade{})
	}
}

// clear forgets the partner's things that have not become the player's, since a server sends no delete for them.
func (f *Feature) clear(w feature.World) {
	received.ReachIf(slices.ContainsFunc(f.theirs.items, w.Items.Has))
	w.Forget(slices.DeleteFunc(f.theirs.items, func(guid id.Object) bool {
		o := w.Objects.Get(guid)
		return w.Items.Has(guid) || o == nil || o.Placed() || o.Parent != (message.Attachment{})
	}))
	f.mine, f.theirs = side{}, side{}
	f.changed(w)
}

func (f *Feature) Plan(c command.Command) feature.Task { return feature.Ordered(c, f, command.Barter) }

// Close implements feature.Closer.
func (f *Feature) Close(w feature.World, which id.Object) {
	if f.partner != 0 && (which == 0 || which == f.partner) {
		w.Send(&message.CloseTrade{})
	}
}

// Write implements feature.Clerk.
func (f *Feature) Write(c feature.Call, o command.Order) (message.Message, feature.Status) {
	switch {
	case o.Phrase == "with":
		who, status := c.Player(o.Target)
		if who == 0 {
			return nil, status
		}
		return &message.OpenTrade{About: message.About{Object: who}}, status
	case f.partner == 0:
		return nil, feature.Fail(command.Impossible, "no trade is open; begin with /barter with NAME")
	case o.Phrase == "offer":
		item, status := c.Find(o.Target, feature.InPacks, feature.OnBody)
		if item == nil {
			return nil, status
		}
		return &message.Offer{Object: item.GUID, Slot: uint32(len(f.mine.items))}, status
	case o.Number != 0 && o.Number != f.revision:
		return nil, feature.Fail(command.Impossible, "the offer has just changed; look at it again")
	}
	f.accepting = true
	return &message.AcceptTrade{Partner: f.partner, Opener: f.opener, PartnerAccepts: f.theirs.accepted}, feature.Running
}

// Outcome implements feature.Clerk.
func (f *Feature) Outcome(_ feature.Call, _ command.Order, sent message.Message) feature.Status {
	switch sent := sent.(type) {
	case *message.OpenTrade: // which may take a walk
		return feature.SucceedIf(f.partner == sent.Object)
	case *message.Offer:
		return feature.Expect(slices.Contains(f.mine.items, sent.Object))
	}
	return feature.Succeeded
}

// Show describes the things anew each time, since the news of an offer can overtake its create.
func (f *Feature) Show(s *feature.State, v *view.View) {
	if f.partner == 0 {
		v.Trade = view.OrEmpty(v.Trade, nil)
		return
	}
	describe := func(of side) view.TradeSide {
		shown := view.TradeSide{Accepted: of.accepted}
		for _, guid := range of.items {
			item := view.Item{GUID: guid, Name: "Something"}
			if o := s.Objects.Get(guid); o != nil {
				item = items.Describe(o)
			}
			shown.Items = append(shown.Items, item)
		}
		return shown
	}
	next := &view.Trade{Partner: f.partner, Name: f.name, Mine: describe(f.mine), Theirs: describe(f.theirs), Revision: f.revision}
	if !reflect.DeepEqual(next, v.Trade) {
		v.Trade = next
	}
}
