package realm

import (
	"cmp"
	"slices"

	"acdream/content/rules"
	"acdream/net/message"
)

// gear is the feature by which what a player wears and holds shows on the body.
type gear struct{ *world }

// inTheWay reports whether something that a player wears keeps an item from a place.
func (p *player) inTheWay(o *object, at rules.Slots) bool {
	return slices.ContainsFunc(p.holdings.worn, func(worn *object) bool {
		return worn != o && (rules.Gear{Item: o.item.kind.Item, At: at}).Clashes(rules.Gear{Item: worn.item.kind.Item, At: worn.item.wornAt})
	})
}

func (p *player) wear(o *object, at rules.Slots) {
	o.item.holder, o.item.wornAt, p.holdings.worn = p.object, at, append(p.holdings.worn, o)
}

// putOn takes an item that is nowhere.
func (f gear) putOn(p *player, o *object, at rules.Slots) {
	p.wear(o, at)
	f.send(p, &message.InventoryWield{Object: o.ID, Slots: at})
	if grip, held := o.item.grip(); held {
		o.sequences.Position++
		f.sendToOthers(p, o.describe())
		f.broadcast(p.object, &message.SetParent{
			Parent: p.ID, Child: o.ID, Location: grip.Location, Placement: grip.Placement, ParentInstance: p.sequences.Instance, ChildPosition: o.sequences.Position,
		})
	}
	f.redress(p, o)
	stances(f).refit(p)
}

func (f gear) takeOff(p *player, o *object) {
	if _, held := o.item.grip(); held {
		f.sendToOthers(p, &message.DeleteObject{Object: o.ID, Instance: o.sequences.Instance})
	}
	o.release()
	o.sequences.Position++
	f.send(p, &message.Pickup{Object: o.ID, Instance: o.sequences.Instance, Position: o.sequences.Position})
	f.redress(p, o)
	stances(f).refit(p)
}

func (f gear) sendToOthers(p *player, m message.Message) {
	for _, k := range p.seenBy {
		f.send(k.player, m)
	}
}

// redress shows a player anew, if the item that has come or gone is a garment.
func (f gear) redress(p *player, changed *object) {
	if changed == nil || changed.item.kind.Garment != 0 {
		f.dress(p)
		p.sequences.Appearance++
		f.broadcast(p.object, &message.SetAppearance{Object: p.ID, Appearance: p.Appearance, Instance: p.sequences.Instance, Sequence: p.sequences.Appearance})
	}
}

// dress works out a player's appearance, from the innermost layer.
func (f gear) dress(p *player) {
	const humanPalette = 0x0400007E
	figure := rules.Figure{Setup: p.Setup, Desc: p.character.Look.Appearance}
	for _, o := range slices.SortedStableFunc(slices.Values(p.holdings.worn), func(x, y *object) int { return cmp.Compare(x.item.kind.Layers, y.item.kind.Layers) }) {
		hidden := o.item.wornAt == rules.SlotHead && !p.character.Options.Has(rules.OptionShowHelm)
		if o.item.kind.Garment == 0 || hidden || f.config.DATs == nil {
			continue
		}
		figure.Palette = cmp.Or(figure.Palette, humanPalette)
		if err := figure.Wear(f.config.DATs, o.item.kind.Garment, o.item.Colour, o.item.Shade); err != nil {
			f.inform(p, "Your "+o.Name+" cannot be shown: "+err.Error())
		}
	}
	p.Appearance = figure.Desc
}
