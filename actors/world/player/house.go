package player

import (
	"slices"

	"acdream/actors/view"
	"acdream/actors/world/feature"
	"acdream/actors/world/objects"
	"acdream/content/id"
)

// raiseBarriers tells the player's body which of the houses near it keep it out. As in
// the game, one that the server has not described does. Offline there are no houses.
func raiseBarriers(w feature.World, self *objects.Object) {
	body := &w.Avatar.Body
	if !w.Online() {
		body.BarredBy = nil
		return
	}
	body.BarredBy = slices.DeleteFunc(w.Land.Space.HousesNear(body.BarredBy[:0], body.Position), func(guid id.Object) bool {
		return self.PassesBarrierOf(w.Objects.Get(guid))
	})
}

// explainBarrier says why the player has stopped, since a barrier cannot be seen.
// It says so once, until the player has gone away.
func (f *Feature) explainBarrier(w feature.World) {
	body := &w.Avatar.Body
	if w.Trip != nil {
		return
	}
	if body.AtBarrier && !f.toldOfBarrier {
		w.Print(view.System, "The barrier of a private house keeps you out.")
	}
	f.toldOfBarrier = len(body.BarredBy) > 0 && (f.toldOfBarrier || body.AtBarrier)
}
