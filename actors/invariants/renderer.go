package invariants

import (
	"maps"
	"slices"

	"acdream/actors/datactor"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/streamer/window"
	"acdream/actors/world/feature"
	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/mesh"
	"acdream/content/model"
	"acdream/content/place"
	"acdream/render/scene"
)

// renderer is the account of what the renderer holds, and of what it should.
type renderer struct {
	ledger         scene.Ledger
	applied, acked uint64
	audited        uint64                   // applied, at the last audit of the assets
	assets         map[asset.Key]*mesh.Mesh // nil for a texture or a placeholder
	blocks         map[id.Landblock]*landblock.Landblock
	standing       bool // the last frame was not in portal space

	// As Streamer has it.
	foci     []focusAt // oldest first
	region   *msg.Region
	expected *landblock.Landblock             // where a teleport is likely to go, once Dat has built it
	models   map[msg.ModelHandle]*model.Model // those that are wanted; nil until ready, or if it failed
}

type focusAt struct {
	step  kernel.Step
	focus *msg.Focus // nil for none
}

func newRenderer() renderer {
	return renderer{
		assets: map[asset.Key]*mesh.Mesh{}, blocks: map[id.Landblock]*landblock.Landblock{},
		foci: []focusAt{{}}, models: map[msg.ModelHandle]*model.Model{},
	}
}

// Acknowledgement returns what a renderer would now acknowledge, and whether World has yet to hear it.
func (c *Client) Acknowledgement() (_ msg.Applied, due bool) {
	r := &c.renderer
	return msg.Applied{Count: r.applied, Resources: r.ledger.Resources()}, !r.acknowledged()
}

// Standing reports whether the last frame showed the player in the world.
func (c *Client) Standing() bool { return c.renderer.standing }

func (r *renderer) acknowledged() bool { return r.acked == r.applied }

func (r *renderer) delivered(f *facts, in kernel.Envelope) {
	switch m := in.Message.(type) {
	case msg.Apply:
		r.apply(f, m.Change)
	case msg.Applied:
		r.acked = m.Count
	case msg.Draw:
		r.draw(f, m)
	case msg.Focus:
		r.foci = append(r.foci, focusAt{f.run.Steps(), &m})
		if r.expected != nil && !r.expects(r.expected.ID) {
			r.expected = nil
		}
	case msg.Answer:
		if block := m.Result.Block; in.To == msg.Streamer && block != nil && block.Detail == landblock.Near && block.Arrival == nil && r.expects(block.ID) {
			r.expected = block
		}
	case msg.Unfocus:
		r.expected = nil
		r.foci = append(r.foci, focusAt{step: f.run.Steps()})
	case msg.LandblockLoaded:
		r.checkWanted(f, m.Block, in.Cause)
	case msg.RegionLoaded:
		r.region = m.Region
	case msg.Begin:
		clear(r.models)
		r.expected = nil
	case msg.Begun:
		r.region = nil
	case msg.WantModel:
		r.models[m.Handle] = nil
	case msg.ReleaseModel:
		delete(r.models, m.Handle)
	case msg.ModelReady:
		if _, wanted := r.models[m.Handle]; wanted {
			r.models[m.Handle] = m.Model
		}
	}
}

func (r *renderer) expects(block id.Landblock) bool {
	last := r.foci[len(r.foci)-1].focus
	return last != nil && last.Expecting && last.Expected == block
}

func (r *renderer) apply(f *facts, change scene.Apply) {
	invariant := AppliedInOrder
	switch change := change.(type) {
	case scene.Upload:
		r.assets[change.Key] = change.Mesh
	case scene.Free:
		invariant = FreedOnce
		delete(r.assets, change.Key)
	case scene.Put:
		r.blocks[change.Block.ID] = change.Block
	case scene.Drop:
		delete(r.blocks, change.ID)
	}
	if err := r.ledger.Apply(change); err != nil {
		f.fail(invariant, "%v", err)
	}
	r.applied++
}

func (r *renderer) detail(which id.Landblock) landblock.Detail {
	if block := r.blocks[which]; block != nil {
		return block.Detail
	}
	return window.None
}

// checkWanted holds a landblock to the window that Streamer had at the step that sent it.
func (r *renderer) checkWanted(f *facts, block *landblock.Landblock, sent kernel.Step) {
	for len(r.foci) > 1 && r.foci[1].step <= sent {
		r.foci = r.foci[1:]
	}
	at := r.foci[0].focus
	if at == nil || (window.Window{Center: at.Center, Radius: at.Radius, FarRadius: at.FarRadius}).Want(block.ID, block.Detail) == window.None {
		f.fail(AppliedInOrder, "landblock %v is applied although it left the window at step %d", block.ID, r.foci[0].step)
	}
}

