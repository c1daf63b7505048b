package world

import (
	"slices"

	"acdream/actors/msg"
	"acdream/actors/world/objects"
	"acdream/content/id"
)

// raiseBarriers tells the player's body which of the houses near it keep it out. As in
// the game, one that the server has not described does. Offline there are no houses.
func (a *Actor) raiseBarriers(self *objects.Object) {
	body := &a.avatar.Body
	if !a.avatar.Online {
		body.BarredBy = nil
		return
	}
	body.BarredBy = slices.DeleteFunc(a.land.space.HousesNear(body.BarredBy[:0], body.Position), func(guid id.Object) bool {
		return self.PassesBarrierOf(a.objects.Get(guid))
	})
}

// explainBarrier says why the player has stopped, since a barrier cannot be seen.
// It says so once, until the player has gone away.
func (a *Actor) explainBarrier(ctx msg.Context) {
	body := &a.avatar.Body
	if body.AtBarrier && !a.server.toldOfBarrier {
		a.notes.hear(ctx, msg.System, "The barrier of a private house keeps you out.")
	}
	a.server.toldOfBarrier = len(body.BarredBy) > 0 && (a.server.toldOfBarrier || body.AtBarrier)
}
