package targets

import (
	"slices"
	"strings"

	"acdream/actors/view"
	"acdream/actors/world/bodies"
	"acdream/actors/world/feature"
	"acdream/actors/world/objects"
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/content/text"
	"acdream/net/message"
)

// maxName is the most bytes of a name that the view carries.
const maxName = 80

type nearby struct {
	bodies.Standing
	distance float32
}

// Things lists what is nearest. Its cost follows the number of bodies, which is bounded, and not that of objects.
func Things(s *feature.State) []view.Thing {
	origin := s.Avatar.Eye().Cell.Landblock()
	self, nearest := s.Avatar.Body.In(origin).Origin, make([]nearby, 0, view.MaxThings)
	for body := range s.Bodies.Standing() {
		d := body.At.In(origin).Origin.Sub(self).Len()
		full := len(nearest) == view.MaxThings
		if !(d <= view.ThingRange) || full && d >= nearest[view.MaxThings-1].distance ||
			body.Kind.Name == "" || body.Kind.Behaviour&message.BehaviourUIHidden != 0 {
			continue
		}
		if full {
			nearest = nearest[:view.MaxThings-1]
		}
		i := len(nearest)
		for i > 0 && nearest[i-1].distance > d {
			i--
		}
		nearest = slices.Insert(nearest, i, nearby{body, d})
	}
	list := make([]view.Thing, len(nearest))
	for i, n := range nearest {
		name, kind := n.Kind.Name, kindOf(n.Kind)
		list[i] = view.Thing{
			GUID: n.GUID, Name: text.Plain(strings.ToValidUTF8(name[:min(len(name), maxName)], "")), Kind: kind, Dead: n.Dead, Icon: n.Kind.Icon,
			Cell: n.At.Cell, Vendor: n.Kind.Behaviour&message.BehaviourVendor != 0,
			From: n.Was.In(origin).Origin, To: n.At.In(origin).Origin, Height: n.Size.Height, Radius: n.Size.Radius,
			// A door stands between indoors and outdoors, and shows from both.
			InSight: kind == view.Door || inSight(s, n.At.Cell),
		}
	}
	return list
}

func inSight(s *feature.State, cell id.Cell) bool {
	from := s.Avatar.Body.Cell
	if room := s.Land.Cell(from); room != nil {
		return cell == from || slices.Contains(room.Visible, cell)
	}
	return !cell.Interior()
}

func kindOf(k *objects.Kind) view.ThingKind {
	switch {
	case k.Behaviour&message.BehaviourPlayer != 0:
		return view.OtherPlayer
	case k.Behaviour&message.BehaviourPortal != 0:
		return view.Portal
	case k.Behaviour&message.BehaviourLifestone != 0:
		return view.Lifestone
	case k.Behaviour&message.BehaviourCorpse != 0:
		return view.Corpse
	case k.Behaviour&message.BehaviourDoor != 0:
		return view.Door
	case k.Type&rules.ItemCreature == 0:
		return view.Inanimate
	case k.Behaviour&message.BehaviourAttackable != 0:
		return view.Creature
	}
	return view.Person
}