func (r *renderer) holds(key asset.Key) bool {
	_, held := r.assets[key]
	return held || scene.BuiltIn(key)
}

func (r *renderer) draw(f *facts, m msg.Draw) {
	drawn := func(key asset.Key) {
		if !r.holds(key) {
			f.fail(AppliedInOrder, "%v is drawn, and is not uploaded", key)
		}
	}
	for i := range m.Frame.Parts {
		drawn(m.Frame.Parts[i].Mesh)
	}
	for _, swap := range m.Frame.Swaps {
		drawn(swap.To)
	}
	previewing := f.previewed && m.View.Player.Position.Cell == 0
	awaiting := m.Frame.Awaits != 0 && r.detail(m.Frame.Awaits.Landblock()) != landblock.Near
	r.standing = !m.Frame.InPortalSpace && !previewing && !awaiting
	if r.standing {
		r.checkGround(f, m.View.Player.Position)
	}
}

// checkGround excuses open sea and a landblock that has failed: the player must not wait for those.
func (r *renderer) checkGround(f *facts, at place.Position) {
	if under := at.Cell.Landblock(); !f.flown && r.detail(under) != landblock.Near && !f.missed[under] {
		f.fail(GroundLoaded, "the player stands in %v, and landblock %v is not loaded", at.Cell, under)
	}
}

func (r *renderer) audit(f *facts, world *feature.State) {
	if world.Trip == nil {
		r.checkGround(f, world.Avatar.Body.Position)
		r.checkWindow(f, world.Avatar.Body.Cell)
	}
	if r.audited != r.applied || f.scripted {
		r.audited = r.applied
		r.checkAssets(f)
	}
}

func (r *renderer) checkWindow(f *facts, cell id.Cell) {
	win := window.Window{Center: cell.Landblock(), Radius: f.view.Radius, FarRadius: f.view.FarRadius}
	center := r.blocks[win.Center]
	win.Alone = cell.Interior() && center != nil && center.Sealed
	if f.flown || cell.Interior() && f.missed[win.Center] {
		return // the window is not the player's, or nobody knows whether it is a dungeon's
	}
	names := [...]string{window.None: "not at all", landblock.Far: "as terrain", landblock.Near: "in full"}
	for _, which := range slices.AppendSeq(slices.Sorted(maps.Keys(r.blocks)), win.Blocks()) {
		has := r.detail(which)
		if want := win.Want(which, has); has != want && (want == window.None || !f.missed[which]) {
			f.fail(WindowLoaded, "landblock %v is loaded %s, and the window at %v wants it %s", which, names[has], win.Center, names[want])
		}
	}
}

// needed returns every asset that the region, a landblock, an expected one or a model needs, with all that those need in turn.
func (r *renderer) needed() map[asset.Key]bool {
	all := make(map[asset.Key]bool, len(r.assets))
	var need func(refs []asset.Ref)
	need = func(refs []asset.Ref) {
		for _, ref := range refs {
			known := all[ref.Key]
			all[ref.Key] = true
			if m := r.assets[ref.Key]; m != nil && !known {
				need(asset.Refs(m.Needs()))
			}
		}
	}
	if r.region != nil {
		need(datactor.RegionNeeds(r.region.Record, r.region.Art))
	}
	if r.expected != nil {
		need(r.expected.Needs())
	}
	for _, block := range r.blocks {
		need(block.Needs())
	}
	for _, m := range r.models {
		if m != nil {
			need(asset.Refs(m.Needs()))
			for _, dyed := range m.Dyed {
				all[dyed.Key] = true
			}
		}
	}
	return all
}

func (r *renderer) checkAssets(f *facts) {
	needed := r.needed()
	if key, found := least(needed, func(key asset.Key) bool { return !r.holds(key) }); found {
		f.fail(AppliedInOrder, "%v is needed by what is loaded, and is not uploaded", key)
	}
	if key, found := least(r.assets, func(key asset.Key) bool { return !needed[key] }); found {
		f.fail(FreedOnce, "%v stays uploaded, and nothing needs it", key)
	}
}

// least returns the lowest of a map's keys that is wrong.
func least[V any](all map[asset.Key]V, wrong func(asset.Key) bool) (lowest asset.Key, found bool) {
	for key := range all {
		if wrong(key) && (!found || key.Compare(lowest) < 0) {
			lowest, found = key, true
		}
	}
	return lowest, found
}

func (r *renderer) checkEmpty(f *facts) {
	if len(r.ledger.Undo()) > 0 {
		f.fail(FreedOnce, "the renderer still holds %d landblocks and %d assets after the quit", len(r.blocks), len(r.assets))
	}
}
