package visibility

import (
	"slices"

	"acdream/content/id"
	"acdream/content/landblock"
)

// Rooms finds an interior cell, or returns nil if it is not loaded.
type Rooms func(id.Cell) *landblock.Cell

// sight is whether the server takes a cell to be in the player's view.
type sight uint8

const (
	undecided sight = iota // a room that decides it is not loaded
	inView
	outOfView
)

func inViewIf(seen bool) sight {
	if seen {
		return inView
	}
	return outOfView
}

func neighbours(a, b id.Landblock) bool { return a.Distance(b) <= 1 }

// afterPlayerMoves is the rule by which ACE judges every object when the player changes cell.
func (rooms Rooms) afterPlayerMoves(player, object id.Cell) sight {
	if s := rooms.afterObjectMoves(player, object); s != inView || !player.Interior() {
		return s
	}
	if player == object || slices.Contains(rooms(player).Visible, object) {
		return inView
	}
	return rooms.fromOutdoors(object)
}

// afterObjectMoves is the looser rule by which ACE judges an object that changes cell:
// a room that is seen from outside sees every cell nearby, its own cellar too.
func (rooms Rooms) afterObjectMoves(player, object id.Cell) sight {
	switch {
	case !neighbours(player.Landblock(), object.Landblock()):
		return outOfView
	case player == object:
		return inView
	case !player.Interior():
		return rooms.fromOutdoors(object)
	}
	room := rooms(player)
	if room == nil {
		return undecided
	}
	return inViewIf(room.SeenOutside || slices.Contains(room.Visible, object))
}

func (rooms Rooms) fromOutdoors(object id.Cell) sight {
	if !object.Interior() {
		return inView
	}
	room := rooms(object)
	if room == nil {
		return undecided
	}
	return inViewIf(room.SeenOutside)
}
