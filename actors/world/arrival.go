package world

import (
	"time"

	"acdream/actors/msg"
	"acdream/content/id"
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

// arrival is a player in portal space.
type arrival struct {
	known    bool         // the destination is
	place    *place.Place // the destination as someone named it, or else
	position place.Position
	missed   bool // its landblock will not come

	announce  bool          // the server waits for LoginComplete
	announced bool          // and has been sent it
	delay     time.Duration // that the server needs to send its objects
	waited    time.Duration // since the departure, and then since the announcement
}

func (to *arrival) landblock() id.Landblock {
	if to.place != nil {
		return to.place.Landblock
	}
	return to.position.Cell.Landblock()
}

// await holds the player in portal space. If the destination is not loaded,
// Streamer is told of the window again, so that it says if it never will be.
func (a *Actor) await(to *arrival) {
	a.arrival = to
	a.link.focused = a.link.focused && a.land.full(to.landblock()) != nil
}

// awaitGround holds a player whose ground has yet to load: a quick return can
// cross the unload that leaving caused, and open sea has no edge to stop at.
func (a *Actor) awaitGround() {
	under := a.avatar.Body.Cell.Landblock()
	_, missed := a.land.missed[under]
	if a.arrival == nil && !a.avatar.Disembodied() && a.land.full(under) == nil && !missed {
		a.await(&arrival{known: true, position: a.avatar.Body.Position})
	}
}

// arrive ends portal space once the destination has loaded, or never will, and the server has finished.
func (a *Actor) arrive(ctx msg.Context) {
	to := a.arrival
	if to == nil || !to.known {
		return
	}
	block := a.land.full(to.landblock())
	if block == nil && !to.missed || a.awaitsFetch(to.landblock()) {
		return
	}
	if to.announce && !a.server.overheard {
		a.announce(ctx)
		if !to.announced || a.hidden() && to.waited < hiddenPatience {
			return
		}
	}
	at := to.position
	if to.place != nil {
		// A point may lie beyond the landblock that it is given in.
		at = a.resolve(*to.place)
		if at.Cell.Landblock() != to.place.Landblock {
			a.arrival = &arrival{known: true, position: at}
			a.arrive(ctx)
			return
		}
	}
	a.arrival = nil
	a.avatar.Place(at)
	a.lastEye = a.avatar.Eye()
	if to.announce {
		a.avatar.Confirm()
	}
}

// announce sends LoginComplete, once it is clear which objects are here. The server then shows the player.
func (a *Actor) announce(ctx msg.Context) {
	if to := a.arrival; !to.announced && to.waited >= to.delay && !a.sight.Unsure() {
		to.announced, to.waited = true, 0
		a.avatar.Place(to.position)
		a.toServer(ctx, &message.LoginComplete{})
	}
}

// hidden reports whether the server holds the player in portal space, and so ignores its moves.
func (a *Actor) hidden() bool {
	self := a.self()
	return self != nil && self.State&message.StateHidden != 0
}

func (a *Actor) resolve(p place.Place) place.Position {
	at := p.Position()
	if block := a.land.full(p.Landblock); block != nil {
		at = block.Resolve(p)
		// Whoever is in a sealed dungeon is indoors, even in the rock around it.
		if block.Sealed && !at.Cell.Interior() && len(block.Cells) > 0 {
			at.Cell, at.Origin = block.Cells[0].ID, at.In(block.ID).Origin
		}
	}
	if p.OnGround && a.avatar.Disembodied() {
		at.Origin.Z += physics.Human().Height
	}
	return at
}
