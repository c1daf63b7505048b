package scenarios

import (
	"cmp"
	"maps"
	"slices"

	"acdream/actors/msg"
	"acdream/actors/report"
	"acdream/actors/runtime/kernel"
	"acdream/actors/streamer/window"
	"acdream/actors/view"
	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/place"
	"acdream/net/server/realm"
	"acdream/render/scene"
)

// apply is the renderer. It returns the acknowledgement.
func (c *checker) apply(change scene.Apply) msg.Applied {
	invariant := AppliedInOrder
	switch change := change.(type) {
	case scene.Upload:
		c.assets[change.Key] = true
	case scene.Free:
		invariant = FreedOnce
		delete(c.assets, change.Key)
	case scene.Put:
		c.blocks[change.Block.ID] = change.Block
	case scene.Drop:
		delete(c.blocks, change.ID)
	}
	if err := c.ledger.Apply(change); err != nil {
		c.run.Fail(invariant, "%v", err)
	}
	c.applied++
	return msg.Applied{Count: c.applied, Resources: c.ledger.Resources()}
}

func (c *checker) detail(which id.Landblock) landblock.Detail {
	if block := c.blocks[which]; block != nil {
		return block.Detail
	}
	return window.None
}

// checkWanted holds a landblock to the window that Streamer had at the step that sent it.
func (c *checker) checkWanted(block *landblock.Landblock, sent kernel.Step) {
	for len(c.foci) > 1 && c.foci[1].step <= sent {
		c.foci = c.foci[1:]
	}
	f := c.foci[0].focus
	if f == nil || (window.Window{Center: f.Center, Radius: f.Radius, FarRadius: f.FarRadius}).Want(block.ID, block.Detail) == window.None {
		c.run.Fail(AppliedInOrder, "landblock %v is applied although it left the window at step %d", block.ID, c.foci[0].step)
	}
}

func (c *checker) checkHeld(key asset.Key) {
	if !c.assets[key] && !scene.BuiltIn(key) {
		c.run.Fail(AppliedInOrder, "%v is drawn, and is not uploaded", key)
	}
}

func (c *checker) draw(frame *scene.Frame) {
	for i := range frame.Parts {
		c.checkHeld(frame.Parts[i].Mesh)
	}
	for _, swap := range frame.Swaps {
		c.checkHeld(swap.To)
	}
	c.standing = !frame.InPortalSpace
	if !c.standing || c.flown {
		return
	}
	// A report is costly, and a camera this far from every border has the player in its own landblock.
	const reach = 48
	eye := frame.Camera.To.Origin
	if min(eye.X, eye.Y) < reach || max(eye.X, eye.Y) > place.LandblockSide-reach || c.detail(frame.Origin) != landblock.Near {
		c.checkGround(c.report().Player)
	}
}

// checkGround excuses open sea and a landblock that has failed: the player must not wait for those.
func (c *checker) checkGround(player report.Player) {
	under := player.Cell.Landblock()
	if !player.InPortalSpace && !c.flown && c.detail(under) != landblock.Near && !c.missed[under] {
		c.run.Fail(GroundLoaded, "the player stands in %v, and landblock %v is not loaded", player.Cell, under)
	}
}

// audit checks a run in which nothing is on its way.
func (c *checker) audit(wire *wire) {
	r := c.report()
	c.checkGround(r.Player)
	c.checkWindow(r)
	c.checkRequests()
	objects := c.checkShown(r)
	if wire != nil && wire.agreed() && c.phase == msg.InWorld {
		c.checkKnown(r.Player, objects, wire)
	}
	// This much holds with no server to ask: nothing is forgotten within the server's time.
	for _, guid := range slices.Sorted(maps.Keys(c.created)) {
		if at := c.created[guid]; c.now-at >= realm.ForgetAfter {
			delete(c.created, guid)
		} else if objects[guid] == nil {
			c.run.Fail(ObjectsKept, "object %v was created %v ago and never deleted, and is neither shown nor parked", guid, c.now-at)
		}
	}
}

