package shop

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/actors/world/items"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

// newsTime is how long a deal waits for a shop to open, and for the creates of what it has brought.
const newsTime = 5 * time.Second

// deal is a purchase or a sale.
type deal struct {
	feature.Simple
	feature.Asking
	command command.Command
	asked   bool
	askedAt time.Duration
	sold    id.Object
	refused bool
}

func (*deal) Start(c feature.Call) feature.Status {
	if !c.Online() {
		return feature.Fail(command.Offline, "there is no one to deal with while offline")
	}
	return feature.Running
}

func (t *deal) Poll(c feature.Call, m kernel.Message) feature.Status {
	if !t.asked {
		return t.ask(c)
	}
	if heard, ok := m.(msg.FromServer); ok {
		if refusal, ok := heard.Message.(*message.ItemRefused); ok && refusal.Object == c.Stay.Player {
			t.refused = true
		}
	}
	status := t.Await(c, m)
	switch {
	case !status.Worked():
		t.askedAt = c.Age
		return status
	case t.refused || t.sold != 0 && c.Items.Owns(t.sold):
		return feature.Fail(command.Refused, cmp.Or(t.Reason(), "the vendor refused"))
	}
	return feature.SucceedIf(c.Items.Described() || c.Age-t.askedAt >= newsTime)
}

func (t *deal) ask(c feature.Call) feature.Status {
	shop := c.Stay.Shop
	switch {
	case shop == nil && c.Age < newsTime:
		return feature.Running
	case shop == nil:
		return feature.Fail(command.Impossible, "no shop is open: use a vendor first")
	case !c.MayAsk(feature.ItemMove): // the coins or the item may be on their way
		return feature.Running
	}
	var request message.Message
	var status feature.Status
	switch given := t.command.(type) {
	case command.Buy:
		request, status = purchase(c, shop, given)
	case command.Sell:
		request, t.sold, status = sale(c, shop, given.Target)
	}
	if status.Ended {
		return status
	}
	t.asked = true
	t.Next(request, feature.UseDone)
	return t.Await(c, nil)
}

// Ware finds what a command names among the wares.
func Ware(shop *view.Shop, target command.Target) *view.Ware {
	if shop == nil {
		return nil
	}
	if i := slices.IndexFunc(shop.Wares, func(w view.Ware) bool {
		return w.GUID == target.Object || target.Object == 0 && strings.EqualFold(w.Name, target.Name)
	}); i >= 0 {
		return &shop.Wares[i]
	}
	return nil
}

func purchase(c feature.Call, shop *view.Shop, given command.Buy) (message.Message, feature.Status) {
	ware := Ware(shop, given.Target)
	if ware == nil {
		return nil, feature.Failf(command.NotFound, "%s sells nothing named %.40q", shop.Name, given.Name)
	}
	count := cmp.Or(given.Count, ware.Least())
	price, funds := shop.Price(ware, count), shop.Funds(c.Items.Inventory(), c.Stay.Stats.Int(rules.IntCoins))
	switch {
	case ware.Whole() && count != ware.Count():
		return nil, feature.Failf(command.Impossible, "%.40q is sold only as the whole stack of %d", ware.Name, ware.Count())
	case ware.Stock >= 0 && count > max(ware.Stock, ware.Count()):
		return nil, feature.Failf(command.Impossible, "%s has only %d", shop.Name, ware.Stock)
	case price > funds: // which a server refuses with no word
		return nil, feature.Failf(command.Impossible, "that costs %d, and you have %d", price, funds)
	}
	return &message.Buy{Vendor: shop.Vendor, Lots: []message.Lot{{Amount: uint32(count), Object: ware.GUID}}, Currency: shop.Currency}, feature.Running
}

func sale(c feature.Call, shop *view.Shop, target command.Target) (message.Message, id.Object, feature.Status) {
	o, status := c.Find(target, feature.InPacks, feature.OnBody)
	switch {
	case o == nil:
		return nil, 0, status
	case !c.Items.Owns(o.GUID):
		return nil, 0, feature.Failf(command.Impossible, "you do not have %s", feature.Quoted(o))
	case !shop.Buys(new(items.Describe(o))):
		return nil, 0, feature.Failf(command.Refused, "%s does not buy %s", shop.Name, feature.Quoted(o))
	}
	return &message.Sell{Vendor: shop.Vendor, Lots: []message.Lot{{Amount: uint32(o.Kind.Count()), Object: o.GUID}}}, o.GUID, feature.Running
}
