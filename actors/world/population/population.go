// Package population is the feature that keeps the live objects in step with the
// server, and counts and lists them. It must come before every other.
package population

import (
	"fmt"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/text"
	"acdream/net/message"
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	early  earlyNews
	warned bool // of the limit on live objects
}

func (f *Feature) Hear(w feature.World, m message.Message) {
	switch m := m.(type) {
	case *message.DeleteObject:
		if m.Object == w.Stay.Player && m.Object != 0 {
			return // as in the retail client, the player is never deleted
		}
	case *message.CreateObject:
		w.Stay.CreatedAt = w.Now
	}
	f.early.hold(w.State, m)
	w.Sight.Apply(w.Now, m, w.Land.Cell)
	if created, ok := m.(*message.CreateObject); ok {
		f.early.release(w.State, created.Object)
	}
	// Only the first refusal is spoken of. The report counts them all.
	if w.Objects.Refused() > 0 && !f.warned {
		f.warned = true
		w.Out.Log().Warn("the limit on live objects is reached, and further creates are refused", zap.Int("limit", w.Objects.Len()))
		w.Print(view.System, fmt.Sprintf("This client holds at most %d objects. Any more are refused, and will not be seen.", w.Objects.Len()))
	}
}

func (f *Feature) Left() { f.early = nil }

func (f *Feature) Handle(w feature.World, m kernel.Message) {
	switch m := m.(type) {
	case msg.Configure:
		w.Objects.SetLimit(m.ObjectLimit)
		w.Bodies.Unwatched = m.Unwatched
	case kernel.Tick:
		reviewSight(w)
		f.early.expire(w.Awake)
	case msg.AskCensus:
		w.Out.Send(msg.Control, Census(w.State))
	}
}

// reviewSight forgets what the server has forgotten, and asks it where that is unclear.
func reviewSight(w feature.World) {
	w.Sight.Tick(w.Now)
	if w.Server.Overheard {
		w.Sight.Guess(w.Now, w.Land.Cell)
		return
	}
	for _, question := range w.Sight.Questions(w.Now, w.Land.Cell) {
		w.Out.Send(msg.Session, msg.ToServer{Message: question})
	}
}

func (*Feature) Show(s *feature.State, v *view.View) {
	v.Objects = view.Keep(v.Objects, view.Objects{Known: s.Objects.Len(), Parked: s.Objects.Parked(), Refused: s.Objects.Refused()})
}

// List returns a section of the view that lists every object.
func List(s *feature.State, counts view.Objects) *view.Objects {
	all := make([]view.Object, 0, s.Objects.Len())
	for _, guid := range s.Objects.GUIDs() {
		o := s.Objects.Get(guid)
		entry := view.Object{GUID: guid, Name: text.Plain(o.Kind.Name), Setup: o.Kind.Model.Setup, Shown: s.Objects.Shown(o)}
		if o.Placed() {
			entry.Cell, entry.Position = o.Position.Cell, new(o.Position.Origin.Array())
		}
		all = append(all, entry)
	}
	counts.All = &all
	return &counts
}
