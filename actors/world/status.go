package world

import (
	"slices"
	"strings"

	"acdream/actors/msg"
	"acdream/actors/runtime/digest"
	"acdream/actors/world/objects"
	"acdream/actors/world/stage"
	"acdream/content/id"
	"acdream/content/text"
	"acdream/net/message"
)

// maxName is the most bytes of a name that a snapshot carries.
const maxName = 80

// status is what snapshots keep from one tick to the next.
type status struct {
	window   *msg.StreamWindow
	windowOf windowKey
	nearest  []sighting
}

// windowKey changes whenever the streaming window does.
type windowKey struct {
	focus   msg.Focus
	changes uint64
}

type sighting struct {
	stage.Body
	distance float32
}

// snapshot describes the world for the screens. Its cost follows the number of
// figures, which the stage bounds, and not that of objects.
func (a *Actor) snapshot(origin id.Landblock) *msg.Snapshot {
	player, at := a.reportPlayer(), a.avatar.Body.Position
	here := a.land.full(at.Cell.Landblock())
	return &msg.Snapshot{
		Online: a.avatar.Online, Name: player.Name, Position: at, Heading: player.Heading, Viewpoint: a.avatar.View(),
		Underground: here != nil && here.InDungeon(at.Cell), Health: player.Health, Stamina: player.Stamina, Mana: player.Mana,
		Things: a.things(origin), Objects: a.objects.Len(), JumpCharge: a.avatar.Charge(), Parked: a.objects.Parked(), Window: a.streamWindow(),
	}
}

func (a *Actor) things(origin id.Landblock) []msg.Thing {
	self, nearest := a.avatar.Body.In(origin), a.status.nearest[:0]
	for body := range a.stage.Bodies() {
		d := distance(body.At.In(origin), self)
		full := len(nearest) == msg.MaxThings
		if !(d <= msg.ThingRange) || full && d >= nearest[msg.MaxThings-1].distance ||
			body.Kind.Name == "" || body.Kind.Behaviour&message.BehaviourUIHidden != 0 {
			continue
		}
		if full {
			nearest = nearest[:msg.MaxThings-1]
		}
		i := len(nearest)
		for i > 0 && nearest[i-1].distance > d {
			i--
		}
		nearest = slices.Insert(nearest, i, sighting{body, d})
	}
	things := make([]msg.Thing, len(nearest))
	for i, s := range nearest {
		name, kind := s.Kind.Name, kindOf(s.Kind)
		things[i] = msg.Thing{
			GUID: s.GUID, Name: text.Plain(strings.ToValidUTF8(name[:min(len(name), maxName)], "")), Kind: kind,
			From: s.Was.In(origin).Origin, To: s.At.In(origin).Origin, Height: s.Size.Height, Radius: s.Size.Radius,
			// A door stands between indoors and outdoors, and shows from both.
			InSight: kind == msg.Door || a.inSight(s.At.Cell),
		}
	}
	clear(nearest)
	a.status.nearest = nearest
	return things
}

func (a *Actor) inSight(cell id.Cell) bool {
	from := a.avatar.Body.Cell
	if room := a.land.cell(from); room != nil {
		return cell == from || slices.Contains(room.Visible, cell)
	}
	return !cell.Interior()
}

func kindOf(k *objects.Kind) msg.ThingKind {
	switch {
	case k.Behaviour&message.BehaviourPlayer != 0:
		return msg.Player
	case k.Behaviour&message.BehaviourPortal != 0:
		return msg.Portal
	case k.Behaviour&message.BehaviourDoor != 0:
		return msg.Door
	case k.Type&message.ItemCreature == 0:
		return msg.Item
	case k.Behaviour&message.BehaviourAttackable != 0:
		return msg.Creature
	}
	return msg.Person
}

func (a *Actor) streamWindow() *msg.StreamWindow {
	focus := a.link.focus
	if key := (windowKey{focus, a.land.changes}); a.status.window == nil || key != a.status.windowOf {
		// Landblocks are kept until they are more than two beyond the radius.
		reach := max(focus.FarRadius, focus.Radius+2, 0)
		w := msg.StreamWindow{Center: focus.Center, Side: 2*min(reach, id.WorldSide) + 1}
		w.Blocks = make([]msg.BlockState, w.Side*w.Side)
		for i := range w.Blocks {
			if block, ok := id.LandblockAt(w.Center.X()+i%w.Side-w.Side/2, w.Center.Y()+i/w.Side-w.Side/2); ok {
				w.Blocks[i] = a.blockState(block)
			}
		}
		w.Hash = digest.Of(w)
		a.status.window, a.status.windowOf = &w, key
	}
	return a.status.window
}

func (a *Actor) blockState(block id.Landblock) msg.BlockState {
	focus := a.link.focus
	away, center := focus.Center.Distance(block), a.land.full(focus.Center)
	outcome, missed := a.land.missed[block]
	switch {
	case a.land.full(block) != nil && away <= focus.Radius:
		return msg.BlockNear
	case a.land.full(block) != nil:
		return msg.BlockKept
	case away > max(focus.Radius, focus.FarRadius), focus.Indoors && center != nil && center.Sealed:
		return msg.BlockUnwanted
	case missed && outcome == msg.Absent:
		return msg.BlockAbsent
	case missed:
		return msg.BlockFailed
	case a.land.blocks[block] != nil && away > focus.Radius:
		return msg.BlockFar
	}
	return msg.BlockLoading
}
