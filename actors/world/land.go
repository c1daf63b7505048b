package world

import (
	"cmp"
	"slices"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/content/id"
	"acdream/content/landblock"
	"acdream/content/physics"
	"acdream/render/scene"
)

// land is the loaded landblocks.
type land struct {
	region *msg.Region
	blocks map[id.Landblock]*landblock.Landblock
	near   []*landblock.Landblock // those in full detail
	space  *physics.Space

	missed  map[id.Landblock]msg.Outcome // until it loads
	changes uint64                       // to blocks and missed

	sortedFor id.Landblock
	sorted    bool
}

func newLand(space *physics.Space) land {
	return land{blocks: map[id.Landblock]*landblock.Landblock{}, missed: map[id.Landblock]msg.Outcome{}, space: space}
}

// full returns a landblock if it is loaded in full detail.
func (l *land) full(which id.Landblock) *landblock.Landblock {
	if block := l.blocks[which]; block != nil && block.Detail == landblock.Near {
		return block
	}
	return nil
}

func (l *land) cell(which id.Cell) *landblock.Cell {
	if block := l.full(which.Landblock()); block != nil {
		return block.Cell(which)
	}
	return nil
}

// nearestFirst returns the landblocks in full detail, in an order that does not
// depend on the order in which they came.
func (l *land) nearestFirst(center id.Landblock) []*landblock.Landblock {
	if !l.sorted || l.sortedFor != center {
		slices.SortFunc(l.near, func(x, y *landblock.Landblock) int {
			return cmp.Or(cmp.Compare(center.Distance(x.ID), center.Distance(y.ID)), cmp.Compare(x.ID, y.ID))
		})
		l.sorted, l.sortedFor = true, center
	}
	return l.near
}

func (l *land) drop(which id.Landblock) {
	if block := l.full(which); block != nil {
		l.near = slices.DeleteFunc(l.near, func(b *landblock.Landblock) bool { return b == block })
		l.space.Remove(which)
	}
	delete(l.blocks, which)
	delete(l.missed, which)
	l.changes++
}

func (l *land) put(block *landblock.Landblock) {
	l.drop(block.ID)
	delete(l.missed, block.ID)
	l.blocks[block.ID] = block
	if block.Detail == landblock.Near {
		l.near, l.sorted = append(l.near, block), false
		l.space.Add(block.Collision)
	}
}

func (a *Actor) fromStreamer(ctx msg.Context, m msg.Message) {
	switch m := m.(type) {
	case msg.Crashed:
		a.restartStreaming(ctx)
	case msg.Begun:
		a.link.begun, a.link.base = m.Epoch == a.link.epoch, a.link.sent
	}
	if !a.link.begun {
		return
	}
	if change, ok := m.(msg.Change); ok {
		a.change(ctx, change.Apply())
	}
	switch m := m.(type) {
	case msg.RegionLoaded:
		a.land.region = m.Region
	case msg.AssetLoaded:
		a.notes.fail(m.Upload.Key.String(), m.Status)
	case msg.LandblockLoaded:
		for _, problem := range m.Block.Problems {
			a.notes.fail("record "+problem.Record.String(), msg.Status{Outcome: msg.Failed, Reason: problem.Message})
		}
	case msg.LandblockMissed:
		a.land.missed[m.ID] = m.Status.Outcome
		a.land.changes++
		a.notes.fail("landblock "+m.ID.String(), m.Status)
		if a.arrival != nil && a.arrival.known && a.arrival.landblock() == m.ID && m.Detail == landblock.Near {
			a.arrival.missed = true
		}
	case msg.ModelReady:
		a.modelReady(ctx, m)
	case msg.Idle:
		a.link.met = m.Demands
	}
}

// change makes the world and the renderer follow one change together.
func (a *Actor) change(ctx msg.Context, change scene.Apply) {
	a.link.apply(ctx, change)
	var which id.Landblock
	switch change := change.(type) {
	case scene.Put:
		which = change.Block.ID
		a.land.put(change.Block)
	case scene.Drop:
		which = change.ID
		a.land.drop(which)
	default:
		return
	}
	loaded := a.land.full(which) != nil
	a.objects.SetLoaded(which, loaded)
	if loaded {
		a.sight.Loaded(a.now, which, a.land.cell)
	}
	a.awaitGround()
}

// restartStreaming starts a fresh Streamer from nothing, since it has lost the
// books of what the renderer holds.
func (a *Actor) restartStreaming(ctx msg.Context) {
	for _, change := range a.link.ledger.Undo() {
		a.change(ctx, change)
	}
	// What did not come is asked for again, and so is worth waiting for.
	clear(a.land.missed)
	if a.arrival != nil {
		a.arrival.missed = false
	}
	a.land.changes++
	a.awaitGround()
	a.stage.Clear()
	a.stage.Demands()
	a.link.begin(ctx)
}

func (a *Actor) modelReady(ctx msg.Context, m msg.ModelReady) {
	spec, wanted := a.stage.Ready(m)
	if !wanted {
		return
	}
	what := "model " + spec.Setup.String()
	status := m.Status
	if m.Model != nil && len(m.Model.Problems) > 0 {
		status = msg.Status{Outcome: msg.Failed, Reason: m.Model.Problems[0]}
	}
	if a.notes.fail(what, status) {
		ctx.Log().Warn("a model has faults", zap.Stringer("setup", spec.Setup), zap.String("reason", status.Reason))
	}
}

// refocus tells Streamer where the window lies, if that has changed.
func (a *Actor) refocus(ctx msg.Context) {
	focus := msg.Focus{Radius: a.config.Radius, FarRadius: a.config.FarRadius}
	switch to := a.arrival; {
	case a.quit: // a server's word may still be on its way
		return
	case to == nil:
		cell := a.avatar.Body.Cell
		focus.Center, focus.Indoors = cell.Landblock(), cell.Interior()
	case to.known:
		focus.Center, focus.Indoors = to.landblock(), to.place != nil || to.position.Cell.Interior()
	default:
		return
	}
	if !a.link.focused || focus != a.link.focus {
		a.link.demand(ctx, focus)
		a.link.focus, a.link.focused = focus, true
	}
}
