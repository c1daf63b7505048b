// Package shop is the feature for dealing with a vendor.
package shop

import (
	"acdream/actors/command"
	"acdream/actors/runtime/digest"
	"acdream/actors/runtime/kernel"
	"acdream/actors/runtime/sometimes"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/id"
	"acdream/content/text"
	"acdream/net/message"
)

var walkedOff = sometimes.New("world: the player leaves a vendor")

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	openedAt float32 // metres from the vendor
}

func (f *Feature) Hear(w feature.World, m message.Message) {
	opened, ok := m.(*message.OpenShop)
	if !ok {
		return
	}
	shop := view.Shop{Vendor: opened.Object, Rates: opened.Rates, Takes: opened.Takes, Currency: opened.Currency, CurrencyName: text.Plain(opened.CurrencyName)}
	if vendor := w.Objects.Get(opened.Object); vendor != nil {
		shop.Name = text.Plain(vendor.Kind.Name)
	}
	for _, ware := range opened.Wares {
		d := &ware.Weenie
		shop.Wares = append(shop.Wares, view.Ware{Stock: int(ware.Stock), Item: view.Item{
			GUID: ware.Object, Name: text.Plain(d.Name), Item: d.Item, Behaviour: d.Behaviour,
			Icon: view.Icon{Underlay: d.IconUnderlay, Image: d.Icon, Overlay: d.IconOverlay},
		}})
	}
	shop.Hash = digest.Of(shop)
	if w.Stay.Shop == nil || w.Stay.Shop.Vendor != shop.Vendor {
		// It opens a second after the use, and the player may be off by then.
		const furthestUse = 8
		f.openedAt = min(w.Distance(shop.Vendor), furthestUse)
	}
	w.Stay.Shop = &shop
}

func (f *Feature) Handle(w feature.World, m kernel.Message) {
	if _, tick := m.(kernel.Tick); tick && w.Stay.Shop != nil && w.Strayed(w.Stay.Shop.Vendor, f.openedAt) {
		walkedOff.Reach()
		w.Stay.Shop = nil
	}
}

// Close implements feature.Closer.
func (*Feature) Close(w feature.World, which id.Object) {
	if w.Stay.Shop != nil && (which == 0 || which == w.Stay.Shop.Vendor) {
		w.Stay.Shop = nil
	}
}

func (*Feature) Plan(c command.Command) feature.Task {
	switch c.(type) {
	case command.Buy, command.Sell:
		return &deal{command: c}
	}
	return nil
}

func (*Feature) Show(s *feature.State, v *view.View) { v.Shop = view.OrEmpty(v.Shop, s.Stay.Shop) }
