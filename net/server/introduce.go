package server

import (
	"time"

	"acdream/content/id"
	"acdream/net/message"
)

const (
	// CreateDelay is how long ACE holds back each create that falls due within that time after a teleport.
	CreateDelay = time.Second
	// createBytes is about the size of a create.
	createBytes = 128
)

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
func (s *Server) introduce(p *player, o *object) {
	d := &p.delayed
	if s.now >= d.until {
		s.sendCreate(p, o)
		return
	}
	due := s.now + CreateDelay
	if len(d.waiting) == 0 || d.waiting[len(d.waiting)-1].due != due {
		s.after(CreateDelay, func() { s.sendDelayed(p) })
	}
	d.waiting = append(d.waiting, delayedCreate{o, due})
}

// sendDelayed sends the creates that are due. Like ACE, it sends those of objects that have been deleted meanwhile.
func (s *Server) sendDelayed(p *player) {
	for d := &p.delayed; len(d.waiting) > 0 && d.waiting[0].due <= s.now; {
		s.sendCreate(p, d.waiting[0].object)
		d.waiting[0], d.waiting = delayedCreate{}, d.waiting[1:]
	}
}

// sendCreate sends all that a client needs to know of an object, and of what it holds.
func (s *Server) sendCreate(p *player, o *object) {
	if p.session == nil {
		return
	}
	m := o.describe()
	all := []message.Message{m}
	for i, thing := range o.wielded() {
		grip := o.Life.Wields[i]
		m.Physics.Children = append(m.Physics.Children, message.Attachment{Object: thing.ID, Location: grip.Location})
		held := thing.describe()
		held.Physics.Parent, held.Physics.Placement = message.Attachment{Object: o.ID, Location: grip.Location}, grip.Placement
		held.Physics.Position = o.Position // as ACE, which never updates it
		held.Weenie.Wielder, held.Weenie.WieldedSlots, held.Weenie.Usable = o.ID, slotHeld, usableNowhere
		all = append(all, held)
	}
	s.send(p.session, all...)
}

// tellAppearance answers a client's question about an object, if that exists and is near or known.
func (s *Server) tellAppearance(p *player, which id.Object) {
	o := s.objects[which]
	if o == nil || o.wielder != nil {
		return
	}
	if p.known[which] != nil || p.Position.Cell.Landblock().Distance(o.Position.Cell.Landblock()) <= 1 {
		o.sequences.Appearance++
		s.to(p, &message.SetAppearance{Object: o.ID, Appearance: o.Appearance, Instance: o.sequences.Instance, Sequence: o.sequences.Appearance})
	}
}
