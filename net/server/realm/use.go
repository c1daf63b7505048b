package realm

import (
	"acdream/content/rules"
	"acdream/net/message"
)

// use is the feature by which a player works a thing.
type use struct{ *world }

func (f use) handle(p *player, m message.Message) {
	if m, ok := m.(*message.Use); ok {
		approaches(f).end(p)
		f.begin(p, m)
	}
}

// begin turns a player to a thing that is in reach, and then works it.
func (f use) begin(p *player, request *message.Use) {
	o := f.byID[request.Object]
	inHand := f.within(p, request.Object) != nil && o.carried()
	switch {
	case !inHand && !findable(p, o):
		f.send(p, &message.UseDone{})
	case !p.alive() || p.casting:
		f.send(p, &message.UseDone{Notice: message.NoticeTooBusy})
	case inHand:
		f.finish(p, o)
	case approaches(f).inReach(p, o):
		heading := offset(p.Position, o.Position).Heading()
		f.setMotion(p.object, orderedMotion(message.MotionTurnToObject, message.Goal{Target: o.ID, TargetHeading: heading}))
		f.after(p.turn(heading, 1), p.object, turnedToUse{o.ref()})
	default:
		approaches(f).begin(p, o, request)
	}
}

type turnedToUse struct{ target ref }

func (e turnedToUse) happen(w *world, o *object) {
	target := w.lookUp(e.target)
	if !findable(o.player, target) {
		target = nil
	}
	use{w}.finish(o.player, target)
}

// finish works a thing, which is nil if it has gone.
func (f use) finish(p *player, o *object) {
	switch {
	case o == nil || !p.alive():
	case o.Lifestone:
		deaths(f).attune(p)
	case o.talks() && o.Life.Greets && errands(f).talk(p, o):
		creatures(f).greet(o, p)
	case o.House != nil:
		f.send(p, houses(f).terms(o))
	case o.Door:
		if houses(f).admits(p, o) {
			doors(f).toggle(o)
		}
	case o.Portal != nil:
		teleports(f).arrive(p, *o.Portal)
	case o.talks():
		chat(f).whisper(o, p, creatures(f).answer(o, p))
		vendors(f).greet(p, o)
	case o.holdings != nil && o.player == nil && !o.carried():
		containers(f).toggle(p, o)
	case o.item != nil && o.owner() == p.object && o.item.kind.Spell != 0 && o.item.kind.Type != rules.ItemCaster:
		casting(f).invoke(p, o)
	case o.item != nil && o.item.kind.MaxPages > 0:
		books(f).open(p, o)
	case o.item != nil && o.owner() == p.object && o.item.kind.Restores != 0 && !o.item.kind.NeedsTarget():
		crafts(f).restore(p, o)
	}
	f.send(p, &message.UseDone{})
}
