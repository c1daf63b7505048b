package feature

import (
	"time"

	"acdream/actors/msg"
	"acdream/content/id"
	"acdream/content/place"
)

// Trip is a passage through portal space.
type Trip struct {
	Known    bool         // the destination is
	Place    *place.Place // the destination as someone named it, or else
	Position place.Position
	Missed   bool // its landblock will not come

	Announce  bool          // the server waits for LoginComplete
	Announced bool          // and has been sent it
	Delay     time.Duration // that the server needs to send its objects
	Waited    time.Duration // since the departure, and then since the announcement
}

// Landblock returns that of the destination.
func (t *Trip) Landblock() id.Landblock {
	if t.Place != nil {
		return t.Place.Landblock
	}
	return t.Position.Cell.Landblock()
}

// Destination returns the place that a known trip ends at.
func (t *Trip) Destination() place.Place {
	if t.Place != nil {
		return *t.Place
	}
	return t.Position.Place()
}

// BoundFor reports whether there is a trip, and to that landblock.
func (t *Trip) BoundFor(block id.Landblock) bool {
	return t != nil && t.Known && t.Landblock() == block
}

// Depart holds the player in portal space. If the destination is not loaded,
// Streamer is told of the window again, so that it says if it never will be.
func (s *State) Depart(trip Trip) {
	trip.Known = true
	s.Trip, s.Course = &trip, Course{}
	if s.Land.Full(trip.Landblock()) == nil {
		s.Stream.RepeatFocus()
	}
}

// AwaitGround holds a player whose ground has yet to load: a quick return can
// cross the unload that leaving caused, and open sea has no edge to stop at.
func (s *State) AwaitGround() {
	under := s.Avatar.Body.Cell.Landblock()
	_, missed := s.Land.Missed(under)
	ground := s.Land.Ground(under)
	if s.Trip == nil && !s.Avatar.Disembodied() && (ground == nil || !ground.Bears(s.Avatar.Body.Position)) && !missed {
		groundAwaited.Reach()
		s.Depart(Trip{Position: s.Avatar.Body.Position})
	}
}

// CanArrive reports whether the collision at the end of a known trip has loaded.
func (s *State) CanArrive() bool {
	ground := s.Land.Ground(s.Trip.Landblock())
	return ground != nil && (ground.Arrival == nil || *ground.Arrival == s.Trip.Destination())
}

// InWorld reports whether the player has left portal space, and any landblock that it arrived in has followed its collision.
func (s *State) InWorld() bool {
	under := s.Avatar.Body.Cell.Landblock()
	return s.Trip == nil && s.Land.Ground(under) == s.Land.Full(under)
}

// MayFetch reports whether there is a server to ask for landblocks.
func (s *State) MayFetch() bool {
	return s.Online() && !s.Server.Overheard && s.Self() != nil && !s.Quit
}

// Lacks reports whether a landblock is one to ask a server for.
func (s *State) Lacks(block id.Landblock) bool {
	why, _ := s.Land.Missed(block)
	return s.Stream.Patches.Stale(block) || why == msg.Absent
}

// AwaitsFetch reports whether the server may yet send a landblock, or has and it is being loaded.
func (s *State) AwaitsFetch(block id.Landblock) bool {
	if !s.MayFetch() {
		return false
	}
	if answered, loading := s.Stream.Fetching(block); answered {
		return loading
	}
	return s.Lacks(block)
}

// Refocus tells Streamer where the window lies, if that has changed: around the player, or the trip's destination.
func (w World) Refocus() {
	focus := msg.Focus{Radius: w.Config.Radius, FarRadius: w.Config.FarRadius}
	switch trip := w.Trip; {
	case w.Quit: // a server's word may still be on its way
		return
	case trip == nil:
		cell := w.Avatar.Body.Cell
		focus.Center, focus.Indoors, focus.Lead = cell.Landblock(), cell.Interior(), w.Course.Lead
		if w.Now < w.Course.ExpectedUntil {
			focus.Expecting, focus.Expected = true, w.Course.Expected
		}
	case trip.Known:
		focus.Center, focus.Indoors = trip.Landblock(), trip.Place != nil || trip.Position.Cell.Interior()
		if w.Land.Full(focus.Center) == nil {
			focus.Arriving, focus.Arrival = true, trip.Destination()
		}
	default:
		return
	}
	w.Stream.SetFocus(w.Out, focus)
}
