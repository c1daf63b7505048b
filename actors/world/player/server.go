package player

import (
	"time"

	"acdream/actors/world/feature"
	"acdream/content/anim"
	"acdream/content/id"
	"acdream/content/place"
	"acdream/net/message"
)

func (f *Feature) Hear(w feature.World, m message.Message) {
	switch m := m.(type) {
	case *message.PlayerCreate:
		w.Stay.Player, w.Avatar.Body.Self, w.Trip = m.Object, m.Object, &feature.Trip{Announce: true}
		f.entered(w)
	case *message.CreateObject:
		if m.Object == w.Stay.Player {
			f.entered(w)
		}
	case *message.PlayerTeleport:
		if w.Self() != nil && m.Sequence.After(f.teleport) {
			teleportInPortalSpace.ReachIf(w.Trip != nil)
			w.Trip = &feature.Trip{Announce: true}
			w.Server.Teleports++
		}
	case *message.UpdatePosition:
		if m.Object == w.Stay.Player {
			f.moved(w, m)
		}
	case *message.UpdateMotion:
		if m.Object == w.Stay.Player {
			f.ordered(w, m)
		}
	}
}

// entered sends the player to where its own description stands, on entering the world.
func (f *Feature) entered(w feature.World) {
	self := w.Self()
	if self == nil || !self.Placed() || w.Trip == nil || w.Trip.Known || f.placed {
		return
	}
	f.placed = true
	f.teleport, f.force, f.motion = self.Sequences.Teleport, self.Sequences.ForcePosition, self.Sequences.Movement
	depart(w, self.Position, 0)
}

// depart sets out for where the server has put the player. Its objects will have come after a delay.
func depart(w feature.World, to place.Position, delay time.Duration) {
	if _, ok := id.LandblockAt(to.Cell.Landblock().X(), to.Cell.Landblock().Y()); ok && to.Cell != 0 {
		w.Depart(feature.Trip{Position: to, Announce: true, Delay: delay})
	}
}

// moved obeys a teleport or a correction. Any other position is the echo of a
// move that the player has made already, and is by now out of date.
func (f *Feature) moved(w feature.World, m *message.UpdatePosition) {
	self := w.Self()
	if self == nil || self.Sequences.Instance.After(m.Instance) {
		return
	}
	teleported, forced := m.Teleport.After(f.teleport), m.ForcePosition.After(f.force)
	if forced {
		corrected.Reach()
		f.force = m.ForcePosition
	}
	switch {
	case teleported:
		// ACE takes the dead to their lifestone, and may never tell them to stand up.
		f.teleport, w.Avatar.Dead = m.Teleport, false
		depart(w, m.Position, lastCreate)
	case w.Trip != nil:
		if w.Trip.Known && forced {
			redirect(w, m.Position)
		}
	case forced || w.Server.Overheard:
		to := m.Position
		if !w.Server.Overheard {
			to.Rotation = w.Avatar.Body.Rotation
		}
		w.Depart(feature.Trip{Position: to})
		w.Avatar.Confirm()
	default:
		w.Objects.Move(self, w.Avatar.Body.Position)
	}
}

// redirect gives a trip another end. That the first would not load says nothing of that.
func redirect(w feature.World, to place.Position) {
	trip := *w.Trip
	trip.Position, trip.Missed = to, trip.Missed && to.Cell.Landblock() == trip.Landblock()
	w.Depart(trip)
}

// ordered takes in a motion that the server gives the player, unless it is stale, or the echo of the player's own.
func (f *Feature) ordered(w feature.World, update *message.UpdateMotion) {
	self, m := w.Self(), &update.Motion
	if self == nil || self.Sequences.Movement != update.Sequence || update.Sequence == f.motion {
		return
	}
	f.motion = update.Sequence
	if m.Autonomous {
		return
	}
	if m.Stance != 0 {
		w.Avatar.Stance = anim.Command(m.Stance)
	}
	w.Avatar.Dead = m.Type == message.MotionGeneral && m.Forward.Command == message.CommandDead
	w.Stay.Order = m
	w.Stay.Orders++
	w.Avatar.Obey(m)
}