func (c *checker) checkWindow(r *report.Report) {
	if r.Player.InPortalSpace {
		return
	}
	win := window.Window{Center: r.Player.Cell.Landblock(), Radius: c.view.Radius, FarRadius: c.view.FarRadius}
	center := c.blocks[win.Center]
	win.Alone = r.Player.Cell.Interior() && center != nil && center.Sealed
	if c.flown || r.Player.Cell.Interior() && c.missed[win.Center] {
		return // the window is not the player's, or nobody knows whether it is a dungeon's
	}
	names := [...]string{window.None: "not at all", landblock.Far: "as terrain", landblock.Near: "in full"}
	for _, which := range slices.AppendSeq(slices.Sorted(maps.Keys(c.blocks)), win.Blocks()) {
		has := c.detail(which)
		if want := win.Want(which, has); has != want && (want == window.None || !c.missed[which]) {
			c.run.Fail(WindowLoaded, "landblock %v is loaded %s, and the window at %v wants it %s", which, names[has], win.Center, names[want])
		}
	}
}

// checkShown holds each object to the renderer's landblocks, and returns them by guid.
func (c *checker) checkShown(r *report.Report) map[id.Object]*view.Object {
	objects, parked := make(map[id.Object]*view.Object, len(r.Objects)), 0
	for i := range r.Objects {
		o := &r.Objects[i]
		if objects[o.GUID] != nil {
			c.run.Fail(ObjectsKept, "object %v is there twice", o.GUID)
		}
		objects[o.GUID] = o
		if o.Cell == 0 {
			continue
		}
		loaded := c.detail(o.Cell.Landblock()) == landblock.Near
		if o.Shown != loaded {
			c.run.Fail(ObjectsKept, "object %v in %v: shown is %t, and its landblock's being loaded is %t", o.GUID, o.Cell, o.Shown, loaded)
		}
		if !loaded {
			parked++
		}
	}
	if parked != r.Parked {
		c.run.Fail(ObjectsKept, "%d objects count as parked, and %d stand in landblocks that are not loaded", r.Parked, parked)
	}
	return objects
}

func (c *checker) checkKnown(player report.Player, objects map[id.Object]*view.Object, wire *wire) {
	for _, known := range wire.server.Realm.Known(account) {
		switch o := objects[known.ID]; {
		case o == nil:
			c.run.Fail(ObjectsKept, "the server believes that the client knows object %v, which is neither shown nor parked", known.ID)
		case o.Cell != known.Position.Cell || o.Position != nil && *o.Position != known.Position.Origin.Array():
			c.run.Fail(ObjectsKept, "object %v is in %v at %v, and the server has it at %s", o.GUID, o.Cell, o.Position, known.Position.Loc())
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
			c.run.Fail(ObjectsKept, "the server has deleted object %v, which is still there", o.GUID)
		}
	}
}

// checkEnd checks a run that has quit and come to rest.
func (c *checker) checkEnd() {
	if left := c.ledger.Undo(); len(left) > 0 {
		c.run.Fail(FreedOnce, "the renderer still holds %d landblocks and %d assets after the quit", len(c.blocks), len(c.assets))
	}
	for _, command := range slices.Sorted(maps.Keys(c.commands)) {
		c.run.Fail(RequestsAnswered, "command %d, %s, never ends", command, c.commands[command])
	}
	c.checkRequests()
}

// checkRequests checks a run at rest, in which no answer can still be coming. One
// that a crash has lost is its sender's to ask for again: if that is not done,
// the window stays unloaded or a command fails.
func (c *checker) checkRequests() {
	open := slices.SortedFunc(maps.Keys(c.requests), func(x, y request) int { return cmp.Compare(c.requests[x].step, c.requests[y].step) })
	for _, r := range open {
		if f := c.requests[r]; !f.lost {
			c.run.Fail(RequestsAnswered, "%s never answers the %s that %s asked for at step %d",
				msg.AddressName(r.to), kernel.Name(f.job), msg.AddressName(r.from), f.step)
		}
	}
	clear(c.requests)
}
