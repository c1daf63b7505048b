package objects

import (
	"slices"
	"time"

	"acdream/content/id"
	"acdream/content/landblock"
)

// forgetAfter is how long an object is kept out of view. The server forgets it
// after 25 s, with no message, and does not send it again to a player who comes
// back sooner. The server hears of a move later than the client makes it, and
// forgetting too soon leaves invisible monsters, so this is a little longer.
const forgetAfter = 28 * time.Second

// Cells finds an interior cell, or returns nil if it is not loaded.
type Cells func(id.Cell) *landblock.Cell

// Sweep applies the server's rule of visibility for a player in the cell from,
// and forgets what has been out of view for too long.
func (t *Table) Sweep(now time.Duration, from id.Cell, cells Cells) {
	nowMs := uint32(now.Milliseconds())
	for block := range t.blocks.occupied {
		for o := range t.In(block) {
			if sees(from, o.Position.Cell, cells) {
				t.bringIntoView(o)
			} else if extras := t.all.extrasOf(o); !extras.outOfView {
				extras.outOfView, extras.outOfViewAtMs = true, nowMs
			} else if time.Duration(nowMs-extras.outOfViewAtMs)*time.Millisecond >= forgetAfter {
				t.forget(o)
			}
		}
	}
}

// sees is the server's rule. Where a cell that decides it is not loaded, it says yes.
func sees(from, to id.Cell, cells Cells) bool {
	if from.Landblock().Distance(to.Landblock()) > 1 {
		return false
	}
	if from.Interior() {
		room := cells(from)
		if room == nil || from == to || slices.Contains(room.Visible, to) {
			return true
		}
		if !room.SeenOutside {
			return false
		}
	}
	if !to.Interior() {
		return true
	}
	room := cells(to)
	return room == nil || room.SeenOutside
}
