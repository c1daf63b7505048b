// Package housing is the feature for buying a house, and keeping it.
package housing

import (
	"cmp"
	"fmt"
	"slices"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/id"
	"acdream/content/text"
	"acdream/net/message"
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	shown *view.Housing // or nil
}

func (f *Feature) Left() { *f = Feature{} }

func (f *Feature) now() *view.Housing { return cmp.Or(f.shown, &view.Housing{}) }

func (f *Feature) edit() *view.Housing {
	f.shown = new(*f.now())
	return f.shown
}

func (f *Feature) Hear(_ feature.World, m message.Message) {
	switch m := m.(type) {
	case *message.HouseTerms:
		terms := *m
		terms.OwnerName, terms.Price, terms.Rent = text.Plain(m.OwnerName), plain(m.Price), plain(m.Rent)
		f.edit().Terms = terms
	case *message.OwnHouse:
		own := *m
		own.Price, own.Rent = plain(m.Price), plain(m.Rent)
		f.edit().Own = own
	case *message.NoHouse:
		shown := f.edit()
		shown.Own, shown.Guests = message.OwnHouse{}, message.Guests{}
	case *message.Guests:
		guests := message.Guests{Open: m.Open, Guests: slices.Clone(m.Guests)}
		for i := range guests.Guests {
			guests.Guests[i].Name = text.Plain(guests.Guests[i].Name)
		}
		f.edit().Guests = guests
	}
}

func plain(dues []message.Due) []message.Due {
	dues = slices.Clone(dues)
	for i := range dues {
		dues[i].Name, dues[i].Plural = text.Plain(dues[i].Name), text.Plain(dues[i].Plural)
	}
	return dues
}

// Close implements feature.Closer.
func (f *Feature) Close(_ feature.World, which id.Object) {
	if crystal := f.now().Terms.Crystal; crystal != 0 && (which == 0 || which == crystal) {
		f.edit().Terms = message.HouseTerms{}
	}
}

func (f *Feature) Plan(c command.Command) feature.Task { return feature.Ordered(c, f, command.House) }

func (f *Feature) Show(_ *feature.State, v *view.View) { v.Housing = view.OrEmpty(v.Housing, f.shown) }

// Write implements feature.Clerk. It pays with as few stacks as cover what is due.
func (f *Feature) Write(c feature.Call, o command.Order) (message.Message, feature.Status) {
	terms := f.now().Terms
	if terms.Crystal == 0 {
		return nil, feature.Fail(command.Impossible, "first use the crystal in front of the house")
	}
	payment := message.BuyHouse{Crystal: terms.Crystal}
	for _, due := range map[command.Phrase][]message.Due{"buy": terms.Price, "rent": terms.Rent}[o.Phrase] {
		owed := int64(due.Count) - int64(due.Paid)
		for item := range c.Items.Inventory().InPacks {
			if owed > 0 && item.Class == due.Class {
				payment.With, owed = append(payment.With, item.GUID), owed-int64(max(1, item.Stack))
			}
		}
		if owed > 0 && (o.Phrase == "buy" || len(payment.With) == 0) { // rent can be paid in parts
			return nil, feature.Failf(command.Impossible, "you lack %d of: %.40s", owed, due.Name)
		}
	}
	switch {
	case o.Phrase == "buy":
		return &payment, feature.Running
	case len(payment.With) == 0:
		return nil, feature.Fail(command.Impossible, "the rent is paid")
	}
	return &message.PayRent{BuyHouse: payment}, feature.Running
}

// Outcome implements feature.Clerk. A panel's orders have a Number, and want no words.
func (f *Feature) Outcome(c feature.Call, o command.Order, sent message.Message) feature.Status {
	switch shown := f.now(); sent.(type) {
	case *message.BuyHouse:
		return feature.Expect(shown.Terms.Owner == c.Stay.Player || shown.Own.Position.Cell != 0)
	case *message.AddGuest, *message.RemoveGuest, *message.RemoveGuests, *message.OpenHouse, *message.ShareStorage:
		c.Send(&message.AskGuests{})
	case *message.AskGuests:
		var names []string
		for _, guest := range shown.Guests.Guests {
			names = append(names, guest.Name)
		}
		if o.Number == 0 {
			c.List("Guests", names)
		}
	case *message.AskHouse:
		switch own := shown.Own; {
		case own.Position.Cell != 0 && o.Number != 0:
			c.Send(&message.AskGuests{})
		case own.Position.Cell != 0:
			c.Print(view.System, fmt.Sprintf("Your %v is at %v.", own.Type, own.Position.Coords()))
		case o.Number == 0:
			c.Print(view.System, "You have no house.")
		}
	}
	return feature.Succeeded
}
