// Package landmarks is the feature for finding one's way: it remembers portals, lifestones and the player's corpse, and keeps the waypoint.
package landmarks

import (
	"slices"
	"strings"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/content/text"
	"acdream/net/message"
)

const (
	maxSeen = 512
	// portalReach is how near a portal, in metres, a player is whom it takes.
	portalReach = 6
)

// Feature implements feature.Feature.
type Feature struct {
	feature.Base
	marks  view.Landmarks
	shown  *view.Landmarks // nil when it is out of date
	corpse id.Object
	// taken is the name of the portal of the last teleport, and names what those have called each landblock.
	taken string
	names map[id.Landblock]string
}

func (f *Feature) Left() { f.marks.Corpse, f.corpse, f.shown = place.Position{}, 0, nil }

func (f *Feature) Hear(w feature.World, m message.Message) {
	switch m := m.(type) {
	case *message.PlayerDescription:
		f.setCorpse(m.Corpse)
	case *message.CreateObject:
		f.note(w, m)
	case *message.Died:
		f.setCorpse(w.Avatar.Body.Position)
	case *message.UpdatePlace:
		if m.Key == message.PlaceOfDeath {
			f.setCorpse(m.Value)
		}
	case *message.DeleteObject:
		if m.Object == f.corpse {
			f.setCorpse(place.Position{})
		}
	case *message.PlayerTeleport:
		if f.taken = ""; !w.Course.Asked(w.Now) && !w.Avatar.Dead && w.Stay.Casting == 0 {
			f.taken = f.portalAt(w.Avatar.Body.Position)
		}
	}
}

func (f *Feature) setCorpse(at place.Position) { f.marks.Corpse, f.corpse, f.shown = at, 0, nil }

func near(a, b place.Position) bool {
	return a.Cell != 0 && b.Cell != 0 && b.In(a.Cell.Landblock()).Origin.Sub(a.Origin).Len() <= portalReach
}

func (f *Feature) note(w feature.World, m *message.CreateObject) {
	is := m.Weenie.Behaviour
	if is&(message.BehaviourPortal|message.BehaviourLifestone|message.BehaviourCorpse) == 0 || is&message.BehaviourUIHidden != 0 || m.Physics.Position.Cell == 0 {
		return
	}
	mark := view.Landmark{Name: text.Plain(m.Weenie.Name), At: m.Physics.Position, Lifestone: is&message.BehaviourLifestone != 0}
	switch self := w.Self(); {
	case is&message.BehaviourCorpse != 0:
		if self != nil && near(mark.At, f.marks.Corpse) && strings.HasSuffix(m.Weenie.Name, self.Kind.Name) {
			f.corpse = m.Object
		}
	case !slices.Contains(f.marks.Seen, mark):
		f.marks.Seen, f.shown = append(slices.Clip(f.marks.Seen[max(0, len(f.marks.Seen)-maxSeen+1):]), mark), nil
	}
}

// portalAt returns where a portal leads, by its name, or "" if there is none at a place.
func (f *Feature) portalAt(at place.Position) string {
	for _, mark := range slices.Backward(f.marks.Seen) {
		if !mark.Lifestone && near(at, mark.At) {
			return strings.TrimSuffix(strings.TrimPrefix(strings.Replace(mark.Name, " to the ", " to The ", 1), "Portal to "), " Portal")
		}
	}
	return ""
}

func (f *Feature) Handle(w feature.World, m kernel.Message) {
	if _, tick := m.(kernel.Tick); !tick || w.Trip != nil {
		return
	}
	here := w.Avatar.Body.Cell.Landblock()
	if f.taken != "" {
		if f.names == nil {
			f.names = map[id.Landblock]string{}
		}
		f.names[here], f.taken = f.taken, ""
	}
	if f.marks.Here != f.names[here] {
		f.marks.Here, f.shown = f.names[here], nil
	}
}

func (f *Feature) Plan(c command.Command) feature.Task {
	switch c := c.(type) {
	case command.Waypoint:
		f.marks.Waypoint, f.shown = place.Position{}, nil
		if c.Place != nil {
			f.marks.Waypoint = c.Place.Position()
		}
		return feature.Finished{}
	case command.FindCorpse:
		return findCorpse{feature: f}
	}
	return nil
}

func (f *Feature) Show(_ *feature.State, v *view.View) {
	if f.shown == nil {
		f.shown = new(f.marks)
	}
	v.Landmarks = f.shown
}

type findCorpse struct {
	feature.Simple
	feature *Feature
}

func (t findCorpse) Start(c feature.Call) feature.Status {
	at := t.feature.marks.Corpse
	if at.Cell == 0 {
		return feature.Fail(command.NotFound, "no corpse of yours is known")
	}
	where := "at " + at.Coords().String()
	if at.Cell.Interior() {
		where = "indoors, at " + at.Loc()
	}
	c.Print(view.System, "You last died "+where+". The map and the radar show the way.")
	return feature.Succeeded
}
