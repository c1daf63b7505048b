package realm

import (
	"time"

	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

// CreateDelay is how long ACE holds back each create that falls due within that time after a teleport.
const CreateDelay = time.Second

// creates is the feature that describes objects to players, at the times when ACE would.
type creates struct{ *world }

func (f creates) handle(p *player, m message.Message) {
	if ask, ok := m.(*message.AskAppearance); ok {
		f.sendAppearance(p, ask.Object)
	}
}

// DelayedCreates returns how many objects a character has come to know, and has yet to be sent.
func (r *Realm) DelayedCreates(character id.Object) int {
	if p := r.world.player(character); p != nil {
		return len(p.delayed.waiting)
	}
	return 0
}

// delayedCreates is the objects that a player has come to know, and has yet to be sent.
type delayedCreates struct {
	until   time.Duration // when the last teleport stops delaying them
	waiting []delayedCreate
}

type delayedCreate struct {
	object *object
	due    time.Duration
}

// introduce tells a player of an object: at once, or a second late after a teleport.
func (f creates) introduce(p *player, o *object) {
	d := &p.delayed
	if f.now() >= d.until {
		f.sendCreate(p, o)
		return
	}
	due := f.now() + CreateDelay
	if len(d.waiting) == 0 || d.waiting[len(d.waiting)-1].due != due {
		f.after(CreateDelay, p.object, createsDue{})
	}
	d.waiting = append(d.waiting, delayedCreate{o, due})
}

// createsDue sends the creates that are due. Like ACE, it sends those of objects that have been deleted meanwhile.
type createsDue struct{}

func (createsDue) happen(w *world, o *object) {
	for d := &o.player.delayed; len(d.waiting) > 0 && d.waiting[0].due <= w.now(); {
		if due := d.waiting[0].object; !due.carried() {
			creates{w}.sendCreate(o.player, due)
		}
		d.waiting[0], d.waiting = delayedCreate{}, d.waiting[1:]
	}
}

// sendCreate sends all that a client needs to know of an object, and of what it holds.
func (f creates) sendCreate(p *player, o *object) {
	m := o.describe()
	all := []message.Message{m}
	for i, thing := range o.wielded() {
		held := thing.describe()
		if thing.item == nil {
			grip := o.Life.Wields[i]
			held.Physics.Parent, held.Physics.Placement = message.Attachment{Object: o.ID, Location: grip.Location}, grip.Placement
			held.Physics.Position = o.Position // as ACE, which never updates it
			held.Weenie.Wielder, held.Weenie.WieldedSlots, held.Weenie.Usable = o.ID, rules.SlotHeld, usableNowhere
		}
		m.Physics.Children = append(m.Physics.Children, message.Attachment{Object: thing.ID, Location: held.Physics.Parent.Location})
		all = append(all, held)
	}
	f.send(p, all...)
}

// sendAppearance answers a client's question about an object, if that exists and is near or known.
func (f creates) sendAppearance(p *player, which id.Object) {
	o := f.byID[which]
	if o == nil || o.carried() {
		return
	}
	if p.known[which] != nil || p.Position.Cell.Landblock().Distance(o.Position.Cell.Landblock()) <= 1 {
		o.sequences.Appearance++
		f.send(p, &message.SetAppearance{Object: o.ID, Appearance: o.Appearance, Instance: o.sequences.Instance, Sequence: o.sequences.Appearance})
	}
}
