package player

import (
	"time"

	"acdream/actors/world/feature"
	"acdream/content/physics"
	"acdream/content/place"
	"acdream/net/message"
)

const (
	// lastCreate is when a server has sent all that is at the end of a teleport. ACE holds back
	// for one second each create of the first second, as those of a landblock that it is loading.
	lastCreate = 2100 * time.Millisecond
	// hiddenPatience is for a server that keeps a player hidden for reasons of its own.
	hiddenPatience = 20 * time.Second
)

// Arrive ends portal space once the destination's collision has loaded, or never will, and the server has finished.
func Arrive(w feature.World) {
	trip := w.Trip
	if trip == nil || !trip.Known || !w.CanArrive() && !trip.Missed || w.AwaitsFetch(trip.Landblock()) {
		return
	}
	if trip.Announce && !w.Server.Overheard {
		announce(w)
		if !trip.Announced || hidden(w) && trip.Waited < hiddenPatience {
			return
		}
	}
	at := trip.Position
	if trip.Place != nil {
		// A point may lie beyond the landblock that it is given in.
		at = resolve(w, *trip.Place)
		if at.Cell.Landblock() != trip.Place.Landblock {
			w.Trip = &feature.Trip{Known: true, Position: at}
			Arrive(w)
			return
		}
	}
	w.Trip, w.Course.Landed, w.Redraw = nil, !trip.Missed, true
	w.Avatar.Place(at)
	w.LastEye = w.Avatar.Eye()
	if trip.Announce {
		w.Avatar.Confirm()
	}
}

// announce sends LoginComplete, once it is clear which objects are here. The server then shows the player.
func announce(w feature.World) {
	if trip := w.Trip; !trip.Announced && trip.Waited >= trip.Delay && !w.Sight.Unsure() {
		trip.Announced, trip.Waited = true, 0
		w.Avatar.Place(trip.Position)
		w.Send(&message.LoginComplete{})
	}
}

// hidden reports whether the server holds the player in portal space, and so ignores its moves.
func hidden(w feature.World) bool {
	self := w.Self()
	return self != nil && self.State&message.StateHidden != 0
}

func resolve(w feature.World, p place.Place) place.Position {
	at := p.Position()
	if block := w.Land.Ground(p.Landblock); block != nil {
		at = block.Resolve(p)
		// Whoever is in a sealed dungeon is indoors, even in the rock around it.
		if block.Sealed && !at.Cell.Interior() && len(block.Cells) > 0 {
			at.Cell, at.Origin = block.Cells[0].ID, at.In(block.ID).Origin
		}
	}
	if p.OnGround && w.Avatar.Disembodied() {
		at.Origin.Z += physics.Human().Height
	}
	return at
}
