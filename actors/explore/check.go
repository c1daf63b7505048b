package explore

import (
	"cmp"
	"maps"
	"slices"

	"acdream/actors/kernel"
	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/streamer/window"
	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/place"
	"acdream/net/server"
	"acdream/render/scene"
)

// apply is the renderer. It returns the acknowledgement.
func (w *witness) apply(change scene.Apply) msg.Applied {
	invariant := AppliedInOrder
	switch change := change.(type) {
	case scene.Upload:
		w.assets[change.Key] = true
	case scene.Free:
		invariant = FreedOnce
		delete(w.assets, change.Key)
	case scene.Put:
		w.blocks[change.Block.ID] = change.Block
	case scene.Drop:
		delete(w.blocks, change.ID)
	}
	if err := w.ledger.Apply(change); err != nil {
		w.fail(invariant, "%v", err)
	}
	w.applied++
	return msg.Applied{Count: w.applied, Resources: w.ledger.Resources()}
}

func (w *witness) detail(which id.Landblock) landblock.Detail {
	if block := w.blocks[which]; block != nil {
		return block.Detail
	}
	return window.None
}

// checkWanted holds a landblock to the window that Streamer had at the step that sent it.
func (w *witness) checkWanted(block *landblock.Landblock, sent kernel.Step) {
	for len(w.foci) > 1 && w.foci[1].step <= sent {
		w.foci = w.foci[1:]
	}
	f := w.foci[0].focus
	if f == nil || (window.Window{Center: f.Center, Radius: f.Radius, FarRadius: f.FarRadius}).Want(block.ID, block.Detail) == window.None {
		w.fail(AppliedInOrder, "landblock %v is applied although it left the window at step %d", block.ID, w.foci[0].step)
	}
}

func (w *witness) checkHeld(key asset.Key) {
	if !w.assets[key] && !scene.BuiltIn(key) {
		w.fail(AppliedInOrder, "%v is drawn, and is not uploaded", key)
	}
}

func (w *witness) draw(frame *scene.Frame) {
	for i := range frame.Parts {
		w.checkHeld(frame.Parts[i].Mesh)
	}
	for _, swap := range frame.Swaps {
		w.checkHeld(swap.To)
	}
	if w.standing = !frame.InPortalSpace; !w.standing || w.flown {
		return
	}
	// A report is costly, and a camera this far from every border has the player in its own landblock.
	const reach = 48
	eye := frame.Camera.To.Origin
	if min(eye.X, eye.Y) < reach || max(eye.X, eye.Y) > place.LandblockSide-reach || w.detail(frame.Origin) != landblock.Near {
		w.checkGround(w.report().Player)
	}
}

// checkGround excuses open sea and a landblock that has failed: the player must not wait for those.
func (w *witness) checkGround(player report.Player) {
	under := player.Cell.Landblock()
	if !player.InPortalSpace && !w.flown && w.detail(under) != landblock.Near && !w.missed[under] {
		w.fail(GroundLoaded, "the player stands in %v, and landblock %v is not loaded", player.Cell, under)
	}
}

// audit checks a run in which nothing is on its way.
func (w *witness) audit(wire *wire) {
	r := w.report()
	w.checkGround(r.Player)
	w.checkWindow(r)
	w.checkRequests()
	objects := w.checkShown(r)
	if wire != nil && wire.agreed() && w.phase == msg.InWorld {
		w.checkKnown(r.Player, objects, wire)
	}
	// This much holds with no server to ask: nothing is forgotten within the server's time.
	for _, guid := range slices.Sorted(maps.Keys(w.created)) {
		if at := w.created[guid]; w.now-at >= server.ForgetAfter {
			delete(w.created, guid)
		} else if objects[guid] == nil {
			w.fail(ObjectsKept, "object %v was created %v ago and never deleted, and is neither shown nor parked", guid, w.now-at)
		}
	}
}

