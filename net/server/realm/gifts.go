package realm

import (
	"fmt"

	"acdream/content/rules"
	"acdream/net/message"
)

// gifts is the feature by which an item goes from a player to another, or to a townsperson.
type gifts struct{ *world }

func (f gifts) give(p *player, o, to *object, amount int) bool {
	refusal := func(words string) bool {
		f.send(p, &message.TransientText{Text: words})
		return false
	}
	switch {
	case !findable(p, to) || to == p.object || amount < 1 || amount > o.item.Count:
		return false
	case to.player == nil && (!to.talks() || to.Life.Likes != o.item.kind):
		return refusal(to.Name + " has no use for that.")
	case to.player == nil:
	case to.player.leaving || !to.player.character.Options.Has(rules.OptionAllowGifts):
		return refusal(to.Name + " takes no gifts.")
	case to.freeSlots(o.item.kind) < 1 || !to.player.bears(o.burden()*amount/o.item.Count):
		return refusal(to.Name + " cannot carry that.")
	}
	if isPart(o, amount) {
		o = moves(f).part(p, o, amount)
	} else {
		belongings(f).take(o)
		f.send(p, &message.InventoryContain{Object: o.ID, Container: to.ID})
	}
	f.inform(p, fmt.Sprintf("You give %s %s.", to.Name, o.Name))
	if to.player != nil {
		f.inform(to.player, fmt.Sprintf("%s gives you %s.", p.Name, o.Name))
		belongings(f).receive(to.player, o)
		return true
	}
	const thanks = 250 // experience for each
	belongings(f).discard(o)
	chat(f).whisper(to, p, "Just what I wanted. Thank you.")
	advancement(f).earn(p, thanks*int64(amount))
	return true
}