func (w *witness) checkWindow(r *report.Report) {
	if r.Player.InPortalSpace {
		return
	}
	win := window.Window{Center: r.Player.Cell.Landblock(), Radius: w.view.Radius, FarRadius: w.view.FarRadius}
	center := w.blocks[win.Center]
	win.Alone = r.Player.Cell.Interior() && center != nil && center.Sealed
	if w.flown || r.Player.Cell.Interior() && w.missed[win.Center] {
		return // the window is not the player's, or nobody knows whether it is a dungeon's
	}
	names := [...]string{window.None: "not at all", landblock.Far: "as terrain", landblock.Near: "in full"}
	for _, which := range slices.AppendSeq(slices.Sorted(maps.Keys(w.blocks)), win.Blocks()) {
		has := w.detail(which)
		if want := win.Want(which, has); has != want && (want == window.None || !w.missed[which]) {
			w.fail(WindowLoaded, "landblock %v is loaded %s, and the window at %v wants it %s", which, names[has], win.Center, names[want])
		}
	}
}

// checkShown holds each object to the renderer's landblocks, and returns them by guid.
func (w *witness) checkShown(r *report.Report) map[id.Object]*report.Object {
	objects, parked := make(map[id.Object]*report.Object, len(r.Objects)), 0
	for i := range r.Objects {
		o := &r.Objects[i]
		if objects[o.GUID] != nil {
			w.fail(ObjectsKept, "object %v is there twice", o.GUID)
		}
		if objects[o.GUID] = o; o.Cell == 0 {
			continue
		}
		loaded := w.detail(o.Cell.Landblock()) == landblock.Near
		if o.Shown != loaded {
			w.fail(ObjectsKept, "object %v in %v: shown is %t, and its landblock's being loaded is %t", o.GUID, o.Cell, o.Shown, loaded)
		}
		if !loaded {
			parked++
		}
	}
	if parked != r.Parked {
		w.fail(ObjectsKept, "%d objects count as parked, and %d stand in landblocks that are not loaded", r.Parked, parked)
	}
	return objects
}

func (w *witness) checkKnown(player report.Player, objects map[id.Object]*report.Object, wire *wire) {
	for _, known := range wire.server.Known(account) {
		switch o := objects[known.ID]; {
		case o == nil:
			w.fail(ObjectsKept, "the server believes that the client knows object %v, which is neither shown nor parked", known.ID)
		case o.Cell != known.Position.Cell || o.Position != nil && *o.Position != known.Position.Origin.Array():
			w.fail(ObjectsKept, "object %v is in %v at %v, and the server has it at %s", o.GUID, o.Cell, o.Position, known.Position.Loc())
		}
	}
	for _, gone := range wire.deleted {
		o := objects[gone.object]
		if o == nil {
			continue
		}
		// What was deleted without a word may stay only where the player cannot see it.
		inSight := !player.InPortalSpace && !player.Cell.Interior() && player.Cell.Landblock().Distance(o.Cell.Landblock()) <= 1
		if gone.told || inSight {
			w.fail(ObjectsKept, "the server has deleted object %v, which is still there", o.GUID)
		}
	}
}

// checkEnd checks a run that has quit and come to rest.
func (w *witness) checkEnd() {
	if left := w.ledger.Undo(); len(left) > 0 {
		w.fail(FreedOnce, "the renderer still holds %d landblocks and %d assets after the quit", len(w.blocks), len(w.assets))
	}
	for _, command := range slices.Sorted(maps.Keys(w.commands)) {
		w.fail(RequestsAnswered, "command %d, %s, never ends", command, w.commands[command])
	}
	w.checkRequests()
}

// checkRequests checks a run at rest, in which no answer can still be coming. One
// that a crash has lost is its sender's to ask for again: if that is not done,
// the window stays unloaded or a command fails.
func (w *witness) checkRequests() {
	open := slices.SortedFunc(maps.Keys(w.requests), func(x, y request) int { return cmp.Compare(w.requests[x].step, w.requests[y].step) })
	for _, r := range open {
		if f := w.requests[r]; !f.lost {
			w.fail(RequestsAnswered, "%v never answers the %s that %v asked for at step %d", r.to, msg.Name(f.job), r.from, f.step)
		}
	}
	clear(w.requests)
}
